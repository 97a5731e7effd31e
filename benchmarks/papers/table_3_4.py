"""Thesis Table 3.4: LRSC and the baselines on NG1-9 and Reuters."""

from benchmarks.papers.published import TABLE_3_4
from benchmarks.papers.report import Table, main
from benchmarks.papers.scoring import add_corpus_means, thesis_runs, unsupervised_scores
from benchmarks.papers.settings import THESIS_METHODS

METHODS = ("SVM", "TSVM", "KMM", "TCA", "LRSC", "LRSC + propagation", "LRSC kernel")


def run(quick: bool) -> list[Table]:
    plain = Table("Table 3.4, macro F", {} if quick else TABLE_3_4)
    centred = Table("Table 3.4, macro F with scores centred on the target")
    for name, task in thesis_runs(quick):
        for method in METHODS:
            scores = unsupervised_scores(THESIS_METHODS[method], task)
            plain.add(name, method, scores.f)
            centred.add(name, method, scores.centred_f)
    add_corpus_means(plain)
    add_corpus_means(centred)
    plain.require("NG mean", "LRSC + propagation", at_least=max(0.80, plain.mean("NG mean", "LRSC") + 0.01))
    plain.require("NG mean", "LRSC kernel", at_least=0.80)
    plain.require("Reuters mean", "LRSC + propagation", at_least=0.78 if quick else 0.72)
    return [plain, centred]


if __name__ == "__main__":
    main(run, __doc__)
