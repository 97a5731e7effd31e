"""The least change to a stage that puts corrected rows on the right side of it."""

from dataclasses import fields

import numpy as np
from numpy.typing import NDArray

from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.stages.network import Amended, Network, likeness
from jobextract.learning.pulls import MARGIN, least_pulls

STRONGEST_PULL = 30.0  # bounds the tug of war between labels that contradict each other


def amend(
    network: Network, inputs: Floats, targets: Floats, wrong: NDArray[np.bool_], reach: float
) -> Network:
    """Move the `wrong` rows' logits to their targets' side, and let no other row's get worse.

    `targets` has the shape of the logits, and holds 1, 0 or NaN for unknown.
    """
    if not wrong.any():
        return network
    signs = np.nan_to_num(2 * targets - 1)
    margins = signs * network.logits(inputs)
    shortfalls = np.where(wrong[:, None], MARGIN, np.minimum(margins, MARGIN)) - margins
    shifts = np.column_stack(
        [
            least_pulls(lambda row: likeness(inputs[row], inputs, reach), sign, shortfall, STRONGEST_PULL)
            for sign, shortfall in zip(signs.T, shortfalls.T, strict=True)
        ]
    )
    used = shifts.any(axis=1)
    added = {"cases": inputs[used], "reach": np.full(used.sum(), reach), "shifts": shifts[used]}
    if isinstance(network, Amended):
        added = {name: np.concatenate([getattr(network, name), new]) for name, new in added.items()}
    own = {field.name: getattr(network, field.name) for field in fields(Network)}
    return Amended(**own, **{name: array.astype(np.float32) for name, array in added.items()})
