"""What tells one job ad from a listing, an expired ad, a bot wall or an empty shell."""

import re
from dataclasses import dataclass

import numpy as np

from jobextract.labeler.features.blocks import DenseBlocks
from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.features.signature import PHRASE
from jobextract.labeler.features.survey import Survey
from jobextract.labeler.mentions.mention import MentionType, Source
from jobextract.segment import Zone

_JOBS_IN = re.compile(r"\b(?:jobs|vacancies) (?:in|near|for|found)\b")
_PAGING = re.compile(r"\n(?:showing \d|page \d+ of|sort(?:ed)? by|next(?: page)?\n)")
_COUNTED_JOBS = re.compile(r"\d\+? (?:[\w-]{1,20} ){0,4}(?:jobs|vacancies|openings|positions|results)\b")
_NOTICE_ABOVE, _NOTICE_BELOW = 40, 3  # fragments from the title
_LONGEST_HEADLINE = 200  # characters


@dataclass(slots=True)
class WholePage:
    survey: Survey
    title_odds: float  # the confidence in its likeliest title


VERDICT_BLOCKS = DenseBlocks[WholePage]()


@VERDICT_BLOCKS.block("counts@1")
def _counts(seen: WholePage) -> Floats:
    survey, ad = seen.survey, seen.survey.ad
    layout, traits = survey.page.layout, survey.page.traits
    sure = survey.in_field > 0.5
    body, words = sure[:, -1], layout.word_count
    is_line = (traits.source >= Source.LINE) & (traits.source < Source.PROSE)
    is_title = is_line & (survey.score("title" + PHRASE) > 0)
    title_lines = np.flatnonzero(np.bincount(traits.fragment[is_title]))  # np.unique imports numpy.ma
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
        max(len(survey.page.document.embedded.postings) - 1, 0),
    )
    return np.asarray(np.log1p(np.array(counts, float)) / 2)


@VERDICT_BLOCKS.block("ad signs@1")
def _ad_signs(seen: WholePage) -> Floats:
    survey, page, ad = seen.survey, seen.survey.page, seen.survey.ad
    body, words = survey.in_field[:, -1] > 0.5, page.layout.word_count
    signs = (
        seen.title_odds,
        survey.score("title" + PHRASE)[page.traits.source == Source.PAGE_TITLE].max(initial=-1).clip(max=1),
        words[body].sum() / words.sum(),
        body[ad.body_start : ad.body_end + 1].mean(),
        page.document.posting is not None,
    )
    return np.array(signs, float)


@VERDICT_BLOCKS.block("notices@1")
def _notices(seen: WholePage) -> Floats:
    """Word that the job is gone: anywhere, and atop a shown ad. Further down, CSS mostly hides it."""
    page, ad = seen.survey.page, seen.survey.ad
    fragments, gone = page.document.fragments, page.design.lexicon.phrases["gone"]
    top = fragments[max(0, ad.title - _NOTICE_ABOVE) : ad.title + _NOTICE_BELOW + 1]
    opening = " ".join([fragment.text for fragment in top if fragment.word_count > 2]).lower()
    is_shown = not fragments[ad.body_start].zones & Zone.EMBEDDED
    anywhere, atop = (any(map(text.__contains__, gone)) for text in (page.notices, opening))
    return np.array([anywhere, is_shown and atop], float)


@VERDICT_BLOCKS.block("listing words@1")
def _listing_words(seen: WholePage) -> Floats:
    page = seen.survey.page
    headline = page.document.fragments[seen.survey.ad.title].text.lower()[:_LONGEST_HEADLINE]
    page_title = page.document.embedded.meta_text("title").lower()[:_LONGEST_HEADLINE]
    many_jobs = page.design.lexicon.any_phrase("many jobs")
    found = (
        _PAGING.search(page.notices),
        _JOBS_IN.search(headline),
        many_jobs.search(page_title),
        many_jobs.search(headline),
        _COUNTED_JOBS.search(f"{page_title}\n{headline}"),
    )
    return np.array(list(map(bool, found)), float)
