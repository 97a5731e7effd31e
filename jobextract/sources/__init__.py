"""Files, folders, archives and tables, read as pages of HTML."""

from jobextract.sources.page import Page
from jobextract.sources.reader import read_pages
from jobextract.sources.single import page_from_bytes, page_from_text

__all__ = ["Page", "page_from_bytes", "page_from_text", "read_pages"]
