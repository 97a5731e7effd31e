"""The effect of LRSC's r and β, LSM's p and λ, and OKCDA's C and λ. No setting is chosen from this."""

from sklearn.base import clone

from benchmarks.papers import settings
from benchmarks.papers.datasets import dong_task, thesis_task
from benchmarks.papers.report import Table, main, seeds
from benchmarks.papers.scoring import accuracy_with_labels, unsupervised_scores

THESIS_SETS = ("NG8", "OrgsPeople")
THESIS_SWEEPS = (
    ("LRSC", "n_components", (1, 2, 3, 4, 5, 6, 30)),
    ("LRSC", "beta", (0.001, 0.01, 0.1, 1, 10, 100)),
    ("LSM", "n_components", (2, 4, 6, 8, 9, 10, 11)),
    ("LSM", "mean_weight", (0, 0.3, 1, 3, 10, 100)),
)
DONG_SETS = {"rec/sci": settings.DONG_NEWSGROUP_WEIGHTING, "user0/user1": settings.SPAM_WEIGHTING}
DONG_SWEEPS = (("OKCDA", "C", (0.1, 0.5, 2, 10, 50)), ("OKCDA", "tradeoff", (0.1, 0.5, 2, 10, 50)))


def run(quick: bool) -> list[Table]:
    tasks = [(name, thesis_task(name, seed)) for name in THESIS_SETS for seed in seeds(quick)]
    tables = []
    for method, option, values in THESIS_SWEEPS[:1] if quick else THESIS_SWEEPS:
        tables.append(Table(f"{method}, macro F by {option}"))
        for value in values:
            varied = clone(settings.THESIS_METHODS[method]).set_params(**{option: value})
            for name, task in tasks:
                tables[-1].add(name, str(value), unsupervised_scores(varied, task).f)
    # Θ never has more rows than there are classes, and NG8 has six.
    with_six = tables[0].mean("NG8", "6")
    tables[0].require("NG8", "30", at_least=with_six, at_most=with_six)
    if quick:
        return tables

    tasks = [(name, dong_task(name, weighting)) for name, weighting in DONG_SETS.items()]
    for method, option, values in DONG_SWEEPS:
        tables.append(Table(f"{method}, accuracy with m = 10 by {option}"))
        for value in values:
            varied = clone(settings.DONG_METHODS[method]).set_params(**{option: value})
            for name, task in tasks:
                for seed in seeds(quick):
                    tables[-1].add(name, str(value), accuracy_with_labels(varied, task, 10, seed))
    return tables


if __name__ == "__main__":
    main(run, __doc__)
