"""What is said of any page, ad or not: whether it is one job ad, and its language."""

from jobextract.fields.draft import Basis, Draft
from jobextract.values.language import detect_language

JOB_THRESHOLD = 0.5


def is_job(draft: Draft) -> None:
    if draft.options.assume_ads:
        draft.state("is_job", True, Basis("rule", 1.0))
        return
    odds = draft.scores.is_job
    is_ad = odds >= JOB_THRESHOLD
    draft.state("is_job", is_ad, Basis("labeler", odds if is_ad else 1 - odds))


def language(draft: Draft) -> None:
    fragments, ad = draft.document.fragments, draft.scores.survey.ad
    body = fragments[ad.body_start : ad.body_end + 1] if draft.get("is_job") else fragments
    declared = draft.document.embedded.meta_text("lang") or None
    draft.values["language"] = detect_language(" ".join([fragment.text for fragment in body]), declared)
