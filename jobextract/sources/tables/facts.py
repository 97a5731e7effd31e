"""What a row states: for each key, the best of the cells that may hold it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from jobextract import languages
from jobextract.errors import PageError
from jobextract.sources.columns import (
    ESTIMATES,
    PAY_KEYS,
    SECTIONS,
    UNITS,
    Columns,
    column_key,
    likely_key,
    words_of,
)
from jobextract.sources.notes import ColumnUse
from jobextract.sources.tables.cells import fact, text_cells

Facts = dict[str, str]  # by the record's key; one that no column gives is empty
Cells = Mapping[str, str]

SUMMED_KEYS = ("employment_type", *SECTIONS)  # "contract_type" adds to "contract_time"
# A cell that matches comes before the others for its key: a day before "2 weeks ago", a sum before "year".
EXACT_CELLS = dict.fromkeys(PAY_KEYS, re.compile(r"\d")) | dict.fromkeys(
    ("post_date", "closing_date"), re.compile(r"\d{4}|\d[./-]\d")
)
# What a cell looks like if its column, whatever its name, may hold the key.
LIKELY_CELLS = {
    "post_date": re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}"),
    "salary": re.compile(r"[$£€₹] ?\d[\d,.]++ ?[kK]?(?: ?[-–/]| per | an? |$)"),
    "text": re.compile(r"(?:\S++\s++){30}"),
}
CURRENCY_SIGN = re.compile(r"(?:\b[A-Z]{1,2})?\$|[£¥\u20a0-\u20c0]")
TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d[T ](?!00:00:00|23:59:59)\d\d:\d\d:\d\d")  # people set whole days
OF_THE_AD = frozenset(["job", "ad", "advert", "listing", "posting", "vacancy"])
OTHER_EVENTS = frozenset(languages.words("files.other_events"))
DOUBTFUL_TITLES = languages.words("files.doubtful_titles")
LONGEST_TITLE = 120  # characters


def is_job_posting(row: Mapping[str, object]) -> bool:
    return "jobposting" in str(row.get("@type")).lower()


def facts_of(row: Mapping[str, object], columns: Columns, use: ColumnUse, *, is_surveyed: bool) -> Facts:
    """`use` is told which columns served and, if the row `is_surveyed`, which likely ones did not."""
    cells = text_cells(row)
    by_key = columns.by_key(cells)
    if is_job_posting(row):
        by_key["title"] = [name for name in ("title", "name") if name in cells]
        by_key = {
            key: by_key[key] for key in ("text", "title", "url", "saved_date", *SECTIONS) if key in by_key
        }
    elif not columns.hold_ads(by_key):
        raise PageError(columns.complaint(row))
    else:
        _add_stand_ins(cells, by_key, columns, use)
        if is_surveyed:
            _note_likely(cells, by_key, use)
    facts: Facts = defaultdict(str)
    pay_columns: dict[str, str] = {}
    for key, names in by_key.items():
        if key in use.absent and column_key(names[0] if names else "") == column_key(use.absent[key]):
            del use.absent[key]
        for name, text in _serving(key, names, cells, is_named=key in columns.named):
            facts[key] = f"{facts[key]}\n{text}" if facts[key] else text
            use.served.setdefault(key, {})[name] = None
            if key in PAY_KEYS:
                pay_columns[key] = name
    if facts["company"][-1:].isdigit():
        facts["company"] = _without_rating(facts["company"], cells)
    _settle_pay(facts, pay_columns, columns)
    use.has_text |= "text" in by_key
    return facts


def _serving(key: str, names: list[str], cells: Cells, *, is_named: bool) -> list[tuple[str, str]]:
    """The name and the text of each cell that gives the key."""
    texts = (cells[name] if key in ("text", *SECTIONS) else fact(key, cells[name]) for name in names)
    filled = [(name, text) for name, text in zip(names, texts, strict=True) if text]
    if key in EXACT_CELLS and len(filled) > 1 and not is_named:
        filled.sort(key=lambda cell: not EXACT_CELLS[key].search(cell[1]))
    return filled if key in SUMMED_KEYS else filled[:1]


def _add_stand_ins(cells: Cells, by_key: dict[str, list[str]], columns: Columns, use: ColumnUse) -> None:
    """Give a key without a filled column to one whose name says little, but whose cell fits, or did above."""
    for key, fitting in (("title", _titles), ("post_date", _stamps)):
        if not any(cells[name] for name in by_key.get(key, ())):
            found = [name for name in fitting(cells, by_key) if columns.is_free(key, name)]
            found = found or [name for name in use.served.get(key, ()) if cells.get(name)]
            if len(found) == 1:
                by_key.setdefault(key, []).extend(found)


def _titles(cells: Cells, by_key: Mapping[str, list[str]]) -> Iterator[str]:
    """A "text" may be the description without its tags, and a "name" the company's."""
    ad = next((name for name in by_key.get("text", ()) if cells[name]), None)
    if ad is None or "title" in by_key:
        return
    for name, cell in cells.items():
        if name != ad and column_key(name) in DOUBTFUL_TITLES:
            is_line = 0 < len(cell) <= LONGEST_TITLE and "\n" not in cell
            is_a_text = name in by_key["text"]
            if is_line and (cell[:30] not in cells[ad][:200] if is_a_text else "company" in by_key):
                yield name


