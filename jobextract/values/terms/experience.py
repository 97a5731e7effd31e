"""The least years of experience that an ad requires."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from jobextract import languages
from jobextract.patterns import on_first_use
from jobextract.values.terms.preference import LONGEST_ASK, Ask, is_preferred, is_preferred_section
from jobextract.values.words import WORD, Phrases, fold, number_table, tokens, word_set

_TOKEN = re.compile(rf"{WORD}|\d{{1,2}}[.,]\d\b|\d+|[^\s\\*]")  # without Markdown's escapes and stars
_UNITLESS = on_first_use(r"\b(\d\d?) ?y?\+ ?(?=of |exp|years)(?:years)?")  # "5+ experience", "3y+ years"

_NUMBERS: dict[str, float] = {
    **number_table("experience.numbers"),
    **{word: whole + 0.5 for word, whole in number_table("experience.mixed_numbers").items()},
}
_HALVES = Phrases.listed("experience.halves")
_JOINERS = word_set("experience.joiners", marks=",")
_MONTHS = Phrases({True: languages.meanings("experience.units")["12"]})
_NAMES = Phrases.listed("experience.names")
_UNITS_A_YEAR = number_table("experience.units")
_BEFORE_UNIT = word_set("experience.before_unit", marks="+-()'>")
_RANGE_WORDS = word_set("experience.ranges", marks="-~/")
_UPPER_BOUNDS = Phrases.listed("experience.upper_bounds")
_NOT_IF_FOLLOWED_BY = word_set("experience.not_if_followed_by")
_NOT_IF_PRECEDED_BY = Phrases.listed("experience.not_if_preceded_by")
_HEDGE_WORDS = word_set("experience.hedges")
_ALTERNATIVES = word_set("experience.alternatives")
_PARTS = word_set("experience.parts")

_LEADING_NUMBER = on_first_use(r"\d{1,4}(?:\.\d+)?")
_MONTHS_A_YEAR = 12
_MOST_CACHED = 256  # sentences; a field reads an ad's together and then one by one
_MOST_YEARS = 25
_COUNT_REACH, _NOUN_REACH = 12, 3  # words before and after a unit


class _Span(NamedTuple):
    years: float
    start: int
    end: int


def experience_years(asks: Sequence[Ask]) -> float | None:
    """The least overall years required by `(sentence, section heading)` pairs.

    Demands that all hold come to the largest of them, and alternatives to the smallest. Preferred alone
    does not count.
    """
    demands: list[float] = []
    follows_or = False
    for sentence, heading in asks:
        words, years = _demand(sentence[:LONGEST_ASK])
        if years is not None and not is_preferred_section(heading):
            if demands and (follows_or or not _ALTERNATIVES.isdisjoint(words[:2])):
                years = min(demands.pop(), years)
            demands.append(years)
        follows_or = words[-1:] == ["or"]
    return max(demands, default=None)


def phrases() -> list[str]:
    """A sentence without one of these names no span of time."""
    units = [unit for words in languages.meanings("experience.units").values() for unit in words]
    return [*units, "+ of", "+ exp", "+ experience", "y +"]


def names_experience(text: str) -> bool:
    return _NAMES.occur_in(tokens(text))


def years_of_months(months: str) -> float | None:
    """The years in a JobPosting's `monthsOfExperience`, which is a number or a text that starts with one."""
    count = _LEADING_NUMBER.match(months)
    years = round(float(count[0]) / _MONTHS_A_YEAR, 2) if count else 0
    return years if 0 < years <= _MOST_YEARS else None


@lru_cache(maxsize=_MOST_CACHED)
def _demand(sentence: str) -> tuple[list[str], float | None]:
    """A sentence's words, and the years that it requires."""
    words = _words(sentence)
    spans = [span for span in _spans(words) if not is_preferred(words, span.start, span.end)]
    return words, _overall(words, spans) if spans else None


