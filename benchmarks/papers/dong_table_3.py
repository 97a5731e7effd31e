"""Dong et al. Table 3: OKCDA and the baselines on two newsgroup settings."""

from benchmarks.papers.datasets import DONG_NEWSGROUPS
from benchmarks.papers.dong import by_labels, by_weighting
from benchmarks.papers.published import DONG_TABLE_3
from benchmarks.papers.report import Table, main
from benchmarks.papers.settings import DONG_NEWSGROUP_WEIGHTING


def run(quick: bool) -> list[Table]:
    names = ["rec/talk"] if quick else DONG_NEWSGROUPS
    table = Table("Dong et al. Table 3, accuracy", DONG_TABLE_3, spread=True)
    by_labels(table, names, DONG_NEWSGROUP_WEIGHTING, (10,) if quick else (0, 1, 3, 5, 7, 10), quick)
    for name in names:
        table.require(f"{name}, m = 10", "OKCDA", at_least=0.88)
    return [table] if quick else [table, by_weighting(names, m=10)]


if __name__ == "__main__":
    main(run, __doc__)
