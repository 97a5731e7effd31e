"""Which mention gives each single field its value."""

from jobextract.labeler.labelling import Choice
from jobextract.labeler.mentions import Source

# Every ad has a title, so the best guess at one is nearly always worth giving.
THRESHOLDS = {"title": 0.05, "company": 0.2, "location": 0.3, "salary": 0.35, "post_date": 0.35}
SURE_ENOUGH_TO_OVERRULE = 0.5
_POSTING_SOURCES = {
    "title": Source.POSTING_TITLE,
    "company": Source.POSTING_COMPANY,
    "location": Source.POSTING_LOCATION,
    "salary": Source.POSTING_VALUE,
    "post_date": Source.POSTING_VALUE,
}


def choose(field: str, choices: list[Choice]) -> Choice | None:
    """The likeliest value. One that the page shows beats embedded data, and that beats a blank."""
    likely = [choice for choice in choices if choice.confidence >= THRESHOLDS[field]]
    shown = [c for c in likely if c.mention.fragment >= 0 and c.confidence >= SURE_ENOUGH_TO_OVERRULE]
    stated = [choice for choice in choices if _POSTING_SOURCES[field] in choice.sources]
    if likely and _POSTING_SOURCES[field] not in likely[0].sources:
        return likely[0]
    return next(iter(shown or likely or stated), None)
