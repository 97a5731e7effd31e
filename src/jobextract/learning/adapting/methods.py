"""The ways to fit the first stage. To add one, write a function of a `Task` and name it in METHODS."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from jobextract.adaptation import LRSC
from jobextract.errors import JobExtractError
from jobextract.labeler.hashing import Floats
from jobextract.labeler.linear import Linear
from jobextract.learning.train_lists import ALPHA


@dataclass(frozen=True)
class Task:
    """Labelled and target rows, with a column for each of the keys of `start`."""

    X: sparse.csr_array
    targets: Floats  # (rows, outputs): 1 or 0
    costs: Floats  # (rows, outputs): how much each target counts; 0 for an unknown one
    X_target: sparse.csr_array | None
    start: Linear  # the stage before adapting
    seed: int


def _lrsc(task: Task) -> Linear:
    lrsc = LRSC(alpha=ALPHA, predict_from="full", n_rounds=1)
    prior = {"prior_coef": task.start.weights, "prior_intercept": task.start.bias}
    lrsc.fit(task.X, task.targets, X_target=task.X_target, sample_weight=task.costs, **prior)
    return Linear(task.start.keys, lrsc.coef_.astype(np.float16), lrsc.intercept_.astype(np.float32))


METHODS: dict[str, Callable[[Task], Linear]] = {"lrsc": _lrsc}
DEFAULT_METHOD = "lrsc"


def check_method(method: str) -> None:
    if method not in METHODS:
        raise JobExtractError(f"there is no method '{method}'; choose from {', '.join(METHODS)}")