def _words(sentence: str) -> list[str]:
    folded = fold(sentence)
    return _TOKEN.findall(_UNITLESS.sub(r"\1 years ", folded) if "+" in folded else folded)


def _number(word: str) -> float | None:
    return float(word.replace(",", ".")) if word[0].isdecimal() else _NUMBERS.get(word)


def _spans(words: list[str]) -> Iterator[_Span]:
    if _UNITS_A_YEAR.keys().isdisjoint(words):
        return
    previous: _Span | None = None
    taken = 0
    for index, unit in enumerate(words):
        if unit in _UNITS_A_YEAR and index >= taken and (counted := _count_before(words, index)):
            count, start = counted
            part, taken = _part_after(words, index + 1) if _UNITS_A_YEAR[unit] == 1 else (0, index + 1)
            years = round(count / _UNITS_A_YEAR[unit] + part, 2)
            tops_range = previous and previous.end + 1 == start and words[previous.end] in ("-", "to")
            if years <= _MOST_YEARS and not tops_range and _is_experience(words, start, taken):
                previous = _Span(years, start, taken)
                yield previous


def _part_after(words: list[str], end: int) -> tuple[float, int]:
    """The part of a year in "1 year and 6 months" or "a year and a half", and where the span then ends."""
    is_half, half_end = _HALVES.starting(words, end)
    if is_half:
        return 0.5, half_end
    index = end + (not _JOINERS.isdisjoint(words[end : end + 1]))
    months = _number(words[index]) if index < len(words) else None
    units, unit_end = _MONTHS.starting(words, index + 1)
    return (months / _MONTHS_A_YEAR, unit_end) if months and months < _MONTHS_A_YEAR and units else (0, end)


def _count_before(words: list[str], unit: int) -> tuple[float, int] | None:
    """The number before a unit, the lower one of a range, and where it starts."""
    if words[unit - 1 : unit + 1] == ["a", "year"]:
        return (0.5, unit - 2) if words[unit - 2 : unit - 1] == ["half"] else (1, unit - 1)
    counted = None
    is_half, last = _HALVES.ending(words, unit)
    if is_half and not (last and _number(words[last - 1])):
        return 0.5, last
    for index in range(last - 1, max(unit - _COUNT_REACH, -1), -1):
        word = words[index]
        if (number := _number(word)) is not None:
            if counted and (number > counted[0] or counted[1] == index + 1):
                break
            counted = number + (0.5 if is_half and index == last - 1 else 0), index
        elif word not in _BEFORE_UNIT and not (counted and word in _RANGE_WORDS):
            break
    return counted


def _is_experience(words: list[str], start: int, end: int) -> bool:
    following = [word for word in words[end : end + _NOUN_REACH] if word not in ("of", "-", "'", "s", "or")]
    if (
        not _NOT_IF_FOLLOWED_BY.isdisjoint(following[:1])
        and "experience" not in words[end : end + _NOUN_REACH]
    ):
        return False
    if _NOT_IF_PRECEDED_BY.ending(words, start)[0] or _UPPER_BOUNDS.ending(words, start)[0]:
        return False
    while start > 0 and words[start - 1] in _HEDGE_WORDS:
        start -= 1
    return not _NOT_IF_PRECEDED_BY.ending(words, start)[0]


def _overall(words: list[str], spans: list[_Span]) -> float:
    """A sentence's demand: "7 years, 2 of them leading" is 7, and "5 years, or 3 with an MBA" is 3."""
    years = spans[0].years
    for previous, span in pairwise(spans):
        between = words[previous.end : span.start]
        if _offers_alternative(between):
            years = min(years, span.years)
        elif span.years > previous.years:
            years = max(years, span.years)
    return years


def _offers_alternative(between: list[str]) -> bool:
    """Whether an "or" between two spans parts them, rather than two fields in "audit or tax, including"."""
    for word in reversed(between):
        if word in _ALTERNATIVES:
            return True
        if word in _PARTS:
            return False
    return False
