"""An ad's way through the profile's stages. Each runs when its result is first asked for."""

from functools import cached_property
from math import log, tanh
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from jobextract.labeler.features.hashing import Floats, Ints, Rows
from jobextract.labeler.model import Model
from jobextract.labeler.profile.ad import AdText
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
_LEAST_LOGIT = log(THRESHOLD / (1 - THRESHOLD))
# Of two unit groups that are about as likely, the one whose first two digits are surer wins.
_GROUP_WEIGHTS = np.array([[1.0, 0.5]], np.float32)
UNLISTED = -6.0  # the logit of whatever misses a shortlist
_LEAST_ODDS = 1e-4


class Verdict(NamedTuple):
    """A field's logits, of shape (things judged, outputs), and which of them go into the record."""

    logits: Floats
    chosen: NDArray[np.bool_]

    def cells(self) -> list[tuple[int, int, float]]:
        """The row, the output and the confidence of each that was chosen."""
        rows, outputs = self.chosen.nonzero()
        odds = [0.5 + 0.5 * tanh(logit / 2) for logit in self.logits[self.chosen].tolist()]
        return list(zip(rows.tolist(), outputs.tolist(), odds, strict=True))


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
        rows = ASK_BLOCKS.rows(_blocks(model, "preferred"), len(asks), self.ad)
        scores = model.stages["preferred"].scores(rows)
        logits = _if_listed(scores[:, :1] - scores[:, 1:], np.array([ask.odds for ask in asks])[:, None])
        logits += self._corrections("preferred")
        return Verdict(logits, logits >= _LEAST_LOGIT)

    @cached_property
    def levels(self) -> Floats:
        """The odds of each of LEVELS. The rest is for an ad that states none."""
        model = self.model.having("seniority")
        rows = SENIORITY_BLOCKS.rows(_blocks(model, "seniority"), 1, self.ad)
        return softmax(model.stages["seniority"].scores(rows))[0, :-1]

    @cached_property
    def seniority(self) -> Verdict:
        odds = self.levels[None]
        logits = np.log((odds + _LEAST_ODDS) / (1 + _LEAST_ODDS - odds)) + self._corrections("seniority")
        return Verdict(logits, _best(logits, logits.max() >= _LEAST_LOGIT))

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
        inputs = OCCUPATION_BLOCKS.inputs(_blocks(model, "occupation"), shortlist)
        logits = np.full((2, votes.shape[1]), UNLISTED, np.float32)
        logits[:, shortlist.groups] = model.stages["occupation"].logits(inputs).T
        logits += (shifts := self._corrections("occupation"))
        has_grounds = bool(len(text.key) or votes[0].any() or np.any(shifts))
        return Verdict(logits[:1], _best(_GROUP_WEIGHTS @ sigmoid(logits), has_grounds))

    @cached_property
    def span_facts(self) -> SpanFacts:
        stages, spans = self.model.having("skill").stages, Spans.of(self.ad)
        return SpanFacts(self.ad, spans, stages[TAGGED_PHRASES](spans.phrase), stages[LISTED_PHRASES])

    @cached_property
    def skill(self) -> Verdict:
        """A row for each span. Its logit is for naming a skill, give or take a word or two."""
        model, facts = self.model.having("skill"), self.span_facts
        keys, by_block = span_keys(_blocks(model, SPAN_WEIGHTS), facts)
        scores = by_block @ model.stages[SPAN_WEIGHTS](keys)
        shortlist = SpanShortlist(facts, scores, model.stages[WORD_VECTORS])
        judged = model.stages["skill"].logits(SKILL_BLOCKS.inputs(_blocks(model, "skill"), shortlist))
        listed = np.array([sentence.odds for sentence in self.ad.sentences])[facts.sentence[shortlist.spans]]
        judged[:, 1] = _if_listed(judged[:, 1], listed)
        logits = np.full((keys.shape[1], 2), UNLISTED, np.float32)
        logits[shortlist.spans] = judged
        logits += self._corrections("skill")
        exact, near = logits.T
        likely = (near >= _LEAST_LOGIT).nonzero()[0]
        chosen = np.zeros((len(logits), 1), bool)
        chosen[_without_overlaps(facts.spans, likely[(-exact[likely]).argsort(kind="stable")])] = True
        return Verdict(logits[:, 1:], chosen)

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


def _if_listed(logits: Floats, odds: Floats) -> Floats:
    """The logits of the odds times those of the sentence, which the stages take for granted as the ad's."""
    return np.asarray(-np.log((1 + _LEAST_ODDS - odds + np.exp(-logits, dtype=float)) / odds))


def _best(scores: Floats, is_enough: bool) -> NDArray[np.bool_]:
    chosen = np.zeros(scores.shape, bool)
    chosen[0, scores.argmax()] = is_enough
    return chosen


def _without_overlaps(spans: Spans, ranked: Ints) -> list[int]:
    kept, taken = [], set[int]()
    for span, first, last in np.array([ranked, spans.first[ranked], spans.last[ranked]]).T.tolist():
        if taken.isdisjoint(words := range(first, last + 1)):
            taken.update(words)
            kept.append(span)
    return kept
