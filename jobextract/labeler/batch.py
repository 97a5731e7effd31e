"""A stack of pages' way through a model. Each result has the rows of all the pages, end to end."""

from functools import cached_property

import numpy as np

from jobextract.labeler.batching import Batch, blocks_of, logits_by_page
from jobextract.labeler.features.bounds import Bounds
from jobextract.labeler.features.hashing import Floats, Rows
from jobextract.labeler.features.of_context import CONTEXT_BLOCKS, Context
from jobextract.labeler.features.of_rivals import CHOOSER_BLOCKS, Rivals, Shortlist
from jobextract.labeler.features.of_topic import TOPIC_BLOCKS
from jobextract.labeler.features.of_verdict import VERDICT_BLOCKS, WholePages
from jobextract.labeler.features.page import PageFeatures, Stack
from jobextract.labeler.features.survey import Survey
from jobextract.labeler.model import CHOOSER, UNADAPTED, Model
from jobextract.labeler.stages.kernel import Kernel
from jobextract.labeler.stages.linear import Linear
from jobextract.labeler.stages.network import sigmoid


class PageBatch(Batch[PageFeatures]):
    FULL = 1500  # fragments

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._shortlists: dict[str, Shortlist | None] = {}
        self._inputs: dict[str, Floats] = {}
        self._odds: dict[str, Floats] = {}

    @staticmethod
    def size_of(item: PageFeatures) -> int:
        return len(item.document.fragments)

    @cached_property
    def stack(self) -> Stack:
        pages = self.close()
        return pages[0] if len(pages) == 1 else Stack(pages, pages[0].design)

    @cached_property
    def sentence_views(self) -> dict[str, Floats]:
        """By the name of the stage: "sentences", and UNADAPTED."""
        rows, pages, stages = self.stack.sentence_rows, self.stack.layout.pages, self.model.stages
        views = _view_scores(self.model.sentences, rows, pages)
        unadapted = _view_scores(stages[UNADAPTED], rows, pages) if UNADAPTED in stages else views
        return {"sentences": views, UNADAPTED: unadapted}

    def context_inputs(self, stage: str) -> Floats:
        seen = Context(self.sentence_views[stage], self.stack.layout)
        return CONTEXT_BLOCKS.inputs(blocks_of(self.model, "context"), seen)

    def lists(self, stage: str) -> Floats:
        """Each fragment's odds of the model's list fields, going by that first stage."""
        if stage not in self._odds:
            inputs, pages = self.context_inputs(stage), self.stack.layout.pages
            self._odds[stage] = sigmoid(logits_by_page(self.model.context, inputs, pages))
        return self._odds[stage]

    @cached_property
    def survey(self) -> Survey:
        stack = self.stack
        mention_views = _view_scores(self.model.mentions, stack.mention_rows, stack.traits.pages)
        return Survey(stack, self.sentence_views[UNADAPTED], mention_views)

    @cached_property
    def rivals(self) -> Rivals:
        return Rivals(self.survey)

    def shortlist(self, field: str) -> Shortlist | None:
        if field not in self._shortlists:
            self._shortlists[field] = self.rivals.shortlist(field)
        return self._shortlists[field]

    def chooser_inputs(self, shortlist: Shortlist) -> Floats:
        stage = CHOOSER + shortlist.field
        if stage not in self._inputs:
            self._inputs[stage] = CHOOSER_BLOCKS.inputs(blocks_of(self.model, stage), shortlist)
        return self._inputs[stage]

    def value_odds(self, shortlist: Shortlist) -> Floats:
        stage = CHOOSER + shortlist.field
        if stage not in self._odds:
            logits = logits_by_page(self.model.stages[stage], self.chooser_inputs(shortlist), shortlist.pages)
            self._odds[stage] = sigmoid(logits[:, 0])
        return self._odds[stage]

    @cached_property
    def topic_rows(self) -> Rows:
        return TOPIC_BLOCKS.rows(blocks_of(self.model, "topic"), len(self.stack.pages), self.survey)

    @property
    def whole_pages(self) -> WholePages:
        titles, topic = self.shortlist("title"), self.model.stages.get("topic")
        odds = titles.pages.maxima(self.value_odds(titles)) if titles else np.zeros(len(self.stack.pages))
        views = _view_scores(topic, self.topic_rows, self._row_a_page) if topic else None
        return WholePages(self.survey, odds, views)

    @cached_property
    def gate_inputs(self) -> Floats:
        return VERDICT_BLOCKS.inputs(blocks_of(self.model, "gate"), self.whole_pages)

    @cached_property
    def is_job(self) -> Floats:
        return sigmoid(logits_by_page(self.model.stages["gate"], self.gate_inputs, self._row_a_page))[:, 0]

    @cached_property
    def _row_a_page(self) -> Bounds:
        return Bounds([1] * len(self.stack.pages))


def _view_scores(stage: Linear, rows: Rows, pages: Bounds) -> Floats:
    """A linear stage adds up each row by itself. A kernel multiplies matrices, a page at a time."""
    if isinstance(stage, Kernel):
        return np.concatenate([stage.view_scores(rows.part(own)) for own in pages.slices])
    return stage.view_scores(rows)
