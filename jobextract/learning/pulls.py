"""The smallest change to a function that puts corrected rows on the right side of it."""

from collections.abc import Callable

import numpy as np

from jobextract.labeler.features.hashing import Floats

MARGIN = 3.2  # of a corrected logit: a confidence of 0.96, or of 0.04, which is below every threshold
MOST_STEPS = 2000
CLOSE_ENOUGH = 0.05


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
