"""Hashed rows as the sparse matrices that the estimators take."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from scipy import sparse

from jobextract.labeler.features.hashing import KEY_BITS, Ints, Rows
from jobextract.labeler.stages.linear import column_table

FEWEST_OWNERS = 3


def common_keys(owned_rows: Iterable[tuple[Hashable, Rows]], fewest: int = FEWEST_OWNERS) -> Ints:
    """The keys that several owners (employers or sites) use. Rarer ones are mostly names and boilerplate."""
    by_owner = defaultdict(list)
    for owner, rows in owned_rows:
        by_owner[owner].append(rows.key)
    counts = np.zeros(1 << KEY_BITS, np.int32)
    for keys in by_owner.values():
        counts[np.concatenate(keys)] += 1  # once for a key, however often it is repeated
    return np.flatnonzero(counts >= min(fewest, len(by_owner))).astype(np.int32)


def matrix(pages: Sequence[Rows], keys: Ints) -> sparse.csr_array:
    """The rows of all the pages, with a column for each of `keys`."""
    starts = np.cumsum([0] + [rows.count for rows in pages], dtype=np.int32)
    row = np.concatenate([rows.row + start for rows, start in zip(pages, starts, strict=False)])
    column = column_table(keys)[np.concatenate([rows.key for rows in pages])] - 1
    value = np.concatenate([rows.value for rows in pages])
    known = column >= 0
    return sparse.csr_array((value[known], (row[known], column[known])), shape=(starts[-1], len(keys)))
