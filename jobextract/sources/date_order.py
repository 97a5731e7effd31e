"""Dates such as 03/04/2025 in a table, whose order is the spreadsheet's and not that of the job's country."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date

from jobextract.sources.columns import COLUMN_NAMES, column_key
from jobextract.sources.tables import Row

DATE_KEYS = frozenset(key for role in ("posted", "closing", "saved") for key in COLUMN_NAMES[role])
NUMERIC_DATE = re.compile(r"\s*+(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
LOOK_AHEAD_ROWS = 2000
LOOK_AHEAD_CHARACTERS = 20_000_000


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
        day, month = (
            (first, second) if (True in orders if own_order is None else own_order) else (second, first)
        )
        with suppress(ValueError):
            days[name] = date(year if year >= 100 else 2000 + year, month, day).isoformat()
    return row, days
