"""The terms of the job, read from the whole ad: its work mode and its employment type."""

from collections.abc import Callable, Sequence

from jobextract.fields.draft import Basis, Draft, once_a_page
from jobextract.fields.extent import FACTS_AFTER_BODY, ad_fragments, extent_of
from jobextract.segment import Zone
from jobextract.values.terms import employment, work_modes

# How often each rule is right.
RELIABILITY = {"employment_type": 0.85, "work_mode": 0.8}
_LONGEST_FACT = 7  # words

Rule = Callable[[Sequence[str], Sequence[str]], object]


def work_mode(draft: Draft) -> None:
    _put(draft, "work_mode", work_modes.work_mode, "jobLocationType")


def employment_type(draft: Draft) -> None:
    _put(draft, "employment_type", employment.employment_types, "employmentType")


def _put(draft: Draft, key: str, rule: Rule, posting_key: str) -> None:
    posting = draft.document.posting
    if shown := rule(*_facts_and_prose(draft)):
        draft.put(key, shown, Basis("rule", RELIABILITY[key]))
    elif posting and (stated := posting.texts(posting_key)):
        draft.put(key, rule(stated, ()), Basis("embedded", RELIABILITY[key], posting.element))


@once_a_page
def _facts_and_prose(draft: Draft) -> tuple[list[str], list[str]]:
    fragments, extent = draft.document.fragments, extent_of(draft)
    listed = {fragments[index].text for index in extent.listed}
    after = fragments[extent.ad[-1] + 1 :][:FACTS_AFTER_BODY]
    facts, prose = [draft.get("title") or "", *(draft.get("locations") or ())], []
    for fragment in ad_fragments(draft) + [f for f in after if f.caption and not f.zones & Zone.RELATED]:
        is_short = fragment.value.count(" ") < _LONGEST_FACT and fragment.text not in listed
        if is_short and not fragment.zones & (Zone.MENU | Zone.FORM):
            facts.append(fragment.text)
        else:
            prose.append(fragment.text)
    return facts, prose
