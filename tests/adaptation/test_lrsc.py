import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import LinearSVC

from jobextract.adaptation import LRSC
from jobextract.adaptation._losses import LOSSES
from jobextract.adaptation._newton import AnchoredProblem
from jobextract.adaptation._subspace import shared_subspace


@pytest.mark.parametrize("rank", [None, 2])
@pytest.mark.parametrize("beta", [0, 0.5, 1e4])
def test_the_fast_eigen_step_matches_a_dense_eigendecomposition(beta, rank):
    rng = np.random.default_rng(0)
    coef, gap = rng.normal(size=(4, 30)), rng.normal(size=30)
    coef[3] = coef[0] - coef[1]
    values, vectors = np.linalg.eigh(beta * np.outer(gap, gap) - 0.7 * coef.T @ coef)
    expected = vectors[:, values < -1e-6][:, :rank]
    theta = shared_subspace(coef, gap, 0.7, beta, rank)
    assert len(theta) == (rank or 3)
    np.testing.assert_allclose(theta.T @ theta, expected @ expected.T, atol=1e-9)


@pytest.mark.parametrize("loss", LOSSES)
def test_gradient_and_hessian_match_finite_differences(loss):
    rng = np.random.default_rng(0)
    X, signs = rng.normal(size=(400, 4)), rng.choice([-1.0, 1.0], 400)
    problem = AnchoredProblem(X, signs, rng.random(400), LOSSES[loss], 0.3, rng.normal(size=5))
    weights = rng.normal(size=5)
    gradient, rows, curvatures = problem.linearise(weights, problem.margins(weights))
    rows = np.column_stack([rows, np.ones(len(rows))])
    assert curvatures.any()

    slopes = approx_fprime(weights, lambda w: problem.value(w, problem.margins(w)))
    bends = approx_fprime(weights, lambda w: problem.linearise(w, problem.margins(w))[0])
    np.testing.assert_allclose(gradient, slopes, atol=1e-3)
    np.testing.assert_allclose((rows.T * curvatures) @ rows + 0.6 * np.eye(5), bends, atol=1e-3)


@pytest.mark.parametrize(
    ("loss", "reference", "error"),
    [
        ("squared_hinge", LinearSVC(C=0.25, tol=1e-10, fit_intercept=False), 1e-5),
        (
            "hinge",
            LinearSVC(C=0.25, loss="hinge", max_iter=100_000, fit_intercept=False, random_state=0),
            0.02,
        ),
        ("logistic", LogisticRegression(C=0.25 / np.log(2), tol=1e-10, fit_intercept=False), 1e-5),
        ("squared", RidgeClassifier(alpha=2, fit_intercept=False), 1e-6),
    ],
)
def test_without_a_target_it_is_the_textbook_classifier(loss, reference, error, shifted):
    model = LRSC(loss=loss, alpha=2).fit(shifted.X, shifted.y)
    reference.fit(np.column_stack([shifted.X, np.ones(len(shifted.y))]), shifted.y)
    np.testing.assert_allclose(np.append(model.coef_, model.intercept_), reference.coef_.ravel(), atol=error)


def test_the_absolute_loss_finds_a_median_where_the_squared_finds_a_mean():
    X, y = np.zeros((100, 1)), np.arange(100) < 70
    assert LRSC(loss="absolute", alpha=1e-3).fit(X, y).intercept_ == pytest.approx([1], abs=0.02)
    assert LRSC(loss="squared", alpha=1e-3).fit(X, y).intercept_ == pytest.approx([0.4], abs=0.02)


@pytest.mark.parametrize("options", [{}, {"kernel": "rbf", "n_landmarks": 60}, {"n_components": 1}], ids=str)
@pytest.mark.parametrize("loss", LOSSES)
def test_the_objective_never_rises(loss, options, texts):
    model = LRSC(loss=loss, n_rounds=6, tol=1e-2, **options).fit(*texts[:3])
    assert len(model.objective_) == 6
    assert (np.diff(model.objective_) <= 1e-9).all()
    assert model.objective_[-1] < model.objective_[0]


def test_the_reported_objective_is_the_joint_one(texts):
    model = LRSC(alpha=2, n_rounds=3, predict_from="full").fit(*texts[:3])
    theta, gap = model.components_, texts.X.mean(axis=0) - texts.X_target.mean(axis=0)
    margins = (2 * np.eye(3)[texts.y] - 1) * model.decision_function(texts.X)
    private = model.coef_ - model.coef_ @ theta.T @ theta
    expected = np.sum(np.maximum(1 - margins, 0) ** 2) + model.beta_ * np.sum((theta @ gap) ** 2)
    expected += 2 * (np.sum(private**2) + np.sum(model.intercept_**2))
    assert model.objective_[-1] == pytest.approx(expected)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_shared_part_scores_both_domains_alike(kernel, shifted):
    model = LRSC(kernel=kernel, beta=1e4).fit(*shifted[:3])
    source, target = (model.decision_function(rows).mean() for rows in (shifted.X, shifted.X_target))
    assert target == pytest.approx(source, abs=0.01)


