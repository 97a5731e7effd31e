"""Fit the two kinds of stage, and keep of each only the arrays that extraction needs."""

import warnings
import zlib
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from jobextract.adaptation import LRSC
from jobextract.labeler.hashing import Floats, Ints
from jobextract.labeler.linear import Linear
from jobextract.labeler.network import Network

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


def fit_network(
    inputs: Floats,
    targets: Floats,
    weights: Floats,
    *,
    units: int,
    penalty: float,
    steps: int,
    members: int,
) -> Network:
    """The mean of several small networks, each trained for about `steps` batches from its own seed."""
    batch = min(128, len(inputs))
    epochs = max(1, round(steps * batch / len(inputs)))
    centre = inputs.mean(axis=0)
    fitted = []
    for seed in range(members):
        network = MLPClassifier(
            (units,),
            alpha=penalty,
            batch_size=batch,
            max_iter=epochs,
            n_iter_no_change=epochs,
            random_state=seed,
        )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is the plan
            labels = targets.astype(int)
            network.fit(inputs - centre, labels if labels.ndim > 1 else labels.ravel(), sample_weight=weights)
        fitted.append(network)
    hidden = np.hstack([network.coefs_[0] for network in fitted])
    return Network(
        hidden,
        np.concatenate([network.intercepts_[0] for network in fitted]) - centre @ hidden,
        np.vstack([network.coefs_[1] for network in fitted]) / members,
        np.mean([network.intercepts_[1] for network in fitted], axis=0),
    )


def row_weights(weights: Sequence[float], counts: Sequence[int]) -> Floats:
    return np.repeat(np.array(weights, np.float32), counts)
