"""How far apart two samples are, and whether chance could explain it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import linalg
from sklearn.utils import check_random_state

from jobextract.adaptation._checks import check_choice, check_count, check_number, check_rows, check_size
from jobextract.adaptation._kernels import default_gamma, gaussian_sums
from jobextract.adaptation._matrices import Array, Matrix, leading_directions, moments, stack_rows, to_dense

STEIN_COMPONENTS = 50
STEIN_RIDGE = 1e-3

# A measure bound to the pooled rows: it takes the mask of those that form the first sample.
SplitMeasure = Callable[[Array], float]


class GapTest(NamedTuple):
    """A measured gap, and the share of random splits whose gap is at least as wide."""

    statistic: float
    p_value: float


def mmd(A: Matrix, B: Matrix, *, kernel: str = "linear", gamma: float | None = None) -> float:
    """Maximum mean discrepancy: the distance (not squared) between two samples' mean embeddings.

    Parameters
    ----------
    A, B : sparse or dense matrices of shapes (n_a, n_features) and (n_b, n_features)
    kernel : "linear" or "rbf"
        With "linear" this is the distance between the mean rows. "rbf" takes quadratic time.
    gamma : float, optional
        The kernel is ``exp(-gamma |x - z|²)``; by default, 1 over the rows' mean squared distance.
    """
    check_choice("kernel", kernel, ("linear", "rbf"))
    pooled, in_a = _pool(A, B)
    if kernel == "linear":
        return _mean_distance(pooled)(in_a)
    gamma = default_gamma(pooled) if gamma is None else gamma
    check_number("gamma", gamma)
    contrast = _contrast(in_a)
    return float(np.sqrt(np.maximum(contrast @ gaussian_sums(pooled, pooled, gamma, contrast), 0)))


def symmetric_stein_loss(
    A: Matrix,
    B: Matrix,
    *,
    mean_weight: float = 1.0,
    n_components: int = STEIN_COMPONENTS,
    ridge: float = STEIN_RIDGE,
) -> float:
    """The gap between two samples in both mean and covariance (Chen 2011, chapter 4).

    With ``mean_weight=1`` it is the mean of the two Kullback-Leibler divergences between Gaussians
    fitted to the samples. It is 0 for equal samples. With means u, covariances Σ and d columns::

        tr(Σa⁻¹Σb + Σb⁻¹Σa) / 4 - d / 2 + mean_weight² (ua - ub)ᵀ (Σa⁻¹ + Σb⁻¹) (ua - ub) / 4

    Parameters
    ----------
    A, B : sparse or dense matrices of shapes (n_a, n_features) and (n_b, n_features)
    mean_weight : float
        The thesis's λ. The means' share of the loss grows with its square.
    n_components : int
        Wider rows are first reduced to this many leading singular directions of both samples.
    ridge : float
        Added to the diagonal of both covariances, as a share of the pooled rows' mean variance.
    """
    check_number("mean_weight", mean_weight, zero_allowed=True)
    check_number("ridge", ridge, zero_allowed=True)
    check_count("n_components", n_components)
    pooled, in_a = _pool(A, B)
    return _stein_loss(pooled, mean_weight, n_components, ridge)(in_a)


def permutation_test(
    A: Matrix,
    B: Matrix,
    *,
    measure: str | Callable[[Matrix, Matrix], float] = "mmd",
    groups_a: Any = None,
    groups_b: Any = None,
    n_permutations: int = 199,
    random_state: Any = 0,
) -> GapTest:
    """Test whether two samples come from one distribution, by dealing their groups out again at random.

    Parameters
    ----------
    A, B : sparse or dense matrices of shapes (n_a, n_features) and (n_b, n_features)
    measure : "mmd", "stein" or a function of two matrices
        The names give :func:`mmd` and :func:`symmetric_stein_loss` with their defaults, computed faster.
    groups_a, groups_b : arrays of shapes (n_a,) and (n_b,), optional
        Each row's group, such as its page; a group's rows move together. The same name in both arrays
        means two groups. By default each row stands alone.
    n_permutations : int
        The smallest p-value is ``1 / (n_permutations + 1)``.
    random_state : int, RandomState or None
    """
    check_count("n_permutations", n_permutations)
    pooled, in_a = _pool(A, B)
    gap_of = _bind(measure, pooled)
    codes_a = _group_codes("groups_a", groups_a, int(in_a.sum()))
    codes_b = _group_codes("groups_b", groups_b, int((~in_a).sum()))
    n_groups_a = codes_a.max() + 1
    groups = np.concatenate([codes_a, codes_b + n_groups_a])
    rng = check_random_state(random_state)
    deals = (rng.permutation(groups.max() + 1) < n_groups_a for _ in range(n_permutations))
    by_chance = np.array([gap_of(deal[groups]) for deal in deals])
    observed = gap_of(in_a)
    as_wide = np.count_nonzero(by_chance >= observed - 1e-9 * abs(observed))  # ties survive rounding
    return GapTest(observed, float((as_wide + 1) / (n_permutations + 1)))


def _pool(A: Matrix, B: Matrix) -> tuple[Matrix, Array]:
    A = check_rows(A, "A")
    pooled = stack_rows(A, check_rows(B, "B", A.shape[1])).astype(np.float64, copy=False)
    return pooled, np.arange(pooled.shape[0]) < A.shape[0]


def _bind(measure: str | Callable[[Matrix, Matrix], float], pooled: Matrix) -> SplitMeasure:
    if callable(measure):
        return lambda in_a: float(measure(pooled[in_a], pooled[~in_a]))
    check_choice("measure", measure, ("mmd", "stein"))
    if measure == "mmd":
        return _mean_distance(pooled)
    return _stein_loss(pooled, 1.0, STEIN_COMPONENTS, STEIN_RIDGE)


def _group_codes(name: str, groups: Any, n_rows: int) -> Array:
    if groups is None:
        return np.arange(n_rows)
    if np.shape(groups) != (n_rows,):
        raise ValueError(f"{name} has shape {np.shape(groups)}, but must have {(n_rows,)}.")
    return np.asarray(np.unique(groups, return_inverse=True)[1])


def _contrast(in_a: Array) -> Array:
    """Row weights that give the first sample's mean minus the second's."""
    return np.asarray(np.where(in_a, 1 / in_a.sum(), -1 / (~in_a).sum()))


def _mean_distance(pooled: Matrix) -> SplitMeasure:
    return lambda in_a: float(np.linalg.norm(pooled.T @ _contrast(in_a)))


def _stein_loss(pooled: Matrix, mean_weight: float, n_components: int, ridge: float) -> SplitMeasure:
    order = min(n_components, pooled.shape[1])
    check_size((max(pooled.shape), order), "The reduced rows", "Lower n_components, or sample the rows.")
    # The reduction never sees which row is whose, so one serves every permutation.
    if pooled.shape[1] > n_components:
        pooled = pooled @ leading_directions(pooled, n_components, random_state=0).T
    rows = to_dense(pooled)
    if not np.ptp(rows, axis=0).any():
        return lambda in_a: 0.0
    floor = ridge * rows.var(axis=0).mean() * np.eye(rows.shape[1])

    def loss(in_a: Array) -> float:
        (mean_a, scatter_a), (mean_b, scatter_b) = moments(rows[in_a]), moments(rows[~in_a])
        scatter_a, scatter_b = scatter_a + floor, scatter_b + floor
        shift = mean_weight**2 * np.outer(mean_a - mean_b, mean_a - mean_b)
        # Subtracting before solving makes equal samples give exactly 0.
        excess = _relative_trace(scatter_b - scatter_a + shift, scatter_a)
        return max(excess + _relative_trace(scatter_a - scatter_b + shift, scatter_b), 0.0) / 4

    return loss


def _relative_trace(matrix: Array, covariance: Array) -> float:
    try:
        return float(np.trace(linalg.cho_solve(linalg.cho_factor(covariance), matrix)))
    except linalg.LinAlgError:
        raise ValueError("A sample's covariance is singular. Raise ridge, or lower n_components.") from None
