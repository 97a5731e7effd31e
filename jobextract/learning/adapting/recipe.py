"""The parts of adapting. Users choose the method and the seed; the benchmark also switches the others."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Recipe:
    method: str = "lrsc"
    seed: int = 0
    rounds: int = 3  # each labels the ads anew with the stage that the last one fitted
    evidence: bool = True  # describe each feature by the fields that it stands among in the ads
    propagation: bool = True  # spread that evidence over the ads' list graph
    subspace: bool = True  # let the ads shape LRSC's shared subspace
    guesses: bool = True  # train on the ads' fragments whose label is beyond doubt
