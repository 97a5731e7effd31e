"""Where hashed keys stand among a stage's own, without a search."""

import numpy as np

from jobextract.labeler.features.hashing import KEY_BITS, Ints

_CELL_BITS = 5  # a cell has a bit for each of 32 keys
_LAST_BIT = (1 << _CELL_BITS) - 1


class KeyIndex:
    """A bit for every possible key, and a running count of the bits that are set.

    It takes 1 MB. A table of places would take 16, which is slow to clear and misses the processor's caches.
    """

    def __init__(self, sorted_keys: Ints) -> None:
        keys = sorted_keys.astype(np.uint32)
        self._bits = np.zeros(1 << KEY_BITS - _CELL_BITS, np.uint32)
        np.add.at(self._bits, keys >> _CELL_BITS, 1 << (keys & _LAST_BIT))
        self._set_before = np.zeros_like(self._bits)
        np.cumsum(np.bitwise_count(self._bits[:-1]), dtype=np.uint32, out=self._set_before[1:])

    def places(self, keys: Ints) -> Ints:
        """Each key's place counted from 1, or 0."""
        cells = (keys >> _CELL_BITS).astype(np.intp)
        up_to_own = self._bits.take(cells) << (~keys & _LAST_BIT).astype(np.uint32)
        is_set = up_to_own >> _LAST_BIT
        return np.asarray((self._set_before.take(cells) + np.bitwise_count(up_to_own)) * is_set)
