"""A table row as a small page: its description, with the other columns as embedded JobPosting data."""

import html
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date, timedelta

from jobextract.errors import PageError
from jobextract.sources.columns import COLUMN_NAMES, column_key, description_keys, no_description_column
from jobextract.sources.days import iso_day, with_iso_dates
from jobextract.sources.page import Page, Row
from jobextract.sources.plaintext import render_text
from jobextract.sources.single import check_size
from jobextract.sources.tags import is_markup, unescaped_markup

# How pandas, R, databases and spreadsheets spell a cell without a value.
MISSING = frozenset(
    r"nan none null n/a na <na> nat \n - inf infinity #n/a #div/0! #value! #ref! #name? #num!".split()
)
YES = frozenset(["true", "yes", "y", "1", "1.0", "remote"])
PERIODS = {"yearly": "YEAR", "annual": "YEAR", "annually": "YEAR", "monthly": "MONTH", "weekly": "WEEK"}
PERIODS |= {"daily": "DAY", "hourly": "HOUR"}
JOB_TYPES = {
    "fulltime": "FULL_TIME",
    "parttime": "PART_TIME",
    "contract": "CONTRACTOR",
    "internship": "INTERN",
}

WHOLE_PAGE = re.compile(r"<(?:head|title)[\s>]", re.IGNORECASE)
PLAIN_AMOUNT = re.compile(r"\d{1,12}(?:[.,]\d\d?|\.\d{4,20})?|\d(?:[.,]\d{1,20})?[eE]\+?0?\d")
# Tags, a terminal's colour codes and control characters, which scrapers leave around a title or a name.
RESIDUE = re.compile(r"</?(?:a|b|i|em|strong|span|p|div|br|h\d)(?:[\s/][^<>]*+)?>|\x1b\[[\d;]*+m|[\x00-\x08]")
DAY_NUMBER = re.compile(r"(\d{5}|\d{10}|\d{13})(?:\.\d*+)?")
MAX_NESTING = 3
MAX_FACT_LENGTH = 4000


def pages_of_rows(
    rows: Iterable[Row], source: str, text_column: str | None, on_unclear_date: Callable[[str], None]
) -> Iterator[Page]:
    for number, (row, iso_dates) in enumerate(with_iso_dates(rows, on_unclear_date), start=1):
        row_source = f"{source}!{number}"
        if isinstance(row, PageError):
            yield Page(source=row_source, error=str(row))
            continue
        try:
            yield replace(_page(row | iso_dates, row_source, text_column), columns=row)
        except PageError as error:
            yield Page(source=row_source, error=str(error), columns=row)


def _page(row: Mapping[str, object], source: str, text_column: str | None) -> Page:
    cells = dict(_text_cells(row))
    text_keys = description_keys(text_column)
    if not any(key in cells for key in text_keys):
        raise PageError(no_description_column(text_column, row))
    description = _first_filled(cells, text_keys)
    facts = {
        role: RESIDUE.sub(" ", _first_filled(cells, keys)[:MAX_FACT_LENGTH]).strip()
        for role, keys in COLUMN_NAMES.items()
    }
    if not description and not facts["title"]:
        raise PageError("the row has neither a description nor a title")

    body = _description_html(description)
    posting = _job_posting(facts)
    data = json.dumps(posting, ensure_ascii=False).replace("<", "\\u003c")
    script = f'<script type="application/ld+json">{data}</script>' if len(posting) > 2 else ""
    if WHOLE_PAGE.search(body):  # the cell holds the page as it was fetched
        markup = body + script
    elif title := html.escape(html.unescape(facts["title"]), quote=False):
        markup = (
            f"<html><head><title>{title}</title>{script}</head><body><h1>{title}</h1>\n{body}</body></html>"
        )
    else:
        markup = f"<html><head>{script}</head><body>{body}</body></html>"
    check_size(markup)
    saved_date = iso_day(_day(facts["saved"]))
    return Page(source=source, html=markup, url=facts["url"] or None, saved_date=saved_date)


