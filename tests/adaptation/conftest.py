from typing import Any, NamedTuple

import numpy as np
import pytest
from scipy import sparse
from sklearn.preprocessing import normalize


class Domains(NamedTuple):
    X: Any
    y: Any
    X_target: Any
    y_target: Any


@pytest.fixture(scope="session")
def texts():
    """Three classes of short texts. Each has 5 words in both domains and 10 of its own in either."""
    rng = np.random.default_rng(0)

    def domain(first_own_word):
        y = np.arange(240) % 3
        rates = np.zeros((240, 105))
        rates[:, 75:] = 0.1
        for row, label in zip(rates, y, strict=True):
            row[5 * label : 5 * label + 5] = 0.15
            row[first_own_word + 10 * label :][:10] = 0.3
        return normalize(sparse.csr_array(rng.random(rates.shape) < rates, dtype=float)), y

    return Domains(*domain(15), *domain(45))


@pytest.fixture(scope="session")
def shifted():
    """Two classes. Feature 0 tells them apart anywhere; feature 1 does so in the source, then drifts."""
    rng = np.random.default_rng(0)
    y = np.arange(300) % 2
    X, X_target = rng.normal(size=(2, 300, 6))
    X[:, :2] += 3 * y[:, None]
    X_target[:, 0] += 3 * y
    X_target[:, 1] += 9
    return Domains(X, y, X_target, y)
