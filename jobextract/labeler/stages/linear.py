"""The first stage at run time: weights that LRSC learned, applied to hashed rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jobextract.labeler.features.hashing import KEY_BITS, VIEWS, Floats, Ints, Rows
from jobextract.labeler.stages.key_index import KeyIndex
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


@dataclass(frozen=True, eq=False, repr=False)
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
    def _lookup(self) -> tuple[KeyIndex, Floats]:
        """The weights have a row for each place in the index, the first for any key that it lacks."""
        order = self.keys.argsort(kind="stable")
        weights = np.zeros((len(order) + 1, len(self.bias)), np.float32)
        weights[1:] = self.weights.take(order, axis=1).T
        return KeyIndex(self.keys[order]), weights

    def view_scores(self, rows: Rows) -> Floats:
        """Each view's share of the scores, of shape (rows, views, outputs). They sum to the scores."""
        index, weights = self._lookup
        terms = weights.take(index.places(rows.key), axis=0).T * rows.value
        cells = rows.row.astype(np.intp) * VIEWS + rows.view
        sums = np.array([np.bincount(cells, output, rows.count * VIEWS) for output in terms])
        return (sums.T.reshape(rows.count, VIEWS, len(self.bias)) + self.bias / VIEWS).astype(np.float32)
