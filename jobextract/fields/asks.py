"""The least education and experience that the ad asks for."""

from collections.abc import Callable

from jobextract.fields.draft import Draft
from jobextract.values.terms import education, experience

# How often each rule is right, given the right sentences.
LEVEL_RELIABILITY, YEARS_RELIABILITY = 0.93, 0.95

Rule = Callable[[list[tuple[str, str]]], object]  # of sentences with their headings


def education_level(draft: Draft) -> None:
    _put(draft, "education_level", "education", education.education_level, LEVEL_RELIABILITY)


def experience_years(draft: Draft) -> None:
    _put(draft, "experience_years", "experience", experience.experience_years, YEARS_RELIABILITY)


def _put(draft: Draft, key: str, field: str, rule: Rule, reliability: float) -> None:
    fragments, bases = draft.document.fragments, draft.bases(field)
    asks = [(fragments[basis.fragment].text, fragments[basis.fragment].heading) for basis in bases]
    value = rule(asks) if asks else None
    if value is not None:
        sources = (basis for basis, ask in zip(bases, asks, strict=True) if rule([ask]) == value)
        draft.put(key, value, next(sources, bases[0]).through_rule(reliability))
