"""The lowest level of education that an ad requires."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, get_args

from jobextract.patterns import on_first_use
from jobextract.record import EducationLevel
from jobextract.values.terms.preference import LONGEST_ASK, Ask, is_preferred, is_preferred_section
from jobextract.values.words import Phrases, plain_words, word_set, word_table

_LEVELS: tuple[EducationLevel, ...] = get_args(EducationLevel)

_NAMES: Phrases[str] = Phrases.by_meaning("education.names")
_LETTERS: dict[str, EducationLevel] = word_table("education.letters")
_AFTER_LETTERS = word_set("education.after_letters", marks="/,().+")
_DOTTED = on_first_use(r"\b(?:[BMAJ]|Ph|PH)\. ?(?:[SAED]|S[cC]|Eng|Tech|Com|B\.A|S\.N)\b\.?")
_SCHOOL_LEVEL = on_first_use(r"\b(?:A|[AON]['’\"”])[- ]?[Ll]evel")
# What a name means when no word before it says more.
_MEANINGS: dict[str, EducationLevel] = {
    **{level: level for level in _LEVELS},
    "degree": "bachelor",
    "diploma": "associate",
    "training": "vocational",
}
_ALTERNATIVES = word_set("education.alternatives", marks="/,")
_ADDITIONS = word_set("education.additions")
_CONJUNCTIONS = Phrases.listed("education.conjunctions")
_CAPTIONS = Phrases.listed("education.captions")
_CATEGORIES: Phrases[str] = Phrases.by_meaning("education.categories")
_MOST_CACHED = 256  # texts; a field reads an ad's sentences together and then one by one
_NAME_REACH = 3  # words from "high school" to the "diploma" that it qualifies


class _Named(NamedTuple):
    name: str
    start: int
    end: int


def education_level(asks: Sequence[Ask]) -> EducationLevel | None:
    """The lowest level required by `(sentence, section heading)` pairs. Preferred alone does not count."""
    required: set[str] = set()
    for sentence, heading in asks:
        if (names := _required(sentence[:LONGEST_ASK])) and not is_preferred_section(heading):
            required |= names
    # A course or a certificate beside a degree is asked for as well as it, not instead.
    return _lowest(required - {"training"} or required)


def lowest_category(categories: Sequence[str]) -> EducationLevel | None:
    """The lowest level among a JobPosting's `credentialCategory` values."""
    listed = {level for text in categories for level in _CATEGORIES.meanings(plain_words(text[:LONGEST_ASK]))}
    # A professional certificate is asked for beside a degree, not in its place.
    return _lowest(listed - {"vocational"} or listed) or education_level(
        [(text, None) for text in categories]
    )


@lru_cache(maxsize=_MOST_CACHED)
def is_caption(caption: str) -> bool:
    return _CAPTIONS.occur_in(plain_words(caption))


def _lowest(names: Iterable[str]) -> EducationLevel | None:
    return min((_MEANINGS[name] for name in names), key=_LEVELS.index, default=None)


@lru_cache(maxsize=_MOST_CACHED)
def _required(sentence: str) -> frozenset[str]:
    words, named = _names(sentence)
    named = [each for each in named if not is_preferred(words, each.start, each.end)]
    outranked = [lower for lower, higher in pairwise(named) if _is_step_to(lower, higher, words)]
    return frozenset(each.name for each in named if each not in outranked)


def _is_step_to(lower: _Named, higher: _Named, words: list[str]) -> bool:
    """Whether both are asked for, as in "a first degree and a master's"."""
    is_joined = _CONJUNCTIONS.starting(words, lower.end)[1] == higher.start > lower.end
    return is_joined and _lowest([lower.name, higher.name]) != _MEANINGS[higher.name]


def _names(sentence: str) -> tuple[list[str], list[_Named]]:
    """The words of a sentence, and the qualifications that they name."""
    sentence = _DOTTED.sub(_without_dots, sentence) if "." in sentence[:-1] else sentence
    if "evel" in sentence:
        sentence = _SCHOOL_LEVEL.sub("O level", sentence)
    words = plain_words(sentence)
    found: list[_Named] = []
    for name, start, end in sorted(
        [*_NAMES.find(words), *_letters(sentence, words)], key=lambda named: named[1]
    ):
        if name != "none" and not (found and _repeats(found[-1].name, words[found[-1].end : start], name)):
            found.append(_Named(name, start, end))
    return words, [_as_alternative(named, words) for named in found] if len(found) > 1 else found


def _as_alternative(named: _Named, words: list[str]) -> _Named:
    """Training that will do in place of another qualification is a level: "certificate or diploma"."""
    edges = words[max(named.start - 1, 0) : named.end + 1]
    is_level = named.name == "training" and ("or" in edges or words[named.end - 1] == "/")
    return named._replace(name="vocational") if is_level else named


def _without_dots(match: re.Match[str]) -> str:
    return match[0].replace(".", "").replace(" ", "") + " degree "


def _letters(sentence: str, words: list[str]) -> Iterator[tuple[str, int, int]]:
    if _LETTERS.keys().isdisjoint(words):
        return
    for index, word in enumerate(words):
        if (
            word in _LETTERS
            and word.upper() in sentence
            and _AFTER_LETTERS.issuperset(words[index + 1 : index + 2])
        ):
            yield _LETTERS[word], index, index + 1


def _repeats(earlier: str, between: list[str], name: str) -> bool:
    """Whether "degree" or "diploma" only completes an earlier name, or adds to it, and is no alternative."""
    if name not in ("degree", "diploma") or earlier == "training":
        return False
    if not _ADDITIONS.isdisjoint(between[-_NAME_REACH:]):
        return True
    if not _ALTERNATIVES.isdisjoint(between[-1:]):
        return False
    return len(between) <= _NAME_REACH or (name == "degree" and earlier in ("master", "doctorate"))
