"""Fit a second stage: several small networks side by side, whose logits are averaged.

scikit-learn's MLP would do, but it fits one at a time and spends most of each step on bookkeeping.
"""

import numpy as np

from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.stages.network import Network, sigmoid

BATCH = 128
LEARNING_RATE = 3e-3  # at first; it falls to 0, so that the last batches leave no mark of their own
MOMENTUM, SMOOTHING = 0.9, 0.999  # Adam's usual settings
NEGLIGIBLE = 1e-12  # decayed weights would become subnormal numbers, on which processors crawl


def fit_network(
    inputs: Floats,
    targets: Floats,
    weights: Floats,
    *,
    units: int,
    penalty: float,
    steps: int,
    members: int,
    dropout: float = 0.0,
) -> Network:
    """Minimise each member's weighted log loss, plus `penalty` times its squared weights, by Adam.

    `dropout` is the share of inputs that each step hides, so that the network leans on none alone.
    """
    chance = np.random.default_rng(0)
    centre = inputs.mean(axis=0)
    X, Y = (inputs - centre).astype(np.float32), targets.reshape(len(targets), -1).astype(np.float32)
    weights = weights.astype(np.float32)

    def drawn(fan_in: int, fan_out: int) -> list[Floats]:
        bound = (6 / (fan_in + fan_out)) ** 0.5
        return [
            chance.uniform(-bound, bound, (members, rows, fan_out)).astype(np.float32) for rows in (fan_in, 1)
        ]

    layers = [*drawn(X.shape[1], units), *drawn(units, Y.shape[1])]
    means, squares = ([np.zeros_like(array) for array in layers] for _ in range(2))
    size = min(BATCH, len(X))
    order = np.concatenate([chance.permutation(len(X)) for _ in range(steps * size // len(X) + 1)])
    masks = (chance.random((2 * size, X.shape[1])) >= dropout) / np.float32(1 - dropout)
    for step, batch in enumerate(order[: steps * size].reshape(steps, size), 1):
        rate = LEARNING_RATE * (1 - step / steps) * (1 - SMOOTHING**step) ** 0.5 / (1 - MOMENTUM**step)
        shown = X[batch] * masks[chance.integers(size) :][:size] if dropout else X[batch]
        slopes = gradients(layers, shown, Y[batch], weights[batch], penalty)
        for array, mean, square, slope in zip(layers, means, squares, slopes, strict=True):
            mean += (1 - MOMENTUM) * (slope - mean)
            square += (1 - SMOOTHING) * (slope * slope - square)
            array -= rate * mean / (np.sqrt(square) + 1e-8)
            if step % 50 == 0:
                array[np.abs(array) < NEGLIGIBLE] = mean[np.abs(mean) < NEGLIGIBLE] = 0

    hidden, hidden_bias, output, output_bias = layers
    wide = np.hstack(list(hidden))
    return Network(
        wide,
        hidden_bias.ravel() - centre @ wide,
        np.vstack(list(output)) / members,
        output_bias.mean(axis=0)[0],
    )


def gradients(layers: list[Floats], X: Floats, Y: Floats, weights: Floats, penalty: float) -> list[Floats]:
    """Of (weighted log loss + penalty / 2 * squared weights) / total weight. Members are the first axis."""
    hidden, hidden_bias, output, output_bias = layers
    scale = 1 / float(weights.sum())
    active = np.maximum(X @ hidden + hidden_bias, 0)
    errors = (sigmoid(active @ output + output_bias) - Y) * (scale * weights[:, None])
    inner = (errors @ output.transpose(0, 2, 1)) * (active > 0)
    return [
        X.T @ inner + penalty * scale * hidden,
        inner.sum(axis=1, keepdims=True),
        active.transpose(0, 2, 1) @ errors + penalty * scale * output,
        errors.sum(axis=1, keepdims=True),
    ]
