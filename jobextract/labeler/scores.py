"""Run a model's two stages over a page."""

from dataclasses import dataclass

from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.features.of_context import context_inputs
from jobextract.labeler.features.of_rivals import Shortlist, shortlists
from jobextract.labeler.features.of_verdict import page_inputs
from jobextract.labeler.features.outline import Outline, outline
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.mentions.mention import Mention, Source
from jobextract.labeler.model import Model
from jobextract.labeler.stages.network import Network, sigmoid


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
class PageScores:
    is_job: float  # a probability, as are the others
    lists: Floats  # (fragments, list fields + 1); the last column is for any of them
    choices: dict[str, list[Choice]]  # by single field, likeliest first
    outline: Outline


def label(features: PageFeatures, model: Model) -> PageScores:
    sentence_views = model.sentences.view_scores(features.sentence_rows)
    mention_views = model.mentions.view_scores(features.mention_rows)
    in_field, scores = first_guess(sentence_views), mention_views.sum(axis=1)
    ad = outline(features.traits, in_field[:, -1], scores)
    found = shortlists(features, mention_views, ad)
    choices = {
        field: rank(options, features.mentions, model.choosers[field]) for field, options in found.items()
    }
    page = page_inputs(
        features, in_field, scores, ad, choices["title"][0].confidence if "title" in choices else 0
    )
    lists = sigmoid(model.context.logits(context_inputs(sentence_views, features.layout)))
    return PageScores(float(sigmoid(model.gate.logits(page))[0]), lists, choices, ad)


def first_guess(view_scores: Floats) -> Floats:
    """First-stage scores squeezed between 0 and 1."""
    return sigmoid(3 * view_scores.sum(axis=1))


def rank(options: Shortlist, mentions: list[Mention], chooser: Network) -> list[Choice]:
    odds = sigmoid(chooser.logits(options.inputs))[:, 0].tolist()
    choices = [
        Choice([mentions[index] for index in members], odd)
        for members, odd in zip(options.members, odds, strict=True)
    ]
    return sorted(choices, key=lambda choice: -choice.confidence)
