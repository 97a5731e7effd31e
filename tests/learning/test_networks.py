import numpy as np
import pytest

from jobextract.labeler.stages.network import sigmoid
from jobextract.learning.networks import fit_network, gradients


def test_gradients_agree_with_finite_differences():
    chance = np.random.default_rng(0)
    X, Y, weights = chance.normal(size=(7, 3)), chance.integers(2, size=(7, 2)), chance.uniform(size=7)
    layers = [chance.normal(size=shape) for shape in ((2, 3, 4), (2, 1, 4), (2, 4, 2), (2, 1, 2))]

    def objective():
        logits = np.maximum(X @ layers[0] + layers[1], 0) @ layers[2] + layers[3]
        loss = (np.logaddexp(0, logits) - Y * logits) * weights[:, None]
        return (loss.sum() + 0.3 / 2 * ((layers[0] ** 2).sum() + (layers[2] ** 2).sum())) / weights.sum()

    for array, slopes in zip(layers, gradients(layers, X, Y, weights, 0.3), strict=True):
        for place in np.ndindex(array.shape):
            before = objective()
            array[place] += 1e-6
            assert (objective() - before) / 1e-6 == pytest.approx(slopes[place], abs=1e-4)
            array[place] -= 1e-6


def test_the_joined_members_learn_what_no_line_separates():
    X = np.random.default_rng(0).uniform(4, 6, size=(400, 2))
    y = (X[:, 0] > 5) != (X[:, 1] > 5)
    network = fit_network(X, y, np.ones(400), units=16, penalty=0.001, steps=1500, members=2)
    assert np.mean((sigmoid(network.logits(X))[:, 0] > 0.5) == y) > 0.93
