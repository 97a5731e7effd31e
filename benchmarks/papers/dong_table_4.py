"""Dong et al. Table 4: OKCDA and the baselines on spam, from one inbox to another."""

from benchmarks.papers.dong import by_labels, by_weighting
from benchmarks.papers.published import DONG_TABLE_4
from benchmarks.papers.report import Table, main
from benchmarks.papers.settings import SPAM_WEIGHTING

FLOORS = {"user0/user1": 0.963, "user1/user2": 0.972}


def run(quick: bool) -> list[Table]:
    names = ["user0/user1"] if quick else FLOORS
    table = Table("Dong et al. Table 4, accuracy", DONG_TABLE_4, spread=True)
    by_labels(table, names, SPAM_WEIGHTING, (0,) if quick else (0, 1, 3, 7, 10, 15), quick)
    for name in names:
        table.require(f"{name}, m = 0", "OKCDA", at_least=FLOORS[name])
    return [table] if quick else [table, by_weighting(names, m=0)]


if __name__ == "__main__":
    main(run, __doc__)
