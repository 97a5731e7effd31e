"""Choose the settings for job ads, with the mixed ads as the target. Fails if settings.py holds no winner."""

import numpy as np
from sklearn.base import clone

from benchmarks.industries import INDUSTRIES
from benchmarks.papers.job_tasks import TUNING_TARGET, field_scores, field_scores_with_labels, job_task
from benchmarks.papers.report import Table, main
from benchmarks.papers.settings import JOB_METHODS, JOB_METHODS_WITH_LABELS
from benchmarks.papers.tuning import search

WEIGHINGS = [None, "balanced"]
SVM_GRID = {"C": [0.3, 1, 3], "class_weight": WEIGHINGS}
LRSC_GRID = {"alpha": [0.5, 2], "beta": [0.1, 1], "class_weight": WEIGHINGS}
GRIDS = {
    "SVM": SVM_GRID,
    "TSVM": {"C": [0.1, 0.3, 1], "class_weight": WEIGHINGS},
    "KMM": {"C": [0.3, 1], "class_weight": WEIGHINGS},
    "TCA": {"C": [5, 10, 30]},
    "LRSC": LRSC_GRID,
    "LRSC + propagation": LRSC_GRID | {"propagation_strength": [0.2, 1]},
    "LRSC kernel": {"alpha": [0.03, 0.2, 0.5]},
    "LSM": {"alpha": [0.3, 3]},
    "OKCDA": {"C": [0.1, 0.3, 1]},
}
GRIDS_WITH_LABELS = {"pooled SVM": SVM_GRID, "feature replication": {"C": [0.03, 0.1, 0.3, 1]}}
# Too slow for six directions and three seeds. 10,000 landmarks are every row.
ENLARGED = {
    "LRSC kernel": {"n_landmarks": 10_000},
    "LSM": {"n_singular": 1000},
    "OKCDA": {"max_samples": 4500},
}


def run(quick: bool) -> list[Table]:
    table = Table("Settings for job ads: the F of the one in use, and of the best on the grid")
    tasks = [job_task(source, TUNING_TARGET) for source in INDUSTRIES]
    for name in ["SVM"] if quick else GRIDS:
        search(table, name, JOB_METHODS[name], GRIDS[name], tasks, _mean_f(field_scores))
    if quick:
        return [table]
    for name, grid in GRIDS_WITH_LABELS.items():
        search(table, name, JOB_METHODS_WITH_LABELS[name], grid, tasks, _mean_f(field_scores_with_labels))
    return [table, _cost_of_sampling()]


def _cost_of_sampling() -> Table:
    table, task = Table("Macro F from logistics to the mixed ads"), job_task("logistics", TUNING_TARGET)
    for name, larger in ENLARGED.items():
        for row, options in (("as in the tables", {}), ("enlarged", larger)):
            table.add(row, name, field_scores(clone(JOB_METHODS[name]).set_params(**options), task)[2].mean())
    table.add("as in the tables", "LRSC", field_scores(JOB_METHODS["LRSC"], task)[2].mean())
    return table


def _mean_f(scoring):
    return lambda method, tasks: np.mean([scoring(method, task)[2] for task in tasks])


if __name__ == "__main__":
    main(run, __doc__)
