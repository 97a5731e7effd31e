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


@dataclass(frozen=True, eq=False, repr=False)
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
    def _weights(self) -> list[dict[str, float]]:
        names = self.names.tobytes().decode(errors="replace").split("\n")
        return [dict(zip(names, weights, strict=True)) for weights in self.weights.tolist()]

    def logits(self, features: list[str], kind: str) -> list[float]:
        """One for each output. A feature that training did not keep counts for nothing."""
        names = weight_names(features, kind)
        return [sum(filter(None, map(weights.get, names))) for weights in self._weights]
