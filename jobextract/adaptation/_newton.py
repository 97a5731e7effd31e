"""LRSC's weight step: one linear classifier, pulled towards an anchor, by truncated Newton."""

import warnings
from dataclasses import dataclass

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from jobextract.adaptation._losses import Loss
from jobextract.adaptation._matrices import Array, Matrix, squared

MAX_NEWTON_STEPS = 1000
MAX_CG_STEPS = 100
MAX_LINE_STEPS = 30
# A rough direction is enough for a rough solution, since the rows inside the margin change every step.
CG_REDUCTION = 0.3
# Full diagonal scaling slows CG down on text, so only this share of the data's diagonal is used.
DIAGONAL_SHARE = 0.1


@dataclass(frozen=True)
class AnchoredProblem:
    """``sum(costs * loss(signs * (X @ w + b))) + alpha * |(w, b) - anchor|²``.

    A weight vector here is ``w`` with the intercept ``b`` appended.
    """

    X: Matrix
    signs: Array
    costs: Array
    loss: Loss
    alpha: float
    anchor: Array

    def margins(self, weights: Array) -> Array:
        return np.asarray(self.signs * _scores(self.X, weights))

    def value(self, weights: Array, margins: Array) -> float:
        offset = weights - self.anchor
        return float(self.costs @ self.loss.value(margins) + self.alpha * (offset @ offset))

    def linearise(self, weights: Array, margins: Array) -> tuple[Array, Matrix, Array]:
        """The gradient, and the rows and row curvatures that make up the Hessian."""
        slopes = self.costs * self.signs * self.loss.slope(margins)
        curvatures = self.costs * self.loss.curvature(margins)
        # Under a hinge most rows lie beyond the margin and add nothing: dropping them is the main saving.
        rows, active = self.X, np.flatnonzero((slopes != 0) | (curvatures != 0))
        if len(active) < 0.8 * len(margins):
            rows, slopes, curvatures = rows[active], slopes[active], curvatures[active]
        return _pull_back(rows, slopes) + 2 * self.alpha * (weights - self.anchor), rows, curvatures

    def solve(self, start: Array, tol: float) -> Array:
        """Descend from ``start`` until two steps running each gain under ``tol`` of the objective."""
        weights, margins = start.copy(), self.margins(start)
        value, small_gains = self.value(weights, margins), 0
        reduction = min(CG_REDUCTION, tol**0.25)
        for _ in range(MAX_NEWTON_STEPS):
            direction = self._direction(*self.linearise(weights, margins), reduction)
            shift = self.margins(direction)
            step = self._step_length(weights, margins, direction, shift)
            moved, moved_margins = weights + step * direction, margins + step * shift
            gain = value - self.value(moved, moved_margins)
            if gain < -1e-14 * value:  # worse by more than rounding: the precision is spent
                return weights
            weights, margins, value = moved, moved_margins, value - gain
            small_gains = small_gains + 1 if gain <= tol * value else 0
            if small_gains == 2:
                return weights
        warnings.warn(
            f"The solver stopped after {MAX_NEWTON_STEPS} steps. Scale the features, or raise alpha or tol.",
            ConvergenceWarning,
            stacklevel=2,
        )
        return weights

    def _direction(self, gradient: Array, rows: Matrix, curvatures: Array, reduction: float) -> Array:
        """An approximate solution of ``Hessian @ direction = -gradient``, by preconditioned CG."""
        ridge, curvatures = 2 * self.alpha, curvatures.astype(rows.dtype)
        scaling = 1 / (ridge + DIAGONAL_SHARE * _pull_back(squared(rows), curvatures))
        residual = -gradient.astype(rows.dtype)
        direction, search = np.zeros_like(residual), scaling * residual
        size = residual @ search
        enough = reduction**2 * size
        for _ in range(MAX_CG_STEPS):
            if size <= enough:
                break
            image = _pull_back(rows, curvatures * _scores(rows, search)) + ridge * search
            length = size / (search @ image)
            direction += length * search
            residual -= length * image
            scaled = scaling * residual
            size, previous = residual @ scaled, size
            search = scaled + size / previous * search
        return direction.astype(np.float64)

    def _step_length(self, weights: Array, margins: Array, direction: Array, shift: Array) -> float:
        """The minimum along ``direction``: Newton's method in one variable, kept inside a bracket."""
        ridge_slope = 2 * self.alpha * ((weights - self.anchor) @ direction)
        ridge_curvature = 2 * self.alpha * (direction @ direction)
        pull = self.costs * shift
        flat = 1e-3 * abs(pull @ self.loss.slope(margins) + ridge_slope)
        low, high, step = 0.0, np.inf, 1.0
        for _ in range(MAX_LINE_STEPS):
            moved = margins + step * shift
            slope = pull @ self.loss.slope(moved) + ridge_slope + step * ridge_curvature
            if abs(slope) <= flat:
                break
            low, high = (step, high) if slope < 0 else (low, step)
            guess = step - slope / ((pull * shift) @ self.loss.curvature(moved) + ridge_curvature)
            step = guess if low < guess < high else (low + min(high, 4 * step)) / 2
        return float(step)


# Both products cast the vector to the matrix's type, or scipy would copy a float32 matrix each time.
def _scores(X: Matrix, weights: Array) -> Array:
    weights = weights.astype(X.dtype, copy=False)
    return np.asarray(X @ weights[:-1] + weights[-1])


def _pull_back(X: Matrix, row_values: Array) -> Array:
    row_values = row_values.astype(X.dtype, copy=False)
    return np.append(X.T @ row_values, row_values.sum())