def _stamps(cells: Cells, by_key: Mapping[str, list[str]]) -> Iterator[str]:
    """The columns of the ad's own that hold a machine's time, and name no other event."""
    for name, cell in cells.items():
        if TIMESTAMP.match(cell) and not any(name in names for names in by_key.values()):
            words = words_of(name[:LONGEST_TITLE])
            if words & OF_THE_AD and not words & OTHER_EVENTS:
                yield name


def _without_rating(company: str, cells: Cells) -> str:
    """The "3.9" in "Finch 3.9" is the board's only if a column of ratings says so."""
    ratings = (cell for name, cell in cells.items() if "rating" in name.lower())
    endings = (rating if "." in rating else f"{rating}.0" for rating in ratings if rating)
    return next((company.removesuffix(end).strip() for end in endings if company.endswith(end)), company)


def _settle_pay(facts: Facts, pay_columns: Mapping[str, str], columns: Columns) -> None:
    """Both ends count before one figure, unless the user named that. Their names may give their units."""
    ends = [key for key in pay_columns if key != "salary"]
    if "salary" in pay_columns and "salary" in columns.named and columns.named.keys().isdisjoint(ends):
        facts.update(dict.fromkeys(ends, ""))
        ends = []
    for name in (pay_columns[key] for key in ends or pay_columns.keys() & {"salary"}):
        for key, text in _implied_by(name).items():
            # "salary_usd" is in dollars, whatever the column "currency" says of the ad.
            if not facts[key] or (key in UNITS and key not in columns.named and text != "$"):
                facts[key] = text


def _implied_by(name: str) -> Facts:
    """What the name of a column of pay says of its figures."""
    words = words_of(name)
    implied = {key: " ".join(sorted(words.intersection(units) - {"per"})) for key, units in UNITS.items()}
    implied["salary_currency"] = implied["salary_currency"] or next(iter(CURRENCY_SIGN.findall(name)), "")
    implied["is_estimate"] = "true" if words & ESTIMATES else ""
    return {key: text for key, text in implied.items() if text}


def _note_likely(cells: Cells, by_key: Mapping[str, list[str]], use: ColumnUse) -> None:
    taken = {name for names in by_key.values() for name in names}
    for name, cell in cells.items():
        if cell and name not in taken and name not in use.likely:
            by_cell = (key for key, pattern in LIKELY_CELLS.items() if pattern.match(cell))
            if key := likely_key(name) or next(by_cell, None):
                use.likely[name] = key
