"""The first stage by location and scatter matching, whose steps fold into one weight a key."""

import numpy as np

from jobextract.adaptation import LSM
from jobextract.labeler.stages.linear import Linear
from jobextract.learning.adapting.task import Task

DIRECTIONS = 300  # rare fields, such as education, lie beyond the first hundred
ALPHA = 1.0
KEPT = 0.25  # the old weights' share in the new, since so few directions lose the rare words
# The SVD holds a dense number for each direction and row, and for each direction and key.
MOST_LABELLED_ROWS, MOST_TARGET_ROWS = 30_000, 10_000
MOST_NUMBERS = 30_000_000


def lsm_stage(task: Task) -> Linear:
    rows = task.labelled.capped(task.seed, MOST_LABELLED_ROWS)
    target = task.X_target
    if target is not None:
        drawn = np.random.default_rng(task.seed).permutation(target.shape[0])[:MOST_TARGET_ROWS]
        target = task.extended(target[drawn])
    directions = min(DIRECTIONS, MOST_NUMBERS // len(task.start.keys))
    lsm = LSM(n_singular=directions, alpha=ALPHA, random_state=task.seed).fit(
        task.extended(rows.X), rows.positives(), X_target=target, sample_weight=rows.costs()
    )
    coef = KEPT * task.coef_of(task.start) + (1 - KEPT) * lsm.coef_
    return task.linear(coef, KEPT * task.start.bias + (1 - KEPT) * lsm.intercept_)
