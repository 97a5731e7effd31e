"""A first stage in kernel form: a row is scored by its likeness to landmark rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jobextract.labeler.features.hashing import VIEWS, Floats, Ints, Rows
from jobextract.labeler.stages.linear import Linear, column_table

_ROWS_PER_BLOCK = 128


@dataclass(frozen=True, eq=False, repr=False)
class Kernel(Linear):
    """The kernel gives the scores. It has no views, so the linear weights say how to share them out."""

    landmark_row: Ints  # the landmarks in coordinate form, with a column for each of `keys`
    landmark_column: Ints
    landmark_value: Floats
    gamma: Floats  # the Gaussian's width, as an array without dimensions
    coefficients: Floats  # (outputs, landmarks)
    intercept: Floats  # (outputs,)

    def view_scores(self, rows: Rows) -> Floats:
        shares = super().view_scores(rows)
        column = self._columns[rows.key] - 1
        blocks = []
        for first in range(0, rows.count, _ROWS_PER_BLOCK):
            count = min(_ROWS_PER_BLOCK, rows.count - first)
            held = (column >= 0) & (rows.row >= first) & (rows.row < first + count)
            blocks.append(self._scores(count, rows.row[held] - first, column[held], rows.value[held]))
        excess = np.concatenate(blocks) - shares.sum(axis=1)
        return np.asarray(shares + excess[:, None] / VIEWS, np.float32)

    @cached_property
    def _columns(self) -> Ints:
        return column_table(self.keys)

    def _scores(self, count: int, row: Ints, column: Ints, value: Floats) -> Floats:
        """Both sides are made dense, but only over the few columns that these rows use."""
        used, place = np.unique(column, return_inverse=True)
        rows = _dense(row, place, value, (count, len(used)))
        products = rows @ self._landmarks_over(used)
        distances = (rows**2).sum(axis=1)[:, None] + self._squared_lengths - 2 * products
        return np.asarray(self._likeness(products, distances) @ self.coefficients.T + self.intercept)

    def _likeness(self, products: Floats, distances: Floats) -> Floats:
        """The kernel's values, from the dot products and squared distances of rows and landmarks."""
        return np.asarray(np.exp(-self.gamma * distances))

    def _landmarks_over(self, columns: Ints) -> Floats:
        """The landmarks' values in these sorted columns, of shape (columns, landmarks)."""
        held = np.isin(self.landmark_column, columns)
        places = np.searchsorted(columns, self.landmark_column[held])
        shape = (len(columns), self.coefficients.shape[1])
        return _dense(places, self.landmark_row[held], self.landmark_value[held], shape)

    @cached_property
    def _squared_lengths(self) -> Floats:
        lengths = np.bincount(self.landmark_row, self.landmark_value**2, self.coefficients.shape[1])
        return lengths.astype(np.float32)


def _dense(row: Ints, column: Ints, value: Floats, shape: tuple[int, int]) -> Floats:
    table = np.zeros(shape, np.float32)
    np.add.at(table, (row, column), value)
    return table


@dataclass(frozen=True, eq=False, repr=False)
class KernelMix(Kernel):
    """The landmarks are support vectors, and `gamma` holds a width for each Gaussian."""

    degrees: Floats  # of the polynomial kernels
    kernel_weights: Floats  # the linear kernel's, then the Gaussians', then the polynomials'

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.kernel_weights.shape != (1 + len(self.gamma) + len(self.degrees),):
            raise ValueError("the kernels and their weights do not belong together")

    def _likeness(self, products: Floats, distances: Floats) -> Floats:
        kernels = [
            products,
            *(np.exp(-gamma * distances) for gamma in self.gamma.tolist()),
            *((products + 1) ** degree for degree in self.degrees.tolist()),
        ]
        return np.asarray(np.tensordot(self.kernel_weights, kernels, axes=1))
