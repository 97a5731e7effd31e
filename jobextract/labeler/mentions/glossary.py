"""Text as plain tokens, with the common words of other languages read as English.

Nearly all training text is English; this lets its weights reach headings and key words elsewhere.
"""

import re
from collections.abc import Mapping
from functools import cached_property

_TOKEN = re.compile(r"[^\W\d_]+|\d+|[\n$£€%+:?!/©|]")
# Thai, kana, Han and Hangul: a run of these holds several words, or a word and its endings.
_UNSPACED = re.compile("([\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+)")


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


class Glossary:
    """`plain` gives the English for a word. Models of format 1 took an unspaced run for one word."""

    def __init__(self, plain: Mapping[str, str], *, cuts_unspaced: bool) -> None:
        self._plain, self._cuts_unspaced = plain, cuts_unspaced

    def tokens(self, text: str) -> list[str]:
        if self._cuts_unspaced and not text.isascii() and len(runs := _UNSPACED.split(text)) > 1:
            return [
                token
                for place, run in enumerate(runs)
                for token in (self._unspaced(run) if place % 2 else self.tokens(run))
            ]
        words = [text.lower()] if text.isalpha() else tokens(text)
        return [self._plain.get(word, word) for word in words]

    def phrases(self) -> dict[str, str]:
        """The entries of several words, which `tokens` cannot see."""
        return {words.replace("_", " "): plain for words, plain in self._plain.items() if "_" in words}

    def _unspaced(self, run: str) -> list[str]:
        """The glossary's words in the run, and what lies between them as overlapping pairs of letters."""
        found: list[str] = []
        taken = 0
        for start, letter in enumerate(run):
            if start >= taken and letter in self._longest_from:
                heads = (run[start : start + length] for length in range(self._longest_from[letter], 0, -1))
                if word := next(filter(self._plain.__contains__, heads), None):
                    found += [*_pairs(run[taken:start]), self._plain[word]]
                    taken = start + len(word)
        return found + _pairs(run[taken:])

    @cached_property
    def _longest_from(self) -> dict[str, int]:
        """The length of the longest unspaced word with each first letter. A pattern is slow to compile."""
        return {word[0]: len(word) for word in sorted(filter(_UNSPACED.fullmatch, self._plain), key=len)}


def _pairs(letters: str) -> list[str]:
    return [letters[start : start + 2] for start in range(max(len(letters) - 1, bool(letters)))]
