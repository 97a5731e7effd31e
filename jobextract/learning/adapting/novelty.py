"""How far some ads are from what a model knows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from jobextract.labeler.features.of_sentences import PHRASE_VIEW, WORD_VIEW
from jobextract.labeler.model import Model
from jobextract.labeler.stages.linear import column_table
from jobextract.learning.adapting.intake import Ad
from jobextract.learning.adapting.lists import own_odds
from jobextract.learning.adapting.terms import own_terms, term_lines
from jobextract.learning.adapting.vocabulary import shared_keys, widened
from jobextract.learning.matrices import FEWEST_OWNERS

# Each verdict, with the least learnable share that earns it. benchmarks/adaptation checks them.
VERDICTS = {
    "far": (0.04, "These ads are far from what the model knows, so it is worth adapting to them."),
    "some way": (0.01, "These ads are some way from what the model knows, so adapting may help a little."),
    "near": (0.0, "These ads have little new wording in common, so adapting would gain little."),
}
AMPLE_ADS = 200


@dataclass(frozen=True)
class Novelty:
    """Shares of the ads' wording: their words, stems and word pairs, each as often as it stands."""

    unknown: float  # the model has no weight for it
    learnable: float  # of that, what several employers use; the rest is mostly names and chance

    @classmethod
    def of(cls, ads: Sequence[Ad], model: Model) -> "Novelty":
        wording = np.concatenate(
            [
                ad.rows.key[np.isin(ad.rows.view, (WORD_VIEW, PHRASE_VIEW)) & ad.is_own[ad.rows.row]]
                for ad in ads
            ]
        )
        wider = widened(model.sentences, shared_keys([(ad.employer, ad.rows) for ad in ads]))
        columns, total = column_table(wider.keys)[wording], max(len(wording), 1)
        learnable = np.count_nonzero(columns > len(model.sentences.keys))
        return cls(float((np.count_nonzero(columns == 0) + learnable) / total), float(learnable / total))

    @property
    def verdict(self) -> str:
        return next(name for name, (least, _) in VERDICTS.items() if self.learnable >= least)


def novelty_lines(ads: Sequence[Ad], model: Model) -> Iterator[str]:
    novelty = Novelty.of(ads, model)
    yield f"Wording that the model has not met: {novelty.unknown:.1%}"
    yield f"Wording that it could learn, since {FEWEST_OWNERS} employers use it: {novelty.learnable:.1%}"
    if novelty.verdict != "near":
        yield from term_lines("Terms that set these ads apart", own_terms(ads, own_odds(ads, model), model))
    yield VERDICTS[novelty.verdict][1]
    if novelty.verdict != "far" and len(ads) < AMPLE_ADS:
        yield "More ads, from more employers, may show a wider gap."
