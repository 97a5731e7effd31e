"""Which mention gives each single field its value."""

from jobextract.labeler.candidates import POSTING_SOURCES
from jobextract.labeler.labelling import Choice
from jobextract.labeler.mention import Source

# Every ad has a title and nearly every one an employer, so weaker guesses at those are still worth giving.
THRESHOLDS = {"title": 0.08, "company": 0.15, "location": 0.3, "salary": 0.3, "post_date": 0.3}
SURE_ENOUGH_TO_OVERRULE = 0.45


def choose(field: str, choices: list[Choice]) -> Choice | None:
    """The likeliest value. One that the page shows beats the JobPosting's, and that beats a blank."""
    likely = [choice for choice in choices if choice.confidence >= THRESHOLDS[field]]
    stated = next((choice for choice in choices if POSTING_SOURCES[field] in choice.sources), None)
    if stated is None:
        return next(iter(likely), None)
    for choice in likely:
        mention = choice.mention
        if mention.source >= Source.PROSE:
            # A town named in passing is no reason to drop the publisher's fuller address.
            if choice.confidence > stated.confidence and mention.key not in stated.mention.key:
                return choice
        elif mention.source >= Source.LINE and choice.confidence >= min(
            SURE_ENOUGH_TO_OVERRULE, stated.confidence
        ):
            return choice
    return stated
