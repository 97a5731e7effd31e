"""Fit a method on a task, and score it on the target."""

from collections.abc import Iterator
from typing import NamedTuple

from sklearn.base import clone
from sklearn.metrics import precision_recall_fscore_support

from benchmarks.papers.datasets import REUTERS_FEATURES, THESIS_NEWSGROUPS, Task, reveal_labels, thesis_task
from benchmarks.papers.report import Table, seeds


class Scores(NamedTuple):
    """Means over the classes. ``centred_f`` is F after each class's mean target score is subtracted."""

    precision: float
    recall: float
    f: float
    centred_f: float


def unsupervised_scores(method, task: Task) -> Scores:
    scores = clone(method).fit(task.X, task.y, task.X_target).decision_function(task.X_target)
    plain, centred = (_macro(task.y_target, each) for each in (scores, scores - scores.mean(axis=0)))
    return Scores(*plain, centred[2])


def thesis_runs(quick: bool) -> Iterator[tuple[str, Task]]:
    """Each of the thesis's document sets, once a seed."""
    for name in ("NG5", "OrgsPeople") if quick else (*THESIS_NEWSGROUPS, *REUTERS_FEATURES):
        for seed in seeds(quick):
            yield name, thesis_task(name, seed)


def add_corpus_means(table: Table) -> None:
    for corpus, names in (("NG", THESIS_NEWSGROUPS), ("Reuters", REUTERS_FEATURES)):
        table.add_mean_row(f"{corpus} mean", [name for name in names if name in table.cells])


def accuracy_with_labels(method, task: Task, per_class: int, seed: int) -> float:
    """Accuracy on the rest of the target, when ``per_class`` of its labels a class are given."""
    revealed = reveal_labels(task, per_class, seed)
    model = clone(method).fit(task.X, task.y, task.X_target, revealed)
    return model.score(task.X_target[revealed == -1], task.y_target[revealed == -1])


def _macro(truth, scores):
    predicted = (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
    return precision_recall_fscore_support(truth, predicted, average="macro", zero_division=0)[:3]
