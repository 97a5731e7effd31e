"""What tells one job ad from a listing, an expired ad, a bot wall or an empty shell."""

import re

import numpy as np

from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.features.outline import Outline
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.mentions.mention import MentionType, Source
from jobextract.record import SINGLE_FIELDS
from jobextract.segment import Fragment, Zone

GONE_PHRASES = (
    "no longer available",
    "no longer active",
    "no longer open",
    "no longer exists",
    "has expired",
    "is expired",
    "has been filled",
    "has been removed",
    "has now closed",
    "vacancy has closed",
    "position is closed",
    "posting is closed",
    "job not found",
    "page not found",
    "nicht mehr verfügbar",
    "n'est plus disponible",
    "ya no está disponible",
)
_MANY_JOBS = re.compile(
    r"\b(?:jobs|vacancies|openings|positions|opportunities|careers?|roles|results|stellenangebote|offres)\b"
)
_JOBS_IN = re.compile(r"\b(?:jobs|vacancies) (?:in|near|for|found)\b")
_PAGING = re.compile(r"\n(?:showing \d|page \d+ of|sort(?:ed)? by|next(?: page)?\n)")
_NOTICE_REACH = 3  # fragments below the title
_COUNTED_JOBS = re.compile(r"\d\+? (?:[\w-]{1,20} ){0,4}(?:jobs|vacancies|openings|positions|results)\b")


def page_inputs(
    features: PageFeatures, in_field: Floats, scores: Floats, ad: Outline, title_odds: float
) -> Floats:
    """One row for the page, from the first stage's scores of its fragments and its mentions."""
    layout, traits, document = features.layout, features.traits, features.document
    sure = in_field > 0.5
    body = sure[:, -1]
    is_title = (
        (scores[:, len(SINGLE_FIELDS)] > 0) & (traits.source >= Source.LINE) & (traits.source < Source.PROSE)
    )
    title_lines = np.flatnonzero(np.bincount(traits.fragment[is_title]))  # np.unique imports numpy.ma
    headline = document.fragments[ad.title].text.lower()[:200]
    page_title = document.embedded.meta_text("title").lower()[:200]
    words = layout.word_count
    counts = (
        *sure.sum(axis=0),
        words[body].sum() / 10,
        words[~body].sum() / 10,
        len(set(traits.group[is_title].tolist())),
        layout.within(Zone.LINK)[title_lines].sum(),
        layout.within(Zone.HEADING)[title_lines].sum(),
        ((title_lines > ad.body_start) & (title_lines < ad.body_end)).sum(),
        (layout.is_heading & layout.is_repeated)[ad.body_start : ad.body_end].sum(),
        (traits.kind == MentionType.DATE).sum(),
        (traits.kind == MentionType.SALARY).sum(),
        max(len(document.embedded.postings) - 1, 0),
    )
    signs = (
        title_odds,
        scores[traits.source == Source.PAGE_TITLE, len(SINGLE_FIELDS)].max(initial=-1).clip(max=1),
        words[body].sum() / words.sum(),
        body[ad.body_start : ad.body_end + 1].mean(),
        document.posting is not None,
        any(phrase in features.notices for phrase in GONE_PHRASES),
        _opens_with_notice(document.fragments, ad),
        bool(_PAGING.search(features.notices)),
        bool(_JOBS_IN.search(headline)),
        bool(_MANY_JOBS.search(page_title)),
        bool(_MANY_JOBS.search(headline)),
        bool(_COUNTED_JOBS.search(f"{page_title}\n{headline}")),
    )
    return np.concatenate([np.log1p(np.array(counts, float)) / 2, np.array(signs, float)], dtype=np.float32)


def _opens_with_notice(fragments: list[Fragment], ad: Outline) -> bool:
    """Whether a shown ad opens with word that it is gone. Further down, CSS mostly hides such words."""
    if fragments[ad.body_start].zones & Zone.EMBEDDED:
        return False
    top = fragments[max(0, ad.title - 40) : ad.title + _NOTICE_REACH + 1]
    text = " ".join([fragment.text for fragment in top if fragment.word_count > 2]).lower()
    return any(phrase in text for phrase in GONE_PHRASES)
