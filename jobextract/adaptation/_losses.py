"""Convex losses of the margin ``y f(x)``, each with the two derivatives that Newton's method needs."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from jobextract.adaptation._matrices import Array

# The hinge and the absolute loss have a corner at margin 1. A parabola replaces it within this
# distance, which moves the loss by at most half as much and lets one solver serve every loss.
CORNER = 0.02


class Loss(NamedTuple):
    value: Callable[[Array], Array]
    slope: Callable[[Array], Array]
    curvature: Callable[[Array], Array]
    # Near enough for prediction. Around a corner the steps are short, so small gains say less.
    loose_tol: float = 1e-2


def _rounded_absolute(shortfall: Array) -> Array:
    size = np.abs(shortfall)
    return np.where(size < CORNER, size**2 / (2 * CORNER), size - CORNER / 2)


LOSSES = {
    "squared_hinge": Loss(
        value=lambda margin: np.maximum(1 - margin, 0) ** 2,
        slope=lambda margin: -2 * np.maximum(1 - margin, 0),
        curvature=lambda margin: 2.0 * (margin < 1),
    ),
    "hinge": Loss(
        value=lambda margin: _rounded_absolute(np.maximum(1 - margin, 0)),
        slope=lambda margin: -np.clip((1 - margin) / CORNER, 0, 1),
        curvature=lambda margin: ((margin < 1) & (margin > 1 - CORNER)) / CORNER,
        loose_tol=1e-4,
    ),
    "absolute": Loss(
        value=lambda margin: _rounded_absolute(1 - margin),
        slope=lambda margin: -np.clip((1 - margin) / CORNER, -1, 1),
        curvature=lambda margin: (np.abs(1 - margin) < CORNER) / CORNER,
        loose_tol=1e-4,
    ),
    "squared": Loss(
        value=lambda margin: (1 - margin) ** 2,
        slope=lambda margin: -2 * (1 - margin),
        curvature=lambda margin: np.full_like(margin, 2.0),
    ),
    "logistic": Loss(
        value=lambda margin: np.logaddexp(0, -margin) / np.log(2),
        slope=lambda margin: -expit(-margin) / np.log(2),
        curvature=lambda margin: expit(margin) * expit(-margin) / np.log(2),
    ),
}
