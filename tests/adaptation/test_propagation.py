import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics.pairwise import cosine_similarity

from jobextract.adaptation import _propagation, class_graphs, feature_graph, propagate


@pytest.fixture(scope="module")
def rows():
    X = sparse.random_array((80, 30), density=0.3, rng=0).toarray()
    X[2:, 0] = 0  # too rare to be linked
    return X


def laplacian(graph):
    edges = graph.toarray()
    degrees = edges.sum(axis=1)
    scale = np.divide(1, np.sqrt(degrees), out=np.zeros_like(degrees), where=degrees > 0)
    return np.diag(degrees > 0) - scale[:, None] * edges * scale


def test_the_graph_links_nearest_columns(rows, monkeypatch):
    monkeypatch.setattr(_propagation, "FEATURES_PER_BLOCK", 7)
    cosines = cosine_similarity(rows.T[1:]) - np.eye(29)
    nearest = cosines * (cosines >= np.sort(cosines)[:, [-4]])
    expected = np.pad(np.maximum(nearest, nearest.T), (1, 0))
    np.testing.assert_allclose(feature_graph(rows, n_neighbors=4).toarray(), expected)


@pytest.mark.parametrize("strength", [0, 0.3, 10, 1000])
def test_exact_propagation_matches_a_dense_solve(rows, strength):
    graph, coef = feature_graph(rows), np.random.default_rng(0).normal(size=(2, 30))
    expected = np.linalg.solve(np.eye(30) + strength * laplacian(graph), coef.T).T
    np.testing.assert_allclose(propagate(coef, graph, strength=strength, rescale=False), expected, atol=1e-7)
    expected[:, 1:] *= 1 + strength
    np.testing.assert_allclose(propagate(coef, graph, strength=strength), expected, atol=1e-5)


def test_first_order_propagation_is_the_start_of_the_series(rows):
    graph, coef = feature_graph(rows), np.random.default_rng(0).normal(size=30)
    first = propagate(coef, graph, strength=0.3, method="first-order", rescale=False)
    np.testing.assert_allclose(first, coef - 0.3 * laplacian(graph) @ coef)
    rescaled = propagate(coef, graph, strength=0.01, method="first-order")
    np.testing.assert_allclose(rescaled, propagate(coef, graph, strength=0.01), atol=1e-4)


def test_a_graph_without_links_changes_nothing(rows):
    coef = np.arange(30.0)
    np.testing.assert_array_equal(propagate(coef, feature_graph(rows, mask=np.zeros(30))), coef)


def test_a_class_graph_joins_its_common_words_with_their_companions(texts):
    coef = np.zeros((3, 105))
    for label in range(3):
        coef[label, 5 * label :][:5] = 1
        coef[label, 15 + 10 * label :][:10] = 2  # heavier, but only the source uses them
    graphs = class_graphs(texts.X_target, coef, texts.X.mean(axis=0), n_common=5, n_related=10)
    for label, graph in enumerate(graphs):
        expected = [*range(5 * label, 5 * label + 5), *range(45 + 10 * label, 55 + 10 * label)]
        assert np.flatnonzero(graph.sum(axis=1)).tolist() == expected


@pytest.mark.parametrize("graph", [[[0, 1], [0, 0]], [[0, -1], [-1, 0]], np.ones((3, 3))])
def test_a_graph_that_is_lopsided_negative_or_misshapen_is_refused(graph):
    with pytest.raises(ValueError, match=r"graph (must|has)"):
        propagate(np.ones(2), np.array(graph))
