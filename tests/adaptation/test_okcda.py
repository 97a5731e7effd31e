import numpy as np
import pytest
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.svm import SVC

from jobextract.adaptation import OKCDA, mmd
from jobextract.adaptation._kernel_weights import WeightProblem, gram_stack, two_sample_statistics


def test_one_linear_kernel_makes_it_an_svm(shifted):
    model = OKCDA(C=0.1, gammas=(), degrees=(), rescale=False).fit(*shifted[:3])
    expected = SVC(C=0.1, kernel="linear").fit(*shifted[:2]).decision_function(shifted.X)
    np.testing.assert_allclose(model.decision_function(shifted.X), expected, atol=0.01)


def test_scores_follow_the_documented_formula(texts):
    model = OKCDA(gammas=[2], degrees=[3], max_iter=1).fit(*texts[:3])
    model.kernel_weights_ = np.array([0.2, 0.3, 0.5])  # so that every kernel counts
    pair = texts.X_target, model.support_vectors_
    gram = 0.2 * (pair[0] @ pair[1].T).toarray() + 0.3 * rbf_kernel(*pair, gamma=2)
    gram += 0.5 * polynomial_kernel(*pair, degree=3, gamma=1)
    np.testing.assert_allclose(model.decision_function(pair[0]), gram @ model.dual_coef_.T + model.intercept_)


@pytest.mark.parametrize("term", ["risk", "variance"])
def test_gradients_match_finite_differences(term, shifted):
    grams = gram_stack(shifted.X[:80] / 3, np.array([1.0]), np.array([2.0]))
    signs = 2.0 * shifted.y[:80, None] - 1
    problem = WeightProblem(grams, signs, np.ones_like(signs), two_sample_statistics(grams)[1])
    function, weights = getattr(problem, term), np.array([0.3, 0.5, 0.2])
    slopes = [(function(weights + step)[0] - function(weights - step)[0]) / 0.02 for step in 0.01 * np.eye(3)]
    np.testing.assert_allclose(function(weights)[1], slopes, rtol=0.02)


def test_the_two_sample_statistics_match_their_definitions():
    A, B = np.random.default_rng(0).normal(size=(2, 1000, 2)) + np.array([[[0, 0]], [[1, 0]]])
    squared_mmd, covariance = two_sample_statistics(
        gram_stack(np.vstack([A, B]), np.array([0.5]), np.array([]))
    )
    assert squared_mmd == pytest.approx([mmd(A, B) ** 2, mmd(A, B, kernel="rbf", gamma=0.5) ** 2], rel=1e-4)
    # For the linear kernel h = u·u', with u and u' independent N((1, 0), 2I): its variance is 8 + 4.
    assert covariance[0, 0] == pytest.approx(12, rel=0.2)


def test_without_the_svm_term_the_weights_maximise_the_tests_power():
    grams = gram_stack(np.array([[0.0], [1.0]]), np.array([1.0]), np.array([]))
    covariance, squared_mmd = np.array([[2.0, 0.5], [0.5, 1.0]]), np.array([3.0, 1.0])
    problem = WeightProblem(grams, np.array([[1.0], [-1.0]]), np.ones((2, 1)), covariance)
    weights, _ = problem.solve(np.full(2, 0.5), squared_mmd, tradeoff=1e-9, relative=True, max_iter=50)
    best = np.linalg.solve(covariance, squared_mmd)
    np.testing.assert_allclose(weights, best * 2 / (squared_mmd @ best), atol=0.02)


def test_the_papers_constraint_keeps_the_weights_on_the_simplex(texts):
    model = OKCDA(constraint="sum", rescale=False).fit(*texts[:3])
    assert model.kernel_weights_.min() >= 0
    assert model.kernel_weights_.sum() == pytest.approx(1)
    assert model.objective_[-1] < 0.99


def test_rings_move_the_weight_off_the_linear_kernel():
    X = np.random.default_rng(0).normal(size=(300, 2))
    y = np.linalg.norm(X, axis=1) > 1.2
    model = OKCDA().fit(X[:200], y[:200], X[200:])
    assert model.kernel_weights_[0] < 0.01
    assert model.score(X[200:], y[200:]) > 0.9


def test_a_few_target_labels_help_and_survive_sampling(texts):
    names = np.array(["duty", "benefit", "education"])
    y_target = [*names[texts.y_target[:30]], *[-1] * 210]

    def accuracy(y_target):
        model = OKCDA(max_samples=90).fit(texts.X, names[texts.y], texts.X_target, y_target)
        assert model.support_vectors_.shape[0] <= 90
        return model.score(texts.X_target[30:], names[texts.y_target[30:]])

    assert accuracy(y_target) > accuracy(None) + 0.15


def test_target_labels_may_be_a_partly_known_matrix(texts):
    Y, Y_target = np.eye(3, dtype=int)[texts.y], np.full((240, 3), -1)
    Y_target[:60, 0] = texts.y_target[:60] == 0
    predicted = OKCDA().fit(texts.X, Y, texts.X_target, Y_target).predict(texts.X_target)
    assert np.mean(predicted[60:, 0] == (texts.y_target[60:] == 0)) > 0.9


def test_sampling_keeps_a_rare_class():
    X = np.random.default_rng(0).normal(size=(2000, 2))
    y = np.arange(2000) < 4
    X[y] += 8
    assert OKCDA(max_samples=40).fit(X, y).predict(X[y]).all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: (d.X, 2 * d.y - 1, d.X_target, d.y_target), "y has a class -1"),
        (lambda d: (d.X, d.y, d.X_target, d.y_target + 1), "y_target holds 2"),
        (lambda d: (d.X, d.y, d.X_target, d.y_target[:5]), "y_target has shape"),
        (lambda d: (d.X, d.y, None, d.y_target), "without X_target"),
    ],
)
def test_bad_target_labels_are_named(change, message, shifted):
    with pytest.raises(ValueError, match=message):
        OKCDA().fit(*change(shifted))


def test_a_fractional_degree_on_negative_products_is_refused(shifted):
    with pytest.raises(ValueError, match="not finite"):
        OKCDA(degrees=[0.5]).fit(*shifted[:3])