def test_the_shared_part_survives_a_drift_that_defeats_the_full_weights(shifted):
    def accuracy(**options):
        return LRSC(beta=10, **options).fit(*shifted[:3]).score(*shifted[2:])

    assert accuracy() > 0.85
    assert accuracy(predict_from="full") < 0.6


def test_beta_means_the_same_at_any_scale(shifted):
    X, X_target = (rows - shifted.X.mean(axis=0) for rows in (shifted.X, shifted.X_target))
    small = LRSC(loss="squared", alpha=1).fit(X, shifted.y, X_target)
    large = LRSC(loss="squared", alpha=100).fit(10 * X, shifted.y, 10 * X_target)
    np.testing.assert_allclose(small.coef_, 10 * large.coef_, atol=1e-6)


def test_the_kernel_form_separates_rings_by_the_documented_formula():
    X = np.random.default_rng(0).normal(size=(300, 2))
    y = np.linalg.norm(X, axis=1) > 1.2
    model = LRSC(kernel="rbf", n_landmarks=40).fit(X[:200], y[:200], X[200:])
    scores = rbf_kernel(X, model.landmarks_, gamma=model.gamma_) @ model.coef_.T + model.intercept_
    assert model.landmarks_.shape == (40, 2)
    np.testing.assert_allclose(model.decision_function(X), scores[:, 0])
    assert model.score(X[200:], y[200:]) > 0.9


@pytest.mark.parametrize("loss", ["squared_hinge", "logistic"])
def test_a_fit_from_the_implied_prior_gives_back_the_weights(texts, loss):
    lrsc = LRSC(loss=loss, alpha=0.7, predict_from="full")
    coef, intercept = lrsc.fit(texts.X, texts.y).coef_, lrsc.intercept_
    assert np.abs(lrsc.implied_prior(texts.X, texts.y, coef, intercept)[0]).max() < 1e-5
    X, y, weights = texts.X[:30], texts.y[:30], np.arange(30.0)
    prior_coef, prior_intercept = lrsc.implied_prior(X, y, coef, intercept, weights)
    lrsc.fit(X, y, sample_weight=weights, prior_coef=prior_coef, prior_intercept=prior_intercept)
    np.testing.assert_allclose(lrsc.coef_, coef, atol=1e-5)
    np.testing.assert_allclose(lrsc.intercept_, intercept, atol=1e-5)


def test_the_solvers_start_does_not_move_the_answer(texts):
    started = LRSC().fit(*texts[:3], coef_init=np.ones((3, 105)), intercept_init=np.ones(3))
    np.testing.assert_allclose(started.coef_, LRSC().fit(*texts[:3]).coef_, atol=1e-5)
    with pytest.raises(ValueError, match="coef_init has shape"):
        LRSC().fit(texts.X, texts.y, coef_init=np.ones(3))


def test_a_prior_keeps_what_a_small_sample_cannot_teach(texts):
    earlier = LRSC().fit(texts.X, texts.y)
    X, y = texts.X[:3], texts.y[:3]
    resumed = LRSC().fit(X, y, prior_coef=earlier.coef_, prior_intercept=earlier.intercept_)
    unseen = X.sum(axis=0) == 0
    np.testing.assert_allclose(resumed.coef_[:, unseen], earlier.coef_[:, unseen], atol=1e-9)
    assert resumed.score(texts.X, texts.y) > LRSC().fit(X, y).score(texts.X, texts.y) + 0.1


@pytest.mark.parametrize("graph", ["single", "per-class"])
@pytest.mark.parametrize("propagation", ["first-order", "exact"])
def test_propagation_teaches_words_that_only_the_target_uses(propagation, graph, texts):
    plain = LRSC().fit(*texts[:3])
    spread = LRSC(propagation=propagation, propagation_strength=10, graph=graph).fit(*texts[:3])
    assert spread.score(*texts[2:]) > plain.score(*texts[2:]) + 0.1


def test_propagation_leaves_masked_columns_alone(texts):
    is_word = np.arange(texts.X.shape[1]) < 75
    plain = LRSC().fit(*texts[:3])
    spread = LRSC(propagation="exact").fit(*texts[:3], propagation_mask=is_word)
    np.testing.assert_array_equal(spread.coef_[:, ~is_word], plain.coef_[:, ~is_word])
    assert not np.allclose(spread.coef_, plain.coef_)


def test_the_kernel_form_refuses_propagation(texts):
    with pytest.raises(ValueError, match="need kernel='linear'"):
        LRSC(kernel="rbf", propagation="exact").fit(*texts[:3])
