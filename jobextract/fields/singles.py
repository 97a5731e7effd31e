"""Which mention gives each single field its value."""

from jobextract.fields.draft import Basis, Draft, once_a_page
from jobextract.labeler.features.of_rivals import POSTING_SOURCES
from jobextract.labeler.mentions.in_embedded import PLACEHOLDERS
from jobextract.labeler.mentions.mention import Mention, Source
from jobextract.labeler.scores import Choice, PageScores
from jobextract.record import SINGLE_FIELDS

# Every ad has a title and nearly every one an employer, so weaker guesses at those are still worth giving.
THRESHOLDS = {"title": 0.08, "company": 0.15, "location": 0.3, "salary": 0.3, "post_date": 0.3}
SURE_ENOUGH_TO_OVERRULE = 0.45


def names(draft: Draft) -> None:
    for field in ("title", "company"):
        if choice := chosen(draft).get(field):
            draft.put(field, choice.mention.text, Basis.of(choice))


@once_a_page
def chosen(draft: Draft) -> dict[str, Choice]:
    return choose_all(draft.scores)


def choose(field: str, choices: list[Choice]) -> Choice | None:
    """The likeliest value. One that the page shows beats the JobPosting's, and that beats a blank."""
    choices = [choice for choice in choices if not _is_ruled_out(choice.mention)]
    likely = [choice for choice in choices if choice.confidence >= THRESHOLDS[field]]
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


def _is_ruled_out(mention: Mention) -> bool:
    """What stands where a value would, but is none: "Confidential", or the date of something else."""
    if mention.date:
        return mention.date.role in ("closing", "start", "interview")
    return mention.text.lower() in PLACEHOLDERS


def choose_all(scores: PageScores) -> dict[str, Choice]:
    """A value for each field. One name is not both title and company: the surer field keeps it."""
    choices = {field: scores.choices(field) for field in SINGLE_FIELDS}
    first = {field: choice for field in choices if (choice := choose(field, choices[field]))}
    kept: dict[str, Choice] = {}
    for field in sorted(first, key=lambda name: -first[name].confidence):
        taken = {choice.mention.key for choice in kept.values()}
        free = [
            c for c in choices[field] if c.mention.key not in taken or POSTING_SOURCES[field] in c.sources
        ]
        if choice := choose(field, free):
            kept[field] = choice
    return kept
