"""Dates in text, absolute and relative, and what each is the date of."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from jobextract.patterns import on_first_use
from jobextract.values.dates import words as date_words
from jobextract.values.dates.words import Role, Unit
from jobextract.values.words import WORD, ascii_openers, ascii_words, fold, tokens
from jobextract.values.words import folded_alternation as any_of

__all__ = ["DateMention", "date_role", "deadline_in", "embedded_date", "find_dates"]

_YEAR = r"(?:(?:19|20)\d\d|25[5-9]\d)"  # Thailand counts from the Buddha
_TIME = r"(?:t\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:z|[+-]\d\d:?\d\d)?)?"
_NUMERIC = on_first_use(
    rf"(?<![\d/])(?<!\d[.-])(?:({_YEAR}) ?(?:[-/.]|{any_of('dates.after_year')}) ?(\d\d?)"
    rf" ?(?:[-/.]|{any_of('dates.after_month')}) ?(\d\d?){any_of('dates.after_day')}?{_TIME}"
    rf"|(\d\d?)([-/]|\. ?)(\d\d?)\5({_YEAR}|\d\d)(?!\5\d))(?![./]?\d)"
)
# Every such date holds one of these, and the search for them is quick.
_NUMERIC_SIGN = on_first_use(r"\d(?:\d\d\d ?[^\w\s,]|\d\d\d ?[^\x00-\x7f]|[-/.] ?\d\d?[-/.])")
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

# The name of a day may hold a hyphen or an apostrophe, and some scripts are not cut into words.
_ODD_WORDS = sorted(
    (
        word
        for word in {*date_words.DAY_NAMES, *date_words.MONTHS, *date_words.UNITS, *date_words.AGO_AFTER}
        if not re.fullmatch(WORD, word)
    ),
    key=lambda word: (-len(word), word),
)
_ANY_WORD = "|".join([*map(re.escape, _ODD_WORDS), WORD])
_WORD = on_first_use(_ANY_WORD)
_ASCII_WORD = on_first_use("|".join([*(re.escape(word) for word in _ODD_WORDS if word.isascii()), "[a-z]+"]))
_DIGIT = re.compile(r"\d")

# Around the name of a month.
_ORDINAL = any_of("dates.ordinals")
_DAY_BEFORE = on_first_use(
    rf"(?<![\d$£€])(?<!\d[,.:])(\d\d?)(?:{_ORDINAL}|\.)?[-/ ]{{0,2}}(?:{any_of('dates.before_month')} )?$"
)
_YEAR_BEFORE = on_first_use(rf"\b({_YEAR})[-/. ]{{1,2}}$")
_DAY_AFTER = on_first_use(
    rf"\.?[-/ ]{{0,2}}(?:{any_of('dates.before_day')} )?(\d\d?){_ORDINAL}?\b(?![:%]|[.,]\d{{3}}\b)"
)
_YEAR_AFTER = on_first_use(
    r"(?: \d\d:\d\d:\d\d(?: [a-z]{3,4})?)?"  # as in "Mon Jan 13 10:02:11 GMT 2025"
    rf"[-/., ]{{0,3}}(?:{any_of('dates.before_year')} )?({_YEAR})(?!\d)|(?:[-/]|,? ')(\d\d)(?![\d:])"
)

# Around a unit of time: "more than 30 days ago", "about an hour ago", "30+ days ago".
_AGO_BEFORE = on_first_use(rf"\b{any_of('dates.ago_before')} ")
_COUNT_BEFORE = on_first_use(
    r"(?:(?<![a-z0-9_.])|(?<=[a-z]{3})(?=\d))"  # run-together markup gives "Leeds3 days ago"
    rf"(?:(?P<over>{any_of('dates.more_than')}|[>+]) ?|{any_of('dates.about')} )?"
    r"(?P<count>\d{1,3}|[a-z]{1,8}(?=[ ']))(?P<plus> ?\+)?[ ']?$"
)
_AGO_AFTER = on_first_use(rf"(?:\(s\)|\.)?(\+)? ?({_ANY_WORD})")
_JUST_NOW = on_first_use(rf"\b{any_of('dates.just_now')}\b")
_ENDS_DATE = on_first_use(rf" ?(?:$|[|·•)])| - |,? (?:{any_of('dates.before_time')} )?\d")

# Most texts hold none of these, and are passed over after one look at their words.
_JUST_NOW_OPENERS = frozenset(phrase.split()[0] for phrase in date_words.JUST_NOW)
_CUES = frozenset(
    {
        *date_words.DAY_NAMES,
        *date_words.AGO_AFTER,
        *(phrase.split()[0] for phrase in date_words.AGO_BEFORE),
        *_JUST_NOW_OPENERS,
    }
)
_MONTH_WORDS = frozenset({*date_words.MONTHS, *date_words.WORD_LIKE_MONTHS})
_MOST_BARE_HOURS = 23  # "5h" is an age, and "40h" a working week
_CUES_BESIDE_DIGITS = _CUES | _MONTH_WORDS | date_words.SHORT_UNITS
_ASCII_CUES = ascii_openers(_CUES_BESIDE_DIGITS)

_CONTEXT = 40  # characters before a date that may hold its count or its caption
_MONTH_REACH = 16  # characters before a month that may hold its day or its year
_ROLE_WORDS, _ROLE_CHARACTERS = 12, 144
_FIRST_LAST_CENTURY = 70  # of the years in two digits
_DAYS_IN: dict[Unit, int] = {"day": 1, "week": 7}
_MONTHS_IN: dict[Unit, int] = {"month": 1, "year": 12}
_FIRST_BUDDHIST_YEAR, _BUDDHIST_ERA = 2500, 543
_FIRST_UNSPACED = "\u0900"  # from here on, a unit may be a part of any word
_EPOCH = date(1970, 1, 1)
_DEADLINE_REACH = 9  # tokens, which leaves room for a time and a weekday
_MOST_CACHED = 512  # captions; most pages use the same few
_LIST_GAP = 6  # characters between two dates of one list
_LEAP_YEAR = 2000
_DAYS_LEFT_ONLINE = 60  # how long an ad may outlive its deadline


class _Written(NamedTuple):
    """A calendar date. Where the order is in doubt, `month` and `day` are as read day first."""

    year: int | None
    month: int
    day: int | None
    order_in_doubt: bool = False


@dataclass(frozen=True, slots=True)
class _Age:
    """A time ago. An open-ended or vague one has no `count`."""

    count: int | None
    unit: Unit


_Found = tuple[int, int, _Written | _Age]


@dataclass(frozen=True, slots=True)
class DateMention:
    """A date at `start:end` of a text, with the role that the words just before it give it."""

    text: str
    start: int
    end: int
    role: Role | None
    _reading: _Written | _Age

    @property
    def is_relative(self) -> bool:
        return isinstance(self._reading, _Age)

    @property
    def has_year(self) -> bool:
        return isinstance(self._reading, _Written) and self._reading.year is not None

    def day(
        self,
        country: str | None = None,
        today: date | None = None,
        language: str | None = None,
        *,
        role: Role | None = None,
    ) -> date | None:
        """The day meant, or None where that would be a guess.

        `country`, else `language`, settles the order of 04/02/2026. Relative dates count from `today`.
        A date without a year is the last such day for a posting, the next for a deadline or a start, and
        else the nearest; give `role` where the caption stands outside the text.
        """
        reading = self._reading
        if isinstance(reading, _Age):
            return _count_back(today, reading) if today else None
        if reading.day is None:
            return None
        month, day = reading.month, reading.day
        if reading.order_in_doubt:
            month_first = _puts_month_first(country, language, dotted="." in self.text)
            if month_first is None:
                return None
            if month_first:
                month, day = day, month
        if reading.year:
            return date(reading.year, month, day)
        return _in_likely_year(month, day, today, role or self.role) if today else None


def find_dates(text: str) -> list[DateMention]:
    """Every date in `text`, from left to right."""
    if text.isascii() and _ASCII_CUES.isdisjoint(ascii_words(text)) and not _NUMERIC_SIGN.search(text):
        return []
    folded = fold(text)
    has_digit = _DIGIT.search(folded)
    found = list(_numeric_dates(folded)) if has_digit and _NUMERIC_SIGN.search(folded) else []
    if has_digit and not text.isascii():
        found += _numbered_months(folded)
    word = _ASCII_WORD if folded.isascii() else _WORD
    cues = (_CUES_BESIDE_DIGITS if has_digit else _CUES).intersection(word.findall(folded))
    if cues:
        found += _worded_dates(text, folded, word, cues)
    mentions: list[DateMention] = []
    taken = 0
    for start, end, reading in sorted(found, key=lambda item: item[:2]):
        if start >= taken:
            role = date_role(folded[max(taken, start - _CONTEXT) : start])
            if role is None and mentions and mentions[-1].role == "interview" and start - taken <= _LIST_GAP:
                role = "interview"
            mentions.append(DateMention(text[start:end], start, end, role, reading))
            taken = end
    return mentions


def embedded_date(value: str) -> DateMention | None:
    """The date in a value that is known to be one, such as JSON-LD's `datePosted`."""
    if iso := _ISO.fullmatch(value):
        year, month, number = map(int, iso.groups())
        if _exists(year, month, number):
            return DateMention(value, 0, len(value), None, _Written(year, month, number))
    if unix := _UNIX_TIME.fullmatch(value):
        day = _EPOCH + timedelta(seconds=int(unix[1]))
        return DateMention(value, 0, len(value), None, _Written(day.year, day.month, day.day))
    return next(iter(find_dates(value)), None)


