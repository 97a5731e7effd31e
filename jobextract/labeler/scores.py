"""A page's part in what its batch works out. Each stage runs when its result is first asked for."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from jobextract.labeler.batch import PageBatch
from jobextract.labeler.batching import Batches
from jobextract.labeler.features.hashing import Floats, Rows, Words
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.features.signature import ANY_LIST
from jobextract.labeler.features.survey import Outline
from jobextract.labeler.mentions.mention import Mention, Source
from jobextract.labeler.model import UNADAPTED, Model, load_model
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
    """The probabilities that a model gives a page with at least one fragment, and the inputs behind them.

    With `batches`, the page is scored beside the others there.
    """

    def __init__(self, page: PageFeatures, model: Model, batches: Batches | None = None) -> None:
        self.page, self.model = page.under(model.design), model
        self._batch = batches.with_room(PageBatch, model) if batches else PageBatch(model)
        self.number = self._batch.add(self.page)
        self._choices: dict[str, list[Choice]] = {}

    @property
    def batch(self) -> PageBatch:
        return self._batch

    @property
    def words(self) -> Words:
        return self.batch.stack.words.part(self._fragments)

    @property
    def sentence_views(self) -> Floats:
        return self.batch.sentence_views["sentences"][self._fragments]

    @property
    def context_inputs(self) -> Floats:
        return self.batch.context_inputs("sentences")[self._fragments]

    @cached_property
    def lists(self) -> Floats:
        """Of shape (fragments, LIST_FIELDS + 1); the last column is for any of them."""
        return self._in_todays_fields(self.batch.lists("sentences")[self._fragments])

    @cached_property
    def unadapted_lists(self) -> Floats:
        if UNADAPTED not in self.model.stages:
            return self.lists
        return self._in_todays_fields(self.batch.lists(UNADAPTED)[self._fragments])

    @property
    def outline(self) -> Outline:
        """Where the first stages put the ad."""
        return self.batch.survey.outlines[self.number]

    def shortlist(self, field: str) -> list[list[int]]:
        """The likeliest values of a single field, each as the indices of its mentions from best to worst."""
        found = self.batch.shortlist(field)
        return found.by_page[self.number] if found else []

    def chooser_inputs(self, field: str) -> Floats:
        """A row for each value on the shortlist."""
        found = self.batch.shortlist(field)
        return self.batch.chooser_inputs(found)[found.pages.slices[self.number]] if found else np.zeros(0)

    def choices(self, field: str) -> list[Choice]:
        """The possible values of a single field, likeliest first."""
        if field not in self._choices:
            self._choices[field] = sorted(self.unranked_choices(field), key=lambda choice: -choice.confidence)
        return self._choices[field]

    def unranked_choices(self, field: str) -> list[Choice]:
        """The same in the order of the shortlist."""
        found, mentions = self.batch.shortlist(field), self.page.mentions
        if found is None:
            return []
        odds = self.batch.value_odds(found)[found.pages.slices[self.number]]
        return [
            Choice([mentions[index] for index in members], odd)
            for members, odd in zip(found.by_page[self.number], odds.tolist(), strict=True)
        ]

    @property
    def topic_rows(self) -> Rows:
        return self.batch.topic_rows.part(slice(self.number, self.number + 1))

    @property
    def gate_inputs(self) -> Floats:
        return np.asarray(self.batch.gate_inputs[self.number])

    @property
    def is_job(self) -> float:
        return float(self.batch.is_job[self.number])

    @property
    def is_taken_for_ad(self) -> bool:
        return self.is_job >= self.model.design.thresholds["is_job"]

    @property
    def _fragments(self) -> slice:
        return self.batch.stack.layout.pages.slices[self.number]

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


def side_by_side(pages: Iterable[PageFeatures], model: Model) -> Iterator[PageScores]:
    """The pages' scores, with no more than a batch in memory."""
    batches, waiting = Batches(), []
    for page in pages:
        waiting.append(scores := PageScores(page, model, batches))
        if not scores.batch.has_room:
            yield from waiting
            waiting = []
    yield from waiting


def mention_rows_of(pages: Sequence[PageScores]) -> list[Rows]:
    """Each page's rows for the first stage, which its batch does not keep."""
    parts = {
        batch: list(map(batch.stack.mention_rows.part, batch.stack.traits.pages.slices))
        for batch in dict.fromkeys(scores.batch for scores in pages)
    }
    return [parts[scores.batch][scores.number] for scores in pages]


class StageNeededError(Exception):
    """See `Unscored`."""


class Unscored(PageScores):
    """Scores that raise when they are asked for, to find out whether a record can do without them."""

    @property
    def batch(self) -> PageBatch:
        raise StageNeededError
