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
        for place, piece in enumerate(self._unspaced_words.split(run)):
            pairs = [piece[start : start + 2] for start in range(max(len(piece) - 1, bool(piece)))]
            found += [self._plain[piece]] if place % 2 else pairs
        return found

    @cached_property
    def _unspaced_words(self) -> re.Pattern[str]:
        words = sorted(filter(_UNSPACED.fullmatch, self._plain), key=len, reverse=True)
        return re.compile(f"({'|'.join(words) or '(?!)'})")
