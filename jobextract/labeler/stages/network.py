"""The second stage at run time: a small network that turns scores in context into probabilities."""

from dataclasses import dataclass

import numpy as np

from jobextract.labeler.features.hashing import Floats


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * logits))


@dataclass(frozen=True, eq=False, repr=False)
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


def likeness(inputs: Floats, cases: Floats, reach: Floats | float) -> Floats:
    """1 for an input equal to a case, falling towards 0 beyond `reach`. Of shape (inputs, cases)."""
    squared = (inputs**2).sum(axis=-1)[..., None] + (cases**2).sum(axis=1) - 2 * inputs @ cases.T
    return np.asarray(np.exp(-np.maximum(squared, 0) / reach**2))


@dataclass(frozen=True, eq=False, repr=False)
class Amended(Network):
    """A case is a row of inputs: scores, markup and place in the page, and no text.

    So a change reaches pages that are laid out like the corrected one, and leaves the others alone.
    """

    cases: Floats  # (cases, inputs)
    reach: Floats  # (cases,)
    shifts: Floats  # (cases, outputs)

    def logits(self, inputs: Floats) -> Floats:
        return super().logits(inputs) + likeness(inputs, self.cases, self.reach) @ self.shifts
