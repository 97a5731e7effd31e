"""Relative dates, such as "3 days ago" and "yesterday", and the day that they count back to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import get_args

from jobextract.patterns import on_first_use
from jobextract.values.dates import words as date_words
from jobextract.values.dates.words import Unit
from jobextract.values.dates.written import exists
from jobextract.values.words import folded_alternation as any_of
from jobextract.values.words import tokens

# Around a unit of time: "more than 30 days ago", "about an hour ago", "30+ days ago".
_AGO_BEFORE = on_first_use(rf"\b{any_of('dates.ago_before')} ")
_COUNT_BEFORE = on_first_use(
    r"(?:(?<![a-z0-9_.])|(?<=[a-z]{3})(?=\d))"  # run-together markup gives "Leeds3 days ago"
    rf"(?:(?P<over>{any_of('dates.more_than')}|[>+]) ?|{any_of('dates.about')} )?"
    r"(?P<count>\d{1,3}|[a-z]{1,8}(?=[ ']))(?P<plus> ?\+)?[ ']?$"
)
_AGO_AFTER = on_first_use(rf"(?:\(s\)|\.)?(\+)? ?({date_words.ANY_WORD})")
_LARGER_PART = on_first_use(r"(?<![\w.,-])(\d\d?) ([^\W\d]+),? $")  # of "1 week, 2 days ago"
_ENDS_DATE = on_first_use(rf" ?(?:$|[|·•)])| - |,? (?:{any_of('dates.before_time')} )?\d")

CONTEXT = 40  # characters before a date that may hold its count or its caption
_MOST_BARE_HOURS = 24  # "5h" is an age, and "40h" a working week
_DAYS_IN: dict[Unit, int] = {"day": 1, "week": 7}
_MONTHS_IN: dict[Unit, int] = {"month": 1, "year": 12}
_RANKS = {unit: rank for rank, unit in enumerate(get_args(Unit))}
_FIRST_UNSPACED = "\u0900"  # from here on, a unit may be a part of any word


@dataclass(frozen=True, slots=True)
class Age:
    """A time ago. An open-ended or vague one has no `count`."""

    count: int | None
    unit: Unit


def age_at(text: str, folded: str, start: int, end: int) -> tuple[int, int, Age] | None:
    """The age, with its start and end, whose unit of time stands at `start:end`."""
    unit = date_words.UNITS[folded[start:end]]
    after = _AGO_AFTER.match(folded, end)
    if after and after[2] not in date_words.AGO_AFTER:
        after = None
    reach = max(start - CONTEXT, 0)
    is_short = text[start:end] in date_words.SHORT_UNITS and folded[start - 1 : start].isdecimal()
    is_short = is_short or folded[start:end] in date_words.AGO_UNITS
    if not (after or is_short or _AGO_BEFORE.search(folded, reach, start)):
        return None
    lead = None if after else _last(_AGO_BEFORE.finditer(folded, reach, start))
    count = _COUNT_BEFORE.search(folded, lead.end() if lead else reach, start)
    word = count["count"] if count else ""
    number = int(word) if word.isdecimal() else date_words.COUNTS.get(word)
    if is_short and not (after or lead) and unit == "hour" and (number or 0) > _MOST_BARE_HOURS:
        return None
    if count is None or (number is None and word not in date_words.VAGUE_COUNTS):
        # In many languages a unit without a count means one; the English "years ago" does not.
        if (lead and lead.end() == start) or (
            after and after[2] != "ago" and folded[start] < _FIRST_UNSPACED
        ):
            age = Age(2 if folded[start:end] in date_words.TWO_UNITS else 1, unit)
            return (lead.start() if lead else start), (after.end() if after else end), age
        return None
    if after:
        start, end = count.start(), after.end()
        larger = _LARGER_PART.search(folded, reach, start)
        # "40 hours 5 minutes ago" is a working week run into an age.
        if larger and unit != "moment" and _is_next_longer(date_words.UNITS.get(larger[2]), unit):
            return larger.start(), end, Age(int(larger[1]), date_words.UNITS[larger[2]])
    elif lead and lead.end() == count.start():
        start = lead.start()
    elif is_short and stands_as_date(folded, count.start(), end):
        start = count.start()
    elif is_short and unit == "day" and folded[end:] == "+" and count.start() == 0:  # "30d+"
        return 0, end + 1, Age(None, unit)
    else:
        return None
    if count["over"] or count["plus"] or (after and after[1]):
        return start, end, Age(None, unit)
    return start, end, Age(0 if number is None and unit in ("moment", "hour") else number, unit)


def _is_next_longer(unit: Unit | None, other: Unit) -> bool:
    return unit is not None and _RANKS[unit] == _RANKS[other] + 1


def _last(matches: Iterator[re.Match[str]]) -> re.Match[str] | None:
    return next(reversed(list(matches)), None)


def stands_as_date(folded: str, start: int, end: int) -> bool:
    """Whether "today" or "3d" is a date here, as it is alone or after a caption but not in "apply today"."""
    before = folded[max(start - CONTEXT, 0) : start].rstrip()
    words = tokens(before.rstrip(":"))
    if date_words.ROLES.ending(words, len(words))[0] in ("posted", "updated", "closing"):
        return True
    return (not before or before.endswith((*":|·•(", " -"))) and bool(_ENDS_DATE.match(folded, end))


def count_back(today: date, age: Age) -> date | None:
    if age.count is None:
        return None
    try:
        if age.unit in _MONTHS_IN:
            year, month = divmod(today.year * 12 + today.month - 1 - age.count * _MONTHS_IN[age.unit], 12)
            last = range(today.day, 0, -1)  # a month before 31 March is the last of February
            return date(year, month + 1, next((day for day in last if exists(year, month + 1, day)), 1))
        days = age.count // 24 if age.unit == "hour" else age.count * _DAYS_IN.get(age.unit, 0)
        return today - timedelta(days)
    except (ValueError, OverflowError):  # before the year 1
        return None
