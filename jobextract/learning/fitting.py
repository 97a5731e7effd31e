"""Fit a first stage with LRSC, and keep only the arrays that extraction needs."""

import zlib
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from jobextract.adaptation import LRSC
from jobextract.labeler.features.hashing import Floats, Ints
from jobextract.labeler.stages.linear import Linear

FOLDS = 5


def fold_of(group: str) -> int:
    return zlib.crc32(group.encode("utf-8", "replace")) % FOLDS


def fit_linear(
    X: sparse.csr_array,
    targets: Floats,
    weights: Floats,
    keys: Ints,
    *,
    alpha: float,
    prior: Linear | None = None,
) -> Linear:
    """LRSC on targets of 1, 0 or NaN for unknown, with a weight for each row."""
    costs = np.where(np.isnan(targets), 0, weights[:, None])
    used = costs.any(axis=1)
    start = {"prior_coef": prior.weights, "prior_intercept": prior.bias} if prior else {}
    lrsc = LRSC(alpha=alpha, predict_from="full")
    lrsc.fit(X[used], (targets[used] == 1).astype(int), sample_weight=costs[used], **start)
    return Linear(keys, lrsc.coef_.astype(np.float16), lrsc.intercept_.astype(np.float32))


def row_weights(weights: Sequence[float], counts: Sequence[int]) -> Floats:
    return np.repeat(np.array(weights, np.float32), counts)