@lru_cache(maxsize=_MOST_CACHED)
def date_role(words_before: str) -> Role | None:
    """What a date is the date of, by its caption or the words that lead to it. The last cue wins."""
    words = tokens(words_before[-_ROLE_CHARACTERS:])[-_ROLE_WORDS:]
    cues = list(date_words.ROLES.find(words))
    if not cues:
        return None
    role, start, end = cues[-1]
    if not date_words.OTHER_EVENTS.isdisjoint(words[max(start - 1, 0) :]):
        return None
    is_ending = " ".join(words[start:end]) in date_words.ENDINGS
    if (
        len(cues) > 1
        and cues[-2][0] == "interview"
        and (role == "start" or is_ending or cues[-2][2] == start)
    ):
        return "interview"  # "Interviews start on"
    if is_ending:
        is_caption = start == 0 and len(words) - end <= 1
        return role if is_caption or not date_words.THE_POSTING.isdisjoint(words) else None
    if role == "start" and not date_words.THE_POSTING.isdisjoint(words[max(start - 1, 0) : end]):
        return "posted"
    return role


def deadline_in(sentence: str) -> DateMention | None:
    """The day by which a sentence asks for applications: "Send your CV by noon on Friday 8 May 2026"."""
    for when in find_dates(sentence):
        before = sentence[: when.start]
        role, words = when.role or date_role(before), tokens(before)
        is_limit = not date_words.BEFORE_DEADLINE.isdisjoint(words[-_DEADLINE_REACH:])
        is_asked = is_limit and role is None and not date_words.THE_POSTING.isdisjoint(words)
        if not when.is_relative and (role == "closing" or is_asked):
            return when
    return None


