"""The least education and experience that the ad asks for."""

from collections.abc import Callable, Iterable

from jobextract.fields.draft import Basis, Draft
from jobextract.fields.profile import profile_of
from jobextract.values.terms import education, experience
from jobextract.values.terms.preference import states_a_wish

# How often each rule is right, given the right sentences.
LEVEL_RELIABILITY, YEARS_RELIABILITY = 0.93, 0.95

Rule = Callable[[list[tuple[str, str]]], object]  # of sentences with their headings


def education_level(draft: Draft) -> None:
    _put(draft, "education_level", "education", education.education_level, LEVEL_RELIABILITY)


def experience_years(draft: Draft) -> None:
    _put(draft, "experience_years", "experience", experience.experience_years, YEARS_RELIABILITY)


def _put(draft: Draft, key: str, field: str, rule: Rule, reliability: float) -> None:
    fragments = draft.document.fragments
    asks = {b: (fragments[b.fragment].text, fragments[b.fragment].heading) for b in draft.bases(field)}
    value = rule(list(asks.values())) if asks else None
    if value is not None and (optional := _optional_by_heading(draft, asks)):
        asks = {basis: ask for basis, ask in asks.items() if basis not in optional}
        value = rule(list(asks.values()))
    if value is not None:
        sources = (basis for basis, ask in asks.items() if rule([ask]) == value)
        draft.put(key, value, next(sources, next(iter(asks))).through_rule(reliability))


def _optional_by_heading(draft: Draft, bases: Iterable[Basis]) -> set[Basis]:
    """The model knows more headings than the rules do. They know better which clause a wish is about."""
    profile = profile_of(draft)
    preferred = (profile.ad.asks[row] for row, _, _ in profile.preferred.cells())
    fragments = {ask.fragment for ask in preferred if not states_a_wish(ask.text)}
    return {basis for basis in bases if basis.fragment in fragments}
