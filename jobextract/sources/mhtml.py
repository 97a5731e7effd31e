"""The page inside an MHTML file (RFC 2557), and the documents of its frames.

The `email` package would parse megabytes of images line by line. This jumps from one boundary to the next,
and stops at the end of the page unless that has frames.
"""

import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import islice

from jobextract.errors import PageError
from jobextract.sources.days import spelled_day
from jobextract.sources.limits import MAX_FILE_BYTES, too_large
from jobextract.sources.streams import Stream

FIRST_READ = 1 << 18
MAX_HEADER_BYTES = 1 << 16
MAX_PARTS = 10_000
MAX_NESTING = 5
BLANK_LINE = re.compile(rb"\n[ \t]*+\r*+\n")
FOLD = re.compile(r"\r?\n[ \t]+")
PADDED_SOFT_BREAK = re.compile(rb"=[ \t]++(?=\r?\n)")  # RFC 2045 lets a mail system add the spaces
NOT_BASE64 = re.compile(rb"[^A-Za-z0-9+/]+")


@dataclass(frozen=True, slots=True, kw_only=True)
class HtmlPart:
    headers: dict[str, str]
    encoded: memoryview
    is_complete: bool  # a boundary follows it
    is_start: bool | None  # whether a `start` parameter names it or a part around it; None if there is none

    @property
    def content_id(self) -> str:
        return self.headers.get("content-id", "").strip("<> ")

    @property
    def location(self) -> str:
        return self.headers.get("content-location", "").replace(" ", "")

    def body(self) -> bytes:
        transfer_encoding = self.headers.get("content-transfer-encoding", "").lower()
        if transfer_encoding == "quoted-printable":
            return unquoted(self.encoded)
        if transfer_encoding == "base64":
            digits = NOT_BASE64.sub(b"", self.encoded)
            # In a file cut short, a last digit on its own encodes nothing.
            return binascii.a2b_base64((digits[:-1] if len(digits) % 4 == 1 else digits) + b"==")
        return bytes(self.encoded)


class Mhtml:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        top = stream.head(MAX_HEADER_BYTES)
        start = len(top[:1024]) - len(top[:1024].removeprefix(b"\xef\xbb\xbf").lstrip())
        self._headers, self._body_start = _headers(top, start)
        self.page = self._find_page()

    @property
    def url(self) -> str | None:
        url = self._headers.get("snapshot-content-location", "").replace(" ", "") or self.page.location
        return url if url.lower().startswith("http") else None

    @property
    def saved_date(self) -> date | None:
        return spelled_day(self._headers.get("date", ""))

    def frames(self) -> dict[str, list[HtmlPart]]:
        """The other HTML parts, by each address that a frame's `src` may give. Several may share one."""
        found: dict[str, list[HtmlPart]] = {}
        for part in self._parts(self._stream.head(MAX_FILE_BYTES)):
            if part.headers != self.page.headers:
                for address in filter(None, [part.content_id and f"cid:{part.content_id}", part.location]):
                    found.setdefault(address, []).append(part)
        return found

    def _find_page(self) -> HtmlPart:
        """The part that `start` names, or else the first that is HTML."""
        size = FIRST_READ
        while True:
            data = self._stream.head(size)
            is_whole = len(data) < size
            page = next((part for part in self._parts(data) if part.is_start is not False), None)
            if page and (page.is_complete or is_whole):
                return page
            if is_whole:
                if page := next(self._parts(data), None):
                    return page
                raise PageError("the MHTML file holds no HTML page")
            if size > MAX_FILE_BYTES:
                raise too_large("page", MAX_FILE_BYTES)
            size = min(size * 4, MAX_FILE_BYTES + 1)

    def _parts(self, data: bytes) -> Iterator[HtmlPart]:
        leaves = _leaves(data, self._headers, self._body_start, len(data), None, MAX_NESTING)
        return (part for part in islice(leaves, MAX_PARTS) if _is_html(part.headers))


def unquoted(body: bytes | memoryview) -> bytes:
    return binascii.a2b_qp(PADDED_SOFT_BREAK.sub(b"=", body))


def _leaves(
    data: bytes, headers: dict[str, str], start: int, end: int, is_start: bool | None, levels: int
) -> Iterator[HtmlPart]:
    boundary = _parameter(headers, "boundary")
    if not (boundary and levels):
        body = memoryview(data)[start:end]
        yield HtmlPart(headers=headers, encoded=body, is_complete=end < len(data), is_start=is_start)
        return
    delimiter, root = b"\n--" + boundary.encode(), _parameter(headers, "start").strip("<> ")
    position = data.find(delimiter, max(start - 1, 0), end)
    for _ in range(MAX_PARTS):
        if position < 0 or data.startswith(b"--", position + len(delimiter)):
            break
        inner, body_start = _headers(data, position + len(delimiter))
        position = data.find(delimiter, body_start - 1, end)
        is_root = is_start
        if root and is_start is not False:
            is_root = inner.get("content-id", "").strip("<> ") == root
        yield from _leaves(data, inner, body_start, end if position < 0 else position, is_root, levels - 1)


def _parameter(headers: dict[str, str], name: str) -> str:
    match = re.search(rf'\b{name}\s*+=\s*+(?:"([^"]++)"|([^\s;]++))', headers.get("content-type", ""), re.I)
    return match[1] or match[2] if match else ""


def _headers(data: bytes, start: int) -> tuple[dict[str, str], int]:
    """The headers at `start` by their names in lower case, and where the body after them starts."""
    end = BLANK_LINE.search(data, start, start + MAX_HEADER_BYTES)
    if not end:
        return {}, len(data)
    lines = FOLD.sub(" ", data[start : end.start()].decode(errors="replace")).split("\n")
    fields = (line.partition(":") for line in lines)
    return {name.lower(): value.strip() for name, _, value in fields}, end.end()


def _is_html(headers: dict[str, str]) -> bool:
    return headers.get("content-type", "").lower().startswith(("text/html", "application/xhtml"))
