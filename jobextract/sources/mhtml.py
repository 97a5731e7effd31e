"""The page inside an MHTML file (RFC 2557).

The `email` package would parse megabytes of images line by line. The page is the first HTML part,
nearly always at the start of the file, so this reads up to the end of that part and no further.
"""

import binascii
import re
from dataclasses import dataclass
from datetime import date

from jobextract.errors import PageError
from jobextract.sources.days import spelled_day
from jobextract.sources.limits import MAX_FILE_BYTES, too_large
from jobextract.sources.streams import Stream

FIRST_READ = 1 << 18
MAX_HEADER_BYTES = 1 << 16
MAX_PARTS = 10_000
BLANK_LINE = re.compile(rb"\n[ \t]*+\r*+\n")
FOLD = re.compile(r"\r?\n[ \t]+")
BOUNDARY = re.compile(r'boundary\s*+=\s*+(?:"([^"]++)"|([^\s;]++))', re.IGNORECASE)
PADDED_SOFT_BREAK = re.compile(rb"=[ \t]++(?=\r?\n)")  # RFC 2045 lets a mail system add the spaces
NOT_BASE64 = re.compile(rb"[^A-Za-z0-9+/]+")


@dataclass(frozen=True, slots=True, kw_only=True)
class HtmlPart:
    body: bytes
    content_type: str
    url: str | None
    saved_date: date | None


def read_html_part(stream: Stream) -> HtmlPart:
    size = FIRST_READ
    while True:
        data = stream.head(size)
        if part := _find_html_part(data, is_whole=len(data) < size):
            return part
        if len(data) < size:
            raise PageError("the MHTML file holds no HTML page")
        if size > MAX_FILE_BYTES:
            raise too_large("page", MAX_FILE_BYTES)
        size = min(size * 4, MAX_FILE_BYTES + 1)


def _find_html_part(data: bytes, *, is_whole: bool) -> HtmlPart | None:
    """The first HTML part, or None if it does not end within `data` and there is more to read."""
    start = len(data[:1024]) - len(data[:1024].removeprefix(b"\xef\xbb\xbf").lstrip())
    message, position = _headers(data, start)
    if not (boundary := BOUNDARY.search(message.get("content-type", ""))):
        return _html_part(message, message, data[position:]) if is_whole and _is_html(message) else None
    delimiter = b"\n--" + (boundary[1] or boundary[2]).encode()
    position = data.find(delimiter, max(position - 1, 0))
    for _ in range(MAX_PARTS):
        if position < 0:
            break
        headers, body_start = _headers(data, position + len(delimiter))
        position = data.find(delimiter, body_start - 1)
        if _is_html(headers):
            if position >= 0:
                return _html_part(message, headers, data[body_start:position])
            return _html_part(message, headers, data[body_start:]) if is_whole else None
    return None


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


def _html_part(message: dict[str, str], headers: dict[str, str], body: bytes) -> HtmlPart:
    transfer_encoding = headers.get("content-transfer-encoding", "").lower()
    if transfer_encoding == "quoted-printable":
        body = binascii.a2b_qp(PADDED_SOFT_BREAK.sub(b"=", body))
    elif transfer_encoding == "base64":
        digits = NOT_BASE64.sub(b"", body)
        # In a file cut short, a last digit on its own encodes nothing.
        body = binascii.a2b_base64((digits[:-1] if len(digits) % 4 == 1 else digits) + b"==")
    url = message.get("snapshot-content-location") or headers.get("content-location") or ""
    return HtmlPart(
        body=body,
        content_type=headers["content-type"],
        url=url.replace(" ", "") if url.lower().startswith("http") else None,
        saved_date=spelled_day(message.get("date", "")),
    )
