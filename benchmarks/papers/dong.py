"""The protocol that Dong et al.'s two tables share."""

import numpy as np

from benchmarks.papers.baselines import PlainMKL
from benchmarks.papers.datasets import WEIGHTINGS, dong_task
from benchmarks.papers.report import Table
from benchmarks.papers.scoring import accuracy_with_labels
from benchmarks.papers.settings import DONG_METHODS
from jobextract.adaptation import OKCDA

PAPER_WIDTHS = tuple(0.0005 * 1.5 ** (np.arange(-2.5, 3, 0.5) + 1))
# The paper's 23 kernels on 2,500 mails would pass the size limit, hence max_samples.
AS_PUBLISHED = OKCDA(
    C=5, gammas=PAPER_WIDTHS, degrees=PAPER_WIDTHS, constraint="sum", rescale=False, max_samples=2200
)


def by_labels(table: Table, names, weighting: str, label_counts, quick: bool) -> Table:
    """Every method, with m labelled target rows a class."""
    for name in names:
        task = dong_task(name, weighting)
        for m in label_counts:
            for seed in _seeds(m, quick):
                for column, method in DONG_METHODS.items():
                    table.add(f"{name}, m = {m}", column, accuracy_with_labels(method, task, m, seed))
    return table


def by_weighting(names, m: int) -> Table:
    """OKCDA on every weighting of the words, in the paper's own form, and without its own term."""
    table = Table(f"OKCDA's accuracy by weighting, m = {m}")
    attempts = [(weighting, weighting, DONG_METHODS["OKCDA"]) for weighting in WEIGHTINGS]
    attempts += [
        (f"{weighting}, paper's form", weighting, AS_PUBLISHED) for weighting in ("counts", "binary")
    ]
    attempts.append(
        ("20 topics, no Type II term", "20 topics", PlainMKL(**DONG_METHODS["OKCDA"].get_params()))
    )
    for name in names:
        for column, weighting, method in attempts:
            task = dong_task(name, weighting)
            for seed in _seeds(m, quick=False):
                table.add(name, column, accuracy_with_labels(method, task, m, seed))
    return table


def _seeds(m: int, quick: bool) -> range:
    """Five draws of the labelled rows, as in the paper; one if there are none to draw."""
    return range(1 if quick or m == 0 else 5)
