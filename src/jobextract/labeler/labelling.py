"""Run a model's two stages over a page."""

from dataclasses import dataclass

from jobextract.labeler.candidates import Candidates, candidates
from jobextract.labeler.context import context_inputs
from jobextract.labeler.hashing import Floats
from jobextract.labeler.mention import Mention, Source
from jobextract.labeler.model import Model
from jobextract.labeler.network import Network, sigmoid
from jobextract.labeler.outline import Outline, outline
from jobextract.labeler.page_features import page_inputs
from jobextract.labeler.reading import Reading


@dataclass(slots=True)
class Choice:
    """A possible value, by its mentions from best to worst."""

    spellings: list[Mention]
    confidence: float

    @property
    def mention(self) -> Mention:
        """The best mention that the page shows, else the best embedded one."""
        shown = (mention for mention in self.spellings if mention.is_on_line)
        return next(shown, self.spellings[0])

    @property
    def sources(self) -> set[Source]:
        return {mention.source for mention in self.spellings}


@dataclass(slots=True)
class Labelling:
    is_job: float  # a probability, as are the others
    lists: Floats  # (fragments, list fields + 1); the last column is for any of them
    choices: dict[str, list[Choice]]  # by single field, likeliest first
    outline: Outline


def label(reading: Reading, model: Model) -> Labelling:
    sentence_views = model.sentences.view_scores(reading.sentence_rows)
    mention_views = model.mentions.view_scores(reading.mention_rows)
    in_field, scores = first_guess(sentence_views), mention_views.sum(axis=1)
    ad = outline(reading.traits, in_field[:, -1], scores)
    found = candidates(reading, mention_views, ad)
    choices = {
        field: rank(options, reading.mentions, model.choosers[field]) for field, options in found.items()
    }
    page = page_inputs(
        reading, in_field, scores, ad, choices["title"][0].confidence if "title" in choices else 0
    )
    lists = sigmoid(model.context.logits(context_inputs(sentence_views, reading.layout)))
    return Labelling(float(sigmoid(model.gate.logits(page))[0]), lists, choices, ad)


def first_guess(view_scores: Floats) -> Floats:
    """First-stage scores squeezed between 0 and 1."""
    return sigmoid(3 * view_scores.sum(axis=1))


def rank(options: Candidates, mentions: list[Mention], chooser: Network) -> list[Choice]:
    odds = sigmoid(chooser.logits(options.inputs))[:, 0].tolist()
    choices = [
        Choice([mentions[index] for index in members], odd)
        for members, odd in zip(options.members, odds, strict=True)
    ]
    return sorted(choices, key=lambda choice: -choice.confidence)
