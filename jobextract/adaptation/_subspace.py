"""LRSC's subspace step, without ever forming a matrix of features by features."""

import numpy as np
from scipy import linalg

from jobextract.adaptation._matrices import Array


def shared_subspace(coef: Array, gap: Array, alpha: float, beta: float, rank: int | None = None) -> Array:
    """Orthonormal rows Θ that minimise ``beta |Θ gap|² - alpha |Θ coefᵀ|²``.

    They are the eigenvectors of ``beta gap gapᵀ - alpha coefᵀ coef`` with negative eigenvalues, the
    lowest first and at most ``rank`` of them. That matrix lives in the span of ``gap`` and the rows of
    ``coef``, so a thin QR reduces it to the order of the number of classes.
    """
    basis, coordinates = linalg.qr(np.vstack([gap, coef]).T, mode="economic")
    strengths = np.concatenate([[beta], np.full(len(coef), -alpha)])
    values, vectors = linalg.eigh((coordinates * strengths) @ coordinates.T)
    rounding = 1e-13 * np.abs(values).max()
    return np.asarray((basis @ vectors[:, values < -rounding][:, :rank]).T)
