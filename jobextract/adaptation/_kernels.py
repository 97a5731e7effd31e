"""Kernels, computed a block of rows at a time so that memory does not grow with their square."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from jobextract.adaptation._matrices import Array, Matrix, column_means, squared_norms, to_dense

ENTRIES_PER_BLOCK = 2_000_000


def default_gamma(X: Matrix) -> float:
    """The Gaussian width at which two rows a typical distance apart have a similarity of 1/e."""
    mean, mean_norm = column_means(X), float(squared_norms(X).mean())
    mean_squared_distance = 2 * (mean_norm - mean @ mean)
    return float(1 / mean_squared_distance) if mean_squared_distance > 1e-12 * mean_norm else 1.0


def pair_blocks(X: Matrix, Z: Matrix) -> Iterator[tuple[slice, Array, Array]]:
    """Slices of ``X``'s rows, each with its inner products and squared distances to the rows of ``Z``."""
    transposed = sparse.csr_array(Z.T) if sparse.issparse(Z) else Z.T
    x_norms, z_norms = squared_norms(X), squared_norms(Z)
    height = max(ENTRIES_PER_BLOCK // max(Z.shape[0], 1), 1)
    for first in range(0, X.shape[0], height):
        rows = slice(first, first + height)
        products = to_dense(X[rows] @ transposed)
        yield rows, products, np.maximum(x_norms[rows, None] + z_norms - 2 * products, 0)


def gaussian_gram(X: Matrix, Z: Matrix, gamma: float) -> Array:
    gram = np.empty((X.shape[0], Z.shape[0]), dtype=X.dtype)
    for rows, _, distances in pair_blocks(X, Z):
        gram[rows] = np.exp(-gamma * distances)
    return gram


def gaussian_sums(X: Matrix, Z: Matrix, gamma: float, weights: Array) -> Array:
    """``gaussian_gram(X, Z, gamma) @ weights``, without the whole Gram matrix."""
    return np.concatenate([np.exp(-gamma * distances) @ weights for _, _, distances in pair_blocks(X, Z)])


def base_kernels(products: Array, distances: Array, gammas: Array, degrees: Array) -> Iterator[Array]:
    """OKCDA's kernels in their fixed order: the linear one, the Gaussians, the polynomials."""
    yield products
    for gamma in gammas:
        yield np.exp(-float(gamma) * distances)
    for degree in degrees:
        yield (products + 1) ** float(degree)
