"""Array types, and the few operations that must treat sparse and dense input alike."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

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


def squared(X: Matrix) -> Matrix:
    """Every entry squared. A CSR result shares its index arrays with ``X``."""
    if sparse.issparse(X):
        return sparse.csr_array((X.data**2, X.indices, X.indptr), shape=X.shape)
    return X**2


def stack_rows(*blocks: Matrix) -> Matrix:
    if any(sparse.issparse(block) for block in blocks):
        return sparse.vstack([sparse.csr_array(block) for block in blocks], format="csr")
    return np.vstack(blocks)


def sample_indices(n_rows: int, limit: int, rng: np.random.RandomState) -> Array:
    """All the row numbers if they fit the limit, else a sorted random sample of them."""
    if n_rows <= limit:
        return np.arange(n_rows)
    return np.sort(rng.choice(n_rows, limit, replace=False))
