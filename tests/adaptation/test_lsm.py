import numpy as np
import pytest
from scipy.linalg import subspace_angles

from jobextract.adaptation import LSM, symmetric_stein_loss
from jobextract.adaptation._lsm import predictive_directions


def test_the_directions_share_out_the_whole_stein_loss(shifted):
    model = LSM(mean_weight=2, ridge=1e-12).fit(*shifted[:3])
    loss = symmetric_stein_loss(shifted.X, shifted.X_target, mean_weight=2, ridge=0)
    assert model.mismatch_.sum() == pytest.approx(loss)
    assert (np.diff(model.mismatch_) >= 0).all()


def test_it_drops_a_feature_whose_mean_drifts(shifted):
    assert LSM().fit(*shifted[:3]).score(*shifted[2:]) > 0.85
    assert LSM().fit(*shifted[:2]).score(*shifted[2:]) < 0.6


def test_it_drops_a_feature_whose_scatter_alone_changes(shifted):
    X_target = shifted.X_target.copy()
    X_target[:, 1] = 1.5 + 20 * (X_target[:, 1] - X_target[:, 1].mean())
    adapted = LSM(n_components=5, mean_weight=1).fit(shifted.X, shifted.y, X_target)
    unadapted = LSM().fit(shifted.X, shifted.y)
    assert adapted.score(X_target, shifted.y) > unadapted.score(X_target, shifted.y) + 0.15


def test_m_spans_the_ridge_regression_weights():
    rows = np.random.default_rng(0).normal(size=(90, 8))
    rows -= rows.mean(axis=0)
    signs = 2 * np.eye(3)[np.arange(90) % 3] - 1
    ridge = np.linalg.solve(rows.T @ rows + 5 * np.eye(8), rows.T @ signs)
    directions = predictive_directions(rows, signs, np.ones_like(signs), alpha=5)
    assert len(directions) == 2  # three labels that add up to a constant
    assert subspace_angles(directions.T, ridge[:, :2]).max() < 1e-7


def test_reduced_rows_still_give_weights_on_the_input_features(texts):
    model = LSM(n_singular=12).fit(*texts[:3])
    scores = texts.X @ model.coef_.T + model.intercept_
    assert len(model.mismatch_) == 13
    assert np.mean(scores.argmax(axis=1) == texts.y) > 0.9
