"""What tells one job ad from a listing, an expired ad, a bot wall or an empty shell."""

import re
from dataclasses import dataclass

import numpy as np

from jobextract.labeler.features.blocks import DenseBlocks
from jobextract.labeler.features.fragment_table import zone_columns
from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.features.notices import is_atop, notices
from jobextract.labeler.features.signature import PHRASE
from jobextract.labeler.features.survey import Survey
from jobextract.labeler.mentions.mention import MentionType, Source
from jobextract.segment import Zone

_JOBS_IN = re.compile(r"\b(?:jobs|vacancies) (?:in|near|for|found)\b")
_PAGING = re.compile(r"\n(?:showing \d|page \d+ of|sort(?:ed)? by|next(?: page)?\n)")
_COUNTED_JOBS = re.compile(r"\d\+? (?:[\w-]{1,20} ){0,4}(?:jobs|vacancies|openings|positions|results)\b")
_NOTICE_ABOVE, _NOTICE_BELOW = 40, 3  # fragments from the title
_LONGEST_HEADLINE = 200  # characters
_SHORTEST_SENTENCE = 8  # words
_UNLIKELY = -0.7  # a first-stage score
_TOP_OF_AD = 25  # fragments
_SITE_ZONES = zone_columns(Zone.MENU, Zone.FOOTER, Zone.DIALOG, Zone.RELATED, Zone.CONTROL)
_NUMBERED = re.compile(r"\d{4}")


@dataclass(slots=True)
class WholePage:
    survey: Survey
    title_odds: float  # the confidence in its likeliest title
    topic_views: Floats | None = None  # what its words say, of shape (views, outputs); format 1 has none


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


@VERDICT_BLOCKS.block("region@1")
def _region(seen: WholePage) -> Floats:
    """How the ad's own region is built, whatever its language: of prose and facts, or of cards and links."""
    survey, ad = seen.survey, seen.survey.ad
    page, layout, traits = survey.page, survey.page.layout, survey.page.traits
    in_region, words, is_link = survey.in_region, layout.word_count, layout.within(Zone.LINK)
    is_text = ~layout.zones[:, _SITE_ZONES].any(axis=1) & (is_link == 0)
    is_prose = is_text & (words >= _SHORTEST_SENTENCE)
    in_list = survey.in_field[:, -1]
    after_title = slice(ad.title + 1, ad.title + 1 + _TOP_OF_AD)
    is_line = (traits.source >= Source.LINE) & (traits.source < Source.PROSE)
    of_mention = traits.of_fragments(np.column_stack([in_region & ~layout.within(Zone.RELATED), is_link]))
    is_own = is_line & (of_mention[:, 0] > 0)
    is_title = is_own & (survey.score("title" + PHRASE) > 0)
    captioned = traits.cues[:, : traits.cues.shape[1] // 2].T @ (is_own & (traits.source == Source.LINE))
    counts = (
        words @ is_prose / 10,
        words @ (is_prose & in_region) / 10,
        words[after_title] @ is_text[after_title] / 10,
        (is_text & in_region) @ layout.within(Zone.ITEM),
        in_region @ is_link,
        in_region @ layout.is_heading,
        (in_region & is_text) @ layout.is_repeated,
        in_region @ (layout.is_heading & layout.is_repeated),
        in_region @ layout.within(Zone.FORM),
        in_list.sum(),
        *(survey.in_field[:, :-1].max(axis=0) * 3),
        len(words) / 10,
        page.lookalikes[ad.title] - 1,
        len(set(traits.group[is_title].tolist())),
        (is_title & (of_mention[:, 1] > 0)).sum(),
        (is_own & (survey.score("title") > 0)).sum(),
        (is_own & (traits.kind == MentionType.DATE)).sum(),
        (is_own & (traits.kind == MentionType.SALARY)).sum(),
        (is_own & (traits.shapes[:, 1] >= 3)).sum(),
        *captioned,
        *((in_region & (words < _SHORTEST_SENTENCE)) @ page.fragment_signs),
    )
    headline = page.document.fragments[ad.title].text.lower()[:_LONGEST_HEADLINE]
    address = (page.url or "").partition("//")[2].partition("/")[2].rstrip("/")
    signs = (
        layout.is_h1[ad.title],
        is_link[ad.title],
        headline in page.document.embedded.meta_text("title").lower(),
        words @ (is_link & in_region) / (words @ in_region),
        *(survey.score(name).max(initial=-1).clip(-1, 1.5) for name in ("title", "company", "location")),
        bool(page.url),
        bool(_NUMBERED.search(address)),
        min(address.rpartition("/")[2].count("-"), 4) / 4,
    )
    return np.concatenate([np.log1p(np.array(counts, float)) / 2, np.array(signs, float)])


@VERDICT_BLOCKS.block("rounds@1")
def _rounds(seen: WholePage) -> Floats:
    """How often the page starts over: an ad goes from duties to requirements once, a listing often."""
    survey, layout = seen.survey, seen.survey.page.layout
    in_field, traits = survey.in_field, survey.page.traits
    is_listed = in_field[:, -1] > 0.5
    duty = survey.page.design.list_fields.index("duty")
    sections = layout.section[is_listed]
    sizes = np.bincount(sections)
    duties = np.bincount(sections, in_field[is_listed, :-1].argmax(axis=1) == duty)
    is_duties = (2 * duties > sizes)[sizes > 1]
    # A likely title with list sentences after it, before the next one.
    is_title = (
        (survey.score("title" + PHRASE) > 0) & (traits.source >= Source.LINE) & (traits.source < Source.PROSE)
    )
    listed_before = is_listed.cumsum()
    starts = listed_before[traits.fragment[is_title & (survey.score("title") > _UNLIKELY)]]
    counts = (
        is_duties.sum(),
        (~is_duties).sum(),
        (is_duties[1:] & ~is_duties[:-1]).sum(),
        (np.diff(starts, append=listed_before[-1]) > 2).sum(),
        (np.diff(listed_before[traits.fragment[is_title]], append=listed_before[-1]) > 2).sum(),
    )
    return np.asarray(np.log1p(np.array(counts, float)))


@VERDICT_BLOCKS.block("topic@1")
def _topic(seen: WholePage) -> Floats:
    views = np.asarray(seen.topic_views)
    return np.concatenate([views.ravel(), views.sum(axis=0)])


@VERDICT_BLOCKS.block("notices@2")
def _plain_notices(seen: WholePage) -> Floats:
    """Word that the job is gone, said outright: anywhere, and atop the ad."""
    page = seen.survey.page
    lexicon = page.design.lexicon
    gone = notices(page, lexicon.phrases["gone"], lexicon.any_phrase("conditions"))
    return np.array([bool(gone), is_atop(gone, seen.survey)], float)
