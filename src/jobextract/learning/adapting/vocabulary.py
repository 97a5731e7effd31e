"""Give a stage columns for features that it has not met."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from jobextract.labeler.hashing import KEY_BITS, Ints
from jobextract.labeler.linear import Linear
from jobextract.learning.matrices import FEWEST_OWNERS


def shared_keys(owned_keys: Iterable[tuple[str, Ints]]) -> Ints:
    """The keys that several employers use. However few the employers, none's own words get in."""
    by_employer = defaultdict(list)
    for employer, keys in owned_keys:
        by_employer[employer].append(keys)
    counts = np.zeros(1 << KEY_BITS, np.int32)
    for arrays in by_employer.values():
        counts[np.concatenate(arrays)] += 1
    return np.flatnonzero(counts >= FEWEST_OWNERS)


def widened(stage: Linear, *more_keys: Ints) -> Linear:
    """The same scores from more keys: the new ones come last, and weigh nothing yet."""
    new = np.setdiff1d(np.concatenate([stage.keys, *more_keys]), stage.keys)
    keys = np.concatenate([stage.keys, new]).astype(np.int32)
    return Linear(keys, np.pad(stage.weights, ((0, 0), (0, len(new)))), stage.bias)
