"""Sparse features as hashed keys, so that a model holds numbers and no text."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jobextract.labeler.glossary import GLOSSARY

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]

KEY_BITS = 22
VIEWS = 4  # a row's features fall into groups whose scores the second stage weighs separately
STEM_LENGTH = 5
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[\n$£€%+:?!/©|]")
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_MOST_CACHED_WORDS = 100_000


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


def _crc(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "replace"))


class _WordHashes(dict[str, int]):
    """For each token, its hash in the low half of 64 bits and its stem's in the high half. 0 ends a text."""

    def __missing__(self, token: str) -> int:
        if len(self) > _MOST_CACHED_WORDS:
            self.clear()
        word = "0" * min(len(token), 5) if token.isdigit() else GLOSSARY.get(token, token)
        self[token] = hashes = 0 if token == "\n" else _crc(word) | _crc(word[:STEM_LENGTH]) << 32
        return hashes


_HASHES = _WordHashes()


@dataclass(slots=True)
class Words:
    """The hashed words of several texts, end to end."""

    row: Ints  # which text each word is in
    word: Ints
    stem: Ints
    place: Ints  # from 0 within its text
    length: Ints  # of its text

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Words":
        found = tokens("\n".join(texts))
        hashes = np.fromiter(map(_HASHES.__getitem__, found), np.uint64, len(found))
        is_word = hashes != 0
        row, hashes = (~is_word).cumsum()[is_word], hashes[is_word]
        lengths = np.bincount(row)
        place = np.arange(len(row)) - (lengths.cumsum() - lengths)[row]
        return cls(row, hashes & np.uint64(0xFFFFFFFF), hashes >> np.uint64(32), place, lengths[row])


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
    mixed = (hashes.astype(np.uint64, copy=False) + np.uint64(_crc(name) << 20)) * _MIXER
    return (mixed >> np.uint64(64 - KEY_BITS)).astype(np.int32)


class RowBuilder:
    def __init__(self, count: int) -> None:
        self._count = count
        self._blocks: list[tuple[Ints, Ints, Floats, int]] = []

    def add(self, view: int, name: str, row: Ints, hashes: Ints, value: Floats | float) -> None:
        values = np.full(len(row), value) if isinstance(value, float) else value
        self._blocks.append((row, keys_of(name, hashes), values, view))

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
        row, key, value, view = zip(*self._blocks, strict=True)
        views = np.repeat(np.array(view, np.int8), [len(block) for block in row])
        return Rows(
            self._count,
            np.concatenate(row, dtype=np.int32),
            np.concatenate(key),
            np.concatenate(value, dtype=np.float32),
            views,
        )
