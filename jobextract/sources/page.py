"""One input, whatever form it came in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from jobextract.errors import PageError

# A row's cells by their column names, or why the row cannot be read.
Row = dict[str, object] | PageError
# The property that marks the JobPosting made from a row's columns, whose values then win over the text's.
ROW_MARK = "jobextract:row"


@dataclass(frozen=True, slots=True, kw_only=True)
class Page:
    """An ad or other page as HTML text. Plain text, Markdown and table rows are rendered to HTML."""

    source: str | None = None
    html: str = ""
    url: str | None = None  # as its container records it; the page's own markup is read later
    is_url_given: bool = False  # by the user, so that it wins over the page's own
    is_gone: bool = False  # its server said so, whatever it still showed
    guessed_encoding: str | None = None
    saved_date: date | None = None
    error: str | None = None  # why it could not be read; `html` is then empty
    columns: Mapping[str, object] = field(default_factory=dict, hash=False)  # the cells of a table row
