"""The ways to fit the first stage. To add one, write a function of a `Task` and name it in METHODS."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from jobextract.adaptation import LRSC
from jobextract.errors import JobExtractError
from jobextract.labeler.stages.kernel import Kernel
from jobextract.labeler.stages.linear import Linear
from jobextract.learning.adapting.lsm_stage import lsm_stage
from jobextract.learning.adapting.okcda_stage import okcda_stage
from jobextract.learning.adapting.task import Task

BETA = 0.3  # the price of the gap between the labelled rows and the ads
KERNEL_ROWS = 15_000  # each becomes a dense row of similarities to the landmarks
KERNEL_ALPHA = 0.03


def linear_lrsc(task: Task) -> Linear:
    """The weights are projected on the shared subspace. A second round would forget the prior."""
    rows = task.labelled
    lrsc = LRSC(alpha=task.alpha, beta=BETA, n_rounds=1, predict_from="shared").fit(
        task.extended(rows.X),
        rows.positives(),
        X_target=None if task.target_mean is None else task.extended(task.target_mean),
        sample_weight=rows.costs(),
        prior_coef=task.coef_of(task.prior),
        prior_intercept=task.prior.bias,
        coef_init=task.coef_of(task.start),
        intercept_init=task.start.bias,
    )
    return task.linear(lrsc.coef_, lrsc.intercept_)


def kernel_lrsc(task: Task) -> Linear:
    linear, rows = linear_lrsc(task), task.labelled.capped(task.seed, KERNEL_ROWS)
    lrsc = LRSC(kernel="rbf", alpha=KERNEL_ALPHA, n_rounds=1, predict_from="full", random_state=task.seed)
    lrsc.fit(rows.X, rows.positives(), X_target=task.X_target, sample_weight=rows.costs())
    landmarks = sparse.coo_array(lrsc.landmarks_)
    return Kernel(
        linear.keys,
        linear.weights,
        linear.bias,
        landmark_row=landmarks.row,
        landmark_column=landmarks.col,
        landmark_value=landmarks.data,
        gamma=np.array(lrsc.gamma_),
        coefficients=lrsc.coef_,
        intercept=lrsc.intercept_,
    )


METHODS: dict[str, Callable[[Task], Linear]] = {
    "lrsc": linear_lrsc,
    "lrsc-kernel": kernel_lrsc,
    "lsm": lsm_stage,
    "okcda": lambda task: okcda_stage(task, linear_lrsc(task)),
}
KERNEL_METHODS = ("lrsc-kernel", "okcda")


def check_method(method: str) -> None:
    if method not in METHODS:
        raise JobExtractError(f"there is no method '{method}'; choose from {', '.join(METHODS)}")
