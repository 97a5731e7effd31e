"""A first stage on a weighted sum of kernels, as OKCDA learns it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jobextract.labeler.hashing import Floats, Ints
from jobextract.labeler.kernel import Kernel


@dataclass(frozen=True)
class KernelMix(Kernel):
    """The landmarks are support vectors, and `gamma` holds a width for each Gaussian."""

    degrees: Floats  # of the polynomial kernels
    kernel_weights: Floats  # the linear kernel's, then the Gaussians', then the polynomials'

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.kernel_weights.shape != (1 + len(self.gamma) + len(self.degrees),):
            raise ValueError("the kernels and their weights do not belong together")

    def _scores(self, count: int, row: Ints, column: Ints, value: Floats) -> Floats:
        used, place = np.unique(column, return_inverse=True)
        rows = _dense(row, place, value, (count, len(used)))
        products = rows @ self._landmarks_over(used)
        distances = (rows**2).sum(axis=1)[:, None] + self._squared_lengths - 2 * products
        kernels = [
            products,
            *(np.exp(-gamma * distances) for gamma in self.gamma.tolist()),
            *((products + 1) ** degree for degree in self.degrees.tolist()),
        ]
        mixed = np.tensordot(self.kernel_weights, kernels, axes=1)
        return np.asarray(mixed @ self.coefficients.T + self.intercept)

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
