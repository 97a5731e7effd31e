"""Domain adaptation on plain matrices, sparse or dense, as scikit-learn estimators and functions."""

from jobextract.adaptation._lrsc import LRSC
from jobextract.adaptation._propagation import class_graphs, feature_graph, propagate

__all__ = ["LRSC", "class_graphs", "feature_graph", "propagate"]
