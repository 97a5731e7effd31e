"""What tells one job ad from a listing, an expired ad, a bot wall or an empty shell."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from jobextract.labeler.features.blocks import DenseBlocks
from jobextract.labeler.features.bounds import Bounds, Mask, columns
from jobextract.labeler.features.fragment_table import zone_columns
from jobextract.labeler.features.hashing import Floats, Ints
from jobextract.labeler.features.notices import is_atop, notices
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.features.signature import PHRASE
from jobextract.labeler.features.survey import Outline, Survey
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
class WholePages:
    survey: Survey
    title_odds: Floats  # each page's confidence in its likeliest title
    topic_views: Floats | None = None  # what the words say, as (pages, views, outputs); format 1 has none

    def read(self, signs: Callable[[PageFeatures, Outline], Sequence[float]]) -> Floats:
        """A row a page, of what only its text can tell."""
        return np.array(list(map(signs, self.survey.stack.pages, self.survey.outlines)), float)


VERDICT_BLOCKS = DenseBlocks[WholePages]()  # each gives a row a page


@VERDICT_BLOCKS.block("counts@1")
def _counts(seen: WholePages) -> Floats:
    survey, layout, traits = seen.survey, seen.survey.stack.layout, seen.survey.stack.traits
    sure = survey.in_field > 0.5
    body, words = sure[:, -1], layout.word_count
    is_title = traits.is_on_line & (survey.score("title" + PHRASE) > 0)
    has_title = np.bincount(traits.fragment[is_title], minlength=len(words)) > 0
    before_end = survey.past_body_end < 0
    of_titles = columns(
        has_title & layout.within(Zone.LINK),
        has_title & layout.within(Zone.HEADING),
        has_title & (survey.past_body_start > 0) & before_end,
        layout.is_heading & layout.is_repeated & (survey.past_body_start >= 0) & before_end,
    )
    counts = columns(
        *layout.pages.sums(sure).T,
        *layout.pages.sums(columns(words * body, words * ~body)).T / 10,
        traits.count_values(is_title),
        *layout.pages.sums(of_titles).T,
        traits.pages.sums(traits.kind == MentionType.DATE),
        traits.pages.sums(traits.kind == MentionType.SALARY),
        np.array([max(len(page.document.embedded.postings) - 1, 0) for page in survey.stack.pages]),
    )
    return np.asarray(np.log1p(counts) / 2)


@VERDICT_BLOCKS.block("ad signs@1")
def _ad_signs(seen: WholePages) -> Floats:
    survey, stack = seen.survey, seen.survey.stack
    pages, traits = stack.layout.pages, stack.traits
    body, words = survey.in_field[:, -1] > 0.5, stack.layout.word_count
    in_span = (survey.past_body_start >= 0) & (survey.past_body_end <= 0)
    as_page_title = np.where(traits.source == Source.PAGE_TITLE, survey.score("title" + PHRASE), -1)
    return columns(
        seen.title_odds,
        traits.pages.maxima(as_page_title, -1).clip(-1, 1),
        pages.sums(words * body) / pages.sums(words),
        pages.sums(body & in_span) / pages.sums(in_span),
        np.array([page.document.posting is not None for page in stack.pages]),
    )


@VERDICT_BLOCKS.block("notices@1")
def _notices(seen: WholePages) -> Floats:
    return seen.read(_is_gone)


def _is_gone(page: PageFeatures, ad: Outline) -> tuple[bool, bool]:
    """Word that the job is gone: anywhere, and atop a shown ad. Further down, CSS mostly hides it."""
    fragments, gone = page.document.fragments, page.design.lexicon.phrases["gone"]
    top = fragments[max(0, ad.title - _NOTICE_ABOVE) : ad.title + _NOTICE_BELOW + 1]
    opening = " ".join([fragment.text for fragment in top if fragment.word_count > 2]).lower()
    is_shown = not fragments[ad.body_start].zones & Zone.EMBEDDED
    anywhere, atop = (any(map(text.__contains__, gone)) for text in (page.notices, opening))
    return anywhere, is_shown and atop


@VERDICT_BLOCKS.block("listing words@1")
def _listing_words(seen: WholePages) -> Floats:
    return seen.read(_sounds_like_listing)


def _sounds_like_listing(page: PageFeatures, ad: Outline) -> list[bool]:
    headline = page.document.fragments[ad.title].text.lower()[:_LONGEST_HEADLINE]
    page_title = page.document.embedded.meta_text("title").lower()[:_LONGEST_HEADLINE]
    many_jobs = page.design.lexicon.any_phrase("many jobs")
    found = (
        _PAGING.search(page.notices),
        _JOBS_IN.search(headline),
        many_jobs.search(page_title),
        many_jobs.search(headline),
        _COUNTED_JOBS.search(f"{page_title}\n{headline}"),
    )
    return list(map(bool, found))


@VERDICT_BLOCKS.block("region@1")
def _region(seen: WholePages) -> Floats:
    """How the ad's own region is built, whatever its language: of prose and facts, or of cards and links."""
    survey, stack = seen.survey, seen.survey.stack
    layout, pages, in_region = stack.layout, stack.layout.pages, survey.in_region
    words, is_link = layout.word_count, layout.within(Zone.LINK)
    is_text = ~layout.zones[:, _SITE_ZONES].any(axis=1) & (is_link == 0)
    is_prose = is_text & (words >= _SHORTEST_SENTENCE)
    after_title = (survey.past_title > 0) & (survey.past_title <= _TOP_OF_AD)
    texts = columns(is_prose, is_prose & in_region, is_text & after_title)
    parts = columns(
        is_text & layout.within(Zone.ITEM),
        is_link,
        layout.is_heading,
        is_text & layout.is_repeated,
        layout.is_heading & layout.is_repeated,
        layout.within(Zone.FORM),
    )
    counts = columns(
        *pages.sums(texts * words[:, None]).T / 10,
        *pages.sums(parts * in_region[:, None]).T,
        pages.sums(survey.in_field[:, -1]),
        *pages.maxima(survey.in_field[:, :-1]).T * 3,
        pages.sizes / 10,
        stack.lookalikes[survey.titles] - 1,
        *_values_in_region(survey),
        *pages.sums(stack.fragment_signs * (in_region & (words < _SHORTEST_SENTENCE))[:, None]).T,
    )
    echoed, *of_address = seen.read(_headline_and_address).T
    best = stack.traits.pages.maxima(columns(*map(survey.score, ("title", "company", "location"))), -1)
    signs = columns(
        layout.is_h1[survey.titles],
        is_link[survey.titles],
        echoed,
        pages.sums(words * (is_link & in_region)) / pages.sums(words * in_region),
        *best.clip(-1, 1.5).T,
        *of_address,
    )
    return np.concatenate([np.log1p(counts) / 2, signs], axis=1)


