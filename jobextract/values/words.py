"""What the grammars share: folded text, its tokens, and the languages' tables in that form."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from jobextract import languages

Meaning = TypeVar("Meaning")

# Characters with a plain counterpart that Unicode's decomposition does not give.
_LOOK_ALIKES = {
    "-": "‐‑‒–—―−",
    "'": "‘’ʼʻ´`",
    " ": "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\t\r",
    "~": "〜",
    "d": "đð",
    "i": "ı",
    "l": "ł",
    "o": "ø",
}

# Latin, Greek, Cyrillic, Hebrew and Arabic. Other scripts go a character at a time, as some have no spaces.
WORD = "[a-zßæœα-ωа-џ\u05d0-\u05ea\u0621-\u064a]+"
LONGEST_ABBREVIATION = 3  # letters; the full stop after a longer word ends a sentence
_TOKEN = re.compile(rf"{WORD}|[0-9]+|\S")


class _PlainCharacters(dict[int, str]):
    """A `str.translate` table that works out each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        lower = chr(code).lower()[0]
        base, *marks = list(unicodedata.normalize("NFKD", lower))
        plain = base.lower() if all(map(unicodedata.combining, marks)) else lower
        if plain.isdecimal():
            plain = str(int(plain))
        self[code] = _REPLACEMENTS.get(lower, _REPLACEMENTS.get(plain, plain))
        return self[code]


_REPLACEMENTS = {odd: plain for plain, odds in _LOOK_ALIKES.items() for odd in odds}
_PLAIN = _PlainCharacters()
_LETTERS = bytes(code if bytes([code]).isalpha() else ord(" ") for code in range(256)).lower()
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_FEW_ODD_CHARACTERS = 8  # as extra bytes of UTF-8; with more, one pass over every character is quicker


def fold(text: str) -> str:
    """Lower case without accents, with plain dashes, quotes and spaces. Every offset stays valid."""
    if not text.isascii():
        if len(text.encode("utf-8", "replace")) - len(text) > _FEW_ODD_CHARACTERS:
            return text.translate(_PLAIN)
        text = _NOT_ASCII.sub(lambda odd: odd[0].translate(_PLAIN), text)
    return text.lower().replace("\t", " ").replace("`", "'").replace("\r", " ")


def tokens(text: str) -> list[str]:
    """The folded words, numbers and punctuation marks of `text`."""
    return _TOKEN.findall(fold(text))


def ascii_words(text: str) -> list[bytes]:
    """The runs of letters in an ASCII text, in lower case. A quick way to rule a text out."""
    return text.encode("ascii").translate(_LETTERS).split()


def ascii_openers(phrases: Iterable[str]) -> frozenset[bytes]:
    """The first of the `ascii_words` of each phrase that an ASCII text could hold."""
    plain = (phrase for phrase in map(fold, phrases) if phrase.isascii())
    return frozenset(word for phrase in plain for word in ascii_words(phrase)[:1])


def word_set(table: str, marks: str = "") -> frozenset[str]:
    """The folded entries of a table, and any punctuation `marks` that play the same part."""
    return frozenset([*map(fold, languages.words(table)), *marks])


def word_table(table: str) -> dict[str, Any]:
    """A look-up from each folded word of a table to its meaning."""
    return {fold(word): meaning for meaning, words in languages.meanings(table).items() for word in words}


def number_table(table: str) -> dict[str, int]:
    """The same for a table whose meanings are whole numbers."""
    return {word: int(meaning) for word, meaning in word_table(table).items()}


def folded_alternation(table: str) -> str:
    """A pattern for any one entry of a table, in folded text."""
    return fold(languages.alternation(table))


class Phrases(Generic[Meaning]):
    """Phrases with their meanings, found in a list of tokens. The longest phrase wins.

    A look-up costs one dictionary probe for most tokens, and nothing is built until the first.
    """

    def __init__(self, phrases_by_meaning: Mapping[Meaning, Sequence[str]]) -> None:
        self._phrases_by_meaning = phrases_by_meaning

    @staticmethod
    def by_meaning(table: str, read: Callable[[str], Any] = str) -> "Phrases[Any]":
        """The phrases of a table of meanings, each of which is converted by `read`."""
        return Phrases({read(meaning): phrases for meaning, phrases in languages.meanings(table).items()})

    @staticmethod
    def listed(table: str) -> "Phrases[bool]":
        """The phrases of a plain table, which all mean True."""
        return Phrases({True: languages.words(table)})

    @cached_property
    def _meanings(self) -> dict[tuple[str, ...], Meaning]:
        return {
            tuple(phrase.split()): meaning
            for meaning, phrases in self._phrases_by_meaning.items()
            for phrase in " ".join(tokens(",".join(phrases))).split(",")
            if phrase.strip()
        }

    @cached_property
    def _longest_from(self) -> dict[str, int]:
        return {phrase[0]: len(phrase) for phrase in sorted(self._meanings, key=len)}

    @cached_property
    def _longest_to(self) -> dict[str, int]:
        return {phrase[-1]: len(phrase) for phrase in sorted(self._meanings, key=len)}

    def starting(self, words: Sequence[str], start: int) -> tuple[Meaning | None, int]:
        """The meaning and the end of the phrase at `start`; None and `start` without one."""
        if start < len(words) and (longest := self._longest_from.get(words[start])):
            for end in range(min(start + longest, len(words)), start, -1):
                if (phrase := tuple(words[start:end])) in self._meanings:
                    return self._meanings[phrase], end
        return None, start

    def ending(self, words: Sequence[str], end: int) -> tuple[Meaning | None, int]:
        """The meaning and the start of the phrase that ends at `end`; None and `end` without one."""
        if end > 0 and (longest := self._longest_to.get(words[end - 1])):
            for start in range(max(end - longest, 0), end):
                if (phrase := tuple(words[start:end])) in self._meanings:
                    return self._meanings[phrase], start
        return None, end

    def find(self, words: Sequence[str]) -> Iterator[tuple[Meaning, int, int]]:
        """The meaning, start and end of each phrase, from left to right and without overlaps."""
        openers = self._longest_from
        if openers.keys().isdisjoint(words):
            return
        end = 0
        for start in [index for index, word in enumerate(words) if word in openers]:
            if start >= end:
                meaning, end = self.starting(words, start)
                if meaning is not None:
                    yield meaning, start, end

    def occur_in(self, words: Sequence[str]) -> bool:
        return not self._longest_from.keys().isdisjoint(words) and any(self.find(words))

    def meanings(self, words: Sequence[str]) -> list[Meaning]:
        """The meaning of each phrase in `words`, in order."""
        return [meaning for meaning, _, _ in self.find(words)]


def plain_words(text: str) -> list[str]:
    """The tokens of `text` without hyphens and underscores, so that "full-time" is "full time"."""
    return _TOKEN.findall(fold(text).replace("-", " ").replace("_", " "))


def lines_with(stems: Iterable[str], text: str) -> list[int]:
    """The numbers of the lines of `text` that hold one of `stems`, found without cutting it into words."""
    places = []
    for stem in stems:
        place = text.find(stem)
        while place >= 0:
            places.append(place)
            line_end = text.find("\n", place)
            place = text.find(stem, line_end) if line_end >= 0 else -1
    lines: dict[int, None] = {}
    line = counted = 0
    for place in sorted(places):
        line, counted = line + text.count("\n", counted, place), place
        lines[line] = None
    return list(lines)
