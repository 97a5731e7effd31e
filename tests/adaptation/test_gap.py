from functools import partial

import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics.pairwise import rbf_kernel

from jobextract.adaptation import _kernels, mmd, permutation_test, symmetric_stein_loss


def sample_with(mean, covariance, n_rows=60, seed=0):
    """Rows whose mean and covariance are exactly those given."""
    noise = np.random.default_rng(seed).normal(size=(n_rows, len(mean)))
    white = np.linalg.qr(noise - noise.mean(axis=0))[0] * np.sqrt(n_rows)
    return white @ np.linalg.cholesky(covariance).T + mean


def pages(rng, n_pages=12, rows_per_page=8):
    """Rows that resemble the others of their page, and each row's page."""
    groups = np.repeat(np.arange(n_pages), rows_per_page)
    return rng.normal(size=(n_pages, 3))[groups] + 0.5 * rng.normal(size=(len(groups), 3)), groups


def test_linear_mmd_is_the_distance_between_means():
    assert mmd([[0, 0], [2, 0]], sparse.csr_array([[4.0, 4.0]])) == pytest.approx(5)


def test_gaussian_mmd_in_blocks_matches_whole_gram_matrices(monkeypatch):
    monkeypatch.setattr(_kernels, "ENTRIES_PER_BLOCK", 500)
    rng = np.random.default_rng(0)
    A, B = rng.normal(size=(40, 3)), 2 * rng.normal(size=(25, 3))
    kernel = partial(rbf_kernel, gamma=0.3)
    expected = kernel(A, A).mean() + kernel(B, B).mean() - 2 * kernel(A, B).mean()
    assert mmd(sparse.csr_array(A), B, kernel="rbf", gamma=0.3) ** 2 == pytest.approx(expected)


@pytest.mark.parametrize(
    ("mean", "covariance", "expected"),
    [
        ([0], [[2]], 0.125),
        ([3], [[1]], 4.5),
        ([0.5, -0.5], [[0.5, 0.1], [0.1, 0.3]], 1.2),
        ([0, 0], [[1, 0], [0, 1]], 0),
    ],
)
def test_stein_loss_against_a_standard_normal_has_its_closed_form(mean, covariance, expected):
    standard = sample_with(np.zeros(len(mean)), np.eye(len(mean)), seed=1)
    loss = symmetric_stein_loss(standard, sample_with(mean, covariance), ridge=0)
    assert loss == pytest.approx(expected, abs=1e-9)


def test_stein_loss_is_that_of_the_bordered_matrices():
    def bordered(rows, weight=3):
        mean = weight * rows.mean(axis=0)[:, None]
        return np.block([[np.cov(rows.T, bias=True) + mean @ mean.T, mean], [mean.T, np.ones((1, 1))]])

    rng = np.random.default_rng(0)
    A, B = rng.normal(size=(30, 4)), rng.gamma(2, size=(50, 4))
    ratio = np.linalg.solve(bordered(A), bordered(B))
    expected = np.trace(ratio + np.linalg.inv(ratio)) / 4 - 5 / 2
    assert symmetric_stein_loss(A, B, mean_weight=3, ridge=0) == pytest.approx(expected)


def test_stein_loss_on_wide_sparse_rows_is_symmetric_and_zero_for_equal_samples():
    A, B = (sparse.random_array((40, 3000), density=0.01, rng=seed) for seed in (0, 1))
    assert symmetric_stein_loss(A, A) == pytest.approx(0, abs=1e-9)
    assert symmetric_stein_loss(A, B) == pytest.approx(symmetric_stein_loss(B, A))
    assert symmetric_stein_loss(A, B) > 1


@pytest.mark.parametrize("measure", ["mmd", "stein"])
def test_identical_rows_are_no_gap(measure):
    assert permutation_test(np.ones((4, 2)), np.ones((4, 2)), measure=measure) == (0, 1)


@pytest.mark.parametrize("measure", ["mmd", "stein"])
def test_false_alarms_keep_to_the_level_only_if_whole_pages_move(measure):
    rng = np.random.default_rng(0)
    by_page, by_row = [], []
    for trial in range(200):
        (A, groups_a), (B, groups_b) = pages(rng), pages(rng, n_pages=9)
        run = partial(permutation_test, A, B, measure=measure, n_permutations=19, random_state=trial)
        by_page.append(run(groups_a=groups_a, groups_b=groups_b).p_value <= 0.1)
        by_row.append(run().p_value <= 0.1)
    assert 0.05 <= np.mean(by_page) <= 0.16
    assert np.mean(by_row) > 0.6


def test_stein_sees_a_change_of_scatter_that_linear_mmd_misses():
    A, B = sample_with([0, 0], np.diag([1, 0.2])), sample_with([0, 0], np.diag([0.2, 1]))
    assert permutation_test(A, B, measure="stein").p_value == 1 / 200
    assert permutation_test(A, B, measure="mmd").p_value > 0.9
    assert permutation_test(A, B + 1, measure="mmd").p_value == 1 / 200


@pytest.mark.parametrize(("name", "function"), [("mmd", mmd), ("stein", symmetric_stein_loss)])
def test_a_named_measure_agrees_with_its_function(name, function):
    A, B = (sparse.random_array((60, 80), density=0.2, rng=seed) for seed in (0, 1))
    run = partial(permutation_test, A, B, n_permutations=19)
    assert run(measure=name) == pytest.approx(run(measure=function))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda A: mmd(A, A[:, :1]), "B has 1 features, but must have 3"),
        (lambda A: mmd(A, A * np.nan), "NaN"),
        (lambda A: mmd(A, A, kernel="cubic"), "kernel='cubic'"),
        (lambda A: symmetric_stein_loss(A, A[:1], ridge=0), "singular"),
        (lambda A: permutation_test(A, A, groups_a=[1, 2]), "groups_a has shape"),
        (lambda A: permutation_test(A, A, n_permutations=0), "n_permutations=0"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(np.random.default_rng(0).normal(size=(9, 3)))
