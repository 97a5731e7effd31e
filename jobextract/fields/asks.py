"""The least education and experience that the ad asks for.

Each is read from the sentences of its own list; failing that from a line of facts, else the JobPosting.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress

from jobextract.fields.draft import Basis, Draft
from jobextract.fields.extent import FACTS_AFTER_BODY, extent_of
from jobextract.fields.profile import profile_of
from jobextract.fields.sieve import promising
from jobextract.labeler.mentions.in_text import captioned
from jobextract.segment import Zone
from jobextract.segment.embedded import Posting
from jobextract.values.terms import education, experience
from jobextract.values.terms.preference import Ask, states_a_wish

# How often each rule is right, given the right sentences: where the labeler is sure of the one value that
# they name, and otherwise.
RELIABILITY = {"education_level": (0.96, 0.85), "experience_years": (0.98, 0.85)}
_SURE_SENTENCE = {"education_level": 0.985, "experience_years": 0.9}
_IN_FACTS = 0.85  # the chance that such a line is a right one
_STATED = 0.6  # boards round a JobPosting's values to their own brackets
_LONGEST_FACT = 12  # words
_MOST_VALUES = 20

Rule = Callable[[Sequence[Ask]], object]


def education_level(draft: Draft) -> None:
    key, rule = "education_level", education.education_level
    if _put_listed(draft, key, draft.bases("education"), rule):
        return
    fragments = draft.document.fragments
    lines = (
        i for i in _near_ad(draft) if (caption := fragments[i].caption) and education.is_caption(caption)
    )
    if not _put(draft, key, _facts(draft, lines), rule) and (posting := draft.document.posting):
        levels = education.lowest_category(_stated(posting, "educationRequirements", "credentialCategory"))
        _put_stated(draft, key, levels or rule(_stated_asks(posting, "educationRequirements")), posting)


def experience_years(draft: Draft) -> None:
    key, rule = "experience_years", experience.experience_years
    timed, bases = set(promising(draft)[key]), draft.bases("experience")
    if _put_listed(draft, key, [basis for basis in bases if basis.fragment in timed], rule):
        return
    fragments, near = draft.document.fragments, _near_ad(draft)
    asked = {basis.fragment for field in ("education", "requirement") for basis in draft.bases(field)}
    lines = (
        index
        for index in sorted(timed.difference(basis.fragment for basis in bases))
        if (index in asked or (index in near and fragments[index].word_count <= _LONGEST_FACT))
        and experience.names_experience(captioned(fragments[index]))
    )
    if not _put(draft, key, _facts(draft, lines), rule) and (posting := draft.document.posting):
        months = _stated(posting, "experienceRequirements", "monthsOfExperience")
        years = next(filter(None, map(experience.years_of_months, months)), None)
        _put_stated(draft, key, years or rule(_stated_asks(posting, "experienceRequirements")), posting)


def _put_listed(draft: Draft, key: str, bases: list[Basis], rule: Rule) -> bool:
    fragments = draft.document.fragments
    asks: dict[Basis, Ask] = {
        basis: (captioned(fragments[basis.fragment]), fragments[basis.fragment].heading) for basis in bases
    }
    return _put(draft, key, asks, rule)


def _put(draft: Draft, key: str, asks: dict[Basis, Ask], rule: Rule) -> bool:
    """Whether the sentences settle the key: with a value, or by naming one that is only preferred."""
    value = rule(list(asks.values()))
    if value is None:
        return False
    if optional := _optional_by_heading(draft, asks):
        asks = {basis: ask for basis, ask in asks.items() if basis not in optional}
        if (value := rule(list(asks.values()))) is None:
            return True
    alone = {basis: rule([ask]) if len(asks) > 1 else value for basis, ask in asks.items()}
    source = next((basis for basis, own in alone.items() if own == value), next(iter(asks)))
    is_doubtful = bool(set(alone.values()) - {value, None}) or source.confidence < _SURE_SENTENCE[key]
    draft.put(key, value, source.through_rule(RELIABILITY[key][is_doubtful]))
    return True


def _optional_by_heading(draft: Draft, bases: Iterable[Basis]) -> set[Basis]:
    """The model knows more headings than the rules do. They know better which clause a wish is about."""
    profile = profile_of(draft)
    preferred = {ask.fragment: ask.text for ask in compress(profile.ad.asks, profile.preferred.chosen.flat)}
    return {b for b in bases if b.fragment in preferred and not states_a_wish(preferred[b.fragment])}


def _near_ad(draft: Draft) -> range:
    ad = extent_of(draft).ad
    return range(ad[0], min(ad[-1] + FACTS_AFTER_BODY, len(draft.document.fragments)))


def _facts(draft: Draft, lines: Iterable[int]) -> dict[Basis, Ask]:
    document = draft.document
    return {
        Basis("rule", _IN_FACTS, document.element_of(fragment), index): (
            captioned(fragment),
            fragment.heading,
        )
        for index in lines
        if not (fragment := document.fragments[index]).zones & (Zone.RELATED | Zone.MENU | Zone.FOOTER)
    }


def _stated(posting: Posting, *path: str) -> list[str]:
    return (posting.texts(*path) or posting.texts(*path, "name") or posting.texts(*path, "value"))[
        :_MOST_VALUES
    ]


def _stated_asks(posting: Posting, name: str) -> list[Ask]:
    """The property as text, else the posting's `qualifications`."""
    texts = _stated(posting, name) + _stated(posting, name, "description") or _stated(
        posting, "qualifications"
    )
    return [(text, None) for text in texts]


def _put_stated(draft: Draft, key: str, value: object, posting: Posting) -> None:
    if value is not None:
        draft.put(key, value, Basis("embedded", _STATED, posting.element))
