"""A table row as a small page: its description, with the other columns as embedded JobPosting data."""

import html
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from unicodedata import normalize

from jobextract import languages
from jobextract.errors import PageError
from jobextract.sources.columns import (
    ESTIMATES,
    PAY_KEYS,
    PHRASES,
    SECTIONS,
    UNITS,
    Columns,
    column_key,
    likely_key,
    words_of,
)
from jobextract.sources.days import iso_day, spelled_day
from jobextract.sources.notes import ColumnUse, Notes
from jobextract.sources.page import ROW_MARK, Page, Row
from jobextract.sources.plaintext import render_text
from jobextract.sources.single import check_size
from jobextract.sources.tables.cells import fact, text_cells
from jobextract.sources.tables.date_order import with_iso_dates
from jobextract.sources.tables.posting import job_posting
from jobextract.sources.tags import is_markup, unescaped_markup, visible_text

WHOLE_PAGE = re.compile(r"<(?:head|title)[\s>]", re.IGNORECASE)
WORD = re.compile(r"[^\W\d]{2,}")
# What a cell looks like if its column, whatever its name, may hold the key.
LIKELY_CELLS = {
    "post_date": re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}"),
    "salary": re.compile(r"[$£€₹] ?\d[\d,.]++ ?[kK]?(?: ?[-–/]| per | an? |$)"),
    "text": re.compile(r"(?:\S++\s++){30}"),
}
TOTALS = languages.words("files.totals")
ROWS_SURVEYED = 200  # for likely columns

Facts = dict[str, str]


def pages_of_rows(rows: Iterable[Row], source: str, columns: Columns, notes: Notes) -> Iterator[Page]:
    use = ColumnUse(
        source, absent={key: name for key, name in columns.named.items() if name and key != "text"}
    )

    def with_facts() -> Iterator[tuple[tuple[Row, PageError | None], Facts]]:
        for number, row in enumerate(rows):
            try:
                if isinstance(row, PageError):
                    raise row
                yield (row, None), _facts(row, columns, use, is_surveyed=number < ROWS_SURVEYED)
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


def is_job_posting(row: Mapping[str, object]) -> bool:
    return "jobposting" in str(row.get("@type")).lower()


def _facts(row: Mapping[str, object], columns: Columns, use: ColumnUse, *, is_surveyed: bool) -> Facts:
    """For each key, the first filled cell among its columns."""
    cells = text_cells(row)
    by_key = columns.by_key(cells)
    if is_job_posting(row):
        by_key["title"] = [name for name in ("title", "name") if name in cells]
        by_key = {
            key: by_key[key] for key in ("text", "title", "url", "saved_date", *SECTIONS) if key in by_key
        }
    elif not columns.hold_ads(by_key):
        raise PageError(columns.complaint(row))
    elif is_surveyed:
        _note_likely(cells, by_key, use)
    facts: Facts = defaultdict(str)
    implied: Facts = {}
    for key, names in by_key.items():
        if key in use.absent and column_key(names[0] if names else "") == column_key(use.absent[key]):
            del use.absent[key]
        for name in names:
            if text := cells[name] if key in ("text", *SECTIONS) else fact(key, cells[name]):
                facts[key] = f"{facts[key]}\n{text}" if facts[key] else text
                use.served.setdefault(key, {})[name] = None
                implied = (_implied_by(name) if key in PAY_KEYS else {}) | implied
                if key not in ("employment_type", *SECTIONS):  # "contract_type" adds to "contract_time"
                    break
    facts.update({key: text for key, text in implied.items() if not facts[key]})
    use.has_text |= "text" in by_key
    return facts


def _implied_by(name: str) -> Facts:
    """What the name of a column of pay says of its figures."""
    words = words_of(name)
    implied = {key: " ".join(sorted(words.intersection(units) - {"per"})) for key, units in UNITS.items()}
    return {key: text for key, text in implied.items() if text} | (
        {"is_estimate": "true"} if words & ESTIMATES else {}
    )


def _note_likely(cells: Mapping[str, str], by_key: Mapping[str, list[str]], use: ColumnUse) -> None:
    taken = {name for names in by_key.values() for name in names}
    for name, cell in cells.items():
        if cell and name not in taken and name not in use.likely:
            by_cell = (key for key, pattern in LIKELY_CELLS.items() if pattern.match(cell))
            if key := likely_key(name) or next(by_cell, None):
                use.likely[name] = key


def _page(row: Mapping[str, object], facts: Facts) -> Page:
    body = _description_html(facts["text"], f"{facts['title']} {facts['company']}")
    body += "".join(_section(key, facts[key], body) for key in SECTIONS if facts[key])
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
    return text if is_markup(text) else render_text(text, names)


def _section(heading: str, cell: str, description: str) -> str:
    """A part of the ad from its own column, unless the description holds it too."""
    markup = _description_html(cell)
    opening, held = (" ".join(WORD.findall(visible_text(text))) for text in (markup[:300], description))
    return "" if opening[:60] in held else f"\n<h2>{heading.title()}</h2>\n{markup}"
