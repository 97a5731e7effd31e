"""A first stage in kernel form: a row is scored by its likeness to landmark rows."""

from dataclasses import dataclass

import numpy as np

from jobextract.labeler.hashing import VIEWS, Floats, Ints, Rows
from jobextract.labeler.linear import Linear

_ROWS_PER_BLOCK = 128


@dataclass(frozen=True)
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
        column = self._lookup[0][rows.key] - 1
        blocks = []
        for first in range(0, rows.count, _ROWS_PER_BLOCK):
            count = min(_ROWS_PER_BLOCK, rows.count - first)
            held = (column >= 0) & (rows.row >= first) & (rows.row < first + count)
            blocks.append(self._scores(count, rows.row[held] - first, column[held], rows.value[held]))
        excess = np.concatenate(blocks) - shares.sum(axis=1)
        return np.asarray(shares + excess[:, None] / VIEWS, np.float32)

    def _scores(self, count: int, row: Ints, column: Ints, value: Floats) -> Floats:
        """Both sides are made dense, but only over the few columns that these rows use."""
        used, place = np.unique(column, return_inverse=True)
        dense = np.zeros((count, len(used)), np.float32)
        np.add.at(dense, (row, place), value)
        shared = np.isin(self.landmark_column, used)
        landmarks = np.zeros((len(used), self.coefficients.shape[1]), np.float32)
        places = np.searchsorted(used, self.landmark_column[shared])
        landmarks[places, self.landmark_row[shared]] = self.landmark_value[shared]
        norms = np.bincount(self.landmark_row, self.landmark_value**2, landmarks.shape[1])
        distances = (dense**2).sum(axis=1)[:, None] + norms - 2 * dense @ landmarks
        return np.asarray(np.exp(-self.gamma * distances) @ self.coefficients.T + self.intercept)
