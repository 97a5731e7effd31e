"""A stage that is a weight for each named feature, for rows too few to be worth a matrix."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from jobextract.labeler.features.hashing import Floats

_OF_KIND = "\t"


def weight_names(features: list[str], kind: str) -> list[str]:
    """A feature has one weight for all rows, so that a rare kind learns from others, and one per kind."""
    return features + [kind + _OF_KIND + feature for feature in features]


@dataclass(frozen=True)
class Named:
    names: NDArray[np.uint8]  # UTF-8, a line each
    weights: Floats  # (outputs, names)

    def __post_init__(self) -> None:
        if self.weights.ndim != 2 or self.weights.shape[1] != np.count_nonzero(self.names == ord("\n")) + 1:
            raise ValueError("the names and weights do not belong together")

    @classmethod
    def of(cls, names: Iterable[str], weights: Floats) -> "Named":
        return cls(np.frombuffer("\n".join(names).encode(), np.uint8), weights)

    @cached_property
    def _tables(self) -> dict[str, list[dict[str, float]]]:
        """For each kind of row, and "" for any other, each output's weights with the kind's own added in."""
        names = [
            name.rpartition(_OF_KIND) for name in self.names.tobytes().decode(errors="replace").split("\n")
        ]
        kinds = {"", *(kind for kind, _, _ in names)}
        tables: dict[str, list[dict[str, float]]] = {kind: [{} for _ in self.weights] for kind in kinds}
        for output, weights in enumerate(self.weights.tolist()):
            for (own, _, feature), weight in zip(names, weights, strict=True):
                for kind in [own] if own else kinds:
                    table = tables[kind][output]
                    table[feature] = table.get(feature, 0) + weight
        return tables

    def logits(self, features: list[str], kind: str) -> list[float]:
        """One for each output. A feature that training did not keep counts for nothing."""
        tables = self._tables.get(kind) or self._tables[""]
        return [sum(filter(None, map(table.get, features))) for table in tables]
