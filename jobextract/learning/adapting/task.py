"""What every method fits the first stage on."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.stages.linear import Linear
from jobextract.learning.sample import Sample

KEPT = 0.25  # the old weights' share in the new, which stops the rounds from drifting
CAUTION = 0.1  # taken off the scores, since a fragment's own guess is part of its words' profiles


@dataclass(frozen=True)
class Task:
    """What a first stage is fitted on. Every matrix has a column for each key of `start`."""

    start: Linear  # the stage before adapting, with a weight of 0 for each new key
    labelled: Sample  # the model's sample, the corrected pages and the target's confident fragments
    X_target: sparse.csr_array
    profiles: Floats  # (keys, traits): see `profiles.py`
    freedom: Floats  # (keys,): how much more freely than usual each weight may move
    lrsc_options: dict[str, Any]
    seed: int

    def extended(self, X: sparse.csr_array) -> sparse.csr_array:
        """The rows scaled by `freedom`, with a column for each trait: its sum over the row's features."""
        return sparse.hstack(
            [X @ sparse.diags_array(self.freedom), sparse.csr_array(X @ self.profiles)], format="csr"
        )

    def linear(self, coef: Floats, intercept: Floats) -> Linear:
        """The stage for weights over `extended` columns. The traits fold into the keys' weights."""
        own, of_traits = np.hsplit(coef, [len(self.start.keys)])
        weights = KEPT * self.start.weights + (1 - KEPT) * (own * self.freedom + of_traits @ self.profiles.T)
        bias = KEPT * self.start.bias + (1 - KEPT) * (intercept - CAUTION * bool(self.profiles.size))
        return Linear(self.start.keys, weights.astype(np.float16), bias.astype(np.float32))
