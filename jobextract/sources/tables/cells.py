"""A row's cells, from the types and spellings of the program that wrote them to plain text."""

import json
import math
import re
from ast import literal_eval
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from jobextract import languages

# How pandas, R, databases, spreadsheets and scrapers spell a cell without a value.
MISSING = frozenset(
    r"nan none null n/a na <na> nat \n - -- -1 -1.0 [] {} inf -inf infinity".split()
    + "#n/a #div/0! #value! #ref! #name? #num! #null!".split()
).union(languages.words("files.empty_cells"))
# Tags, a terminal's colour codes and control characters, which scrapers leave around a title or a name.
RESIDUE = re.compile(
    r"</?(?:a|b|i|em|strong|span|p|div|br|h\d)(?:[\s/][^<>]*+)?>|\x1b\[[\d;]*+m|[\x00-\x08\u200b\ufeff]"
)
AS_FORMULA = re.compile(r'="([^"]*+)"')  # how exports keep a spreadsheet from dropping leading zeros
PRINTED_LIST = re.compile(r"""\[(?:'[^']*+'|"[^"]*+")(?:, ?(?:'[^']*+'|"[^"]*+"))*+\]""")
QUOTED = re.compile(r"""'([^']*+)'|"([^"]*+)\"""")
PRINTED_VALUE = re.compile(r"""\[?\{['"].*[}\]]|\[[\d.]++, ?[\d.]++\]""", re.DOTALL)  # as pandas saves JSON
THREE_DECIMALS = re.compile(r"\d{1,3}\.\d{3}")
_SCORE, _STARS = r"[0-5](?:[.,]\d)?", r" ?(?:★|(?:out of 5 )?stars?)"
# What a board shows after the employer. A bare number may be part of the name, as in "Studio 2.0".
RATING = re.compile(
    rf"(?:\n\s*+(?:[\d,.]++ reviews?|{_SCORE}(?:{_STARS})?)| \([0-5]\.\d\)| [·|] [0-5]\.\d"
    rf"|(?: [-·|])? ?[0-5][.,]\d{_STARS})++$",
    re.IGNORECASE,
)
STATUSES = frozenset(languages.words("files.statuses"))
DAY_NUMBER = re.compile(r"\d{5}(?:[.,]\d*+)?|\d{10,19}(?:\.\d*+)?|\d[.,]\d{1,18}[eE]\+?(?:0?9|1[0-8])")
COMPACT_DAY = re.compile(r"((?:19|20)\d\d)([01]\d)([0-3]\d)(?:T?\d{6}Z?|\.0)?")
NO_DAY = re.compile(r"[01](?:\.0)?|true|false|yes|no|\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?", re.IGNORECASE)
SPREADSHEET_EPOCH, UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)
LONGEST_NAME = 300  # characters; more is a text about the employer
MAX_NESTING = 4
MAX_FACT_LENGTH = 4000


def plain_row(cells: Iterable[tuple[object, object]]) -> dict[str, object]:
    """A row in JSON's types. Of two columns with one name, the first that is filled counts."""
    row: dict[str, object] = {}
    for name, value in cells:
        if row.get(str(name)) in (None, ""):
            row[str(name)] = _plain(value, MAX_NESTING)
    return row


def _plain(value: Any, levels: int) -> object:
    if type(value).__module__ == "numpy":
        is_time = value.dtype.kind == "M"  # of which the finest would become a bare number
        value = (value.astype("datetime64[s]") if is_time else value).tolist()
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Mapping):
        return {str(key): _plain(item, levels - 1) for key, item in value.items()} if levels else None
    if isinstance(value, list | tuple):
        return [_plain(item, levels - 1) for item in value] if levels else None
    if (text := str(value)) in ("NaT", "<NA>"):
        return None
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat()
    return text


