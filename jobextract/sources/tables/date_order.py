"""The order of a table's 03/04/2025, which is the spreadsheet's and not that of the job's country."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date
from typing import TypeVar

from jobextract.sources.tables.facts import Facts

Item = TypeVar("Item")

DATE_KEYS = ("post_date", "closing_date", "saved_date")
NUMERIC_DATE = re.compile(r"\s*+(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
LOOK_AHEAD_ROWS = 2000
LOOK_AHEAD_CHARACTERS = 20_000_000


def with_iso_dates(
    rows: Iterable[tuple[Item, Facts]], on_doubt: Callable[[str], None]
) -> Iterator[tuple[Item, Facts]]:
    """Each row, with the numeric dates among its facts in ISO 8601.

    A date that can be read both ways follows the table's other dates, and waits a while for one that tells.
    If none does, or they disagree, it stays as it is, and `on_doubt` is called with the first such date.
    """
    orders: set[bool] = set()  # for each date that tells: whether its day comes first
    waiting: deque[tuple[Item, Facts]] = deque()
    characters, has_given_up, has_doubted = 0, False, False

    def released() -> Iterator[tuple[Item, Facts]]:
        nonlocal has_doubted
        while waiting:
            row, facts = waiting.popleft()
            if (unclear := _spell(facts, orders)) and not has_doubted:
                has_doubted = True
                on_doubt(unclear)
            yield row, facts

    for row, facts in rows:
        told = [_is_day_first(match) for _, match in _numeric_dates(facts)]
        orders.update(order for order in told if order is not None)
        waiting.append((row, facts))
        if not orders and not has_given_up and (len(waiting) > 1 or told):
            characters += len(str(row))
            has_given_up = len(waiting) >= LOOK_AHEAD_ROWS or characters >= LOOK_AHEAD_CHARACTERS
        else:
            yield from released()
    yield from released()


def _numeric_dates(facts: Facts) -> Iterator[tuple[str, re.Match[str]]]:
    return ((key, match) for key in DATE_KEYS if (match := NUMERIC_DATE.match(facts.get(key, ""))))


def _is_day_first(match: re.Match[str]) -> bool | None:
    if int(match[3]) > 12:
        return False
    return True if int(match[1]) > 12 or match[2] == "." else None  # dots go with the day first


def _spell(facts: Facts, orders: set[bool]) -> str | None:
    """Rewrite the dates whose order is known, and give one whose order is not."""
    unclear = None
    for key, match in _numeric_dates(facts):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        own_order = _is_day_first(match)
        if own_order is None and len(orders) != 1 and first != second:
            unclear = match[0].strip()
            continue
        is_day_first = True in orders if own_order is None else own_order
        day, month = (first, second) if is_day_first else (second, first)
        with suppress(ValueError):
            facts[key] = date(year if year >= 100 else 2000 + year, month, day).isoformat()
    return unclear
