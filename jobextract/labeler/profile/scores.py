"""An ad's verdicts: what its batch makes of it, moved by the corrections that the model remembers."""

from functools import cached_property
from math import log, tanh
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from jobextract.labeler.batching import Batches, blocks_of
from jobextract.labeler.features.hashing import Floats, Rows
from jobextract.labeler.model import Model
from jobextract.labeler.profile.ad import Ads, AdText, Sentence
from jobextract.labeler.profile.batch import LEAST_ODDS, AdBatch
from jobextract.labeler.profile.of_corrections import CORRECTION_BLOCKS
from jobextract.labeler.profile.of_spans import Spans
from jobextract.labeler.profile.stages import CORRECTIONS
from jobextract.labeler.stages.network import sigmoid
from jobextract.record import Seniority

LEVELS: tuple[str, ...] = get_args(Seniority)
# F1 is highest at a threshold of about half the F1 that can be reached.
THRESHOLD = 0.4
_LEAST_LOGIT = log(THRESHOLD / (1 - THRESHOLD))
# Of two unit groups that are about as likely, the one whose first two digits are surer wins.
_GROUP_WEIGHTS = np.array([[1.0, 0.5]], np.float32)


class Verdict(NamedTuple):
    """A field's logits, of shape (things judged, outputs), and which of them go into the record."""

    logits: Floats
    chosen: NDArray[np.bool_]

    def cells(self) -> list[tuple[int, int, float]]:
        """The row, the output and the confidence of each that was chosen."""
        rows, outputs = self.chosen.nonzero()
        odds = [0.5 + 0.5 * tanh(logit / 2) for logit in self.logits[rows, outputs].tolist()]
        return list(zip(rows.tolist(), outputs.tolist(), odds, strict=True))


class ProfileScores:
    """With `batches`, the ad is scored beside the others there, which is faster and gives the same."""

    def __init__(self, ad: AdText, model: Model, batches: Batches | None = None) -> None:
        self.ad, self.model = ad, model
        self._batch = batches.with_room(AdBatch, model) if batches else AdBatch(model)
        self._number = self._batch.add(ad)

    @cached_property
    def preferred(self) -> Verdict:
        """A row for each of the ad's asks."""
        logits = self._corrected("preferred", self._batch.preferred[self._number])
        return Verdict(logits, logits >= _LEAST_LOGIT)

    @cached_property
    def seniority(self) -> Verdict:
        odds = self._batch.levels[None, self._number]
        logits = self._corrected("seniority", np.log((odds + LEAST_ODDS) / (1 + LEAST_ODDS - odds)))
        return Verdict(logits, _best(logits, logits.max() >= _LEAST_LOGIT))

    @cached_property
    def occupation(self) -> Verdict:
        """An output for each unit group. None is chosen for an ad without one familiar word."""
        plain, has_grounds = self._batch.groups[self._number]
        logits = self._corrected("occupation", plain)
        has_grounds = has_grounds or bool((logits != plain).any())
        return Verdict(logits[:1], _best(_GROUP_WEIGHTS @ sigmoid(logits), has_grounds))

    @cached_property
    def skill(self) -> Verdict:
        """A row for each of the ad's `Spans`. Its logit is for naming a skill, give or take a word or two."""
        plain, places = self._batch.spans[self._number]
        logits = self._corrected("skill", plain)
        exact, near = logits.T
        likely = (near >= _LEAST_LOGIT).nonzero()[0]
        ranked = likely[(-exact[likely]).argsort(kind="stable")]
        chosen = np.zeros((len(logits), 1), bool)
        chosen[ranked, 0] = _without_overlaps(places[ranked].tolist())
        return Verdict(logits[:, 1:], chosen)

    def skills(self) -> list[tuple[str, Sentence, float]]:
        """The chosen phrases in the ad's order, each with its sentence and its confidence."""
        places = self._batch.spans[self._number].places[self.skill.chosen[:, 0]].tolist()
        text, sentences = self._batch.ads.tokens.text, self.ad.sentences
        return [
            (text(first, last), sentences[sentence], odds)
            for (first, last, sentence), (_, _, odds) in sorted(zip(places, self.skill.cells(), strict=True))
        ]

    def correction_rows(self, field: str, blocks: tuple[str, ...]) -> Rows:
        """For each row of a field's verdict, what a correction of it is remembered by."""
        seen: Any
        if field == "skill":
            seen = Spans.of(Ads([self.ad]))
            count = len(seen.phrase)
        else:
            seen, count = (self.ad.asks, len(self.ad.asks)) if field == "preferred" else (self.ad, 1)
        return CORRECTION_BLOCKS.rows(blocks, count, seen)

    def _corrected(self, field: str, logits: Floats) -> Floats:
        stage = CORRECTIONS + field
        if stage not in self.model.stages:
            return logits
        rows = self.correction_rows(field, blocks_of(self.model, stage))
        return np.asarray(logits + self.model.stages[stage].scores(rows), logits.dtype)


def _best(scores: Floats, is_enough: bool) -> NDArray[np.bool_]:
    chosen = np.zeros(scores.shape, bool)
    chosen[0, scores.argmax()] = is_enough
    return chosen


def _without_overlaps(places: list[list[int]]) -> list[bool]:
    """For each span, from best to worst, whether it is clear of the better ones that are kept."""
    kept, taken = [], set[int]()
    for first, last, _ in places:
        kept.append(is_clear := taken.isdisjoint(words := range(first, last + 1)))
        if is_clear:
            taken.update(words)
    return kept
