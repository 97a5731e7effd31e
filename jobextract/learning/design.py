"""The stages, outputs and features of a model that is trained today."""

from functools import cache

from jobextract import languages
from jobextract.labeler.features.lexicon import Tables, lexicon_of
from jobextract.labeler.features.signature import ANY_LIST, PHRASE, Design, Signature
from jobextract.labeler.model import CHOOSER
from jobextract.labels.checks import KINDS
from jobextract.record import LIST_FIELDS, SINGLE_FIELDS

PHRASE_TYPES = ("title", "company", "location")
TAGS = "p li div td th dt dd h1 h2 h3 h4 h5 h6 button"
SHORTLIST, SHORTLIST_REACH = 6, 1.5
# Losing an ad costs a user more than a row too many, and every ad has a title, so a weak guess at that is
# still worth giving. The rest are about where F1 is highest.
THRESHOLDS = {
    "is_job": 0.4,
    "title": 0.08,
    "company": 0.3,
    "location": 0.3,
    "salary": 0.35,
    "post_date": 0.35,
}

SENTENCE_FEATURES = ("words@1", "phrases@1", "word classes@1", "headings@1", "layout@1")
CONTEXT_FEATURES = ("own scores@1", "neighbours@1", "sizes@1", "shape@1", "page@1")
MENTION_FEATURES = ("text@1", "edges@1", "around@1", "markup@1", "agreement@1", "next lines@1")
CHOOSER_FEATURES = (
    "views@1",
    "claims@1",
    "standing@1",
    "spelling@1",
    "best mention@1",
    "all mentions@1",
    "best setting@1",
    "all settings@1",
)
GATE_FEATURES = ("counts@1", "ad signs@1", "notices@2", "listing words@1", "region@1", "rounds@1", "topic@1")


@cache
def todays_design() -> Design:
    lists = (*LIST_FIELDS, ANY_LIST)
    stages = {
        "sentences": Signature(lists, SENTENCE_FEATURES),
        "context": Signature(lists, CONTEXT_FEATURES),
        "mentions": Signature((*SINGLE_FIELDS, *(name + PHRASE for name in PHRASE_TYPES)), MENTION_FEATURES),
        **{CHOOSER + field: Signature((field,), CHOOSER_FEATURES) for field in SINGLE_FIELDS},
        "topic": Signature(KINDS, ("page words@1",)),
        "gate": Signature(("is_job",), GATE_FEATURES),
    }
    return Design(stages, lexicon_of(_todays_tables()))


def _todays_tables() -> Tables:
    def meanings(table: str) -> list[tuple[str, str]]:
        entries = languages.meanings(table).items()
        return [(name, " ".join(word.replace(" ", "_") for word in words)) for name, words in entries]

    notices = {
        "gone": "gone",
        "conditions": "conditions",
        "board": "board",
        "many jobs": "many_jobs",
    }
    return {
        "glossary": dict(meanings("glossary")),
        "word_classes": meanings("word_classes"),
        "cue_words": meanings("captions.cues"),
        "caption_fillers": " ".join(sorted(languages.words("captions.fillers"))),
        "phrases": {name: "|".join(languages.words(f"notices.{table}")) for name, table in notices.items()},
        "signs": meanings("signs"),
        "cuts_unspaced": True,
        "tags": TAGS,
        "shortlist": SHORTLIST,
        "shortlist_reach": SHORTLIST_REACH,
        "thresholds": THRESHOLDS,
    }
