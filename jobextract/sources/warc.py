"""The pages that a crawler stored in a WARC file."""

import io
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeadersParser

from jobextract.errors import JobExtractError, PageError
from jobextract.extras import require_extra
from jobextract.sources.days import iso_day
from jobextract.sources.limits import MAX_FILE_BYTES, MB, UnpackBudget
from jobextract.sources.page import Page
from jobextract.sources.single import read_single
from jobextract.sources.streams import Stream

HTML_TYPES = ("text/html", "application/xhtml+xml")
GONE = ("404", "410")
NO_CONTENT = ("204", "205")
BOOKKEEPING = ("warcinfo", "request", "metadata")  # records that stand for no response
MOST_BYTES = MAX_FILE_BYTES + 1  # enough for a page to be refused as too large
MOST_CODINGS = 3
_http = StatusAndHeadersParser([], verify=False)


def read_warc(
    stream: Stream, source: str, encoding: str | None, budget: UnpackBudget, pass_over: Callable[[str], None]
) -> Iterator[Page]:
    """A page for each stored HTML response. `pass_over` is told the kind of each other one."""
    try:
        # warcio's own reading of HTTP headers takes the end of a cut file for its proper end.
        for record in WARCIterator(stream, no_record_parse=True):
            if not record.rec_headers.get_header("Content-Length", "").isdigit():
                raise PageError("the WARC file is damaged or cut short")
            if record.rec_type not in BOOKKEEPING:
                headers = _http_headers(record)
                if kind := _other_kind(record, headers):
                    pass_over(kind)
                else:
                    yield _page(record, headers, source, encoding, budget)
            while record.raw_stream.read(MB):
                pass
            if record.raw_stream.limit:  # warcio would end without a word
                raise PageError("the WARC file is cut short")
    except ArchiveLoadFailed as error:
        raise PageError("the WARC file is damaged or cut short") from error


def _http_headers(record: Any) -> Any:
    is_http = record.rec_headers.get_header("WARC-Target-URI", "").lower().startswith("http")
    try:
        return _http.parse(record.raw_stream) if record.rec_type == "response" and is_http else None
    except EOFError:
        return None


def _content_type(record: Any, headers: Any) -> str:
    return str((headers.get_header("Content-Type") if headers else record.content_type) or "")


def _other_kind(record: Any, headers: Any) -> str | None:
    """What a record is, unless it is a page."""
    if record.rec_type not in ("response", "resource"):
        return "revisit" if record.rec_type == "revisit" else "other"
    status = headers.get_statuscode() if headers else ""
    if status.startswith("3"):
        return "redirect"
    if status in NO_CONTENT:
        return f"status {status}"
    if not (content_type := _content_type(record, headers)):
        return "no content type"
    return None if content_type.lower().startswith(HTML_TYPES) else "not HTML"


def _page(record: Any, headers: Any, source: str, encoding: str | None, budget: UnpackBudget) -> Page:
    url = record.rec_headers.get_header("WARC-Target-URI")
    source = f"{source}!{url}"
    try:
        body = Stream(io.BytesIO(_body(record, headers)), budget.spend)
        page = read_single(body, source, encoding, is_html=True, content_type=_content_type(record, headers))
    except JobExtractError as error:
        page = Page(source=source, error=str(error))
    saved_date = iso_day(record.rec_headers.get_header("WARC-Date", ""))
    is_gone = bool(headers) and headers.get_statuscode() in GONE
    return replace(page, url=url, saved_date=saved_date, is_gone=is_gone)


def _body(record: Any, headers: Any) -> bytes:
    named = [headers.get_header(name, "") for name in ("Content-Encoding", "Transfer-Encoding") if headers]
    codings = ",".join(named).lower().replace(",", " ").split()
    data: bytes = (ChunkedDataReader(record.raw_stream) if "chunked" in codings else record.raw_stream).read(
        MOST_BYTES
    )
    for coding in reversed(codings[:MOST_CODINGS]):
        data = _unpacked(data, coding) or data  # some crawlers store it unpacked, under the old header
    return data


def _unpacked(data: bytes, coding: str) -> bytes | None:
    if coding == "br":
        require_extra("warc br")
        import brotli

        try:
            return bytes(brotli.Decompressor().process(data, output_buffer_limit=MOST_BYTES))
        except brotli.error:
            return None
    if coding == "zstd":
        require_extra("warc zstd")
        import zstandard

        try:
            reader = zstandard.ZstdDecompressor().stream_reader(data, read_across_frames=True)
            return Stream(reader).read(MOST_BYTES)
        except zstandard.ZstdError:
            return None
    # With a gzip or zlib header, or with none, as some servers send "deflate".
    for bits in {"gzip": (47,), "x-gzip": (47,), "deflate": (47, -15)}.get(coding, ()):
        try:
            return zlib.decompressobj(bits).decompress(data, MOST_BYTES)
        except zlib.error:
            continue
    return None
