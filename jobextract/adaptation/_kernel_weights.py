"""OKCDA's optimisation: the weights of base kernels, and the SVMs on their sum."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from sklearn.svm import SVC

from jobextract.adaptation._kernels import base_kernels, pair_blocks
from jobextract.adaptation._matrices import Array, Matrix

COVARIANCE_RIDGE = 1e-6  # as a share of Q's mean diagonal: similar kernels leave Q nearly singular
WEIGHT_TOL = 1e-3


def gram_stack(X: Matrix, gammas: Array, degrees: Array) -> Array:
    """Every base kernel on the rows of ``X``: shape (n_kernels, n_samples, n_samples)."""
    grams = np.empty((1 + len(gammas) + len(degrees), X.shape[0], X.shape[0]), dtype=np.float32)
    with np.errstate(invalid="ignore", over="ignore"):
        for rows, products, distances in pair_blocks(X, X):
            for gram, block in zip(grams, base_kernels(products, distances, gammas, degrees), strict=True):
                gram[rows] = block
    if not np.isfinite(grams.sum(dtype=np.float64)):
        raise ValueError("A base kernel is not finite. Scale the rows, or use low, whole degrees.")
    return grams


def two_sample_statistics(grams: Array) -> tuple[Array, Array]:
    """η, each kernel's squared MMD, and Q, the covariance between kernels of the statistic h.

    The first half of the rows behind ``grams`` is the source's and the second the target's, both shuffled.
    """
    half = grams.shape[1] // 2
    contrast = np.repeat([1 / half, -1 / half], half)
    squared_mmd = np.array([contrast @ gram @ contrast for gram in grams])
    source = np.arange(half)
    other_source = np.roll(source, 1)
    target, other_target = source + half, other_source + half
    h = grams[:, source, other_source].astype(np.float64) + grams[:, target, other_target]
    h = h - grams[:, source, other_target] - grams[:, other_source, target]
    return squared_mmd, np.atleast_2d(np.cov(h, bias=True))


def fit_svms(gram: Array, signs: Array, costs: Array) -> tuple[Array, Array]:
    """One SVM a column of ``signs``: signed dual coefficients, a row each, and intercepts."""
    duals, intercepts = np.zeros(signs.T.shape), np.zeros(signs.shape[1])
    for problem, (sign, cost) in enumerate(zip(signs.T, costs.T, strict=True)):
        known = np.flatnonzero(cost)
        if len(np.unique(sign[known])) < 2:  # nothing to separate: always answer with the one label
            intercepts[problem] = sign[known].max(initial=-1)
            continue
        part = gram if len(known) == len(gram) else gram[np.ix_(known, known)]
        svm = SVC(kernel="precomputed").fit(part, sign[known], sample_weight=cost[known])
        duals[problem, known[svm.support_]] = svm.dual_coef_[0]
        intercepts[problem] = svm.intercept_[0]
    return duals, intercepts


@dataclass(frozen=True)
class WeightProblem:
    """``dᵀ covariance d / 2 + tradeoff * (the SVMs' optimal objective on the kernel Σ d_k grams[k])``."""

    grams: Array
    signs: Array
    costs: Array
    covariance: Array

    def svms(self, weights: Array) -> tuple[Array, Array]:
        gram = np.tensordot(weights.astype(self.grams.dtype), self.grams, axes=1)
        return fit_svms(gram.astype(np.float64), self.signs, self.costs)

    def risk(self, weights: Array) -> tuple[float, Array]:
        """The SVMs' objective and its gradient, for which the optimal duals count as constants."""
        duals, _ = self.svms(weights)
        narrow = duals.astype(self.grams.dtype)
        gradient = -np.array([np.sum((narrow @ gram) * duals) for gram in self.grams]) / 2
        return float(np.abs(duals).sum() + weights @ gradient), gradient

    def variance(self, weights: Array) -> tuple[float, Array]:
        """The Type II error term and its gradient."""
        ridge = COVARIANCE_RIDGE * np.trace(self.covariance) / len(weights)
        gradient = self.covariance @ weights + ridge * weights
        return float(weights @ gradient / 2), gradient

    def solve(
        self, start: Array, normal: Array, tradeoff: float, relative: bool, max_iter: int
    ) -> tuple[Array, Array]:
        """Minimise over ``d ≥ 0`` with ``normal @ d`` held at its value at ``start``.

        Returns the weights, and the objective, as a share of its first value, each time that it fell.
        With ``relative``, both terms are measured against their own values at ``start``.
        """
        terms = {start.tobytes(): (self.variance(start), self.risk(start))}
        sizes = np.array([value for value, _ in terms[start.tobytes()]])
        factors = np.array([1, tradeoff]) / (np.where(sizes > 0, sizes, 1) if relative else 1)
        factors /= factors @ sizes or 1
        # The search runs on the unit simplex, whatever the scale of the kernels and the constraint.
        stretch, first = (normal @ start) / normal, normal * start / (normal @ start)
        best, history = start, [float(factors @ sizes)]

        def objective(shares: Array) -> tuple[float, Array]:
            nonlocal best
            weights = start if np.array_equal(shares, first) else np.maximum(shares, 0) * stretch
            known = terms.get(weights.tobytes())
            values, gradients = zip(*(known or (self.variance(weights), self.risk(weights))), strict=True)
            value = float(factors @ values)
            if value < history[-1]:
                best = weights
                history.append(value)
            return value, factors @ np.array(gradients) * stretch

        minimize(
            objective,
            first,
            jac=True,
            method="SLSQP",
            bounds=[(0, None)] * len(start),
            constraints={"type": "eq", "fun": lambda shares: shares.sum() - 1, "jac": np.ones_like},
            options={"maxiter": max_iter, "ftol": WEIGHT_TOL},
        )
        return best, np.array(history)
