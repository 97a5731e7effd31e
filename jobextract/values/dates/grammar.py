"""Dates in text, absolute and relative, and what each is the date of."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from jobextract.patterns import on_first_use
from jobextract.values.dates import words as date_words
from jobextract.values.dates.ages import CONTEXT, Age, age_at, count_back, stands_as_date
from jobextract.values.dates.words import Role
from jobextract.values.dates.written import (
    FIRST_EAST_ASIAN,
    NUMERIC_SIGN,
    Written,
    era_dates,
    in_likely_year,
    machine_date,
    named_month,
    numbered_months,
    numeric_dates,
    puts_month_first,
    puts_year_first,
    yearless_dates,
)
from jobextract.values.words import ascii_openers, ascii_words, fold, tokens, word_set
from jobextract.values.words import folded_alternation as any_of

__all__ = ["DateMention", "date_role", "deadline_in", "embedded_date", "find_dates", "may_tell_age"]

_WORD = on_first_use(date_words.ANY_WORD)
_ASCII_WORD = on_first_use("|".join([*map(re.escape, filter(str.isascii, date_words.ODD_WORDS)), "[a-z]+"]))
_DIGIT = re.compile(r"\d")
_JUST_NOW = on_first_use(rf"\b{any_of('dates.just_now')}\b")
_ONE_AGO = on_first_use(rf"\b(?:{'|'.join(map(re.escape, date_words.ONE_AGO))})\b")
_FIGURE_PAIR = on_first_use(rf"\d(?:[-/.]| ?{any_of('dates.after_year')} ?)\d")
_LETTERS = re.compile(r"\w+")

# Most texts hold none of these, and are passed over after one look at their words.
_JUST_NOW_OPENERS = frozenset(phrase.split()[0] for phrase in date_words.JUST_NOW)
_ONE_AGO_SIGNS = frozenset(
    max((word for word in phrase.split() if word not in date_words.UNITS), key=len, default=phrase)
    for phrase in date_words.ONE_AGO
)
_CUES = frozenset(
    {
        *date_words.DAY_NAMES,
        *date_words.AGO_AFTER,
        *(phrase.split()[0] for phrase in date_words.AGO_BEFORE),
        *_JUST_NOW_OPENERS,
        *_ONE_AGO_SIGNS,
    }
)
_AGE_WORDS = frozenset(word for cue in _CUES for word in _LETTERS.findall(cue)[:1])
_ASCII_AGE_WORDS = ascii_openers(_AGE_WORDS)
_MONTH_WORDS = frozenset({*date_words.MONTHS, *date_words.WORD_LIKE_MONTHS})
_CUES_BESIDE_DIGITS = _CUES | _MONTH_WORDS | date_words.SHORT_UNITS | date_words.AGO_UNITS
_BEFORE_MONTH_NUMBER = word_set("dates.before_month_number")
_ASCII_CUES = ascii_openers(_CUES_BESIDE_DIGITS | _BEFORE_MONTH_NUMBER)

_ROLE_WORDS, _ROLE_CHARACTERS = 12, 144
_DEADLINE_REACH = 9  # tokens, which leaves room for a time and a weekday
_MOST_CACHED = 512  # captions; most pages use the same few
_LIST_GAP = 6  # characters between two dates of one list


_Found = tuple[int, int, Written | Age]


@dataclass(frozen=True, slots=True)
class DateMention:
    """A date at `start:end` of a text, with the role that the words just before it give it."""

    text: str
    start: int
    end: int
    role: Role | None
    _reading: Written | Age

    @property
    def is_relative(self) -> bool:
        return isinstance(self._reading, Age)

    @property
    def has_year(self) -> bool:
        return isinstance(self._reading, Written) and self._reading.year is not None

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
        if isinstance(reading, Age):
            return count_back(today, reading) if today else None
        if reading.day is None:
            return None
        if reading.if_year_first and puts_year_first(country, language):
            return reading.if_year_first
        month, day = reading.month, reading.day
        if reading.order_in_doubt:
            month_first = puts_month_first(country, language, dotted="." in self.text)
            if month_first is None:
                return None
            if month_first:
                month, day = day, month
        if reading.year:
            return date(reading.year, month, day)
        return in_likely_year(month, day, today, role or self.role) if today else None


def may_tell_age(text: str) -> bool:
    """A cheap check for an age in words alone, such as "yesterday" and "vor einer Woche"."""
    if text.isascii():
        return not _ASCII_AGE_WORDS.isdisjoint(ascii_words(text))
    return not _AGE_WORDS.isdisjoint(_LETTERS.findall(fold(text)))


def find_dates(text: str) -> list[DateMention]:
    """Every date in `text`, from left to right."""
    folded = fold(text)
    has_digit = _DIGIT.search(folded)
    found: list[_Found] = list(numeric_dates(folded)) if has_digit and NUMERIC_SIGN.search(folded) else []
    if has_digit and _FIGURE_PAIR.search(folded):
        found += era_dates(folded)
        found += (each for each in yearless_dates(folded) if _is_captioned(folded, *each[:2]))
    if not (folded.isascii() and _ASCII_CUES.isdisjoint(ascii_words(folded))):
        if has_digit and (not text.isascii() or any(map(folded.__contains__, _BEFORE_MONTH_NUMBER))):
            found += numbered_months(folded)
        word = _ASCII_WORD if folded.isascii() else _WORD
        if cues := (_CUES_BESIDE_DIGITS if has_digit else _CUES).intersection(word.findall(folded)):
            found += _worded_dates(text, folded, word, cues)
    return _with_roles(found, text, folded) if found else []


def _is_captioned(folded: str, start: int, end: int) -> bool:
    """Whether a role is named right beside: "Posted: 8/14", "Posted by Ann on 8/14", "03-18发布"."""
    before = folded[max(start - CONTEXT, 0) : start]
    words = tokens(before.rstrip(" :"))
    if words and words[-1] in date_words.BEFORE_DATE:
        return date_role(before) in ("posted", "updated", "closing")
    role, first = date_words.ROLES.ending(words, len(words))
    is_caption = (
        role in ("posted", "updated", "closing") and " ".join(words[first:]) not in date_words.ENDINGS
    )
    return is_caption or _role_after(folded, end) is not None


def _is_byline(before: str) -> bool:
    return before.startswith(date_words.BYLINES) and not date_words.BEFORE_DATE.isdisjoint(before.split())


def _role_after(folded: str, end: int) -> Role | None:
    """East Asian boards put the caption last."""
    after = folded[end : end + _LIST_GAP].lstrip()
    return date_words.ROLES.starting(tokens(after), 0)[0] if after[:1] >= FIRST_EAST_ASIAN else None


def _with_roles(found: list[_Found], text: str, folded: str) -> list[DateMention]:
    """Of dates that overlap, the first and longest is kept."""
    mentions: list[DateMention] = []
    taken = 0
    for start, end, reading in sorted(found, key=lambda item: (item[0], -item[1])):
        if start >= taken:
            role = date_role(folded[max(taken, start - CONTEXT) : start])
            if not mentions and _is_byline(folded[:start]):
                role = "posted"
            elif role is None and end + _LIST_GAP >= len(folded):
                role = _role_after(folded, end)
            if role is None and mentions and mentions[-1].role == "interview" and start - taken <= _LIST_GAP:
                role = "interview"
            mentions.append(DateMention(text[start:end], start, end, role, reading))
            taken = end
    return mentions


def embedded_date(value: str) -> DateMention | None:
    """The date in a value that is known to be one, such as JSON-LD's `datePosted`."""
    if written := machine_date(value):
        return DateMention(value, 0, len(value), None, written)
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


def _worded_dates(
    text: str, folded: str, any_word: re.Pattern[str], cues: frozenset[str]
) -> Iterator[_Found]:
    for match in any_word.finditer(folded):
        word = match[0]
        found: _Found | None = None
        if word in date_words.UNITS:
            found = age_at(text, folded, *match.span())
        elif word in _MONTH_WORDS:
            found = named_month(text, folded, *match.span())
        elif word in date_words.DAY_NAMES and stands_as_date(folded, *match.span()):
            found = *match.span(), Age(date_words.DAY_NAMES[word], "day")
        if found:
            yield found
    if not _JUST_NOW_OPENERS.isdisjoint(cues):
        for match in _JUST_NOW.finditer(folded):
            yield match.start(), match.end(), Age(0, "day")
    if not _ONE_AGO_SIGNS.isdisjoint(cues):
        for match in _ONE_AGO.finditer(folded):
            if stands_as_date(folded, *match.span()):
                yield match.start(), match.end(), Age(1, date_words.ONE_AGO[match[0]])
