"""Sums, maxima and running values for each page, where the rows of several pages stand end to end.

What a page gets never depends on the pages beside it, not even in the last bit.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jobextract.labeler.features.hashing import Floats, Ints

Array = NDArray[Any]
Mask = NDArray[np.bool_]

_GRAIN = 2.0**-26  # 64-bit floats add multiples of this exactly, up to a total of 2**27


class Bounds:
    """Which rows are whose. Mostly the owners are pages, and a page may have no rows."""

    def __init__(self, sizes: Sequence[int] | Ints) -> None:
        self.sizes: Ints = np.asarray(sizes, np.intp)
        self.ends: Ints = self.sizes.cumsum()
        self.starts: Ints = self.ends - self.sizes
        self.owner: Ints = np.arange(len(self.sizes)).repeat(self.sizes)  # of each row
        self.rows: Ints = np.arange(len(self.owner))
        self._filled = self.sizes.nonzero()[0]

    @classmethod
    def of(cls, owner: Ints, count: int) -> "Bounds":
        """From each row's owner, in rising order, among `count` owners."""
        return cls(np.bincount(owner, minlength=count))

    def among(self, rows: Ints | Mask) -> "Bounds":
        """The bounds of a selection of the rows."""
        return Bounds.of(self.owner[rows], len(self.sizes))

    @cached_property
    def slices(self) -> list[slice]:
        return list(map(slice, self.starts.tolist(), self.ends.tolist()))

    @cached_property
    def start(self) -> Ints:
        """For each row, the first of its page."""
        return self.spread(self.starts)

    @cached_property
    def end(self) -> Ints:
        """For each row, the one past the last of its page."""
        return self.spread(self.ends)

    @cached_property
    def place(self) -> Ints:
        """For each row, its number within its page."""
        return self.rows - self.start

    def spread(self, of_pages: Array) -> Array:
        """For each row, its page's value."""
        return of_pages.repeat(self.sizes, axis=0)

    def sums(self, values: Array) -> Array:
        """For each page, down the rows. Truth values are counted."""
        return self._reduced(np.add, values, 0)

    def maxima(self, values: Array, default: float = 0) -> Array:
        return self._reduced(np.maximum, values, default)

    def ranked(self, values: Floats) -> Ints:
        """The rows page by page, from the greatest value to the least. Equal ones keep their order."""
        return np.lexsort((-values, self.owner))

    def running_counts(self, marks: Mask) -> Ints:
        """For each row, how many of its page are marked, up to and including itself."""
        counts = marks.cumsum()
        return np.asarray(counts - (counts - marks)[self.start])

    def running_minima(self, values: Ints, *, backwards: bool = False) -> Ints:
        """For each row, the least of these natural numbers in its page up to it, or from it on."""
        lift = self.owner * (values.max() + 1)  # sets the pages so far apart that none undercuts the next
        if backwards:
            return np.asarray(np.minimum.accumulate((values + lift)[::-1])[::-1] - lift)
        return np.asarray(np.minimum.accumulate(values - lift) + lift)

    def latest(self, marks: Array) -> Ints:
        """For each row, the last marked one of its page up to and including itself, or -1."""
        found = np.maximum.accumulate(np.where(marks, self.rows, -1))
        return np.where(found >= self.start, found, -1)

    def _reduced(self, operation: np.ufunc, values: Array, default: float) -> Array:
        reduced: Array = operation.reduceat(values, self.starts[self._filled])
        if len(reduced) == len(self.sizes):
            return reduced
        found = np.full((len(self.sizes), *values.shape[1:]), default, reduced.dtype)
        found[self._filled] = reduced
        return found


def totals(values: Array) -> Array:
    """The sums of the rows before each, and then of all. Two of them differ by the sum of the rows between.

    Fractions are first rounded by a hair, so that no sum is, and the pages before leave no trace in it.
    """
    if values.dtype.kind == "f":
        values = np.rint(values / _GRAIN, dtype=float) * _GRAIN
    found = np.zeros((len(values) + 1, *values.shape[1:]), np.promote_types(values.dtype, np.int32))
    np.cumsum(values, axis=0, out=found[1:])
    return found


def columns(*each: Array) -> Array:
    """One-dimensional arrays side by side, several times as fast as `np.column_stack`."""
    return np.array(each).T
