"""Fit the sparse linear models of many outputs.

scikit-learn's would be dense: 436 occupations by 200,000 features, where a word points to only a few.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from jobextract.labeler.features.hashing import KEY_BITS, Floats, Ints, Rows
from jobextract.labeler.profile.batch import softmax
from jobextract.labeler.stages.tables import Votes, ranges

BATCH = 512
FEWEST_BATCHES = 20
FIRST_SQUARE = 0.05  # AdaGrad's starting sum of squares, which keeps a rare feature's first steps short
_BYTE = 127


def matrix_of(parts: Sequence[Rows]) -> sparse.csr_array:
    """The rows of all parts, with a column for every possible key."""
    starts = np.cumsum([0, *(part.count for part in parts)])
    row = np.concatenate([part.row + start for part, start in zip(parts, starts, strict=False)])
    key, value = (np.concatenate([getattr(part, name) for part in parts]) for name in ("key", "value"))
    return sparse.csr_array((value, (row, key)), shape=(starts[-1], 1 << KEY_BITS))


def shared_keys(X: sparse.csr_array, owners: Ints, fewest: int) -> sparse.csr_array:
    """Without the keys that fewer than `fewest` owners have, such as an employer's name."""
    pairs = np.unique(owners.repeat(np.diff(X.indptr)).astype(np.int64) << KEY_BITS | X.indices)
    counts = np.bincount(pairs & ((1 << KEY_BITS) - 1), minlength=X.shape[1])
    kept = X.copy()
    kept.data *= counts[X.indices] >= fewest
    kept.eliminate_zeros()
    return kept


def strongest(matrix: sparse.csr_array, most: int) -> sparse.csr_array:
    """With only the `most` largest entries of each row."""
    entries = matrix.tocoo()
    order = np.lexsort((entries.col, -entries.data, entries.row))
    kept = order[np.arange(len(order)) - matrix.indptr[entries.row] < most]
    return sparse.csr_array((entries.data[kept], (entries.row[kept], entries.col[kept])), shape=matrix.shape)


def fit_votes(
    X: sparse.csr_array,
    Y: sparse.csr_array,
    *,
    rate: float,
    epochs: int,
    most: int | None = None,
    least: float = 0.0,
) -> Votes:
    """Softmax regression by AdaGrad. A row of `Y` shares out the row's weight among the outputs.

    With `most`, a key has weights for only that many of the outputs that it was seen with, and there is no
    bias. Weights under `least` are dropped.
    """
    keys, X = compact(X)
    width = Y.shape[1]
    support = strongest((X.T @ Y).tocsr(), most) if most else sparse.csr_array(np.ones((len(keys), width)))
    sizes = np.diff(support.indptr)
    weights, squares = np.zeros(support.nnz, np.float32), np.full(support.nnz, FIRST_SQUARE, np.float32)
    bias = np.zeros(width) if most else np.log(Y.sum(axis=0) + 1.0)
    chance = np.random.default_rng(0)
    for _ in range(epochs):
        for batch in np.array_split(chance.permutation(X.shape[0]), max(X.shape[0] // BATCH, FEWEST_BATCHES)):
            x, y = X[batch].tocoo(), Y[batch].toarray()
            size = sizes[x.col]
            entries, values = ranges(support.indptr[x.col], size), x.data.repeat(size)
            cells = (x.row * width).repeat(size) + support.indices[entries]
            scores = np.bincount(cells, weights[entries] * values, y.size).reshape(y.shape) + bias
            errors = softmax(scores.astype(np.float32)) * y.sum(axis=1, keepdims=True) - y
            slopes = (errors.ravel()[cells] * values).astype(np.float32)
            np.add.at(squares, entries, slopes**2)
            np.subtract.at(weights, entries, rate * slopes / np.sqrt(squares[entries]))
    support.data = weights * (np.abs(weights) >= least)
    return votes_of(keys, support, bias)


def fit_centroids(X: sparse.csr_array, Y: sparse.csr_array, *, most: int, scale: float) -> Votes:
    """Scores that are `scale` times a row's cosine with the `most` strongest keys of each output's rows."""
    keys, X = compact(X)
    centroids = strongest((Y.T @ X).tocsr(), most)
    lengths = np.sqrt(centroids.power(2).sum(axis=1))
    centroids.data *= scale / lengths.repeat(np.diff(centroids.indptr))
    return votes_of(keys, centroids.T.tocsr(), np.zeros(Y.shape[1]))


def votes_of(keys: Ints, weights: sparse.csr_array, bias: Floats) -> Votes:
    """`weights` has a row for each key. They are rounded to a byte each."""
    step = np.abs(weights.data).max(initial=1.0) / _BYTE
    rounded = weights.copy()
    rounded.data = np.rint(weights.data / step).astype(np.int8)
    rounded.eliminate_zeros()
    sizes = np.diff(rounded.indptr)
    return Votes(
        keys[sizes > 0].astype(np.int32),
        sizes[sizes > 0].astype(np.uint16),
        rounded.indices.astype(np.uint16),
        rounded.data,
        np.array(step, np.float32),
        bias.astype(np.float32),
    )


def compact(X: sparse.csr_array) -> tuple[Ints, sparse.csr_array]:
    keys, columns = np.unique(X.indices, return_inverse=True)
    return keys, sparse.csr_array((X.data, columns, X.indptr), shape=(X.shape[0], len(keys)))
