"""Give a stage columns for features that it has not met."""

from collections.abc import Sequence

import numpy as np

from jobextract.labeler.features.hashing import Ints, Rows
from jobextract.labeler.stages.linear import Linear
from jobextract.learning.matrices import FEWEST_OWNERS, common_keys


def shared_keys(owned_rows: Sequence[tuple[str, Rows]]) -> Ints:
    """The keys that several employers use. With too few employers, any key might be a name."""
    if len({employer for employer, _ in owned_rows}) < FEWEST_OWNERS:
        return np.zeros(0, np.int32)
    return common_keys(owned_rows)


def widened(stage: Linear, *more_keys: Ints) -> Linear:
    """The same scores from more keys: the new ones come last, and weigh nothing yet."""
    new = np.setdiff1d(np.concatenate([stage.keys, *more_keys]), stage.keys)
    return padded(stage, np.concatenate([stage.keys, new]).astype(np.int32))


def padded(stage: Linear, keys: Ints) -> Linear:
    """The same for `keys` that begin with the stage's own."""
    return Linear(keys, np.pad(stage.weights, ((0, 0), (0, len(keys) - len(stage.keys)))), stage.bias)
