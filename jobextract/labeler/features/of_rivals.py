"""What the second stage sees of a possible value: all its mentions, and where they stand beside the ad."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jobextract.labeler.features.blocks import DenseBlocks
from jobextract.labeler.features.bounds import Bounds, columns
from jobextract.labeler.features.fragment_table import zone_columns
from jobextract.labeler.features.hashing import Floats, Ints
from jobextract.labeler.features.mention_table import FIRST_SOURCES
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.features.setting import settings
from jobextract.labeler.features.signature import PHRASE
from jobextract.labeler.features.survey import Outline, Survey, joined_depths
from jobextract.labeler.mentions.mention import MENTION_TYPES, Mention, MentionType, Source
from jobextract.segment import Zone

POSTING_SOURCES = {
    "title": Source.POSTING_TITLE,
    "company": Source.POSTING_COMPANY,
    "location": Source.POSTING_LOCATION,
    "salary": Source.POSTING_VALUE,
    "post_date": Source.POSTING_VALUE,
}
_ZONES = zone_columns(
    *(Zone.BOLD, Zone.LINK, Zone.ITEM, Zone.MENU, Zone.HEADER, Zone.FOOTER, Zone.ASIDE, Zone.FORM),
    *(Zone.DIALOG, Zone.RELATED),
)
_CUES = "pay other currency period range posted updated closing start relative odd".split()
_NOT_LETTERS = re.compile(r"[\W_]+")
_MOST_TEXT = 50_000  # characters in which a name's repeats are counted
_PHRASE_WEIGHT = 0.4  # of what a mention's text alone says, in its merit
_BESIDE_TITLE = 0.5  # the head start of a line next to the title


class Rivals:
    """The possible values of a stack's pages, for all the single fields."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        traits, layout = survey.stack.traits, survey.stack.layout
        of_lines = columns(layout.within(Zone.RELATED), survey.past_title)
        is_related, past_title = traits.of_fragments(of_lines).T
        self._is_own = is_related == 0
        self._is_by_title = (traits.source == Source.LINE) & (np.abs(past_title) == 1)

    def shortlist(self, field: str) -> "Shortlist | None":
        """None if no page has a value."""
        survey, traits, design = self.survey, self.survey.stack.traits, self.survey.stack.design
        [allowed] = ((traits.kind == MENTION_TYPES[field]) & self._is_own).nonzero()
        if not len(allowed):
            return None
        merit = survey.score(field)
        if field in design.phrase_types:
            merit = merit + _PHRASE_WEIGHT * survey.score(field + PHRASE).clip(-1, 1)
        # What the posting states, and what stands by the title, always gets a hearing.
        by_title = _BESIDE_TITLE * self._is_by_title * (field != "title")
        favoured = (traits.source == POSTING_SOURCES[field]) + by_title
        members, values = self._best_groups(merit + favoured, allowed)
        best = members[values.starts]
        return Shortlist(self, field, traits.pages.among(best), values, members, best, merit[best])

    @cached_property
    def mention_inputs(self) -> Floats:
        return _mention_inputs(self.survey)

    @cached_property
    def settings(self) -> Floats:
        return settings(self.survey)

    @cached_property
    def spellings(self) -> list["_Spelling"]:
        return list(map(_Spelling, self.survey.stack.pages, self.survey.outlines))

    @cached_property
    def page_signs(self) -> Floats:
        """Whether each page has a posting, and how much it offers that a job board does.

        On a board, the site is not the company.
        """
        pages, board = self.survey.stack.pages, self.survey.stack.design.lexicon.phrases["board"]
        offers = [sum(map(page.notices.__contains__, board)) for page in pages]
        return columns(np.array([page.document.posting is not None for page in pages]), np.log1p(offers))

    def _best_groups(self, merit: Floats, allowed: Ints) -> tuple[Ints, Bounds]:
        """The mentions of each page's best values, and which of them are whose. The best come first."""
        traits, lexicon = self.survey.stack.traits, self.survey.stack.design.lexicon
        pages = traits.pages.among(allowed)
        ranked = allowed[pages.ranked(merit[allowed])]
        group, merit = traits.group[ranked], merit[ranked]
        leaders = np.full(len(traits.group), len(ranked))
        np.minimum.at(leaders, group, pages.rows)
        leader = leaders[group]  # for each ranked mention, the rank of its value's best
        # Amounts and dates are few, and rules may want a runner-up, such as the base pay beside a total.
        is_far = (merit < merit[pages.start] - lexicon.shortlist_reach) & (
            traits.kind[ranked] == MentionType.NAME
        )
        leads = (leader == pages.rows) & ~is_far
        leads &= pages.running_counts(leads) <= lexicon.shortlist
        [kept] = leads[leader].nonzero()
        sizes = np.bincount(leader, minlength=len(leader))[leads]
        return ranked[kept[leader[kept].argsort(kind="stable")]], Bounds(sizes)


