"""Values that follow from the whole ad: its terms, and the least education and experience."""

from jobextract.fields.draft import Basis, Draft
from jobextract.segment import Document, Fragment, Zone
from jobextract.values.terms.education import education_level
from jobextract.values.terms.employment import employment_types
from jobextract.values.terms.experience import experience_years
from jobextract.values.terms.work_modes import work_mode

# How often each rule is right, given the right sentences.
RELIABILITY = {"education_level": 0.93, "experience_years": 0.95, "employment_type": 0.85, "work_mode": 0.8}
_LONGEST_FACT = 7  # words


def put_terms(draft: Draft, document: Document, ad: list[Fragment], listed: set[str]) -> None:
    """`ad` is the ad's own fragments; those whose text is in `listed` are list items, not facts."""
    facts = [draft.values.get("title", ""), *draft.values.get("locations", ())]
    prose = []
    for fragment in ad:
        is_short = fragment.value.count(" ") < _LONGEST_FACT and fragment.text not in listed
        if is_short and not fragment.zones & (Zone.MENU | Zone.FORM):
            facts.append(fragment.text)
        else:
            prose.append(fragment.text)
    posting = document.posting
    for key, rule, name in (
        ("work_mode", work_mode, "jobLocationType"),
        ("employment_type", employment_types, "employmentType"),
    ):
        if shown := rule(facts, prose):
            draft.put(key, shown, Basis("rule", RELIABILITY[key]))
        elif posting and (stated := posting.texts(name)):
            draft.put(key, rule(stated, ()), Basis("embedded", RELIABILITY[key], posting.element))


def put_least_asked(draft: Draft, fragments: list[Fragment]) -> None:
    for key, field, rule in (
        ("education_level", "education", education_level),
        ("experience_years", "experience", experience_years),
    ):
        bases = [basis for name, _, basis in draft.grounds if name == field]
        asks = [(fragments[basis.fragment].text, fragments[basis.fragment].heading) for basis in bases]
        value = rule(asks) if asks else None
        if value is not None:
            source = next(
                (basis for basis, ask in zip(bases, asks, strict=True) if rule([ask]) == value), bases[0]
            )
            draft.put(key, value, source.through_rule(RELIABILITY[key]))
