"""The second stage at run time: a small network that turns scores in context into probabilities."""

from dataclasses import dataclass

import numpy as np

from jobextract.labeler.hashing import Floats


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * logits))


@dataclass(frozen=True)
class Network:
    """One hidden layer of rectified units. Several networks side by side are one wider network."""

    hidden_weights: Floats  # (inputs, units)
    hidden_bias: Floats
    output_weights: Floats  # (units, outputs)
    output_bias: Floats

    def __post_init__(self) -> None:
        units, outputs = self.hidden_bias.shape, self.output_bias.shape
        if self.hidden_weights.shape[1:] != units or self.output_weights.shape != (*units, *outputs):
            raise ValueError("the layers do not belong together")

    def logits(self, inputs: Floats) -> Floats:
        hidden = np.maximum(inputs @ self.hidden_weights + self.hidden_bias, 0)
        return np.asarray(hidden @ self.output_weights + self.output_bias)
