"""The fragments that are worth each grammar's time, found in one pass over the page's words."""

from collections.abc import Callable
from functools import cache

from jobextract import languages
from jobextract.fields.draft import Draft, once_a_page
from jobextract.labeler.features.lexicon import Lexicon
from jobextract.labeler.features.phrase_index import PhraseIndex
from jobextract.values.terms import employment, experience, work_modes

_PHRASES: dict[str, Callable[[], list[str]]] = {
    "work_mode": work_modes.phrases,
    "employment_type": employment.phrases,
    "experience_years": experience.phrases,
    "job_id": lambda: [*languages.words("reference.numbers"), *languages.words("reference.captions")],
}


@once_a_page
def promising(draft: Draft) -> dict[str, list[int]]:
    """By the key that the grammar gives."""
    return _index(draft.features.design.lexicon).fragments(draft.features, draft.scores.words)


@cache
def _index(lexicon: Lexicon) -> PhraseIndex:
    return PhraseIndex({key: phrases() for key, phrases in _PHRASES.items()}, lexicon)
