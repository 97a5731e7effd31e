import numpy as np
import pytest
from scipy import sparse

from jobextract.adaptation import ListGraph

LISTS = np.random.default_rng(0).integers(5, 20, 60)
MASK = np.arange(25) > 1


@pytest.fixture(scope="module")
def rows():
    X = sparse.random_array((60, 25), density=0.2, rng=0).toarray()
    X[0], X[:, -1] = 0, 0
    return X


def dense_laplacian(rows, own_share, prior_rows):
    B = (rows != 0) * MASK * 1.0
    together = LISTS[:, None] == LISTS
    K = own_share * np.eye(len(B)) + (1 - own_share) * together / together.sum(axis=1)
    A = B.T @ (np.eye(len(B)) - 1 / len(B)) @ K @ np.diag(1 / np.maximum(B.sum(axis=1), 1)) @ B
    return np.eye(len(A)) - np.diag(1 / (B.sum(axis=0) + prior_rows)) @ A


@pytest.mark.parametrize("form", [np.array, sparse.csr_array, sparse.coo_matrix])
@pytest.mark.parametrize(("strength", "own_share"), [(0, 0.4), (0.3, 1), (7 / 3, 0.4), (1000, 0)])
def test_propagation_matches_a_dense_solve(rows, form, strength, own_share):
    seeds = np.random.default_rng(1).normal(size=(25, 3))
    system = np.eye(25) + strength * dense_laplacian(rows, own_share, prior_rows=2)
    graph = ListGraph(form(rows), LISTS, own_share=own_share, prior_rows=2, mask=MASK)
    expected = (1 + strength) * np.linalg.solve(system, seeds)
    np.testing.assert_allclose(graph.propagate(seeds, strength=strength, tol=1e-9), expected, atol=1e-6)
    np.testing.assert_allclose(graph.propagate(seeds, strength=strength), expected, atol=0.03)


def test_a_seed_is_the_shrunken_lift_of_its_features_rows():
    graph = ListGraph(np.array([[0.3, 0], [0.7, 0], [0, 1], [0, 0]]), range(4), prior_rows=5)
    np.testing.assert_allclose(graph.seeds([[1.0], [0.8], [0.0], [0.2]]), [[0.8 / 7], [-0.5 / 6]])


def test_evidence_reaches_a_feature_of_the_same_list_and_no_other():
    spread = ListGraph(np.eye(9), [0, 0, 1, 1, 1, 2, 2, 2, 2]).propagate(np.eye(9, 1))[:, 0]
    assert spread[0] > 1 > spread[1] > 0 > spread[2:].max()


def test_the_rows_are_left_as_they_were(rows):
    X = sparse.csr_array(rows, dtype=np.float32)
    ListGraph(X, LISTS, mask=MASK)
    np.testing.assert_array_equal(X.toarray(), rows.astype(np.float32))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda X: ListGraph(X, LISTS[1:]), "lists has shape"),
        (lambda X: ListGraph(X, LISTS, own_share=1.5), "own_share=1.5"),
        (lambda X: ListGraph(X, LISTS, prior_rows=0), "prior_rows=0"),
        (lambda X: ListGraph(X, LISTS).seeds(np.ones((59, 1))), "row_values has 59 rows"),
        (lambda X: ListGraph(X, LISTS).propagate(np.full((25, 1), np.nan)), "seeds contains NaN"),
    ],
)
def test_bad_input_is_named(rows, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(rows)
