"""Array types, and the few operations that must treat sparse and dense input alike."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

Array: TypeAlias = NDArray[Any]
Matrix: TypeAlias = Any  # a dense array or a scipy sparse matrix; scipy ships no types

# Both widths are accepted as they come: widening a large float32 matrix would double its memory.
FLOATS = [np.float64, np.float32]


def to_dense(X: Matrix) -> Array:
    return np.asarray(X.toarray() if sparse.issparse(X) else X)


def column_means(X: Matrix, weights: Array | None = None) -> Array:
    """The (weighted) mean row, as a flat float64 array."""
    shares = np.full(X.shape[0], 1 / X.shape[0]) if weights is None else weights / weights.sum()
    return np.asarray(X.T @ shares, dtype=np.float64)


def moments(rows: Array, weights: Array | None = None) -> tuple[Array, Array]:
    """The (weighted) mean and covariance of dense rows."""
    mean = column_means(rows, weights)
    centred = rows - mean
    if weights is not None:
        centred *= np.sqrt(weights / weights.mean())[:, None]
    return mean, centred.T @ centred / len(rows)


def squared(X: Matrix) -> Matrix:
    """Every entry squared. A CSR result shares its index arrays with ``X``."""
    if sparse.issparse(X):
        return sparse.csr_array((X.data**2, X.indices, X.indptr), shape=X.shape)
    return X**2


def stack_rows(*blocks: Matrix) -> Matrix:
    if any(sparse.issparse(block) for block in blocks):
        return sparse.vstack([sparse.csr_array(block) for block in blocks], format="csr")
    return np.vstack(blocks)


def distinct_rows(X: Matrix) -> tuple[Array, Array]:
    """Where each distinct row first stands, and for every row which of those it equals.

    Their order depends on the rows' contents alone.
    """
    # Unequal rows all but surely differ along one random direction.
    direction = np.random.default_rng(0).normal(size=X.shape[1])
    _, firsts, which = np.unique(sparse.csr_array(X) @ direction, return_index=True, return_inverse=True)
    return firsts, which


def sample_indices(n_rows: int, limit: int, rng: np.random.RandomState) -> Array:
    """All the row numbers if they fit the limit, else a sorted random sample of them."""
    if n_rows <= limit:
        return np.arange(n_rows)
    return np.sort(rng.choice(n_rows, limit, replace=False))


def squared_norms(X: Matrix) -> Array:
    return np.asarray(squared(X).sum(axis=1)).ravel()


def leading_directions(X: Matrix, count: int, random_state: Any) -> Array:
    """The ``count`` leading right singular vectors of ``X``, as float64 rows."""
    # Left untransposed, the random projection and so the result do not depend on the order of the rows.
    _, _, directions = randomized_svd(X, count, n_iter=4, transpose=False, random_state=random_state)
    return np.asarray(directions, dtype=np.float64)
