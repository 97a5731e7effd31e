"""One spelling for each skill, whatever its case, number, hyphens or variant in the ad.

A model holds no text. For the hash of a phrase's letters, it holds a pattern that turns those letters into
the usual spelling: "Aaaaa AA" for "powerbi". So the result depends on the letters alone, never on the ad.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from jobextract import languages
from jobextract.labeler.features.hashing import Ints
from jobextract.labeler.profile.tokens import crc, singular

# In a pattern, these keep, capitalise and drop the next letter. Any other character stands for itself.
LOWER, UPPER, DROP = "aA_"
_CHANGES: dict[str, Callable[[str], str]] = {LOWER: str, UPPER: str.upper, DROP: lambda _: ""}
# The kinds of entry. A word's letters are exact; those of the others are `letters_of` it.
PHRASE, NAME, WORD, LAST_WORD = "phrase ", "name ", "word ", "last word "
_SEPARATORS = re.compile(r"[\s\-‐‑–]+")
_MARKS = re.compile(r"[\s\-‐‑–.'’]+")
_PLAIN_WORDS = re.compile("[A-Za-z][A-Za-z ]*")
_SLASH = re.compile(r" ?/ ?")
_MOST_CACHED = 20_000


def split(phrase: str) -> list[str]:
    """The lower-case words of a phrase, without the hyphens and spaces between them."""
    if _PLAIN_WORDS.fullmatch(phrase):
        return phrase.lower().split()
    plain = unicodedata.normalize("NFKC", phrase).lower().replace("’", "'")
    return _SEPARATORS.split(_SLASH.sub(" / ", plain).strip())


def letters_of(phrase: str) -> str:
    """What all spellings of a phrase share."""
    return _letters(split(phrase))


def _letters(words: list[str]) -> str:
    *firsts, last = [word.removesuffix("'s") for word in words]
    letters = "".join([*map(_singular, firsts), last])
    letters = letters if letters.isalpha() else _MARKS.sub("", letters)
    return letters if _only_looks_plural(last) else singular(letters)


def _singular(word: str) -> str:
    return word if _only_looks_plural(word) else singular(word)


def _only_looks_plural(word: str) -> bool:
    return word.endswith("ics") or word in _not_plurals()


@cache
def _not_plurals() -> frozenset[str]:
    return frozenset(languages.words("skills.not_plurals"))


def pattern_of(letters: str, spelling: str) -> str:
    pattern, rest = [], letters
    for character in spelling:
        if rest[:1] == character.lower():
            pattern.append(LOWER if rest[0] == character else UPPER)
        elif rest[:1] + character.lower() in ("yi", "sz"):  # "policies", "organization"
            pattern.append(DROP + character)
        else:
            pattern.append(character)
            continue
        rest = rest[1:]
    return "".join(pattern)


def spelled(letters: str, pattern: str) -> str | None:
    """None if the pattern is for other letters, whose hash these happen to share."""
    if pattern == LOWER * len(letters):
        return letters
    if sum(map(pattern.count, (LOWER, UPPER, DROP))) != len(letters):
        return None
    rest = iter(letters)
    return "".join([_CHANGES[mark](next(rest)) if mark in _CHANGES else mark for mark in pattern])


@cache
def _variants() -> dict[str, str]:
    """The name to give for the letters of each variant in the table."""
    table = languages.meanings("skills.variants")
    return {letters_of(variant): name for name, others in table.items() for variant in (name, *others)}


@lru_cache(_MOST_CACHED)
def skill_key(phrase: str) -> str:
    """What a skill's spellings and variants share."""
    letters = letters_of(phrase)
    return _variants().get(letters, letters)


@dataclass(frozen=True)
class Spellings:
    keys: Ints  # (entries,): sorted hashes of a kind of entry and its letters
    numbers: Ints  # (entries,): of each one's pattern
    patterns: Ints  # UTF-8, a line each

    def __post_init__(self) -> None:
        fits = (
            self.keys.dtype == "uint32"
            and self.keys.shape == self.numbers.shape
            and self.numbers.dtype.kind == "u"
        )
        if not (fits and self.numbers.max() < len(self._patterns)):
            raise ValueError("the keys and patterns do not belong together")

    @cached_property
    def _patterns(self) -> list[str]:
        return self.patterns.tobytes().decode().split("\n")

    @cached_property
    def usual(self) -> Callable[[str], str]:
        """The usual spelling of a phrase. A word that the model has never met is given in lower case."""
        return lru_cache(_MOST_CACHED)(self._usual)

    def __getstate__(self) -> dict[str, Ints]:
        return {"keys": self.keys, "numbers": self.numbers, "patterns": self.patterns}  # not the cache

    def _usual(self, phrase: str) -> str:
        words = split(phrase)
        if name := self._find(NAME, "".join(words)):  # "HTTPS" is no plural of "HTTP"
            return name
        if (letters := _letters(words)) in _variants():
            return _variants()[letters]
        if known := self._find(PHRASE, letters):
            return known
        *firsts, last = words
        found = [self._find(WORD, word) or word for word in firsts]
        ending = self._find(NAME, last) or self._find(LAST_WORD, letters_of(last)) or last
        return " ".join([*found, ending]).replace(" / ", "/")

    def _find(self, kind: str, letters: str) -> str | None:
        key, keys = crc(kind + letters), self.keys.data
        place = bisect_left(keys, key, hi=len(keys) - 1)
        return spelled(letters, self._patterns[self.numbers[place]]) if keys[place] == key else None
