"""Several ads' way through the profile's stages, all at once."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from jobextract.labeler.batching import Batch, blocks_of, logits_by_page
from jobextract.labeler.features.bounds import Bounds
from jobextract.labeler.features.hashing import Floats, Ints
from jobextract.labeler.model import Model
from jobextract.labeler.profile.ad import Ads, AdText
from jobextract.labeler.profile.of_asks import ASK_BLOCKS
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
    LISTED_PHRASES,
    RARITIES,
    SPAN_WEIGHTS,
    TAGGED_PHRASES,
    WORD_VECTORS,
)

UNLISTED = -6.0  # the logit of whatever misses a shortlist
LEAST_ODDS = 1e-4


class GroupLogits(NamedTuple):
    logits: Floats  # (2, unit groups): that the group is right, and that its first two digits are
    has_grounds: bool  # whether any word of the ad is familiar


class SpanLogits(NamedTuple):
    logits: Floats  # (spans, 2): that it is exactly a skill, and that it is one give or take a word or two
    places: Ints  # (spans, 3): its first and last word among the batch's, and its sentence among the ad's


class AdBatch(Batch[AdText]):
    """Each result has an entry an ad. A field's stages are all the given model's or all the shipped one's."""

    FULL = 50_000  # characters

    @staticmethod
    def size_of(item: AdText) -> int:
        return sum([len(sentence.text) for sentence in item.sentences])

    @cached_property
    def ads(self) -> Ads:
        return Ads(self.close())

    @cached_property
    def preferred(self) -> list[Floats]:
        """Logits of shape (asks, 1)."""
        model, asks = self.model.having("preferred"), self.ads.asks
        rows = ASK_BLOCKS.rows(blocks_of(model, "preferred"), len(asks), self.ads)
        scores = model.stages["preferred"].scores(rows)
        logits = _if_listed(scores[:, 0] - scores[:, 1], np.array([ask.odds for ask in asks]))[:, None]
        return [logits[own] for own in self._bounds(self.ads.ad_of_sentence[self.ads.ask_numbers]).slices]

    @cached_property
    def levels(self) -> Floats:
        """The odds of each seniority. The rest is for an ad that states none."""
        model = self.model.having("seniority")
        rows = SENIORITY_BLOCKS.rows(blocks_of(model, "seniority"), len(self.ads.each), self.ads)
        return softmax(model.stages["seniority"].scores(rows))[:, :-1]

    def group_shortlist(self, model: Model) -> GroupShortlist:
        """By the voters of `model`."""
        count = len(self.ads.each)
        titles, seen = [ad.title for ad in self.ads.each], (self.ads, model.stages[RARITIES])
        title = TITLE_BLOCKS.rows(blocks_of(model, next(iter(TITLE_VOTERS))), count, titles)
        text = TEXT_BLOCKS.rows(blocks_of(model, next(iter(TEXT_VOTERS))), count, seen)
        voters = [*((name, title) for name in TITLE_VOTERS), *((name, text) for name in TEXT_VOTERS)]
        votes = np.stack([model.stages[name].scores(rows) for name, rows in voters], axis=1, dtype=np.float32)
        return GroupShortlist(
            votes, self.levels, np.bincount(text.row, minlength=count), self.ads.word_counts
        )

    @cached_property
    def groups(self) -> list[GroupLogits]:
        model = self.model.having("occupation")
        shortlist = self.group_shortlist(model)
        inputs, votes = OCCUPATION_BLOCKS.inputs(blocks_of(model, "occupation"), shortlist), shortlist.votes
        logits = np.full((len(votes), 2, votes.shape[2]), UNLISTED, np.float32)
        logits[shortlist.ad, :, shortlist.groups] = model.stages["occupation"].logits(inputs)
        return list(map(GroupLogits, logits, (votes[:, 0].any(axis=1) | (shortlist.stems > 0)).tolist()))

    @cached_property
    def spans(self) -> list[SpanLogits]:
        model, ads, spans = self.model.having("skill"), self.ads, Spans.of(self.ads)
        stages = model.stages
        facts = SpanFacts(ads, spans, stages[TAGGED_PHRASES](spans.phrase), stages[LISTED_PHRASES])
        scores = stages[SPAN_WEIGHTS].sums(*span_keys(blocks_of(model, SPAN_WEIGHTS), facts))
        shortlist = SpanShortlist(facts, scores, stages[WORD_VECTORS])
        inputs = SKILL_BLOCKS.inputs(blocks_of(model, "skill"), shortlist)
        judged = logits_by_page(stages["skill"], inputs, self._bounds(shortlist.ad))
        listed = np.array([sentence.odds for sentence in ads.sentences])[facts.sentence[shortlist.spans]]
        judged[:, 1] = _if_listed(judged[:, 1], listed)
        logits = np.full((len(spans.phrase), 2), UNLISTED, np.float32)
        logits[shortlist.spans] = judged
        places = np.array([spans.first, spans.last, facts.sentence - ads.first_sentences[facts.ad]]).T
        return [SpanLogits(logits[own], places[own]) for own in self._bounds(facts.ad).slices]

    def _bounds(self, ad_of_row: Ints) -> Bounds:
        return Bounds.of(ad_of_row, len(self.ads.each))


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _if_listed(logits: Floats, odds: Floats) -> Floats:
    """The logits of the odds times those of the sentence, which the stages take for granted as the ad's."""
    return np.asarray(-np.log((1 + LEAST_ODDS - odds + np.exp(-logits, dtype=float)) / odds))
