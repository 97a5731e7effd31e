"""One setting a method for all data sets: the winners of ``python -m benchmarks.papers.tuning``."""

from benchmarks.papers.baselines import (
    KMM,
    LANDMARKS,
    TCA,
    TSVM,
    FeatureReplication,
    PlainMKL,
    PooledSVM,
    SourceSVM,
)
from jobextract.adaptation import LRSC, LSM, OKCDA

# Classes are balanced throughout: it changes nothing on the newsgroups, and Reuters's sources are skewed.
BALANCED = {"class_weight": "balanced"}
THESIS_METHODS = {
    "SVM": SourceSVM(C=0.001, **BALANCED),
    "TSVM": TSVM(C=0.01, **BALANCED),
    "KMM": KMM(C=0.1, max_weight=2, **BALANCED),
    "TCA": TCA(C=1, n_components=10, mu=1e-3, **BALANCED),
    "LRSC": LRSC(alpha=50, beta=10, **BALANCED),
    "LRSC + propagation": LRSC(alpha=50, beta=10, propagation="exact", propagation_strength=10, **BALANCED),
    "LRSC kernel": LRSC(kernel="rbf", alpha=5, beta=10, **BALANCED),
    "LSM": LSM(n_singular=10, alpha=0.1, **BALANCED),
}
DONG_METHODS = {
    "pooled SVM": PooledSVM(C=20),
    "feature replication": FeatureReplication(C=0.2),
    "MKL": PlainMKL(C=0.2),
    "OKCDA": OKCDA(C=1),
}
DONG_NEWSGROUP_WEIGHTING = "20 topics"
SPAM_WEIGHTING = "20 topics"

# On job ads: the winners of ``python -m benchmarks.papers.job_tuning``. The kernel methods sample their rows.
KERNEL_SVM = {"C": 0.1, "max_samples": 1500, "max_iter": 3, **BALANCED}
JOB_METHODS = {
    "SVM": SourceSVM(C=1, **BALANCED),
    "TSVM": TSVM(C=0.3),
    "KMM": KMM(C=1, max_weight=2, **BALANCED),
    "TCA": TCA(C=5, n_components=300),
    "LRSC": LRSC(alpha=0.5, beta=1),
    "LRSC + propagation": LRSC(alpha=2, beta=0.1, propagation="exact", propagation_strength=1),
    "LRSC kernel": LRSC(kernel="rbf", alpha=0.5, beta=0.1, n_landmarks=LANDMARKS),
    "LSM": LSM(n_singular=300, alpha=3),
    "OKCDA": OKCDA(**KERNEL_SVM),
}
JOB_METHODS_WITH_LABELS = {
    "pooled SVM": PooledSVM(C=1, **BALANCED),
    "feature replication": FeatureReplication(C=0.1, **BALANCED),
    "MKL": PlainMKL(**KERNEL_SVM),  # OKCDA's setting, so that only the Type II error term tells them apart
    "OKCDA": JOB_METHODS["OKCDA"],
}
