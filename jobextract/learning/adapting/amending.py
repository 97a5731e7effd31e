"""The least change to a stage that puts corrected rows on the right side of it."""

from collections.abc import Callable
from dataclasses import fields

import numpy as np
from numpy.typing import NDArray

from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.stages.network import Amended, Network, likeness

MARGIN = 3.2  # of a corrected logit: a confidence of 0.96, or of 0.04, which is below every threshold
STRONGEST_PULL = 30.0  # bounds the tug of war between labels that contradict each other
MOST_STEPS = 2000
CLOSE_ENOUGH = 0.05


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


def least_pulls(kernel: Callable[[int], Floats], signs: Floats, shortfalls: Floats, most: float) -> Floats:
    """Each row's weight in the smallest function that raises every row's margin by its shortfall.

    This is a support vector machine's dual, solved by greedy coordinate ascent. `kernel` gives one row's
    similarity to all; few rows matter, so their matrix is never built. A sign of 0 leaves a row free.
    """
    pulls, shortfalls = np.zeros(len(signs)), np.where(signs == 0, 0.0, shortfalls)
    for _ in range(MOST_STEPS):
        unmet = np.where(shortfalls > 0, shortfalls * (pulls < most), -shortfalls * (pulls > 0))
        row = int(unmet.argmax())
        if unmet[row] < CLOSE_ENOUGH:
            break
        similarity = kernel(row)
        pull = np.clip(pulls[row] + shortfalls[row] / max(similarity[row], 1e-9), 0, most)
        shortfalls -= (pull - pulls[row]) * signs[row] * signs * similarity
        pulls[row] = pull
    return pulls * signs
