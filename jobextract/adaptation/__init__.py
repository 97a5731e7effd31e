"""Domain adaptation on plain matrices, sparse or dense, as scikit-learn estimators and functions."""

from jobextract.adaptation._gap import GapTest, mmd, permutation_test, symmetric_stein_loss
from jobextract.adaptation._list_graph import ListGraph
from jobextract.adaptation._lrsc import LRSC
from jobextract.adaptation._lsm import LSM
from jobextract.adaptation._okcda import OKCDA
from jobextract.adaptation._propagation import class_graphs, feature_graph, propagate

__all__ = [
    "LRSC",
    "LSM",
    "OKCDA",
    "GapTest",
    "ListGraph",
    "class_graphs",
    "feature_graph",
    "mmd",
    "permutation_test",
    "propagate",
    "symmetric_stein_loss",
]
