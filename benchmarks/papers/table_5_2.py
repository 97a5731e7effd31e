"""Thesis Table 5.2: LSM beside KMM and LRSC with propagation, on NG1-9 and Reuters."""

from sklearn.base import clone

from benchmarks.papers.published import TABLE_5_2
from benchmarks.papers.report import Table, main
from benchmarks.papers.scoring import add_corpus_means, thesis_runs, unsupervised_scores
from benchmarks.papers.settings import THESIS_METHODS

METHODS = {"KMM": "KMM", "LRSC": "LRSC + propagation", "LSM": "LSM"}


def run(quick: bool) -> list[Table]:
    table = Table("Table 5.2, macro precision, recall and F", {} if quick else TABLE_5_2)
    for name, task in thesis_runs(quick):
        scores = {
            heading: unsupervised_scores(THESIS_METHODS[method], task) for heading, method in METHODS.items()
        }
        for heading in METHODS:
            table.add(name, f"{heading} P", scores[heading].precision)
            table.add(name, f"{heading} R", scores[heading].recall)
        table.add(name, "LSM F", scores["LSM"].f)
        # The same reduction and classifier with no direction dropped: what the matching itself adds.
        lsm = THESIS_METHODS["LSM"]
        unmatched = clone(lsm).set_params(n_components=lsm.n_singular + 1)
        table.add(name, "F, nothing dropped", unsupervised_scores(unmatched, task).f)
    add_corpus_means(table)
    table.require("NG mean", "LSM F", at_least=0.77)
    return [table]


if __name__ == "__main__":
    main(run, __doc__)
