"""Feature graphs, and the spreading of weights over them to words that only the target uses."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import cg
from sklearn.preprocessing import normalize

from jobextract.adaptation._checks import check_choice, check_count, check_number, check_rows, check_shape
from jobextract.adaptation._matrices import Array, Matrix, column_means

METHODS = ("first-order", "exact")
FEATURES_PER_BLOCK = 512  # similarities are held for this many features at a time
# A feature is common to both domains if neither uses it this many times as much as the other.
COMMON_RATIO = 3.0


def feature_graph(X: Matrix, *, n_neighbors: int = 10, min_rows: int = 3, mask: Any = None) -> Matrix:
    """Link each feature to those that occur in the same rows.

    Parameters
    ----------
    X : sparse or dense matrix of shape (n_samples, n_features)
        The target's rows.
    n_neighbors : int
        Each feature links to this many others, the nearest by the cosine of their columns.
    min_rows : int
        A feature in fewer rows than this gets no links.
    mask : bool array of shape (n_features,), optional
        The features that may be linked; all by default.

    Returns
    -------
    CSR array of shape (n_features, n_features): symmetric, non-negative, zero on the diagonal.
    """
    check_count("n_neighbors", n_neighbors)
    X = check_rows(X, "X")
    return _neighbour_graph(*_unit_columns(X, min_rows, mask), n_neighbors, X.shape[1])


def class_graphs(
    X: Matrix,
    coef: Array,
    source_mean: Array,
    *,
    n_common: int = 500,
    n_related: int = 2000,
    n_neighbors: int = 10,
    min_rows: int = 3,
    mask: Any = None,
) -> list[Matrix]:
    """One feature graph for each row of ``coef``, which has shape (n_classes, n_features).

    A class's graph joins its ``n_common`` heaviest features among those that both domains use about
    equally (``source_mean`` is the source's mean row) with the ``n_related`` others that are most
    similar to them in the target ``X``. The other options are those of :func:`feature_graph`.
    """
    for name, count in (("n_common", n_common), ("n_related", n_related), ("n_neighbors", n_neighbors)):
        check_count(name, count)
    X = check_rows(X, "X")
    coef = check_rows(np.atleast_2d(coef), "coef", X.shape[1])
    columns, features = _unit_columns(X, min_rows, mask)
    in_source = np.abs(check_shape("source_mean", source_mean, (X.shape[1],)))[features]
    in_target = np.abs(column_means(X))[features]
    is_common = np.maximum(in_source, in_target) <= COMMON_RATIO * np.minimum(in_source, in_target)
    graphs = []
    for weights in coef:
        common = _largest(np.abs(weights[features]) * is_common, n_common)
        similarity = columns @ columns[common].sum(axis=0)
        similarity[common] = 0
        members = np.union1d(common, _largest(similarity, n_related))
        graphs.append(_neighbour_graph(columns[members], features[members], n_neighbors, X.shape[1]))
    return graphs


def propagate(
    coef: Array, graph: Matrix, *, strength: float = 0.5, method: str = "exact", rescale: bool = True
) -> Array:
    """Smooth weights over a feature graph: ``(I + strength L)⁻¹ w``, L being its normalised Laplacian.

    Parameters
    ----------
    coef : array of shape (n_features,) or (n_classes, n_features)
    graph : symmetric, non-negative matrix of shape (n_features, n_features)
    strength : float
        The thesis's γ.
    method : "exact" or "first-order"
        A sparse iterative solve, or the first two terms of its series.
    rescale : bool
        True multiplies the linked features by ``1 + strength``, so that each keeps its own weight and
        gains from its neighbours, and the series converges for any strength. False is the thesis's
        form, where linked features shrink and the series needs a strength below 1/2.

    Returns
    -------
    Array of the shape of ``coef``. Features without links keep their weights.
    """
    check_choice("method", method, METHODS)
    check_number("strength", strength, zero_allowed=True)
    weights = check_rows(np.atleast_2d(coef), "coef").astype(np.float64)
    linked, adjacency = _normalised_adjacency(graph, weights.shape[1])
    own = weights[:, linked]
    # With L = I - adjacency, I + strength L = (1 + strength) (I - share adjacency).
    share = strength / (1 + strength)
    if method == "first-order":
        from_neighbours = (adjacency @ own.T).T
        spread = own + (share * from_neighbours if rescale else strength * (from_neighbours - own))
    else:
        system = sparse.eye_array(len(linked), format="csr") - share * adjacency
        spread = np.array([cg(system, row, rtol=1e-9)[0] for row in own]) / (1 if rescale else 1 + strength)
    weights[:, linked] = spread
    return np.asarray(weights.reshape(np.shape(coef)))


def _normalised_adjacency(graph: Matrix, n_features: int) -> tuple[Array, Matrix]:
    """The features that have links, and ``D^-½ E D^-½`` among them."""
    graph = sparse.csr_array(graph, dtype=np.float64)
    if graph.shape != (n_features, n_features):
        raise ValueError(f"graph has shape {graph.shape}, but must have {(n_features, n_features)}.")
    if graph.min() < 0 or not abs(graph - graph.T).max() <= 1e-6 * graph.max():
        raise ValueError("graph must be symmetric, finite and non-negative.")
    degrees = graph.sum(axis=1)
    linked = np.flatnonzero(degrees)
    scale = sparse.diags_array(degrees[linked] ** -0.5)
    return linked, scale @ graph[linked][:, linked] @ scale


def _unit_columns(X: Matrix, min_rows: int, mask: Any) -> tuple[Matrix, Array]:
    """The columns that may be linked, as unit-length rows, and their numbers."""
    check_count("min_rows", min_rows)
    columns = sparse.csr_array(X.T)
    eligible = (columns != 0).sum(axis=1) >= min_rows
    if mask is not None:
        eligible &= check_shape("mask", mask, (X.shape[1],)).astype(bool)
    features = np.flatnonzero(eligible)
    return (normalize(columns[features]) if len(features) else columns[features]), features


def _neighbour_graph(columns: Matrix, features: Array, n_neighbors: int, n_features: int) -> Matrix:
    neighbours = np.zeros((len(features), n_neighbors), dtype=np.intp)
    cosines = np.zeros(neighbours.shape)
    transposed = columns.T.tocsr()
    for first in range(0, len(features), FEATURES_PER_BLOCK):
        block = columns[first : first + FEATURES_PER_BLOCK] @ transposed
        for row, (start, stop) in enumerate(zip(block.indptr, block.indptr[1:], strict=False), first):
            others = block.indices[start:stop]
            similarity = block.data[start:stop] * (others != row)
            nearest = _largest(similarity, n_neighbors)
            neighbours[row, : len(nearest)] = others[nearest]
            cosines[row, : len(nearest)] = similarity[nearest]
    ends = (np.repeat(features, n_neighbors), features[neighbours.ravel()])
    graph = sparse.csr_array((cosines.ravel(), ends), shape=(n_features, n_features))
    return graph.maximum(graph.T)


def _largest(values: Array, count: int) -> Array:
    """The places of the ``count`` largest values, leaving out those that are not positive."""
    places = np.argpartition(values, -count)[-count:] if len(values) > count else np.arange(len(values))
    return np.asarray(places[values[places] > 0])
