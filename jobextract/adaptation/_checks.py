"""Checks of options and input, with errors that name the parameter, its value and the limit."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils.validation import check_array

from jobextract.adaptation._matrices import FLOATS, Array, Matrix

MAX_DENSE_ENTRIES = 120_000_000  # about 1 GB as float64


def check_choice(name: str, value: Any, choices: Collection[Any]) -> None:
    if value not in list(choices):
        raise ValueError(f"{name}={value!r} must be one of {', '.join(map(repr, choices))}.")


def check_number(name: str, value: Any, *, zero_allowed: bool = False) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) < np.inf and (zero_allowed or value != 0)):
        limit = "0 or more" if zero_allowed else "above 0"
        raise ValueError(f"{name}={value!r} must be a finite number, {limit}.")


def check_count(name: str, value: Any) -> None:
    if not (isinstance(value, Integral) and int(value) >= 1):
        raise ValueError(f"{name}={value!r} must be a whole number, 1 or more.")


def check_rows(X: Matrix, name: str, n_features: int | None = None) -> Matrix:
    """``X`` as a finite float array or CSR matrix, of the given width if there is one."""
    X = check_array(X, accept_sparse="csr", dtype=FLOATS, input_name=name)
    if n_features is not None and X.shape[1] != n_features:
        raise ValueError(f"{name} has {X.shape[1]} features, but must have {n_features}.")
    return X


def check_shape(name: str, value: Any, *shapes: tuple[int, ...]) -> Array:
    """``value`` as a finite float64 array of one of the given shapes."""
    array = np.asarray(value, dtype=np.float64)
    if array.shape not in shapes:
        raise ValueError(f"{name} has shape {array.shape}, but must have {' or '.join(map(str, shapes))}.")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or infinity.")
    return array


def check_size(shape: tuple[int, ...], what: str, remedy: str) -> None:
    """Refuse a dense array that could exhaust memory, before it is made."""
    if math.prod(shape) > MAX_DENSE_ENTRIES:
        size = " x ".join(f"{side:,}" for side in shape)
        raise ValueError(f"{what} would hold {size} numbers; the limit is {MAX_DENSE_ENTRIES:,}. {remedy}")
