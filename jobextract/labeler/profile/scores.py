"""An ad's way through the profile's stages. Each runs when its result is first asked for."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from jobextract.labeler.features.hashing import Floats, Ints, Rows
from jobextract.labeler.model import Model
from jobextract.labeler.profile.ad import AdText, Sentence
from jobextract.labeler.profile.of_asks import ASK_BLOCKS
from jobextract.labeler.profile.of_corrections import CORRECTION_BLOCKS
from jobextract.labeler.profile.of_occupations import (
    OCCUPATION_BLOCKS,
    TEXT_BLOCKS,
    TEXT_VOTERS,
    TITLE_VOTERS,
    GroupShortlist,
)
from jobextract.labeler.profile.of_seniority import SENIORITY_BLOCKS
from jobextract.labeler.profile.of_spans import SKILL_BLOCKS, SpanFacts, Spans, SpanShortlist, span_keys
from jobextract.labeler.profile.of_titles import TITLE_BLOCKS
from jobextract.labeler.profile.stages import (
    CORRECTIONS,
    LISTED_PHRASES,
    RARITIES,
    SPAN_WEIGHTS,
    TAGGED_PHRASES,
    WORD_VECTORS,
)
from jobextract.labeler.stages.network import sigmoid
from jobextract.record import Seniority

LEVELS: tuple[str, ...] = get_args(Seniority)
# F1 is highest at a threshold of about half the F1 that can be reached.
THRESHOLD = 0.4
SUB_MAJOR_WEIGHT = 0.5  # of two unit groups about as likely, the one whose first two digits are surer wins
UNLISTED = -6.0  # the logit of whatever misses a shortlist
_LEAST_ODDS = 1e-4


class Verdict(NamedTuple):
    """A field's logits, of shape (things judged, outputs), and which of them go into the record."""

    logits: Floats
    chosen: NDArray[np.bool_]

    def cells(self) -> list[tuple[int, int, float]]:
        """The row, the output and the confidence of each that was chosen."""
        rows, outputs = self.chosen.nonzero()
        odds = sigmoid(self.logits[rows, outputs])
        return list(zip(rows.tolist(), outputs.tolist(), odds.tolist(), strict=True))


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


