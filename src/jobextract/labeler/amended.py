"""A second stage that a user has corrected: the network, plus local changes around the corrected cases."""

from dataclasses import dataclass

import numpy as np

from jobextract.labeler.hashing import Floats
from jobextract.labeler.network import Network


def likeness(inputs: Floats, cases: Floats, reach: Floats | float) -> Floats:
    """1 for an input equal to a case, falling towards 0 beyond `reach`. Of shape (inputs, cases)."""
    squared = (inputs**2).sum(axis=-1)[..., None] + (cases**2).sum(axis=1) - 2 * inputs @ cases.T
    return np.asarray(np.exp(-np.maximum(squared, 0) / reach**2))


@dataclass(frozen=True)
class Amended(Network):
    """A case is a row of inputs: scores, markup and place in the page, and no text.

    So a change reaches pages that are laid out like the corrected one, and leaves the others alone.
    """

    cases: Floats  # (cases, inputs)
    reach: Floats  # (cases,)
    shifts: Floats  # (cases, outputs)

    def logits(self, inputs: Floats) -> Floats:
        return super().logits(inputs) + likeness(inputs, self.cases, self.reach) @ self.shifts