def _exists(year: int | None, month: int, day: int) -> bool:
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


def _numeric_dates(folded: str) -> Iterator[_Found]:
    for match in _NUMERIC.finditer(folded):
        if match[1]:
            year, orders = _full_year(match[1]), [(int(match[2]), int(match[3]))]
        elif match[5][0] == "." and len(match[7]) == 2 and len(match[4] + match[6]) < 4:
            continue  # a version number such as 3.11.10
        else:
            first, second = int(match[4]), int(match[6])
            year, orders = _full_year(match[7]), list(dict.fromkeys([(second, first), (first, second)]))
        if possible := [order for order in orders if _exists(year, *order)]:
            yield match.start(), match.end(), _Written(year, *possible[0], order_in_doubt=len(possible) > 1)


def _numbered_months(folded: str) -> Iterator[_Found]:
    for match in chain(_MONTH_THEN_DAY.finditer(folded), _DAY_THEN_MONTH.finditer(folded)):
        year = _full_year(match["year"]) if match.lastgroup == "year" else None
        if _exists(year, month := int(match["month"]), day := int(match["day"])):
            yield match.start(), match.end(), _Written(year, month, day)


def _worded_dates(
    text: str, folded: str, any_word: re.Pattern[str], cues: frozenset[str]
) -> Iterator[_Found]:
    for match in any_word.finditer(folded):
        word, found = match[0], None
        if word in date_words.UNITS:
            found = _age(text, folded, *match.span())
        elif word in _MONTH_WORDS:
            found = _named_month(text, folded, *match.span())
        elif word in date_words.DAY_NAMES and _stands_as_date(folded, *match.span()):
            found = *match.span(), _Age(date_words.DAY_NAMES[word], "day")
        if found:
            yield found
    if not _JUST_NOW_OPENERS.isdisjoint(cues):
        for match in _JUST_NOW.finditer(folded):
            yield match.start(), match.end(), _Age(0, "day")