@dataclass
class Shortlist:
    """Each page's likeliest values for one field."""

    rivals: Rivals
    field: str
    pages: Bounds  # of the values
    values: Bounds  # of the members
    members: Ints  # the indices of each value's mentions, from best to worst
    best: Ints  # each value's first
    merit: Floats  # of each value

    @cached_property
    def by_page(self) -> list[list[list[int]]]:
        """For each page and each of its values, the members as indices among the page's own mentions."""
        in_pages = self.rivals.survey.stack.traits.pages.place[self.members].tolist()
        values = [in_pages[own] for own in self.values.slices]
        return [values[own] for own in self.pages.slices]

    def pooled(self, of_mentions: Floats) -> Floats:
        """For each value, the column-wise maximum over its mentions."""
        return self.values.maxima(of_mentions.take(self.members, axis=0))

    @cached_property
    def pooled_inputs(self) -> Floats:
        return self.pooled(self.rivals.mention_inputs)

    @cached_property
    def spelled(self) -> Floats:
        best = list(map(self.rivals.survey.stack.mentions.__getitem__, self.best.tolist()))
        if MENTION_TYPES[self.field] is not MentionType.NAME:
            return np.array([[*map(mention.cues.split().__contains__, _CUES)] for mention in best])
        pages = zip(self.rivals.spellings, self.pages.slices, strict=True)
        return np.array([row for spelling, own in pages for row in spelling.rows(best[own])], float)


CHOOSER_BLOCKS = DenseBlocks[Shortlist]()


@CHOOSER_BLOCKS.block("views@1")
def _views(seen: Shortlist) -> Floats:
    survey = seen.rivals.survey
    return survey.mention_views[seen.best, :, survey.stack.design.mention_column(seen.field)]


@CHOOSER_BLOCKS.block("claims@1")
def _claims(seen: Shortlist) -> Floats:
    """A value's merit, and the best that a rival has: merit, posting, caption, class name and spelling."""
    cues = list(seen.rivals.survey.stack.design.lexicon.cues.bits)
    caption = len(FIRST_SOURCES) + cues.index(seen.field)
    vouched = seen.pooled_inputs[:, [POSTING_SOURCES[seen.field], caption, caption + len(cues)]]
    claims = columns(seen.merit.clip(-1, 2) + 1, *vouched.T, seen.spelled[:, 0])
    return np.concatenate([claims[:, :1], _of_others(claims, seen.pages)], axis=1)


@CHOOSER_BLOCKS.block("standing@1")
def _standing(seen: Shortlist) -> Floats:
    pages = seen.pages
    counts = columns(pages.place, np.minimum(seen.values.sizes, 9), pages.spread(pages.sizes))
    return np.concatenate([np.sqrt(counts), pages.spread(seen.rivals.page_signs)], axis=1)


@CHOOSER_BLOCKS.block("spelling@1")
def _spelling(seen: Shortlist) -> Floats:
    return seen.spelled


@CHOOSER_BLOCKS.block("best mention@1")
def _best_mention(seen: Shortlist) -> Floats:
    return seen.rivals.mention_inputs.take(seen.best, axis=0)


@CHOOSER_BLOCKS.block("all mentions@1")
def _all_mentions(seen: Shortlist) -> Floats:
    return seen.pooled_inputs


