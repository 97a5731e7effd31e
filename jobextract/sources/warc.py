"""The pages that a crawler stored in a WARC file."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed

from jobextract.errors import PageError
from jobextract.sources.days import iso_day
from jobextract.sources.limits import MB, UnpackBudget
from jobextract.sources.page import Page
from jobextract.sources.single import read_single
from jobextract.sources.streams import Stream

HTML_TYPES = ("text/html", "application/xhtml+xml")


def read_warc(stream: Stream, source: str, encoding: str | None, budget: UnpackBudget) -> Iterator[Page]:
    """A page for each stored HTML response. Requests, redirects, images and scripts are passed over."""
    try:
        for record in WARCIterator(stream):
            if content_type := _html_type(record):
                yield _page(record, content_type, source, encoding, budget)
            while record.raw_stream.read(MB):
                pass
            if getattr(record.raw_stream, "limit", 0):  # warcio would end without a word
                raise PageError("the WARC file is cut short")
    except ArchiveLoadFailed as error:
        raise PageError("the WARC file is damaged") from error
    except AttributeError as error:  # how warcio fails on a response without a target
        raise PageError("the WARC file is damaged or cut short") from error


def _html_type(record: Any) -> str | None:
    if record.rec_type == "resource":
        content_type = record.content_type
    elif record.rec_type == "response" and record.http_headers:
        if record.http_headers.get_statuscode().startswith("3"):
            return None
        content_type = record.http_headers.get_header("Content-Type")
    else:
        return None
    return str(content_type) if (content_type or "").lower().startswith(HTML_TYPES) else None


def _page(record: Any, content_type: str, source: str, encoding: str | None, budget: UnpackBudget) -> Page:
    url = record.rec_headers.get_header("WARC-Target-URI")
    source = f"{source}!{url}"
    try:
        body = Stream(record.content_stream(), budget.spend)
        page = read_single(body, source, encoding, is_html=True, content_type=content_type)
    except PageError as error:
        page = Page(source=source, error=str(error))
    return replace(page, url=url, saved_date=iso_day(record.rec_headers.get_header("WARC-Date", "")))
