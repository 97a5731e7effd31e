"""Stages that are tables over hashed keys, and stay small in memory however many outputs they have."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jobextract.labeler.features.hashing import KEY_BITS, Floats, Ints, Rows

_FEW_OUTPUTS = 8  # up to this, a plain matrix is faster than the index


def _places(keys: Ints, sought: Ints) -> tuple[Ints, NDArray[np.bool_]]:
    """Where each sought key is among some sorted `keys`, and whether it is there at all."""
    if not len(keys):
        return np.zeros(len(sought), np.intp), np.zeros(len(sought), bool)
    order = (
        sought.argsort()
    )  # searches in rising order stay in the processor's caches, and take half the time
    places = np.empty_like(order)
    places[order] = keys[:-1].searchsorted(sought[order])
    return places, keys.take(places) == sought


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The runs of `sizes` numbers from each of `starts`, end to end."""
    ends = sizes.cumsum()
    return np.asarray((starts - ends + sizes).repeat(sizes) + np.arange(ends[-1] if len(ends) else 0))


@dataclass(frozen=True, eq=False, repr=False)
class Lookup:
    """A row of numbers for each of some 32-bit hashes, and zeros for any other."""

    keys: Ints  # (entries,), sorted
    values: NDArray[Any]  # (entries, columns)

    def __post_init__(self) -> None:
        if (
            self.keys.dtype != np.uint32
            or self.values.ndim != 2
            or not 0 < len(self.keys) == len(self.values)
        ):
            raise ValueError("the keys and values do not belong together")

    @classmethod
    def of(cls, hashes: Ints, values: NDArray[Any]) -> "Lookup":
        keys, firsts = np.unique(hashes.astype(np.uint32), return_index=True)
        return cls(keys, values[firsts])

    def __call__(self, hashes: Ints) -> NDArray[Any]:
        places, found = _places(self.keys, hashes.astype(np.uint32))
        return np.asarray(self.values.take(places, axis=0) * found[:, None])


@dataclass(frozen=True, eq=False, repr=False)
class Votes:
    """A linear model of many outputs, in which each key has weights for only a few: an inverted index."""

    keys: Ints  # (features,), sorted
    sizes: Ints  # (features,): how many of the entries below each key has
    outputs: Ints  # (entries,)
    weights: NDArray[Any]  # (entries,), in units of `step`
    step: Floats  # ()
    bias: Floats  # (outputs,)

    def __post_init__(self) -> None:
        fits = self.keys.shape == self.sizes.shape and self.outputs.shape == self.weights.shape
        unsigned = self.sizes.dtype.kind == self.outputs.dtype.kind == "u"
        if not (fits and unsigned and self.sizes.sum() == len(self.outputs)):
            raise ValueError("the keys and weights do not belong together")
        if self.outputs.max(initial=0) >= len(self.bias):
            raise ValueError("a weight is for no output")

    @cached_property
    def _starts(self) -> Ints:
        return np.asarray(self.sizes.cumsum(dtype=np.int32) - self.sizes)

    @cached_property
    def _dense(self) -> Floats:
        table = np.zeros((len(self.keys), len(self.bias)), np.float32)
        table[np.arange(len(self.keys)).repeat(self.sizes), self.outputs] = self.weights * self.step
        return table

    def scores(self, rows: Rows) -> Floats:
        """Of shape (rows, outputs)."""
        places, found = _places(self.keys, rows.key)
        places, values, width = places[found], rows.value[found], len(self.bias)
        if width <= _FEW_OUTPUTS:
            terms, row = self._dense.take(places, axis=0).T * values, rows.row[found].astype(np.intp)
            return np.stack([np.bincount(row, own, rows.count) for own in terms], axis=1) + self.bias
        sizes = self.sizes.take(places).astype(np.intp)
        entries = ranges(self._starts.take(places), sizes)
        cells = (rows.row[found] * np.intp(width)).repeat(sizes) + self.outputs.take(entries)
        sums = np.bincount(cells, self.weights.take(entries) * values.repeat(sizes), rows.count * width)
        return np.asarray(sums.reshape(rows.count, width) * self.step + self.bias)


@dataclass(frozen=True, eq=False, repr=False)
class Weights:
    """One weight a key. Spread over every possible key, a byte each, they need no search."""

    keys: Ints  # (features,)
    weights: Ints  # (features,), in units of `step`
    step: Floats  # ()

    def __post_init__(self) -> None:
        in_range = self.keys.dtype.kind == "i" and ((self.keys >= 0) & (self.keys < 1 << KEY_BITS)).all()
        if not (in_range and self.weights.dtype == np.int8 and self.keys.shape == self.weights.shape):
            raise ValueError("the keys and weights do not belong together")

    @cached_property
    def _spread(self) -> Ints:
        table = np.zeros(1 << KEY_BITS, np.int8)
        table[self.keys] = self.weights
        return table

    def sums(self, keys: Ints, members: Floats) -> Floats:
        """The weights of (features, rows) keys, summed by (groups, features) zeros and ones. It is exact."""
        return np.asarray(members @ self._spread.take(keys).astype(np.float32) * self.step)