def text_cells(row: Mapping[str, object], prefix: str = "", levels: int = MAX_NESTING) -> dict[str, str]:
    """Each cell as text. `{"company": {"name": ...}}` is company.name, and a list has a line each."""
    cells: dict[str, str] = {}
    for name, cell in row.items():
        value = _parsed(cell) if isinstance(cell, str) and cell.startswith(("{", "[")) else cell
        if isinstance(value, dict | list):
            cells |= _nested_cells(value, prefix + name, levels)
        else:
            cells[prefix + name] = _text(value)
    return cells


def _parsed(cell: str) -> object:
    """The object that a flat table holds in print, in JSON's or Python's spelling; or else the cell."""
    if len(cell) <= MAX_FACT_LENGTH and PRINTED_VALUE.fullmatch(cell):
        for parse in (json.loads, literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return _plain(parse(cell), MAX_NESTING)
    return cell


def _nested_cells(
    value: dict[str, object] | list[object], name: str, levels: int
) -> Iterator[tuple[str, str]]:
    items = value if isinstance(value, list) else [value]
    if len(items) == 2 and all(type(item) in (int, float) for item in items):  # the ends of a range
        yield name, " - ".join(map(_text, items))
    elif isinstance(value, list):
        yield name, "\n".join(filter(None, (_text(item) for item in items if isinstance(item, str))))
    lines: dict[str, dict[int, str]] = {}
    objects = [item for item in items if isinstance(item, dict)][:100] if levels else []
    for place, item in enumerate(objects):
        for inner, text in text_cells(item, f"{name}.", levels - 1).items():
            lines.setdefault(inner, {})[place] = text
    for inner, texts in lines.items():  # the lines of one object's columns stay level
        yield inner, "\n".join(texts.get(place, "") for place in range(len(objects))).rstrip()


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return _text(int(value))
    text = str(value).strip()
    if isinstance(value, float) and THREE_DECIMALS.fullmatch(text):  # so that its dot cannot mark thousands
        return f"{text}0"
    if not text.isascii():  # JSON can spell half of a surrogate pair, which no parser or writer takes
        text = text.encode(errors="replace").decode()
    return "" if len(text) < 20 and text.lower() in MISSING else text


def fact(key: str, cell: str) -> str:
    """A cell that states one key, without what its scraper or spreadsheet added."""
    text = RESIDUE.sub(" ", cell[:MAX_FACT_LENGTH]).strip()
    if formula := AS_FORMULA.fullmatch(text):
        text = formula[1]
    elif text.startswith("**") and text.endswith("**") and text.count("**") == 2:
        text = text[2:-2]
    elif PRINTED_LIST.fullmatch(text):
        text = "\n".join(single or double for single, double in QUOTED.findall(text))
    if key in ("company", "location") and text.lower() in ("true", "false", "yes"):  # "agency: true"
        return ""
    if key == "company":
        return RATING.sub("", text).strip() if len(text) <= LONGEST_NAME else ""
    if key == "region" and text.lower() in STATUSES:  # "state: open"
        return ""
    if key == "url":  # a spreadsheet's link shows a word, such as "Apply"
        return text if "/" in text or "." in text else ""
    if key == "job_id":
        return text.removesuffix(".0")
    if key.endswith("_date"):
        return _day(text)
    return "" if key.startswith("salary") and not text.strip("0.,") else text


def _day(text: str) -> str:
    """A day that a program wrote as a number, in ISO 8601. Any other spelling is left as it is."""
    if compact := COMPACT_DAY.fullmatch(text):
        return "-".join(compact.groups())
    if not DAY_NUMBER.fullmatch(text):
        return "" if NO_DAY.fullmatch(text) else text
    digits = str(int(float(text.replace(",", "."))))
    if len(digits) <= 5:
        return (SPREADSHEET_EPOCH + timedelta(days=int(digits))).isoformat()
    if len(digits) % 3 != 1:  # neither seconds, nor their thousandths, millionths or billionths
        return text
    return (UNIX_EPOCH + timedelta(seconds=int(digits[:10]))).isoformat()
