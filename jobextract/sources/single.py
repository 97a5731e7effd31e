"""A file or a string that holds one page: HTML, MHTML, Markdown or plain text."""

import io
import re
from dataclasses import replace
from functools import partial
from itertools import islice
from unicodedata import normalize

from jobextract.errors import PageError
from jobextract.patterns import on_first_use
from jobextract.sources.days import spelled_day
from jobextract.sources.kinds import HEAD_BYTES, FileKind, kind_by_signature
from jobextract.sources.limits import MAX_ATTRIBUTES, MAX_FILE_BYTES, MAX_PAGE_SIZE, MAX_TAGS, MB, too_large
from jobextract.sources.page import Page
from jobextract.sources.streams import Stream, check_encoding, decode
from jobextract.sources.tags import is_markup

INLINED_FILE = on_first_use(rb";base64,[A-Za-z0-9+/=]{256,}+")
ANY_TAG = re.compile(r"<[a-zA-Z!][^<>]*+>")
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
BINARY_SHARE = 0.02  # random bytes hold 10% control characters; text holds a stray one at most

# The comments that SingleFile and the browsers put at the top of a page that they save.
SINGLEFILE_NOTE = re.compile(r"Page saved with SingleFile\s++url: (\S++)(?:\s++saved date: (.*+))?")
SAVED_FROM_NOTE = re.compile(r"<!-- saved from url=\(\d++\)(http[^\s>]+?)(?:\s|-->)")


def page_from_bytes(data: bytes, source: str | None = None, *, encoding: str | None = None) -> Page:
    """The page in the bytes of an HTML, MHTML or text file. One that cannot be read has an `error`."""
    check_encoding(encoding)
    try:
        return read_single(Stream(io.BytesIO(data)), source, encoding)
    except PageError as error:
        return Page(source=source, error=str(error))


def page_from_text(text: str, source: str | None = None) -> Page:
    """The page in a string of HTML, Markdown or plain text. One that cannot be read has an `error`."""
    if len(text) > MAX_FILE_BYTES:
        return Page(source=source, error=str(too_large("page", MAX_FILE_BYTES)))
    return page_from_bytes(text.encode(errors="replace"), source, encoding="utf-8")


def read_single(
    stream: Stream,
    source: str | None,
    encoding: str | None,
    *,
    is_html: bool = False,
    content_type: str | None = None,
) -> Page:
    """The one page in a stream. `is_html` says that its name or its headers call it HTML."""
    if kind_by_signature(stream.head(HEAD_BYTES)) is FileKind.MHTML:
        return read_mhtml(stream, source, encoding)
    return _decoded_page(_content(stream), source, encoding, is_html, content_type)


def _content(stream: Stream) -> bytes:
    """The bytes, to just past the limit. One read of that size would reserve it all for every page."""
    return b"".join(islice(iter(partial(stream.read, MB), b""), MAX_FILE_BYTES // MB + 1))


def read_mhtml(stream: Stream, source: str | None, encoding: str | None) -> Page:
    from jobextract.sources.frames import FRAME_TAG, with_frames
    from jobextract.sources.mhtml import HtmlPart, Mhtml

    def page_of(part: HtmlPart) -> Page:
        return _decoded_page(part.body(), source, encoding, True, part.headers["content-type"])

    archive = Mhtml(stream)
    page = page_of(archive.page)
    html = page.html
    if FRAME_TAG.search(html):
        html = with_frames(html, archive.page.location, archive.frames(), lambda part: page_of(part).html)
        check_size(html)
    return replace(
        page, html=html, url=archive.url or page.url, saved_date=archive.saved_date or page.saved_date
    )


def check_size(html: str) -> None:
    if len(html) > MAX_PAGE_SIZE:
        raise too_large("page", MAX_PAGE_SIZE)
    if len(html) > MAX_TAGS and html.count("<") > MAX_TAGS:
        raise PageError(f"the page has more than the limit of {MAX_TAGS:,} tags")
    if len(html) > MAX_ATTRIBUTES and html.count("=") > MAX_ATTRIBUTES:
        raise PageError(f"the page has more than the limit of {MAX_ATTRIBUTES:,} attributes or equals signs")


def _decoded_page(
    data: bytes, source: str | None, encoding: str | None, is_html: bool, content_type: str | None
) -> Page:
    if len(data) > MAX_FILE_BYTES:
        raise too_large("file", MAX_FILE_BYTES)
    if data.startswith(b"%PDF-"):
        raise PageError("this is a PDF file, and no web page")
    if len(data) > MB:
        data = INLINED_FILE.sub(b";base64,", data)
    if len(data) > MAX_PAGE_SIZE:
        raise too_large("page", MAX_PAGE_SIZE)
    text, codec, is_guess = decode(data, encoding, content_type)
    text = normalize("NFC", text.rstrip("\0\x1a"))  # padding, and DOS's end-of-file mark
    start = text[:HEAD_BYTES]
    check_is_text(start)
    if not text or text.isspace():
        raise PageError("the file is empty")
    html = text if is_html and ANY_TAG.search(text) else _as_html(text)
    check_size(html)
    page = Page(source=source, html=html, guessed_encoding=codec if is_guess else None)
    if note := SINGLEFILE_NOTE.search(start):
        return replace(page, url=note[1], saved_date=spelled_day(note[2] or ""))
    note = SAVED_FROM_NOTE.search(start)
    return replace(page, url=note[1]) if note else page


def _as_html(text: str) -> str:
    from jobextract.sources.plaintext import render_text

    return text if is_markup(text) else render_text(text)


def check_is_text(start: str) -> None:
    sample = start[:1024]
    if len(CONTROL_CHARACTER.findall(sample)) > max(1, BINARY_SHARE * len(sample)):
        raise PageError("the file is binary, not text (if it is UTF-16, pass --encoding utf-16)")
