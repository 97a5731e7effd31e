"""Sparse features as hashed keys, so that a model holds numbers and no text."""

import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jobextract.labeler.mentions.glossary import Glossary

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]

KEY_BITS = 22
VIEWS = 4  # a row's features fall into groups whose scores the second stage weighs separately
STEM_LENGTH = 5
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_PAIR_MIXER = np.uint64(0x2545F4914F6CDD1D)
_END_OF_TEXT = bytes(8)
_MUTE_ENDINGS = ".,;)"
_PAIR = struct.Struct("<II")
_MOST_CACHED_CHUNKS = 100_000
_LONGEST_CACHED_CHUNK = 60


def _crc(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "replace"))


@dataclass(slots=True)
class Words:
    """The hashed words of several texts, end to end."""

    row: Ints  # which text each word is in
    word: Ints
    stem: Ints
    place: Ints  # from 0 within its text
    length: Ints  # of its text

    def part(self, texts: slice) -> "Words":
        """Those of some of the texts, which are numbered from 0 again."""
        own = slice(*self.row.searchsorted((texts.start, texts.stop)))
        return Words(
            self.row[own] - texts.start, self.word[own], self.stem[own], self.place[own], self.length[own]
        )


class WordHasher(dict[str, bytes]):
    """For each run of text between spaces, its tokens' hashes, packed. A table look-up beats tokenising."""

    def __init__(self, glossary: Glossary) -> None:
        self._glossary = glossary
        phrases = {words: plain for words, plain in glossary.phrases().items() if words.count(" ") == 1}
        self._phrases = WordTable(self._hashed(list(phrases))) if phrases else None
        self._meanings = np.frombuffer(b"".join(map(_hashes, phrases.values())), "<u8")

    def words(self, texts: Sequence[str], *, recurring: bool = False) -> Words:
        """`recurring` texts, such as headings and class names, are remembered whole."""
        words = self._hashed(texts, recurring)
        if self._phrases:  # the first word of "kinh nghiệm" is read as "experience"
            places, entries = self._phrases.find_pairs(words)
            if len(places):
                words.word[places], words.stem[places] = _halves(self._meanings[entries])
        return words

    def _hashed(self, texts: Sequence[str], recurring: bool = False) -> Words:
        if recurring:
            packed = _END_OF_TEXT.join(map(self.__getitem__, texts))
        else:
            packed = b"".join(map(self.__getitem__, " \n ".join(texts).split(" ")))
        hashes = np.frombuffer(packed, "<u8")
        is_word = hashes != 0
        row, hashes = (~is_word).cumsum()[is_word], hashes[is_word]
        lengths = np.bincount(row)
        place = np.arange(len(row)) - (lengths.cumsum() - lengths)[row]
        return Words(row, *_halves(hashes), place, lengths[row])

    def __missing__(self, chunk: str) -> bytes:
        if len(self) > _MOST_CACHED_CHUNKS:
            self.clear()
        if " " in chunk:
            packed = b"".join(map(self.__getitem__, chunk.split(" ")))
        elif chunk[-1:] in _MUTE_ENDINGS:  # "team," is hashed as "team" was
            packed = self[chunk.rstrip(_MUTE_ENDINGS)] if chunk else b""
        else:
            packed = b"".join(map(_hashes, self._glossary.tokens(chunk)))
        if len(chunk) <= _LONGEST_CACHED_CHUNK:
            self[chunk] = packed
        return packed


def _hashes(token: str) -> bytes:
    """The word's hash and then its stem's, in 32 bits each. Zeros end a text."""
    if token == "\n":
        return _END_OF_TEXT
    word = "0" * min(len(token), 5) if token.isdigit() else token
    own = _crc(word)
    return _PAIR.pack(own, _crc(word[:STEM_LENGTH]) if len(word) > STEM_LENGTH else own)


def _halves(hashes: Ints) -> tuple[Ints, Ints]:
    return hashes & np.uint64(0xFFFFFFFF), hashes >> np.uint64(32)