def _values_in_region(survey: Survey) -> list[Ints]:
    """Counts of the mentions on the region's lines, kind by kind."""
    layout, traits = survey.stack.layout, survey.stack.traits
    lines = columns(survey.in_region & ~layout.within(Zone.RELATED), layout.within(Zone.LINK))
    in_region, is_link = traits.of_fragments(lines).T > 0
    is_own = traits.is_on_line & in_region
    is_title = survey.score("title" + PHRASE) > 0
    kinds = columns(
        is_title & is_link,
        survey.score("title") > 0,
        traits.kind == MentionType.DATE,
        traits.kind == MentionType.SALARY,
        traits.shapes[:, 1] >= 3,
        *(traits.cues[:, : traits.cues.shape[1] // 2].T > 0) & (traits.source == Source.LINE),
    )
    return [traits.count_values(is_own & is_title), *traits.pages.sums(kinds & is_own[:, None]).T]


def _headline_and_address(page: PageFeatures, ad: Outline) -> tuple[float, ...]:
    headline = page.document.fragments[ad.title].text.lower()[:_LONGEST_HEADLINE]
    address = (page.url or "").partition("//")[2].partition("/")[2].rstrip("/")
    return (
        headline in page.document.embedded.meta_text("title").lower(),
        bool(page.url),
        bool(_NUMBERED.search(address)),
        min(address.rpartition("/")[2].count("-"), 4) / 4,
    )


@VERDICT_BLOCKS.block("rounds@1")
def _rounds(seen: WholePages) -> Floats:
    """How often the page starts over: an ad goes from duties to requirements once, a listing often."""
    survey, layout, traits = seen.survey, seen.survey.stack.layout, seen.survey.stack.traits
    is_listed, duty = survey.in_field[:, -1] > 0.5, survey.stack.design.list_fields.index("duty")
    most_sections = layout.section.max() + 1
    sections = (layout.pages.owner * most_sections + layout.section)[is_listed]
    sizes = np.bincount(sections)
    duties = np.bincount(sections, survey.in_field[is_listed, :-1].argmax(axis=1) == duty)
    [lists] = (sizes > 1).nonzero()
    is_duties = 2 * duties[lists] > sizes[lists]
    pages = Bounds.of(lists // most_sections, len(layout.pages.sizes))
    starts_over = is_duties & ~is_duties[pages.rows - 1] & (pages.place > 0)
    is_title = traits.is_on_line & (survey.score("title" + PHRASE) > 0)
    listed_before = layout.pages.running_counts(is_listed)
    counts = columns(
        *pages.sums(columns(is_duties, ~is_duties, starts_over)).T,
        _titles_with_lists(survey, is_title & (survey.score("title") > _UNLIKELY), listed_before),
        _titles_with_lists(survey, is_title, listed_before),
    )
    return np.asarray(np.log1p(counts))


def _titles_with_lists(survey: Survey, is_title: Mask, listed_before: Ints) -> Ints:
    """For each page, how many of these mentions have list sentences after them, before the next one."""
    traits = survey.stack.traits
    titles, starts = traits.pages.among(is_title), listed_before[traits.fragment[is_title]]
    in_all = titles.spread(listed_before[survey.stack.layout.pages.ends - 1])
    ends = np.where(titles.rows + 1 < titles.end, np.concatenate([starts[1:], starts[:1]]), in_all)
    return titles.sums(ends - starts > 2)


@VERDICT_BLOCKS.block("topic@1")
def _topic(seen: WholePages) -> Floats:
    views = np.asarray(seen.topic_views)
    return np.concatenate([views.reshape(len(views), -1), views.sum(axis=1)], axis=1)


@VERDICT_BLOCKS.block("notices@2")
def _plain_notices(seen: WholePages) -> Floats:
    return seen.read(_is_plainly_gone)


def _is_plainly_gone(page: PageFeatures, ad: Outline) -> tuple[bool, bool]:
    """Word that the job is gone, said outright: anywhere, and atop the ad."""
    lexicon = page.design.lexicon
    gone = notices(page, lexicon.phrases["gone"], lexicon.any_phrase("conditions"))
    return bool(gone), is_atop(gone, page, ad)
