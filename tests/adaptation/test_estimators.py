"""What all the estimators promise alike."""

import pickle
import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import Normalizer
from sklearn.utils.estimator_checks import check_estimator

from jobextract.adaptation import LRSC, LSM, OKCDA


@pytest.fixture(params=[LRSC(), LRSC(propagation="exact"), LRSC(kernel="rbf"), LSM(), OKCDA()], ids=repr)
def estimator(request):
    return clone(request.param)


def test_passes_the_checks_of_scikit_learn(estimator):
    results = check_estimator(estimator, on_fail=None, on_skip=None)
    assert len(results) > 50
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


def test_pipeline_refit_and_pickle_give_the_same_scores(estimator, texts):
    pipeline = Pipeline([("unit", Normalizer()), ("adapt", clone(estimator))])
    pipeline.fit(texts.X, texts.y, adapt__X_target=texts.X_target)
    scores = pickle.loads(pickle.dumps(pipeline)).decision_function(texts.X_target)
    estimator.fit(Normalizer().transform(texts.X), texts.y, texts.X_target)
    np.testing.assert_array_equal(scores, estimator.decision_function(Normalizer().transform(texts.X_target)))


@pytest.mark.parametrize("convert", [lambda X: X.toarray(), lambda X: X.tocsc().astype(np.float32)])
def test_the_form_of_the_matrix_hardly_matters(estimator, texts, convert):
    expected = clone(estimator).fit(*texts[:3]).predict(texts.X_target)
    estimator.fit(convert(texts.X), texts.y, convert(texts.X_target))
    assert np.mean(estimator.predict(convert(texts.X_target)) == expected) > 0.97


def test_fitting_leaves_the_input_alone(estimator, shifted):
    X, X_target = shifted.X.copy(), shifted.X_target.copy()
    estimator.fit(X, shifted.y, X_target)
    np.testing.assert_array_equal([X, X_target], [shifted.X, shifted.X_target])


def test_a_row_may_have_two_labels_and_a_label_no_rows(estimator, texts):
    Y = np.column_stack([texts.y == 0, texts.y <= 1, texts.y > 5]).astype(int)
    estimator.set_params(class_weight="balanced").fit(texts.X, Y, texts.X_target)
    assert np.mean(estimator.predict(texts.X) == Y, axis=0).min() > 0.9


def test_an_unknown_label_is_not_a_negative_one(estimator, texts):
    Y = np.eye(3, dtype=int)[texts.y]
    known = np.ones(Y.shape)
    known[60:, 0] = 0
    predicted = estimator.fit(texts.X, Y * known.astype(int), sample_weight=known).predict(texts.X)
    assert predicted[texts.y == 0, 0].mean() > 0.8


def test_a_target_of_one_row_or_of_empty_rows_gives_finite_scores(estimator, texts):
    for X_target in (texts.X_target[:1], sparse.csr_array((5, texts.X.shape[1]))):
        assert np.isfinite(estimator.fit(texts.X, texts.y, X_target).decision_function(X_target)).all()


def test_a_target_of_another_width_is_refused(estimator, texts):
    with pytest.raises(ValueError, match="X_target has 7 features, but must have 105"):
        estimator.fit(texts.X, texts.y, texts.X_target[:, :7])


@pytest.mark.parametrize(
    ("kind", "option", "value"),
    [
        (LRSC, "loss", "huber"),
        (LRSC, "alpha", 0),
        (LRSC, "beta", -1),
        (LRSC, "n_rounds", 1.5),
        (LRSC, "gamma", np.nan),
        (LSM, "n_components", 500),
        (LSM, "ridge", 0),
        (OKCDA, "constraint", "none"),
        (OKCDA, "gammas", 0.5),
    ],
)
def test_a_bad_option_is_named_with_its_value(kind, option, value, texts):
    with pytest.raises(ValueError, match=f"{option}={value!r} must be"):
        kind(**{option: value}).fit(*texts[:3])


@pytest.fixture(scope="module")
def big():
    """Any dense square over these rows or columns would take 3 GB or more."""
    X = sparse.random_array((20_000, 30_000), density=2e-4, format="csr", rng=0)
    return X, np.arange(20_000) % 2, X[::2]


@pytest.mark.parametrize(
    "method",
    [
        LRSC(propagation="exact"),
        LRSC(kernel="rbf", n_landmarks=50),
        LSM(n_singular=10),
        OKCDA(max_samples=200),
    ],
    ids=repr,
)
def test_big_input_needs_no_square_matrix(method, big):
    tracemalloc.start()
    try:
        method.fit(*big).predict(big[0])
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 250e6


@pytest.mark.parametrize(
    ("method", "option"),
    [(LRSC(kernel="rbf"), "n_landmarks"), (LSM(), "n_singular"), (OKCDA(), "max_samples")],
)
def test_settings_that_would_exhaust_memory_are_refused(method, option, big):
    with pytest.raises(ValueError, match=f"the limit is .* Lower {option}"):
        method.set_params(**{option: 20_000}).fit(*big)
