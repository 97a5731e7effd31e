"""Which mention gives each single field its value."""

from collections.abc import Container

from jobextract import languages
from jobextract.fields.draft import Basis, Draft, once_a_page
from jobextract.labeler.features.of_rivals import POSTING_SOURCES
from jobextract.labeler.mentions.in_embedded import PLACEHOLDERS
from jobextract.labeler.mentions.mention import MENTION_TYPES, Mention, MentionType, Source
from jobextract.labeler.scores import Choice, PageScores
from jobextract.record import SINGLE_FIELDS

SURE_ENOUGH_TO_OVERRULE = 0.45
SURE_ENOUGH_TO_KEEP = 0.5
SURE_ENOUGH_OF_EXTRA_PAY = 0.85
_NAME_FIELDS = [field for field in SINGLE_FIELDS if MENTION_TYPES[field] is MentionType.NAME]
_NO_NAMES = PLACEHOLDERS | {*languages.words("names.not_values")}


def names(draft: Draft) -> None:
    for field in ("title", "company"):
        if choice := chosen(draft).get(field):
            draft.put(field, choice.mention.text, Basis.of(choice))


@once_a_page
def chosen(draft: Draft) -> "Chosen":
    return Chosen(draft.scores)


class Chosen:
    """Each single field's value, worked out when it is asked for.

    One name does not serve two fields. The earlier field keeps it, unless that is in doubt and a later
    one is surer.
    """

    def __init__(self, scores: PageScores) -> None:
        self._scores = scores
        self._found: dict[str, Choice | None] = {}

    def get(self, field: str) -> Choice | None:
        if field not in self._found:
            self._found[field] = self._name(field) if field in _NAME_FIELDS else self._best(field)
        return self._found[field]

    def _name(self, field: str) -> Choice | None:
        place = _NAME_FIELDS.index(field)
        taken = [choice.mention.key for choice in map(self.get, _NAME_FIELDS[:place]) if choice]
        best = self._best(field, taken)
        if best is None or best.confidence >= SURE_ENOUGH_TO_KEEP:
            return best
        later = filter(None, map(self._best, _NAME_FIELDS[place + 1 :]))
        return self._best(field, taken + [c.mention.key for c in later if c.confidence > best.confidence])

    def _best(self, field: str, taken: Container[str] = ()) -> Choice | None:
        free = [
            choice
            for choice in self._scores.choices(field)
            if choice.mention.key not in taken or POSTING_SOURCES[field] in choice.sources
        ]
        return _choose(field, free, self._scores.model.design.thresholds[field])


def choose_all(scores: PageScores) -> dict[str, Choice]:
    found = Chosen(scores)
    return {field: choice for field in SINGLE_FIELDS if (choice := found.get(field))}


def _choose(field: str, choices: list[Choice], threshold: float) -> Choice | None:
    """The likeliest value. One that the page shows beats the JobPosting's, and that beats a blank."""
    choices = [
        choice for choice in choices if not _is_ruled_out(choice.mention) and not _is_extra_pay(choice)
    ]
    likely = [choice for choice in choices if choice.confidence >= threshold]
    stated = next((choice for choice in choices if POSTING_SOURCES[field] in choice.sources), None)
    if stated is None:
        return _shown_in_full(likely) if field == "title" and likely else next(iter(likely), None)
    for choice in likely:
        mention, is_likelier = choice.mention, choice.confidence > stated.confidence
        # A town named in passing is no reason to drop the publisher's fuller address.
        if (choice.confidence >= SURE_ENOUGH_TO_OVERRULE and mention.is_on_line) or (
            is_likelier and mention.key not in stated.mention.key
        ):
            return choice
    return stated


def _shown_in_full(likely: list[Choice]) -> Choice:
    """A <title> often shortens the headline that the page shows."""
    best = likely[0]
    if best.mention.fragment < 0:
        for choice in likely:
            if (
                choice.mention.source == Source.LINE
                and best.mention.key in choice.mention.key
                and 2 * choice.confidence > best.confidence
            ):
                return choice
    return best


def _is_extra_pay(choice: Choice) -> bool:
    """An amount that is called a bonus, an allowance or a budget is the salary once in thirty times.

    On-target pay stays, since it leads to the base pay beside it.
    """
    is_called_so = all("other" in m.cues.split() and not m.is_total for m in choice.spellings)
    return is_called_so and choice.confidence < SURE_ENOUGH_OF_EXTRA_PAY


def _is_ruled_out(mention: Mention) -> bool:
    """What stands where a value would, but is none: "Confidential", or the date of something else."""
    if mention.date:
        return mention.date.role in ("closing", "start", "interview")
    return mention.text.lower() in _NO_NAMES and mention.text != "US"
