"""The first stage by optimal kernel choice: an SVM on a learned mix of kernels."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from jobextract.adaptation import OKCDA
from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.stages.kernel import KernelMix
from jobextract.labeler.stages.linear import Linear
from jobextract.learning.adapting.task import Task
from jobextract.learning.sample import Sample

MOST_ROWS = 3000  # each kernel is a dense square of them
C = 0.3
STEPS = 3  # on the kernel weights; each fits an SVM a field
LEAST_DIFFICULTY = 0.02  # leaves the easy rows some chance of being drawn


def okcda_stage(task: Task, linear: Linear) -> KernelMix:
    """`linear`, fitted to the same task, picks the rows and shares out the scores among the views."""
    rows = telling_rows(task.labelled, linear, task.seed)
    okcda = OKCDA(C=C, max_samples=MOST_ROWS, max_iter=STEPS, random_state=task.seed).fit(
        rows.X,
        rows.positives(),
        X_target=task.X_target,
        sample_weight=rows.costs(),
    )
    support = sparse.coo_array(okcda.support_vectors_)
    return KernelMix(
        linear.keys,
        linear.weights,
        linear.bias,
        landmark_row=support.row,
        landmark_column=support.col,
        landmark_value=support.data.astype(np.float32),
        gamma=okcda.gammas_,
        coefficients=okcda.dual_coef_.astype(np.float32),
        intercept=okcda.intercept_,
        degrees=okcda.degrees_,
        kernel_weights=okcda.kernel_weights_.astype(np.float32),
    )


def telling_rows(rows: Sample, linear: Linear, seed: int) -> Sample:
    """A sample that favours rows inside the margin, since only such rows shape an SVM.

    Each is weighted by the rows that it stands for, so the favour does not shift the classes' shares.
    """
    drawn = replace(rows, weights=rows.weights * _difficulty(rows, linear)).capped(seed, MOST_ROWS)
    return replace(drawn, weights=drawn.weights / _difficulty(drawn, linear))


def _difficulty(rows: Sample, linear: Linear) -> Floats:
    """Each row's hinge loss over its known targets."""
    margins = (2 * rows.targets - 1) * (rows.X @ linear.weights.astype(np.float32).T + linear.bias)
    return np.asarray(np.nansum(np.maximum(1 - margins, 0), axis=1) + LEAST_DIFFICULTY)
