"""Sparse features as hashed keys, so that a model holds numbers and no text."""

import struct
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jobextract.labeler.mentions.cues import tokens

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]

KEY_BITS = 22
VIEWS = 4  # a row's features fall into groups whose scores the second stage weighs separately
STEM_LENGTH = 5
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_PAIR = struct.Struct("<II")
_MOST_CACHED_CHUNKS = 100_000
_LONGEST_CACHED_CHUNK = 40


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


class WordHasher(dict[str, bytes]):
    """For each run of text between spaces, its tokens' hashes, packed. A table look-up beats tokenising."""

    def __init__(self, glossary: Mapping[str, str]) -> None:
        """`glossary` gives the English word that a word of another language is hashed as."""
        self._glossary = glossary
        self._hashes = lru_cache(maxsize=_MOST_CACHED_CHUNKS // 2)(self._hashes_of)

    def words(self, texts: Sequence[str]) -> Words:
        chunks = " \n ".join(texts).split(" ")
        hashes = np.frombuffer(b"".join(map(self.__getitem__, chunks)), "<u8")
        is_word = hashes != 0
        row, hashes = (~is_word).cumsum()[is_word], hashes[is_word]
        lengths = np.bincount(row)
        place = np.arange(len(row)) - (lengths.cumsum() - lengths)[row]
        return Words(row, hashes & np.uint64(0xFFFFFFFF), hashes >> np.uint64(32), place, lengths[row])

    def __missing__(self, chunk: str) -> bytes:
        if len(self) > _MOST_CACHED_CHUNKS:
            self.clear()
        packed = (
            self._hashes(chunk.lower()) if chunk.isalpha() else b"".join(map(self._hashes, tokens(chunk)))
        )
        if len(chunk) <= _LONGEST_CACHED_CHUNK:
            self[chunk] = packed
        return packed

    def _hashes_of(self, token: str) -> bytes:
        """The word's hash and then its stem's, in 32 bits each. Zeros end a text."""
        if token == "\n":
            return bytes(8)
        word = "0" * min(len(token), 5) if token.isdigit() else self._glossary.get(token, token)
        return _PAIR.pack(_crc(word), _crc(word[:STEM_LENGTH]))


@dataclass(slots=True)
class Rows:
    """Sparse feature rows in coordinate form."""

    count: int
    row: Ints
    key: Ints
    value: Floats
    view: Ints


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
        values = np.full(len(row), value) if isinstance(value, float) else value
        self._blocks.append((row, hashes, values, view, _salt(name)))

    def add_bag(self, view: int, name: str, words: Words, weight: float, *, stems: bool = False) -> None:
        """Each text's words, scaled so that long and short texts weigh the same."""
        self.add(view, name, words.row, words.stem if stems else words.word, weight / np.sqrt(words.length))

    def add_pairs(self, view: int, name: str, words: Words, weight: float) -> None:
        second = np.flatnonzero(words.place)
        pairs = words.word[second - 1] * _MIXER ^ words.word[second]
        self.add(view, name, words.row[second], pairs, weight / np.sqrt(words.length[second]))

    def add_at(self, view: int, name: str, words: Words, chosen: NDArray[np.bool_], weight: float) -> None:
        self.add(view, name, words.row[chosen], words.word[chosen], weight)

    def add_codes(self, view: int, name: str, codes: Ints, weight: float) -> None:
        """Small whole numbers of shape (rows, columns), each a category of its column. 0 adds nothing."""
        row, column = np.nonzero(codes)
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