def _named_month(text: str, folded: str, start: int, end: int) -> _Found | None:
    word = folded[start:end]
    month = date_words.MONTHS.get(word) or date_words.WORD_LIKE_MONTHS[word]
    is_verb = text[start:end] in date_words.VERB_LIKE_MONTHS
    year = day = None
    reach = max(start - _MONTH_REACH, 0)
    before, after = _DAY_BEFORE.search(folded, reach, start), _DAY_AFTER.match(folded, end)
    # In "Level 2 May 5, 2026" the day is the one that the year follows.
    if after and (not before or (folded[end] not in "-/" and _YEAR_AFTER.match(folded, after.end()))):
        day, end = int(after[1]), after.end()
        if not _YEAR_AFTER.match(folded, end) and (leading := _YEAR_BEFORE.search(folded, reach, start)):
            year, start = _full_year(leading[1]), leading.start()
    elif before:
        day, start = int(before[1]), before.start()
    if year is None and (trailing := _YEAR_AFTER.match(folded, end)):
        year, end = _full_year(trailing[1] or trailing[2]), trailing.end()
    if (is_verb or word in date_words.WORD_LIKE_MONTHS) and not (day and year):
        return None
    if _exists(year, month, day) if day is not None else year:
        return start, end, _Written(year, month, day)
    return None


def _age(text: str, folded: str, start: int, end: int) -> _Found | None:
    unit = date_words.UNITS[folded[start:end]]
    after = _AGO_AFTER.match(folded, end)
    if after and after[2] not in date_words.AGO_AFTER:
        after = None
    reach = max(start - _CONTEXT, 0)
    is_short = text[start:end] in date_words.SHORT_UNITS and folded[start - 1 : start].isdecimal()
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
            return (lead.start() if lead else start), (after.end() if after else end), _Age(1, unit)
        return None
    if after:
        start, end = count.start(), after.end()
    elif lead and lead.end() == count.start():
        start = lead.start()
    elif is_short and _stands_as_date(folded, count.start(), end):
        start = count.start()
    else:
        return None
    if count["over"] or count["plus"] or (after and after[1]):
        return start, end, _Age(None, unit)
    return start, end, _Age(0 if number is None and unit in ("moment", "hour") else number, unit)


def _last(matches: Iterator[re.Match[str]]) -> re.Match[str] | None:
    return next(reversed(list(matches)), None)


def _stands_as_date(folded: str, start: int, end: int) -> bool:
    """Whether "today" or "3d" is a date here, as it is alone or after a caption but not in "apply today"."""
    before = folded[max(start - _CONTEXT, 0) : start].rstrip()
    words = tokens(before.rstrip(":"))
    if date_words.ROLES.ending(words, len(words))[0] in ("posted", "updated", "closing"):
        return True
    return (not before or before.endswith((*":|·•(", " -"))) and bool(_ENDS_DATE.match(folded, end))


def _count_back(today: date, age: _Age) -> date | None:
    if age.count is None:
        return None
    try:
        if age.unit in _MONTHS_IN:
            year, month = divmod(today.year * 12 + today.month - 1 - age.count * _MONTHS_IN[age.unit], 12)
            last = range(today.day, 0, -1)  # a month before 31 March is the last of February
            return date(year, month + 1, next((day for day in last if _exists(year, month + 1, day)), 1))
        days = age.count // 24 if age.unit == "hour" else age.count * _DAYS_IN.get(age.unit, 0)
        return today - timedelta(days)
    except (ValueError, OverflowError):  # before the year 1
        return None


def _puts_month_first(country: str | None, language: str | None, *, dotted: bool) -> bool | None:
    if country and country.upper() not in date_words.MIXED_ORDER_COUNTRIES:
        return country.upper() in date_words.MONTH_FIRST_COUNTRIES
    locale = (language or "").lower().replace("_", "-")
    if locale in date_words.UNDECIDED_LOCALES:
        return False if dotted else None
    return locale in date_words.MONTH_FIRST_LOCALES


def _in_likely_year(month: int, day: int, today: date, role: Role | None) -> date | None:
    years = range(max(today.year - 1, date.min.year), min(today.year + 1, date.max.year) + 1)
    days = [date(year, month, day) for year in years if _exists(year, month, day)]
    if role in ("posted", "updated"):
        days = [each for each in days if (each - today).days <= 1]  # the site's time zone may be ahead
    elif role is not None:
        days = [each for each in days if (today - each).days <= _DAYS_LEFT_ONLINE]
    return min(days, key=lambda each: abs(each - today), default=None)
