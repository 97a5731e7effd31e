"""Thesis Table 5.1: synthetic domains with equal means and different covariances."""

import numpy as np

from benchmarks.papers.baselines import KMM, TCA, SourceSVM
from benchmarks.papers.datasets import Task
from benchmarks.papers.published import TABLE_5_1
from benchmarks.papers.report import Table, main, seeds
from benchmarks.papers.scoring import unsupervised_scores
from jobextract.adaptation import LSM

# The means of four blocks of 100 features, for the negative and the positive class.
SOURCE_MEANS = [[0, 0, 1, 1], [6, 1, 0, 1]]
TARGET_MEANS = [[3, 0, 1, 2], [3, 1, 0, 0]]
METHODS = {
    "SVM": SourceSVM(),
    "KMM": KMM(),
    "TCA": TCA(),
    "LSM, p = 4": LSM(n_singular=400, n_components=4),
    "LSM, p = 4 after SVD to 5": LSM(n_singular=5, n_components=4),
    # With as many directions as rows, least squares needs a heavy ridge.
    "LSM, p = 399": LSM(n_singular=400, alpha=1e4),
    "LSM, nothing dropped": LSM(n_singular=400, n_components=401, alpha=1e4),
}


def synthetic(seed: int) -> Task:
    rng, y = np.random.default_rng(seed), np.arange(400) % 2
    X, X_target = (rng.normal(np.repeat(means, 100, axis=1)[y]) for means in (SOURCE_MEANS, TARGET_MEANS))
    return Task(X, y, X_target, y)


def run(quick: bool) -> list[Table]:
    table = Table("Table 5.1, macro precision, recall and F", TABLE_5_1)
    for seed in seeds(quick):
        for name, method in METHODS.items():
            scores = unsupervised_scores(method, synthetic(seed))
            for column, value in zip("PRF", scores[:3], strict=True):
                table.add(name, column, value)
    table.require("LSM, nothing dropped", "F", at_least=0.9)
    return [table]


if __name__ == "__main__":
    main(run, __doc__)
