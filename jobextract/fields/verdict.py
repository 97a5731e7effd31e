"""What is said of any page, ad or not: whether it is one job ad, whether that is closed, and its language."""

import re
from functools import cache

from jobextract import languages
from jobextract.fields.draft import Basis, Draft
from jobextract.labeler.features.notices import is_atop, notices
from jobextract.values.language import detect_language

NOTICE_RELIABILITY = 0.9  # a cautious guess: no labels say whether an ad is closed


def is_job(draft: Draft) -> None:
    if draft.options.assume_ads:
        draft.state("is_job", True, Basis("rule", 1.0))
        return
    odds = draft.scores.is_job
    is_ad = draft.scores.is_taken_for_ad
    draft.state("is_job", is_ad, Basis("labeler", odds if is_ad else 1 - odds))


def closed(draft: Draft) -> None:
    """True under a notice that applications have ended, or that the job is gone; else False for an ad."""
    page, is_ad = draft.features, draft.get("is_job")
    found = notices(page, _phrases("closed"), _conditions())
    if not found and (gone := notices(page, _phrases("gone"), _conditions())):
        found = gone if not is_ad or is_atop(gone, page, draft.scores.outline) else []
    if found:
        element = draft.document.element_of(draft.document.fragments[found[0]])
        draft.put("closed", True, Basis("rule", NOTICE_RELIABILITY, element, found[0]))
    elif is_ad:
        draft.values["closed"] = False


@cache
def _phrases(kind: str) -> tuple[str, ...]:
    return languages.words(f"notices.{kind}")


@cache
def _conditions() -> re.Pattern[str]:
    return re.compile(rf"\b{languages.alternation('notices.conditions')}\b")


def language(draft: Draft) -> None:
    fragments, ad = draft.document.fragments, draft.scores.outline
    body = fragments[ad.body_start : ad.body_end + 1] if draft.get("is_job") else fragments
    declared = draft.document.embedded.meta_text("lang") or None
    draft.values["language"] = detect_language(" ".join([fragment.text for fragment in body]), declared)