def _text_cells(row: Mapping[str, object], prefix: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    """Each cell as text under its key. In JSON, `{"company": {"name": ...}}` is the column companyname."""
    for name, value in row.items():
        key = prefix + column_key(name)
        if isinstance(value, dict):
            if depth < MAX_NESTING:
                yield from _text_cells(value, key, depth + 1)
            continue
        if isinstance(value, list):
            value = "\n".join(item for item in value if isinstance(item, str))
        # JSON can spell half of a surrogate pair, which no parser or writer takes.
        text = str(value).strip().encode(errors="replace").decode()
        yield key, "" if text.lower() in MISSING else text


def _first_filled(cells: Mapping[str, str], keys: Iterable[str]) -> str:
    return next(filter(None, map(cells.get, keys)), "")


def _description_html(text: str) -> str:
    text = unescaped_markup(text)
    if "\n" not in text and text.count("\\n") > 1:  # line breaks escaped to keep the row on one line
        text = text.replace("\\r", "").replace("\\n", "\n")
    return text if is_markup(text) else render_text(text)


def _job_posting(facts: Mapping[str, str]) -> dict[str, object]:
    job_types = filter(None, (kind.strip() for kind in re.split(r"[,;\n]", facts["type"])))
    posting = {
        "@context": "https://schema.org",
        "@type": "JobPosting",
        "title": facts["title"],
        "hiringOrganization": facts["company"] and {"@type": "Organization", "name": facts["company"]},
        "jobLocation": _places(facts),
        "jobLocationType": facts["remote"].lower() in YES and "TELECOMMUTE",
        "datePosted": _day(facts["posted"]),
        "validThrough": _day(facts["closing"]),
        "url": facts["url"],
        "identifier": facts["id"],
        "employmentType": [JOB_TYPES.get(column_key(kind), kind) for kind in job_types],
        "baseSalary": _pay(facts),
    }
    return {key: value for key, value in posting.items() if value}


def _places(facts: Mapping[str, str]) -> list[object]:
    if facts["location"]:
        return [{"@type": "Place", "address": place} for place in facts["location"].split("\n")]
    parts = {"addressLocality": "city", "addressRegion": "region", "addressCountry": "country"}
    address = {key: facts[role] for key, role in parts.items() if facts[role]}
    return [{"@type": "Place", "address": {"@type": "PostalAddress", **address}}] if address else []


def _pay(facts: Mapping[str, str]) -> object:
    """A MonetaryAmount for plain numbers. Any other spelling stays text, for the salary grammar to read."""
    stated = {"minValue": facts["min"], "maxValue": facts["max"]}
    amounts = {key: text for key, text in stated.items() if text} or {"value": facts["salary"]}
    if not any(amounts.values()):
        return None
    if not all(map(PLAIN_AMOUNT.fullmatch, amounts.values())):
        bound = {"minValue": "from", "maxValue": "up to"}.get("".join(amounts))
        return " ".join(
            filter(None, [bound, facts["currency"], " - ".join(amounts.values()), facts["period"]])
        )
    value: dict[str, object] = {key: float(text.replace(",", ".")) for key, text in amounts.items()}
    if period := facts["period"]:
        value["unitText"] = PERIODS.get(period.lower(), period.upper())
    currency = {"currency": facts["currency"]} if facts["currency"] else {}
    return {"@type": "MonetaryAmount", **currency, "value": {"@type": "QuantitativeValue", **value}}


def _day(text: str) -> str:
    """A day that a program wrote as a number, in ISO 8601. Any other spelling is left as it is."""
    if not (number := DAY_NUMBER.fullmatch(text)):
        return text
    if len(number[1]) == 5:  # a spreadsheet's serial day
        return (date(1899, 12, 30) + timedelta(days=int(number[1]))).isoformat()
    return (date(1970, 1, 1) + timedelta(seconds=int(number[1][:10]))).isoformat()  # seconds or milliseconds
