"""The first stage at run time: weights that LRSC learned, applied to hashed rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jobextract.labeler.features.hashing import KEY_BITS, VIEWS, Floats, Ints, Rows
from jobextract.labeler.stages.network import sigmoid

_STEEPNESS = 3  # makes a score on the margin a chance of 0.95


def first_guess(view_scores: Floats) -> Floats:
    """First-stage scores squeezed between 0 and 1."""
    return sigmoid(_STEEPNESS * view_scores.sum(axis=1))


def column_table(keys: Ints) -> Ints:
    """For every possible key, its place in `keys` counted from 1, or 0."""
    table = np.zeros(1 << KEY_BITS, np.int32)
    table[keys] = np.arange(1, len(keys) + 1)
    return table


@dataclass(frozen=True)
class Linear:
    keys: Ints  # (features,)
    weights: Floats  # (outputs, features)
    bias: Floats  # (outputs,)

    def __post_init__(self) -> None:
        in_range = self.keys.dtype.kind == "i" and ((self.keys >= 0) & (self.keys < 1 << KEY_BITS)).all()
        fits = self.weights.shape == (*self.bias.shape, *self.keys.shape)
        if not (in_range and fits):
            raise ValueError("the keys, weights and bias do not belong together")

    @cached_property
    def _lookup(self) -> tuple[Ints, Floats]:
        return column_table(self.keys), np.pad(self.weights.T.astype(np.float32, order="C"), ((1, 0), (0, 0)))

    def view_scores(self, rows: Rows) -> Floats:
        """Each view's share of the scores, of shape (rows, views, outputs). They sum to the scores."""
        table, weights = self._lookup
        terms = weights.take(table.take(rows.key), axis=0).T * rows.value
        cells = rows.row.astype(np.intp) * VIEWS + rows.view
        sums = np.array([np.bincount(cells, output, rows.count * VIEWS) for output in terms])
        return (sums.T.reshape(rows.count, VIEWS, len(self.bias)) + self.bias / VIEWS).astype(np.float32)
