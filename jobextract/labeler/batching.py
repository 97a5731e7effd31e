"""Pages that are extracted side by side meet the stages together, which is faster and gives the same.

One page's arrays are so small that calling NumPy costs more than the work. Its numbers must still be the same
in any company, so every sum in a batch is exact or has a fixed order, and a network takes a page at a time.
"""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar, cast

import numpy as np

from jobextract.labeler.features.bounds import Bounds
from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.model import Model
from jobextract.labeler.stages.network import Network

Item = TypeVar("Item")


class Batch(Generic[Item]):
    """It takes items until it is full or a result is asked for. Each stage runs when it is first needed."""

    FULL: ClassVar[int]  # in the unit of `size_of`; more would take more memory, and be no faster

    def __init__(self, model: Model) -> None:
        self.model = model
        self._items: list[Item] = []
        self._room = self.FULL

    @staticmethod
    def size_of(item: Item) -> int:
        raise NotImplementedError

    def add(self, item: Item) -> int:
        """The item's number."""
        self._items.append(item)
        self._room -= self.size_of(item)
        return len(self._items) - 1

    @property
    def has_room(self) -> bool:
        return self._room > 0

    def close(self) -> Sequence[Item]:
        """The items, to start the work on."""
        self._room = 0
        return self._items


Kind = TypeVar("Kind", bound=Batch[Any])


class Batches:
    """The open batch of each kind."""

    def __init__(self) -> None:
        self._last: dict[type, Batch[Any]] = {}

    def with_room(self, kind: type[Kind], model: Model) -> Kind:
        last = self._last.get(kind)
        if not (last and last.has_room and last.model is model):
            last = self._last[kind] = kind(model)
        return cast(Kind, last)


def blocks_of(model: Model, stage: str) -> tuple[str, ...]:
    return model.design.stages[stage].blocks


def logits_by_page(network: Network, inputs: Floats, pages: Bounds) -> Floats:
    """A matrix product rounds differently for more rows, so each page has its own."""
    inputs = np.ascontiguousarray(inputs)
    return np.concatenate([network.logits(inputs[own]) for own in pages.slices])
