"""A table row as a small page: its description, with the other columns as embedded JobPosting data."""

import html
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from unicodedata import normalize

from jobextract import languages
from jobextract.errors import PageError
from jobextract.sources.columns import PHRASES, SECTIONS, Columns, column_key
from jobextract.sources.days import iso_day, spelled_day
from jobextract.sources.notes import ColumnUse, Notes
from jobextract.sources.page import ROW_MARK, Page, Row
from jobextract.sources.plaintext import render_text
from jobextract.sources.single import check_size
from jobextract.sources.tables.date_order import with_iso_dates
from jobextract.sources.tables.facts import Facts, facts_of, is_job_posting
from jobextract.sources.tables.posting import job_posting
from jobextract.sources.tags import is_markup, unescaped_markup, visible_text

WHOLE_PAGE = re.compile(r"<(?:head|title)[\s>]", re.IGNORECASE)
ONE_BLOCK = re.compile(r"<(p|div)>[^<\n]++</\1>")  # a text in a wrapper, which may have lost its breaks
WORD = re.compile(r"[^\W\d]{2,}")
TOTALS = languages.words("files.totals")
SECTION_LISTS = languages.words("files.section_lists")
MOST_SECTIONS = 100
ROWS_SURVEYED = 200  # for likely columns


def pages_of_rows(rows: Iterable[Row], source: str, columns: Columns, notes: Notes) -> Iterator[Page]:
    use = ColumnUse(
        source, absent={key: name for key, name in columns.named.items() if name and key != "text"}
    )

    def with_facts() -> Iterator[tuple[tuple[Row, PageError | None], Facts]]:
        for number, row in enumerate(rows):
            try:
                if isinstance(row, PageError):
                    raise row
                yield (row, None), facts_of(row, columns, use, is_surveyed=number < ROWS_SURVEYED)
            except PageError as error:
                yield (row, error), {}

    try:
        dated = with_iso_dates(with_facts(), lambda day: notes.unclear_date(source, day))
        for number, ((row, fault), facts) in enumerate(dated, start=1):
            cells = {} if isinstance(row, PageError) else row
            try:
                page = Page(error=str(fault)) if fault else _page(cells, facts)
            except PageError as error:
                page = Page(error=str(error))
            yield replace(page, source=f"{source}!{number}", columns=cells)
    finally:
        use.served = {key: use.served[key] for key in PHRASES if key in use.served}
        notes.table_read(use)


def _page(row: Mapping[str, object], facts: Facts) -> Page:
    body = _description_html(facts["text"], f"{facts['title']} {facts['company']}")
    parts = [*_listed_sections(row), *((key.title(), facts[key]) for key in SECTIONS if facts[key])]
    body += _sections(parts, body) if parts else ""
    if not body and not facts["title"]:
        raise PageError("the row has neither a description nor a title")
    if not body and not facts["company"] and facts["title"].lower().rstrip(":") in TOTALS:
        raise PageError("the row is a total, and no ad")
    posting = _own_posting(row, facts) if is_job_posting(row) else job_posting(facts)
    data = json.dumps(posting, ensure_ascii=False).encode(errors="replace").decode().replace("<", "\\u003c")
    is_bare = posting.keys() == {"@context", "@type", ROW_MARK} and not posting[ROW_MARK]
    script = "" if is_bare else f'<script type="application/ld+json">{data}</script>'
    if WHOLE_PAGE.search(body):  # the cell holds the page as it was fetched
        markup = body + script
    elif title := html.escape(html.unescape(facts["title"]), quote=False):
        markup = (
            f"<html><head><title>{title}</title>{script}</head><body><h1>{title}</h1>\n{body}</body></html>"
        )
    else:
        markup = f"<html><head>{script}</head><body>{body}</body></html>"
    check_size(markup)
    url, saved = facts["url"], facts["saved_date"]
    saved_date = iso_day(saved) or spelled_day(saved)
    markup = normalize("NFC", markup)
    return Page(html=markup, url=url or None, is_url_given=url.startswith("http"), saved_date=saved_date)


def _own_posting(row: Mapping[str, object], facts: Facts) -> dict[str, object]:
    """A row that is a JobPosting already. The page shows its description, and its estimate is no pay."""
    kept = {key: value for key, value in row.items() if key not in ("description", "estimatedSalary")}
    return kept | {"title": facts["title"], ROW_MARK: {}}


def _description_html(text: str, names: str = "") -> str:
    text = unescaped_markup(text)
    if "\n" not in text and text.count("\\n") > 1:  # line breaks escaped to keep the row on one line
        text = text.replace("\\r", "").replace("\\n", "\n")
    return text if is_markup(text) and not ONE_BLOCK.fullmatch(text) else render_text(text, names)


def _listed_sections(row: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    """The headings and texts in `"sections": [{"title": "Duties", "content": ...}]`, by any two keys."""
    for name, items in row.items():
        for item in items if isinstance(items, list) and column_key(name) in SECTION_LISTS else ():
            if isinstance(item, dict) and len(item) == 2 and all(isinstance(v, str) for v in item.values()):
                heading, text = sorted(item.values(), key=len)
                yield heading, text


def _sections(parts: Iterable[tuple[str, str]], description: str) -> str:
    """The parts of the ad that have cells of their own, but for those that the description holds too."""
    held, sections = _wording(description), []
    for heading, cell in islice(parts, MOST_SECTIONS):
        markup = _description_html(cell)
        if _wording(markup[:300])[:60] not in held:
            sections.append(f"\n<h2>{html.escape(heading, quote=False)}</h2>\n{markup}")
    return "".join(sections)


def _wording(markup: str) -> str:
    return " ".join(WORD.findall(visible_text(markup)))
