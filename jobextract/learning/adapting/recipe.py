"""The parts of adapting. Users choose the method and the seed; the benchmark also switches the others."""

from dataclasses import dataclass
from typing import Any

from jobextract.learning.train_lists import ALPHA

# The target adds rows and strong features whose labels are guesses, so the fit is held tighter.
TAUGHT_ALPHA = 3.0


@dataclass(frozen=True, kw_only=True)
class Recipe:
    method: str = "lrsc"
    seed: int = 0
    rounds: int = 3  # each labels the target anew with the stage that the last one fitted
    profiles: bool = True  # describe each word by the fields that it keeps company with in the target
    confident_fragments: bool = True  # train on the target's fragments whose label is beyond doubt
    shared_space: bool = False  # predict from LRSC's shared subspace alone, as the thesis does
    propagation: bool = False  # spread the weights over the target's feature graph

    def lrsc_options(self, *, has_target: bool) -> dict[str, Any]:
        is_taught = has_target and (self.profiles or self.confident_fragments)
        return {
            "alpha": TAUGHT_ALPHA if is_taught else ALPHA,
            "n_rounds": 1,  # a second would inflate the scores, which the context stage was fitted to
            "predict_from": "shared" if self.shared_space else "full",
            "propagation": "exact" if self.propagation else None,
            "propagation_strength": 0.3,
        }
