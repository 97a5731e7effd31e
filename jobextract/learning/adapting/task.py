"""What every method fits the first stage on."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from jobextract.adaptation import LRSC
from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.stages.linear import Linear
from jobextract.learning.sample import Sample
from jobextract.learning.train_lists import ALPHA

CAUTION = 0.2  # taken off the scores, since a fragment's own guess is part of its words' evidence
MOST_PULL = 1.5  # in lengths of the weights; the very rows that they were fitted to pull by 1


@dataclass(frozen=True)
class Task:
    """Every matrix has a column for each key of `start`."""

    start: Linear  # the stage before adapting, with a weight of 0 for each new key
    prior: Linear  # what `start` knows beyond the model's sample: fitted to that from here, it comes back
    labelled: Sample  # the model's sample, the corrected pages and the sure guesses at the ads
    freedom: Floats  # (keys,): how much more freely than usual each weight may move
    evidence: Floats  # (keys, traits): see `evidence.py`
    seed: int
    alpha: float = ALPHA  # how firmly the weights are held to `prior`
    X_target: sparse.csr_array | None = None
    target_mean: sparse.csr_array | None = None  # one row: see `lists._mean_at_labelled_shares`

    @classmethod
    def of(cls, start: Linear, sample: Sample, seed: int, alpha: float = ALPHA) -> "Task":
        """A task to which `start` is the answer, so that only what is added to it changes the weights."""
        prior = LRSC(alpha=alpha).implied_prior(
            sample.X, sample.positives(), start.weights, start.bias, sample.costs()
        )
        freedom, evidence = np.ones(len(start.keys), np.float32), np.zeros((len(start.keys), 0), np.float32)
        return cls(start, Linear(start.keys, *prior), sample, freedom, evidence, seed, alpha)

    def steadied(self) -> "Task":
        """Held more firmly if the sample pulls hard at the weights, as a small part of a corpus does.

        The evidence would otherwise be trusted for easing that pull.
        """
        weights = self.start.weights.astype(np.float32)
        pull = float(np.linalg.norm(weights - self.prior.weights) / (np.linalg.norm(weights) or 1))
        if pull <= MOST_PULL:
            return self
        return Task.of(self.start, self.labelled, self.seed, self.alpha * (pull / MOST_PULL) ** 2)

    def extended(self, X: sparse.csr_array) -> sparse.csr_array:
        """The rows scaled by `freedom`, with a column for each trait: its sum over the row's features."""
        scaled = X @ sparse.diags_array(self.freedom) if (self.freedom != 1).any() else X
        return sparse.hstack([scaled, sparse.csr_array(X @ self.evidence)], format="csr")

    def coef_of(self, stage: Linear) -> Floats:
        """A stage's weights over `extended` columns."""
        return np.asarray(np.pad(stage.weights / self.freedom, ((0, 0), (0, self.evidence.shape[1]))))

    def linear(self, coef: Floats, intercept: Floats) -> Linear:
        """The stage for weights over `extended` columns. The traits fold into the keys' weights."""
        own, trust = np.hsplit(coef, [len(self.start.keys)])
        weights = own * self.freedom + trust @ self.evidence.T
        bias = intercept - CAUTION * bool(self.evidence.size)
        return Linear(self.start.keys, weights.astype(np.float16), bias.astype(np.float32))
