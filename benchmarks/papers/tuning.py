"""Choose the settings, on tasks that are in no table. Fails if settings.py no longer holds a winner."""

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import ParameterGrid

from benchmarks.papers import settings
from benchmarks.papers.datasets import TUNING_NEWSGROUPS, WEIGHTINGS, newsgroups, spam
from benchmarks.papers.report import Table, main
from benchmarks.papers.scoring import accuracy_with_labels, unsupervised_scores

TIE = 0.003
SVM_GRID = {"C": [0.001, 0.01, 0.1, 1]}
LRSC_GRID = {"alpha": [0.5, 5, 50], "beta": [1, 10]}
THESIS_GRIDS = {
    "SVM": SVM_GRID,
    "TSVM": SVM_GRID,
    "KMM": {"C": [0.1, 1], "max_weight": [2, 10]},
    "TCA": {"C": [0.1, 1], "n_components": [10, 30], "mu": [1e-5, 1e-3]},
    "LRSC": LRSC_GRID,
    "LRSC + propagation": {
        "alpha": [5, 50],
        "propagation_strength": [3, 10, 30],
        "graph": ["single", "per-class"],
    },
    "LRSC kernel": {"alpha": [0.5, 5, 50]},
    "LSM": {"n_singular": [10, 20, 50], "alpha": [0.1, 1, 10], "mean_weight": [1, 10]},
}
DONG_GRID = {"C": [0.2, 1, 5, 20]}


def run(quick: bool) -> list[Table]:
    table = Table("Settings: the score of the one in use, and of the best on the grid")
    tasks = [newsgroups(name, seed=0) for name in TUNING_NEWSGROUPS]
    for name in ["LRSC"] if quick else THESIS_GRIDS:
        search(table, name, settings.THESIS_METHODS[name], THESIS_GRIDS[name], tasks, _f_measure)
    if quick:
        return [table]

    okcda = settings.DONG_METHODS["OKCDA"]
    for corpus, in_use, load in (
        ("newsgroups", settings.DONG_NEWSGROUP_WEIGHTING, _two_class_newsgroups),
        ("spam", settings.SPAM_WEIGHTING, lambda weighting: [spam("user2/user0", weighting)]),
    ):
        scores = {weighting: _accuracy(okcda, load(weighting)) for weighting in WEIGHTINGS}
        _record(table, f"weighting of {corpus}", scores[in_use], scores)
    tasks = _two_class_newsgroups(settings.DONG_NEWSGROUP_WEIGHTING)
    tasks.append(spam("user2/user0", settings.SPAM_WEIGHTING))
    for name, method in settings.DONG_METHODS.items():
        search(table, name, method, DONG_GRID, tasks, _accuracy)
    return [table]


def search(table, name, method, grid, tasks, score):
    scores = {str(point): score(clone(method).set_params(**point), tasks) for point in ParameterGrid(grid)}
    _record(table, name, score(method, tasks), scores)


def _record(table, name, in_use, scores):
    best = max(scores, key=scores.get)
    row = f"{name}: {best}"
    table.add(row, "in use", in_use)
    table.add(row, "best", scores[best])
    table.require(row, "in use", at_least=scores[best] - TIE)


def _two_class_newsgroups(weighting):
    # Not "crossed rec": rec.motorcycles is a target of Dong et al., who use all its articles.
    return [newsgroups(name, seed=0, weighting=weighting) for name in ("crossed comp", "crossed talk")]


def _f_measure(method, tasks):
    return np.mean([unsupervised_scores(method, task).f for task in tasks])


def _accuracy(method, tasks):
    return np.mean([accuracy_with_labels(method, task, per_class=10, seed=0) for task in tasks])


if __name__ == "__main__":
    main(run, __doc__)
