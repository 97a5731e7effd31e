"""Thesis Tables 3.6 and 5.3 and Figure 3.7, on our job ads; and each `adapt --method` as users run it."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from benchmarks.industries import INDUSTRIES, ads_of, list_f1, through_file, trained, unlabelled
from benchmarks.papers.job_tasks import (
    LABELLED_ADS,
    field_scores,
    field_scores_with_labels,
    job_task,
    samples,
)
from benchmarks.papers.published import JOB_F, JOB_PRECISION_AND_RECALL
from benchmarks.papers.report import Table, exit_on_failures, options_with_plot, seeds, show
from benchmarks.papers.settings import JOB_METHODS, JOB_METHODS_WITH_LABELS
from jobextract.learning.adapting import adapt_to
from jobextract.learning.adapting.methods import METHODS
from jobextract.learning.adapting.recipe import Recipe
from jobextract.record import LIST_FIELDS

DIRECTIONS = {f"{source} → {target}": (source, target) for source, target in permutations(INDUSTRIES, 2)}
QUICK_DIRECTION = "logistics → accounting"
# The least F of each method that the slice runs.
QUICK_FLOORS = {"SVM": 0.82, "LRSC + propagation": 0.83, "LRSC kernel": 0.80, "LSM": 0.79, "OKCDA": 0.79}
ON_WORDS_ALONE = ("SVM", "LRSC", "LRSC + propagation")
TIE = 0.005  # another method must beat the default by more than this to unseat it


def run(quick: bool) -> list[Table]:
    if quick:
        return [_slice()]
    return [*_without_labels(), _with_labels(), _as_users_run_it()]


def _slice() -> Table:
    table, task = Table("Table 3.6 on our job ads, macro F"), job_task(*DIRECTIONS[QUICK_DIRECTION])
    for name, floor in QUICK_FLOORS.items():
        table.add(QUICK_DIRECTION, name, field_scores(JOB_METHODS[name], task)[2].mean())
        table.require(QUICK_DIRECTION, name, at_least=floor)
    return table


def _without_labels() -> Iterator[Table]:
    by_direction = Table("Tables 3.6 and 5.3 on our job ads, macro F", JOB_F)
    by_field = Table("Means over the directions: precision, recall and F by field", JOB_PRECISION_AND_RECALL)
    tasks = [job_task(*pair) for pair in DIRECTIONS.values()]
    for name, method in JOB_METHODS.items():
        for seed in seeds(quick=not samples(method)):
            precision, recall, f = np.stack([field_scores(method, task, seed) for task in tasks], axis=1)
            for direction, value in zip(DIRECTIONS, f.mean(axis=1), strict=True):
                by_direction.add(direction, name, value)
            by_field.add("precision", name, precision.mean())
            by_field.add("recall", name, recall.mean())
            for field, value in zip(LIST_FIELDS, f.mean(axis=0), strict=True):
                by_field.add(field, name, value)
    by_direction.add_mean_row("mean", DIRECTIONS)
    for name in ON_WORDS_ALONE:
        f = np.mean([field_scores(JOB_METHODS[name], task.words_only())[2] for task in tasks])
        by_direction.add("mean, words alone", name, f)
    by_direction.require("mean", "LRSC + propagation", at_least=0.79)
    yield from (by_direction, by_field)


def _with_labels() -> Table:
    table = Table(f"Macro F on the rest of the target, with {LABELLED_ADS} of its ads labelled")
    for direction, pair in DIRECTIONS.items():
        for name, method in JOB_METHODS_WITH_LABELS.items():
            for seed in seeds(quick=False):
                table.add(direction, name, field_scores_with_labels(method, job_task(*pair), seed)[2].mean())
    table.add_mean_row("mean", DIRECTIONS)
    return table


def _as_users_run_it() -> Table:
    table = Table("List F1 of the saved model, by adapt's --method")
    models = {source: trained(ads_of(source)) for source in INDUSTRIES}
    for direction, (source, target) in DIRECTIONS.items():
        base, scored = models[source], ads_of(target)
        table.add(direction, "unadapted", list_f1(base, scored))
        ads = unlabelled(scored, base)
        for method in METHODS:
            adapted = through_file(adapt_to(base, ads, (), Recipe(method=method)))
            table.add(direction, method, list_f1(adapted, scored))
    table.add_mean_row("mean", DIRECTIONS)
    best = max(table.mean("mean", column) for column in table.cells["mean"])
    table.require("mean", Recipe.method, at_least=best - TIE)
    return table


def main() -> None:
    options = options_with_plot(__doc__)
    tables = show(run, options.quick)
    if options.plot:
        from benchmarks.papers.plot import draw_job_ads

        draw_job_ads(tables[0], tables[1], options.plot)
    exit_on_failures(tables)


if __name__ == "__main__":
    main()
