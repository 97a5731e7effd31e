"""The days that programs write: a browser's or a crawler's timestamp, and the date columns of a table.

A timestamp's day is as the saving machine's clock showed it. The order of a table's 03/04/2025 is the
spreadsheet's, and not that of the job's country.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date

from jobextract.sources.columns import COLUMN_NAMES, column_key
from jobextract.sources.page import Row

MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = "|".join(MONTHS)
# "Thu, 23 Nov 2023 14:23:49" in a mail header, and "Thu Nov 23 2023 14:23:49" from JavaScript.
SPELLED_DAY = re.compile(rf"\b(?:(\d\d?) ({_MONTH})|({_MONTH}) (\d\d?)) (\d{{4}})\b", re.IGNORECASE)

DATE_KEYS = frozenset(key for role in ("posted", "closing", "saved") for key in COLUMN_NAMES[role])
NUMERIC_DATE = re.compile(r"\s*+(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
LOOK_AHEAD_ROWS = 2000
LOOK_AHEAD_CHARACTERS = 20_000_000


def iso_day(timestamp: str) -> date | None:
    try:
        return date.fromisoformat(timestamp.strip()[:10].replace("/", "-"))
    except ValueError:
        return None


def spelled_day(timestamp: str) -> date | None:
    if not (match := SPELLED_DAY.search(timestamp)):
        return None
    month = MONTHS.index((match[2] or match[3]).lower()) + 1
    try:
        return date(int(match[5]), month, int(match[1] or match[4]))
    except ValueError:
        return None


def with_iso_dates(
    rows: Iterable[Row], on_doubt: Callable[[str], None]
) -> Iterator[tuple[Row, dict[str, str]]]:
    """Each row, with the ISO spelling of its numeric dates by column name.

    A date that can be read both ways follows the table's other dates, and waits a while for one that tells.
    If none does, or they disagree, it gets no spelling and `on_doubt` is called with it.
    """
    orders: set[bool] = set()  # for each date that tells: whether its day comes first
    waiting: deque[Row] = deque()
    characters, has_given_up = 0, False
    for row in rows:
        told = [_is_day_first(match) for _, match in _numeric_dates(row)]
        orders.update(order for order in told if order is not None)
        waiting.append(row)
        if not orders and not has_given_up and (len(waiting) > 1 or told):
            characters += len(str(row))
            has_given_up = len(waiting) >= LOOK_AHEAD_ROWS or characters >= LOOK_AHEAD_CHARACTERS
            continue
        while waiting:
            yield _spelled(waiting.popleft(), orders, on_doubt)
    for row in waiting:
        yield _spelled(row, orders, on_doubt)


def _numeric_dates(row: Row) -> Iterator[tuple[str, re.Match[str]]]:
    for name, cell in row.items() if isinstance(row, dict) else ():
        if column_key(name) in DATE_KEYS and isinstance(cell, str) and (match := NUMERIC_DATE.match(cell)):
            yield name, match


def _is_day_first(match: re.Match[str]) -> bool | None:
    if int(match[3]) > 12:
        return False
    return True if int(match[1]) > 12 or match[2] == "." else None  # dots go with the day first


def _spelled(row: Row, orders: set[bool], on_doubt: Callable[[str], None]) -> tuple[Row, dict[str, str]]:
    days = {}
    for name, match in _numeric_dates(row):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        own_order = _is_day_first(match)
        if own_order is None and len(orders) != 1 and first != second:
            on_doubt(match[0].strip())
            continue
        is_day_first = True in orders if own_order is None else own_order
        day, month = (first, second) if is_day_first else (second, first)
        with suppress(ValueError):
            days[name] = date(year if year >= 100 else 2000 + year, month, day).isoformat()
    return row, days
