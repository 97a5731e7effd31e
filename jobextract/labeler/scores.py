"""A page's way through a model. Each stage runs when its result is first asked for."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from jobextract.labeler.features.hashing import Floats, Rows
from jobextract.labeler.features.of_context import CONTEXT_BLOCKS, Context
from jobextract.labeler.features.of_rivals import CHOOSER_BLOCKS, Rivals, Shortlist
from jobextract.labeler.features.of_topic import TOPIC_BLOCKS
from jobextract.labeler.features.of_verdict import VERDICT_BLOCKS, WholePage
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.features.signature import ANY_LIST
from jobextract.labeler.features.survey import Survey
from jobextract.labeler.mentions.mention import Mention, Source
from jobextract.labeler.model import CHOOSER, UNADAPTED, Model, load_model
from jobextract.labeler.stages.network import sigmoid
from jobextract.record import LIST_FIELDS


class Choice:
    """A possible value, by its mentions from best to worst."""

    __slots__ = ("confidence", "mention", "spellings")

    def __init__(self, spellings: list[Mention], confidence: float) -> None:
        self.spellings, self.confidence = spellings, confidence
        # The best mention that the page shows, else the best embedded one.
        self.mention = spellings[0]
        if len(spellings) > 1:
            self.mention = next((mention for mention in spellings if mention.is_on_line), self.mention)

    @property
    def sources(self) -> set[Source]:
        return {mention.source for mention in self.spellings}


class PageScores:
    """The probabilities that a model gives a page with at least one fragment, and the inputs behind them."""

    def __init__(self, page: PageFeatures, model: Model) -> None:
        self.page, self.model = page.under(model.design), model
        self._shortlists: dict[str, Shortlist | None] = {}
        self._choices: dict[str, list[Choice]] = {}

    def first_stages(self) -> Iterator[object]:
        """Run what nearly every key needs, a piece at a time, so that several pages can take turns."""
        page = self.page
        yield page.layout
        yield page.words
        yield page.sentence_rows
        yield self.unadapted_views
        yield page.mentions
        yield page.traits
        yield page.mention_rows
        yield self.survey

    @cached_property
    def sentence_views(self) -> Floats:
        return self.model.sentences.view_scores(self.page.sentence_rows)

    @cached_property
    def unadapted_views(self) -> Floats:
        stage = self.model.stages.get(UNADAPTED)
        return stage.view_scores(self.page.sentence_rows) if stage else self.sentence_views

    @property
    def context_inputs(self) -> Floats:
        return self._context_inputs(self.sentence_views)

    @cached_property
    def lists(self) -> Floats:
        """Of shape (fragments, LIST_FIELDS + 1); the last column is for any of them."""
        return self._in_todays_fields(sigmoid(self.model.context.logits(self.context_inputs)))

    @cached_property
    def unadapted_lists(self) -> Floats:
        if UNADAPTED not in self.model.stages:
            return self.lists
        inputs = self._context_inputs(self.unadapted_views)
        return self._in_todays_fields(sigmoid(self.model.context.logits(inputs)))

    @cached_property
    def survey(self) -> Survey:
        return Survey(
            self.page, self.unadapted_views, self.model.mentions.view_scores(self.page.mention_rows)
        )

    @cached_property
    def rivals(self) -> Rivals:
        return Rivals(self.survey)

    def shortlist(self, field: str) -> Shortlist | None:
        if field not in self._shortlists:
            self._shortlists[field] = self.rivals.shortlist(field)
        return self._shortlists[field]

    def chooser_inputs(self, shortlist: Shortlist) -> Floats:
        return CHOOSER_BLOCKS.inputs(self._blocks(CHOOSER + shortlist.field), shortlist)

    def choices(self, field: str) -> list[Choice]:
        """The possible values of a single field, likeliest first."""
        if field not in self._choices:
            self._choices[field] = sorted(self.unranked_choices(field), key=lambda choice: -choice.confidence)
        return self._choices[field]

    def unranked_choices(self, field: str) -> list[Choice]:
        """The same in the order of `chooser_inputs`."""
        shortlist = self.shortlist(field)
        if shortlist is None:
            return []
        odds = sigmoid(self.model.stages[CHOOSER + field].logits(self.chooser_inputs(shortlist)))
        mentions = self.page.mentions
        return [
            Choice([mentions[index] for index in members], odd)
            for members, odd in zip(shortlist.members, odds[:, 0].tolist(), strict=True)
        ]

    @cached_property
    def topic_rows(self) -> Rows:
        return TOPIC_BLOCKS.rows(self._blocks("topic"), 1, self.survey)

    @property
    def whole_page(self) -> WholePage:
        titles, topic = self.choices("title"), self.model.stages.get("topic")
        views = topic.view_scores(self.topic_rows)[0] if topic else None
        return WholePage(self.survey, titles[0].confidence if titles else 0, views)

    @property
    def gate_inputs(self) -> Floats:
        return VERDICT_BLOCKS.inputs(self._blocks("gate"), self.whole_page)

    @cached_property
    def is_job(self) -> float:
        return float(sigmoid(self.model.stages["gate"].logits(self.gate_inputs))[0])

    @property
    def is_taken_for_ad(self) -> bool:
        return self.is_job >= self.model.design.thresholds["is_job"]

    def _blocks(self, stage: str) -> tuple[str, ...]:
        return self.model.design.stages[stage].blocks

    def _context_inputs(self, views: Floats) -> Floats:
        return CONTEXT_BLOCKS.inputs(self._blocks("context"), Context(views, self.page.layout))

    def _in_todays_fields(self, odds: Floats) -> Floats:
        """A list field that is newer than the model comes from the shipped one, if that has it."""
        own, wanted = self.model.design.stages["context"].outputs, (*LIST_FIELDS, ANY_LIST)
        if own == wanted:
            return odds
        shipped = load_model()
        found = np.zeros((len(odds), len(wanted)), odds.dtype)
        if self.model is not shipped:
            found = PageScores(self.page, shipped).lists.copy()
        for column, name in enumerate(own):
            found[:, wanted.index(name)] = odds[:, column]
        return found