class WordTable:
    """Entries of one or two words, to be found in hashed text. Of equal entries, the first counts."""

    def __init__(self, entries: Words) -> None:
        opens = entries.place == 0
        first, last = entries.word[opens], entries.word[entries.place == entries.length - 1]
        hashes = np.where(entries.length[opens] == 1, first, first * _PAIR_MIXER ^ last)
        order = np.argsort(hashes, kind="stable")
        self._hashes, self._entries = hashes[order], entries.row[opens][order]
        self._may_hold = np.zeros(1 << 16, bool)  # by a hash's low bits; a look-up beats a search
        self._may_hold[hashes.astype(np.uint16)] = True

    def find(self, words: Words) -> tuple[Ints, Ints]:
        """The places in `words` where an entry starts, and those entries' numbers."""
        (places, entries), (pair_places, pair_entries) = self._among(words.word), self.find_pairs(words)
        return np.concatenate([places, pair_places]), np.concatenate([entries, pair_entries])

    def find_pairs(self, words: Words) -> tuple[Ints, Ints]:
        places, entries = self._among(words.word[:-1] * _PAIR_MIXER ^ words.word[1:])
        if not len(places):
            return places, entries
        in_one_text = words.place[places + 1] > 0
        return places[in_one_text], entries[in_one_text]

    def _among(self, sought: Ints) -> tuple[Ints, Ints]:
        [places] = self._may_hold.take(sought.astype(np.uint16)).nonzero()
        if not len(places):
            return places, places
        nearest = self._hashes[:-1].searchsorted(sought := sought[places])
        found = self._hashes[nearest] == sought
        return places[found], self._entries[nearest[found]]


@dataclass(slots=True)
class Rows:
    """Sparse feature rows in coordinate form."""

    count: int
    row: Ints
    key: Ints
    value: Floats
    view: Ints

    def part(self, rows: slice) -> "Rows":
        """Some of the rows, which are numbered from 0 again."""
        own = (self.row >= rows.start) & (self.row < rows.stop)
        return Rows(
            rows.stop - rows.start, self.row[own] - rows.start, self.key[own], self.value[own], self.view[own]
        )


def keys_of(name: str, hashes: Ints) -> Ints:
    """The keys of hashed tokens in the feature family `name`."""
    return _keys(hashes.astype(np.uint64) + np.uint64(_salt(name)))


@lru_cache
def _salt(name: str) -> int:
    return _crc(name) << 20


def _keys(salted: Ints) -> Ints:
    return (salted * _MIXER >> np.uint64(64 - KEY_BITS)).astype(np.int32)


class RowBuilder:
    def __init__(self, count: int) -> None:
        self._count = count
        self._blocks: list[tuple[Ints, Ints, Floats, int, int]] = []

    def add(self, view: int, name: str, row: Ints, hashes: Ints, value: Floats | float) -> None:
        values = np.array([value], np.float32).repeat(len(row)) if isinstance(value, float) else value
        self._blocks.append((row, hashes, values, view, _salt(name)))

    def add_bag(self, view: int, name: str, words: Words, weight: float, *, stems: bool = False) -> None:
        """Each text's words, scaled so that long and short texts weigh the same."""
        self.add(view, name, words.row, words.stem if stems else words.word, weight / np.sqrt(words.length))

    def add_pairs(self, view: int, name: str, words: Words, weight: float) -> None:
        second = words.place.nonzero()[0]
        pairs = words.word[second - 1] * _MIXER ^ words.word[second]
        self.add(view, name, words.row[second], pairs, weight / np.sqrt(words.length[second]))

    def add_at(self, view: int, name: str, words: Words, chosen: NDArray[np.bool_], weight: float) -> None:
        self.add(view, name, words.row[chosen], words.word[chosen], weight)

    def add_codes(self, view: int, name: str, codes: Ints, weight: float) -> None:
        """Small whole numbers of shape (rows, columns), each a category of its column. 0 adds nothing."""
        row, column = codes.nonzero()
        self.add(view, name, row, codes[row, column] + (column << 12), weight)

    def rows(self) -> Rows:
        row, hashes, value, view, salt = zip(*self._blocks, strict=True)
        sizes = [len(block) for block in row]
        salted = np.concatenate(hashes, dtype=np.uint64, casting="unsafe") + np.array(salt, np.uint64).repeat(
            sizes
        )
        return Rows(
            self._count,
            np.concatenate(row, dtype=np.int32),
            _keys(salted),
            np.concatenate(value, dtype=np.float32),
            np.array(view, np.int8).repeat(sizes),
        )