class ProfileScores:
    """All of one field's stages come from one model: the given one, or else the shipped one."""

    def __init__(self, ad: AdText, model: Model) -> None:
        self.ad, self.model = ad, model

    @cached_property
    def preferred(self) -> Verdict:
        """A row for each of the ad's asks."""
        model, asks = self.model.having("preferred"), self.ad.asks
        rows = ASK_BLOCKS.rows(_blocks(model, "preferred"), len(asks), asks)
        scores = model.stages["preferred"].scores(rows)
        logits = _if_listed(scores[:, 0] - scores[:, 1], asks)[:, None] + self._corrections("preferred")
        return Verdict(logits, sigmoid(logits) >= THRESHOLD)

    @cached_property
    def levels(self) -> Floats:
        """The odds of each of LEVELS. The rest is for an ad that states none."""
        model = self.model.having("seniority")
        rows = SENIORITY_BLOCKS.rows(_blocks(model, "seniority"), 1, self.ad)
        return softmax(model.stages["seniority"].scores(rows))[0, :-1]

    @cached_property
    def seniority(self) -> Verdict:
        logits = _logit(self.levels[None]) + self._corrections("seniority")
        return Verdict(logits, _best(logits) & (sigmoid(logits) >= THRESHOLD))

    @cached_property
    def occupation(self) -> Verdict:
        """An output for each unit group. None is chosen for an ad without one familiar word."""
        model = self.model.having("occupation")
        title = TITLE_BLOCKS.rows(_blocks(model, next(iter(TITLE_VOTERS))), 1, [self.ad.title])
        seen = self.ad.tokens, model.stages[RARITIES]
        text = TEXT_BLOCKS.rows(_blocks(model, next(iter(TEXT_VOTERS))), 1, seen)
        voters = [*((name, title) for name in TITLE_VOTERS), *((name, text) for name in TEXT_VOTERS)]
        votes = np.concatenate([model.stages[name].scores(rows) for name, rows in voters])
        shortlist = GroupShortlist(votes, self.levels, len(text.key), len(self.ad.tokens.word))
        both = np.full((votes.shape[1], 2), UNLISTED)
        inputs = OCCUPATION_BLOCKS.inputs(_blocks(model, "occupation"), shortlist)
        both[shortlist.groups] = model.stages["occupation"].logits(inputs)
        shifts = self._corrections("occupation")
        logits, sub_major = both.T[:, None] + shifts
        has_grounds = bool(len(text.key) or votes[0].any() or np.any(shifts))
        return Verdict(logits, _best(sigmoid(logits) + SUB_MAJOR_WEIGHT * sigmoid(sub_major)) & has_grounds)

    @cached_property
    def span_facts(self) -> SpanFacts:
        stages, spans = self.model.having("skill").stages, Spans.of(self.ad)
        counts, listed = stages[TAGGED_PHRASES](spans.phrase), stages[LISTED_PHRASES](spans.phrase)
        return SpanFacts(self.ad, spans, counts, listed[:, 0])

    @cached_property
    def skill(self) -> Verdict:
        """A row for each span. Its logit is for naming a skill, give or take a word or two."""
        model, facts = self.model.having("skill"), self.span_facts
        keys, by_block = span_keys(_blocks(model, SPAN_WEIGHTS), facts)
        scores = by_block @ model.stages[SPAN_WEIGHTS](keys)
        shortlist = SpanShortlist(facts, scores, model.stages[WORD_VECTORS])
        both = np.full((keys.shape[1], 2), UNLISTED)
        inputs = SKILL_BLOCKS.inputs(_blocks(model, "skill"), shortlist)
        both[shortlist.spans] = model.stages["skill"].logits(inputs)
        sentences = [self.ad.sentences[number] for number in facts.sentence[shortlist.spans].tolist()]
        both[shortlist.spans, 1] = _if_listed(both[shortlist.spans, 1], sentences)
        exact, logits = (both + self._corrections("skill")).T
        likely = (sigmoid(logits) >= THRESHOLD).nonzero()[0]
        chosen = np.zeros((len(logits), 1), bool)
        chosen[_without_overlaps(facts.spans, likely[np.argsort(-exact[likely], kind="stable")])] = True
        return Verdict(logits[:, None], chosen)

    def correction_rows(self, field: str, blocks: tuple[str, ...]) -> Rows:
        """For each row of a field's verdict, what a correction of it is remembered by."""
        seen: Any
        if field == "skill":
            seen, count = self.span_facts, len(self.span_facts.sentence)
        else:
            seen, count = (self.ad.asks, len(self.ad.asks)) if field == "preferred" else (self.ad, 1)
        return CORRECTION_BLOCKS.rows(blocks, count, seen)

    def _corrections(self, field: str) -> Floats | float:
        stage = CORRECTIONS + field
        if stage not in self.model.stages:
            return 0.0
        rows = self.correction_rows(field, _blocks(self.model, stage))
        shifts: Floats = self.model.stages[stage].scores(rows)
        return shifts


def _blocks(model: Model, stage: str) -> tuple[str, ...]:
    return model.design.stages[stage].blocks


def _logit(odds: Floats) -> Floats:
    return np.asarray(np.log((odds + _LEAST_ODDS) / (1 + _LEAST_ODDS - odds)))


def _if_listed(logits: Floats, sentences: Sequence[Sentence]) -> Floats:
    """The stages learn from labelled sentences, so they take it for granted that a sentence is the ad's."""
    return _logit(sigmoid(logits) * np.array([sentence.odds for sentence in sentences]))


def _best(scores: Floats) -> NDArray[np.bool_]:
    return np.asarray(np.arange(scores.shape[1]) == scores.argmax(axis=1, keepdims=True))


def _without_overlaps(spans: Spans, ranked: Ints) -> list[int]:
    kept, taken = [], set[int]()
    for span, first, last in zip(
        *(x.tolist() for x in (ranked, spans.first[ranked], spans.last[ranked])), strict=True
    ):
        if taken.isdisjoint(words := range(first, last + 1)):
            taken.update(words)
            kept.append(span)
    return kept
