"""The fragments that are worth each grammar's time, found in one pass over the page's words."""

from functools import cache

from jobextract.fields.draft import Draft, once_a_page
from jobextract.labeler.features.lexicon import Lexicon
from jobextract.labeler.features.phrase_index import PhraseIndex
from jobextract.values.terms import employment, experience, work_modes

_PHRASES = {
    "work_mode": work_modes.phrases,
    "employment_type": employment.phrases,
    "experience_years": experience.phrases,
}


@once_a_page
def promising(draft: Draft) -> dict[str, list[int]]:
    """By the key that the grammar gives."""
    return _index(draft.features.design.lexicon).fragments(draft.features)


@cache
def _index(lexicon: Lexicon) -> PhraseIndex:
    return PhraseIndex({key: phrases() for key, phrases in _PHRASES.items()}, lexicon)