@CHOOSER_BLOCKS.block("best setting@1")
def _best_setting(seen: Shortlist) -> Floats:
    return seen.rivals.settings.take(seen.best, axis=0)


@CHOOSER_BLOCKS.block("all settings@1")
def _all_settings(seen: Shortlist) -> Floats:
    return seen.pooled(seen.rivals.settings)


def _of_others(claims: Floats, pages: Bounds) -> Floats:
    """For each row, the column-wise maximum of the other rows of its page. No claim is below 0."""
    best = pages.spread(pages.maxima(claims))
    is_best = claims == best
    is_alone = is_best & pages.spread(pages.sums(is_best) == 1)
    return np.where(is_alone, pages.spread(pages.maxima(claims * ~is_best)), best)


def _mention_inputs(survey: Survey) -> Floats:
    traits, layout = survey.stack.traits, survey.stack.layout
    past_title, past_start, past_end = survey.past_title, survey.past_body_start, survey.past_body_end
    nearness = 1 / np.sqrt(np.abs(past_title) + 1)
    of_fragment = columns(
        layout.is_h1,
        layout.is_heading,
        layout.has_caption,
        past_title == 0,
        (past_title < 0) * nearness,
        (past_title > 0) * nearness,
        (past_start < 0) / np.sqrt(np.abs(past_start) / 4 + 1),
        (past_start >= 0) & (past_end <= 0),
        (past_end > 0) / np.sqrt(np.abs(past_end) / 4 + 1),
        1 / np.sqrt(layout.pages.place + 1),
        _closeness(joined_depths(layout, past_title), layout.pages),
        _closeness(survey.joined_to_body, layout.pages),
        *layout.zones.T[_ZONES],
    )
    parts = [
        traits.source[:, None] == FIRST_SOURCES,
        traits.cues,
        survey.scores.clip(-2, 2),
        columns(traits.in_page_title, traits.is_first, traits.is_last),
        np.log1p(traits.shapes[:, :1]),
        traits.shapes[:, 1:2] / 4,
        traits.shapes[:, 3:],
        traits.of_fragments(of_fragment),
    ]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def _closeness(joined_at: Ints, pages: Bounds) -> Floats:
    """For each fragment, 1 if the element that holds it and the centre is tiny, and 0 if it is the page."""
    level = pages.owner * (joined_at.max() + 1) + joined_at
    counts = np.bincount(level)
    size = pages.end - (counts.cumsum() - counts)[level]  # the page's fragments that are joined as deeply
    return np.asarray(1 - np.log(size) / pages.spread(np.log(pages.sizes + 1)))


class _Spelling:
    """Evidence from how a name is spelled: whether the ad's prose repeats it, and what contains it."""

    def __init__(self, page: PageFeatures, ad: Outline) -> None:
        fragments = page.document.fragments
        nearby = fragments[min(ad.title, ad.body_start) : ad.body_end + 12]
        prose = [f.text for f in nearby if f.word_count > 7 and not f.zones & Zone.FOOTER]
        self._prose = " ".join(prose)[:_MOST_TEXT].lower()
        self._title = fragments[ad.title].text.lower()
        address = (page.url or "").lower().partition("//")[2]
        self._host, self._path = (_NOT_LETTERS.sub("", part) for part in address.partition("/")[::2])

    def rows(self, mentions: list[Mention]) -> list[tuple[float, ...]]:
        leaders = [mention.key for mention in mentions[:4]]
        return [self._row(mention, [key for key in leaders if key != mention.key]) for mention in mentions]

    def _row(self, mention: Mention, others: list[str]) -> tuple[float, ...]:
        key, text = mention.key, mention.text.lower()
        first_word = text.removeprefix("the ").partition(" ")[0]
        return (
            min(self._prose.count(text), 4) ** 0.5,
            min(self._prose.count(first_word), 4) ** 0.5,
            key in self._host,
            len(first_word) > 2 and first_word in self._host,
            key in self._path,
            text == self._title,
            text in self._title,
            key in " ".join(others),
            any(map(key.__contains__, others)),
        )
