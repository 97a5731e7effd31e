"""Further attempts at the thesis's 0.78 on Reuters, and how far target labels could push LRSC there."""

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, clone
from sklearn.model_selection import ParameterGrid

from benchmarks.papers.datasets import REUTERS_FEATURES, reuters
from benchmarks.papers.published import TABLE_3_4
from benchmarks.papers.report import Table, main
from benchmarks.papers.scoring import unsupervised_scores
from benchmarks.papers.settings import THESIS_METHODS
from jobextract.adaptation import LRSC

USUAL = THESIS_METHODS["LRSC + propagation"]
ORACLE_GRID = {"alpha": [0.5, 5, 50], "beta": [0.1, 10], "propagation_strength": [1, 10, 100]}


class SelfTrained(BaseEstimator):
    """Refits with a growing share of the target's most confident rows, labelled by the last fit."""

    def __init__(self, method):
        self.method = method

    def fit(self, X, y, X_target):
        self.model_ = clone(self.method).fit(X, y, X_target)
        for share in (0.2, 0.4, 0.6, 0.8):
            scores = self.model_.decision_function(X_target)
            sure = np.abs(scores) >= np.quantile(np.abs(scores), 1 - share)
            self.model_.fit(sparse.vstack([X, X_target[sure]]), np.append(y, scores[sure] > 0), X_target)
        return self

    def decision_function(self, X):
        return self.model_.decision_function(X)


ATTEMPTS = {
    "the usual setting": (USUAL, "unit length"),
    "the thesis's loss, α and γ < 1": (
        LRSC(loss="hinge", alpha=0.25, propagation="first-order", graph="per-class"),
        "unit length",
    ),
    "a graph a class": (clone(USUAL).set_params(graph="per-class"), "unit length"),
    "binary words": (USUAL, "binary"),
    "tf-idf again": (USUAL, "tf-idf"),
    "self-training": (SelfTrained(USUAL), "unit length"),
    "self-training, binary words": (SelfTrained(USUAL), "binary"),
}
ORACLE = "best of 54 settings a set, by target labels"


def run(quick: bool) -> list[Table]:
    names = ["OrgsPlaces"] if quick else list(REUTERS_FEATURES)
    table = Table("LRSC with propagation on Reuters, macro F")
    for name in names:
        tasks = {weighting: reuters(name, 0, weighting) for weighting in ("unit length", "binary", "tf-idf")}
        for attempt, (method, weighting) in ATTEMPTS.items():
            table.add(attempt, name, unsupervised_scores(method, tasks[weighting]).f)
        if not quick:
            methods = [clone(USUAL).set_params(**point) for point in ParameterGrid(ORACLE_GRID)]
            best = max(unsupervised_scores(method, task).f for method in methods for task in tasks.values())
            table.add(ORACLE, name, best)
        table.add("thesis", name, TABLE_3_4[name]["LRSC + propagation"])
    for row in table.cells:
        table.add(row, "mean", np.mean([table.mean(row, name) for name in names]))
    table.require("the usual setting", "OrgsPlaces", at_least=table.mean("thesis", "OrgsPlaces"))
    return [table]


if __name__ == "__main__":
    main(run, __doc__)
