"""Which fragments may hold one of many phrases, from the hashed words that the labeler has already made."""

import re
from collections.abc import Iterable, Mapping

import numpy as np

from jobextract.labeler.features.hashing import Ints, Words
from jobextract.labeler.features.lexicon import Lexicon
from jobextract.labeler.features.page import PageFeatures
from jobextract.values.words import fold, lines_with

_UNSPACED = re.compile("[\u0900-\u1cff\u2e80-\ud7ff]+")  # scripts whose words the hashes do not part
# All bytes but those that open their characters in UTF-8.
_OTHER_BYTES = bytes(set(range(256)) - {0xE0, 0xE1, *range(0xE3, 0xEE)})
_SIEVE_SIZE = 1 << 16
_PAIR_MIXER = np.uint64(0x2545F4914F6CDD1D)


class PhraseIndex:
    """It may name a fragment too many, as it knows a longer phrase by its last two words alone."""

    def __init__(self, groups: Mapping[str, Iterable[str]], lexicon: Lexicon) -> None:
        self._unspaced: dict[str, list[str]] = {}
        self._sought: dict[str, frozenset[int]] = {}
        self._sieve = np.zeros(_SIEVE_SIZE, bool)
        for name, phrases in groups.items():
            spellings = {spelling for phrase in phrases for spelling in (phrase, fold(phrase))}
            self._unspaced[name] = sorted(filter(_UNSPACED.search, spellings))
            words = lexicon.words(sorted(spellings.difference(self._unspaced[name])))
            keys = np.where(words.length == 1, words.word, _pairs(words))[words.place == words.length - 1]
            self._sought[name] = frozenset(keys.tolist())
            self._sieve[keys.astype(np.uint16)] = True

    def fragments(self, page: PageFeatures, words: Words) -> dict[str, list[int]]:
        """For each group of phrases, in the page's order. `words` are those of its fragments."""
        keys = np.concatenate([words.word, _pairs(words)])
        hits = self._sieve[keys.astype(np.uint16)].nonzero()[0]
        sifted = list(zip(words.row.take(hits, mode="wrap").tolist(), keys[hits].tolist(), strict=True))
        found = {name: {row for row, key in sifted if key in sought} for name, sought in self._sought.items()}
        if _may_be_unspaced(page.lower_text):
            unspaced = " ".join(_UNSPACED.findall(page.lower_text))
            for name, phrases in self._unspaced.items():
                present = [phrase for phrase in phrases if phrase[-1] in unspaced]
                found[name].update(lines_with(present, page.lower_text))
        return {name: sorted(rows) for name, rows in found.items()}


def _may_be_unspaced(text: str) -> bool:
    """Ten times as fast as the pattern, on the many pages that have only a curly quote or an accent."""
    return not text.isascii() and bool(text.encode(errors="ignore").translate(None, _OTHER_BYTES))


def _pairs(words: Words) -> Ints:
    """A hash of each word with the one before it."""
    pairs = words.word.copy()
    pairs[1:] ^= words.word[:-1] * _PAIR_MIXER
    return pairs
