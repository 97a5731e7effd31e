"""Tables of named feature blocks. A model computes only the blocks that its file names.

Stored weights depend on what a block gives, so a released block never changes: a new meaning gets a new
name, such as "neighbours@2", and the old function stays. tests/labeler holds each to a checksum.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from jobextract.labeler.features.hashing import Floats, RowBuilder, Rows

Seen = TypeVar("Seen")  # what the blocks of one table are computed from
Block = TypeVar("Block")


class _Table(dict[str, Block]):
    def block(self, name: str) -> Callable[[Block], Block]:
        """A decorator that enters a function under `name`."""
        return lambda function: self.setdefault(name, function)


class HashedBlocks(_Table[Callable[[RowBuilder, Seen], None]], Generic[Seen]):
    """Blocks that add hashed keys to sparse rows, for a first stage."""

    def rows(self, names: Sequence[str], count: int, seen: Seen) -> Rows:
        rows = RowBuilder(count)
        for name in names:
            self[name](rows, seen)
        return rows.rows()


class DenseBlocks(_Table[Callable[[Seen], NDArray[Any]]], Generic[Seen]):
    """Blocks that each give some columns of a second stage's inputs."""

    def inputs(self, names: Sequence[str], seen: Seen) -> Floats:
        return np.concatenate([self[name](seen) for name in names], axis=-1, dtype=np.float32)

    def widths(self, names: Sequence[str], seen: Seen) -> tuple[int, ...]:
        return tuple(self[name](seen).shape[-1] for name in names)
