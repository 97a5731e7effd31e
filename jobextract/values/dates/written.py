"""Calendar dates, in figures or with the name of a month, and the day that one without a year means."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import chain
from typing import NamedTuple

from jobextract.patterns import on_first_use
from jobextract.values.dates import words as date_words
from jobextract.values.dates.words import Role
from jobextract.values.words import folded_alternation as any_of

_YEAR = r"(?:(?:19|20)\d\d|25[5-9]\d)"  # Thailand counts from the Buddha
_TIME = r"(?:t\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:z|[+-]\d\d:?\d\d)?)?"
# Markup may run a date into the number after it: "12/03/202410:30", "Oct 5, 20232 min read".
_RECENT_YEAR = r"20[12]\d"
_NUMERIC = on_first_use(
    rf"(?<![\d/])(?<!\d[.-])(?:({_YEAR}) ?(?:[-/.]|{any_of('dates.after_year')}) ?(\d\d?)"
    rf" ?(?:[-/.]|{any_of('dates.after_month')}) ?(\d\d?){any_of('dates.after_day')}?{_TIME}"
    rf"|(\d\d?)([-/]|\. ?| [-/.] )(\d\d?)\5({_YEAR}|\d\d)(?!\5\d))"
    rf"(?:(?![./]?\d)|(?=\d\d:\d\d)|(?<={_RECENT_YEAR})(?=\d{{1,3}} ))"
)
# Every such date holds one of these, and the search for them is quick.
NUMERIC_SIGN = on_first_use(r"\d(?:\d\d\d ?[^\w\s,]|\d\d\d ?[^\x00-\x7f]| ?[-/.] ?\d\d? ?[-/.])")
# Years of a reign or a republic. Taiwan's, which have three digits, mostly go without the era's name.
_IN_ERA = on_first_use(
    rf"(?:(?P<era>{'|'.join(date_words.ERAS)}) ?(?P<count>\d{{1,3}})"
    r"|(?<![a-z\d./-])(?P<bare>1[01]\d)(?![/.]\d\b|[/.]\d\d[/.]\d\b))"
    rf" ?(?:[/.]|{any_of('dates.after_year')}) ?(?P<month>\d\d?)"
    rf" ?(?:[/.]|{any_of('dates.after_month')}) ?(?P<day>\d\d?)(?![./]?\d)(?: ?{any_of('dates.after_day')})?"
)
_YEARLESS = on_first_use(
    r"(?<![\w/.:-])(?!24/7)(?:\d\d?/\d\d?|\d\d-\d\d|\d\d?\.\d\d?\.)(?![./:-]?\d|[a-z%])", re.ASCII
)
# A month as its number beside a word: "4月1日" and "30 tháng 4 năm 2026".
_MONTH_THEN_DAY = on_first_use(
    rf"(?<!\d)(?P<month>\d\d?) ?{any_of('dates.after_month')} ?(?P<day>\d\d?) ?{any_of('dates.after_day')}"
)
_DAY_THEN_MONTH = on_first_use(
    rf"(?<!\d)(?P<day>\d\d?) {any_of('dates.before_month_number')} (?P<month>\d\d?)"
    rf"(?:,? |/)(?:{any_of('dates.before_year')} )?(?P<year>{_YEAR})"
)
# As machines write them: 20260430, and Unix time in seconds or milliseconds.
_ISO = on_first_use(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:T?\d{4,6}(?:\.\d+)?(?:Z|[+-][\d:]{2,5})?)?")
_UNIX_TIME = on_first_use(r"(?:/Date\()?([12]\d{9})(?:\d{3}){0,2}(?:\.\d+)?(?:(?:[+-]\d{4})?\)/)?")

# Around the name of a month.
_ORDINAL = any_of("dates.ordinals")
_DAY_BEFORE = on_first_use(
    rf"(?<![\d$£€])(?<!\d[,.:])(\d\d?)(?:{_ORDINAL}|\.)?[-/ ]{{0,2}}(?:{any_of('dates.before_month')} ?)?$"
)
_YEAR_BEFORE = on_first_use(rf"\b({_YEAR})(\.? {any_of('dates.after_year')})?[-/. ]{{1,2}}$")
_DAY_AFTER = on_first_use(
    rf"\.?[-/ ]{{0,2}}(?:{any_of('dates.before_day')} )?(\d\d?){_ORDINAL}?\b(?![:%]|[.,]\d{{3}}\b)"
)
_YEAR_AFTER = on_first_use(
    r"(?: \d\d:\d\d:\d\d(?: [a-z]{3,4})?)?"  # as in "Mon Jan 13 10:02:11 GMT 2025"
    rf"[-/., ]{{0,3}}(?:{any_of('dates.before_year')} )?({_YEAR}(?!\d)|{_RECENT_YEAR}(?=\d\d?[ :]))"
    r"|(?:[-/]|,? ?')(\d\d)(?![\d:])"
)
_SHORT_YEAR_AFTER = on_first_use(r" ([12]\d|(?<=[\u0e01-\u0e4e.] )[56]\d)(?= ?(?:$|[|·•)])| - )")

_MONTH_REACH = 16  # characters before a month that may hold its day or its year
_FIRST_LAST_CENTURY = 70  # of the years in two digits
_FIRST_BUDDHIST_YEAR, _BUDDHIST_ERA = 2500, 543
_FIRST_SHORT_BUDDHIST_YEAR = 50
_TAIWANS_ERA = 1911
FIRST_EAST_ASIAN = "\u3040"  # these scripts put the month before the day
_EPOCH = date(1970, 1, 1)
_LEAP_YEAR = 2000
_DAYS_LEFT_ONLINE = 60  # how long an ad may outlive its deadline


class Written(NamedTuple):
    """A calendar date. Where the order is in doubt, `month` and `day` are as read day first."""

    year: int | None
    month: int
    day: int | None
    order_in_doubt: bool = False
    if_year_first: date | None = None  # as East Asia reads 24.03.12


Found = tuple[int, int, Written]  # with its start and end


def machine_date(value: str) -> Written | None:
    if iso := _ISO.fullmatch(value):
        year, month, number = map(int, iso.groups())
        if exists(year, month, number):
            return Written(year, month, number)
    if unix := _UNIX_TIME.fullmatch(value):
        day = _EPOCH + timedelta(seconds=int(unix[1]))
        return Written(day.year, day.month, day.day)
    return None


def numeric_dates(folded: str) -> Iterator[Found]:
    for match in _NUMERIC.finditer(folded):
        other = None
        if match[1]:
            year, orders = _full_year(match[1]), [(int(match[2]), int(match[3]))]
        elif match[5][0] == "." and len(match[7]) == 2 and len(match[4] + match[6]) < 4:
            continue  # a version number such as 3.11.10
        else:
            first, second = int(match[4]), int(match[6])
            year, orders = _full_year(match[7]), [(second, first), (first, second)]
            if len(match[4]) == len(match[7]) and exists(2000 + first, second, int(match[7])):
                other = date(2000 + first, second, int(match[7]))
        if written := _in_any_order(year, orders):
            yield match.start(), match.end(), written._replace(if_year_first=other)


def yearless_dates(folded: str) -> Iterator[Found]:
    """What may be a day and a month in figures. Only a caption tells "8/14" from a fraction or a range."""
    for match in _YEARLESS.finditer(folded):
        first, second = map(int, re.findall(r"\d+", match[0]))
        is_east_asian = (
            max(folded[max(match.start() - _MONTH_REACH, 0) : match.end() + 1]) >= FIRST_EAST_ASIAN
        )
        orders = [(first, second)] if is_east_asian else [(second, first), (first, second)]
        if written := _in_any_order(None, orders):
            yield match.start(), match.end(), written


def _in_any_order(year: int | None, months_and_days: list[tuple[int, int]]) -> Written | None:
    possible = [order for order in dict.fromkeys(months_and_days) if exists(year, *order)]
    return Written(year, *possible[0], order_in_doubt=len(possible) > 1) if possible else None


def era_dates(folded: str) -> Iterator[Found]:
    for match in _IN_ERA.finditer(folded):
        year = date_words.ERAS.get(match["era"], _TAIWANS_ERA) + int(match["count"] or match["bare"])
        if exists(year, month := int(match["month"]), day := int(match["day"])):
            yield match.start(), match.end(), Written(year, month, day)


def numbered_months(folded: str) -> Iterator[Found]:
    for match in chain(_MONTH_THEN_DAY.finditer(folded), _DAY_THEN_MONTH.finditer(folded)):
        year = _full_year(match["year"]) if match.lastgroup == "year" else None
        if exists(year, month := int(match["month"]), day := int(match["day"])):
            yield match.start(), match.end(), Written(year, month, day)


def named_month(text: str, folded: str, start: int, end: int) -> Found | None:
    word = folded[start:end]
    month = date_words.MONTHS.get(word) or date_words.WORD_LIKE_MONTHS[word]
    is_verb = text[start:end] in date_words.VERB_LIKE_MONTHS
    year = day = None
    reach = max(start - _MONTH_REACH, 0)
    before, after = _DAY_BEFORE.search(folded, reach, start), _DAY_AFTER.match(folded, end)
    # In "Level 2 May 5, 2026" the day is the one that the year follows.
    if after and (not before or (folded[end] not in "-/" and _YEAR_AFTER.match(folded, after.end()))):
        day, end = int(after[1]), after.end()
    elif before:
        day, start = int(before[1]), before.start()
    is_day_first = bool(before and start == before.start())
    if trailing := _YEAR_AFTER.match(folded, end):
        year, end = _full_year(trailing[1] or trailing[2]), trailing.end()
    elif (
        day is not None
        and (leading := _YEAR_BEFORE.search(folded, max(start - _MONTH_REACH, 0), start))
        and (leading[2] or not is_day_first)  # before a day, it needs its word: "2025. gada 23. maijs"
    ):
        year, start = _full_year(leading[1]), leading.start()
    elif is_day_first and (short := _SHORT_YEAR_AFTER.match(folded, end)):
        is_thai = int(short[1]) >= _FIRST_SHORT_BUDDHIST_YEAR
        year, end = _full_year(f"25{short[1]}" if is_thai else short[1]), short.end()
    is_whole = day and (year or (start == 0 and end >= len(folded) - 1))
    if (is_verb or word in date_words.WORD_LIKE_MONTHS) and not is_whole:
        return None
    if exists(year, month, day) if day is not None else year:
        return start, end, Written(year, month, day)
    return None


def exists(year: int | None, month: int, day: int) -> bool:
    try:
        date(year or _LEAP_YEAR, month, day)
    except ValueError:
        return False
    return True


def _full_year(digits: str) -> int:
    year = int(digits)
    if year >= _FIRST_BUDDHIST_YEAR:
        return year - _BUDDHIST_ERA
    return year if len(digits) == 4 else year + (2000 if year < _FIRST_LAST_CENTURY else 1900)


def puts_month_first(country: str | None, language: str | None, *, dotted: bool) -> bool | None:
    if country and country.upper() not in date_words.MIXED_ORDER_COUNTRIES:
        return country.upper() in date_words.MONTH_FIRST_COUNTRIES
    locale = (language or "").lower().replace("_", "-")
    if locale in date_words.UNDECIDED_LOCALES:
        return False if dotted else None
    return locale in date_words.MONTH_FIRST_LOCALES


def puts_year_first(country: str | None, language: str | None) -> bool:
    is_at_home = not country or country.upper() in date_words.YEAR_FIRST_COUNTRIES
    return is_at_home and (language or "")[:2].lower() in date_words.YEAR_FIRST_LANGUAGES


def in_likely_year(month: int, day: int, today: date, role: Role | None) -> date | None:
    years = range(max(today.year - 1, date.min.year), min(today.year + 1, date.max.year) + 1)
    days = [date(year, month, day) for year in years if exists(year, month, day)]
    if role in ("posted", "updated"):
        days = [each for each in days if (each - today).days <= 1]  # the site's time zone may be ahead
    elif role is not None:
        days = [each for each in days if (today - each).days <= _DAYS_LEFT_ONLINE]
    return min(days, key=lambda each: abs(each - today), default=None)
