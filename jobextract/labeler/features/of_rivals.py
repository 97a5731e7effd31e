"""What the second stage sees of a possible value: all its mentions, and where they stand beside the ad."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jobextract.labeler.features.blocks import DenseBlocks
from jobextract.labeler.features.fragment_table import zone_columns
from jobextract.labeler.features.hashing import Floats, Ints
from jobextract.labeler.features.lexicon import Lexicon
from jobextract.labeler.features.mention_table import FIRST_SOURCES
from jobextract.labeler.features.setting import settings
from jobextract.labeler.features.signature import PHRASE
from jobextract.labeler.features.survey import Survey, joined_depths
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
    """A page's possible values, for all the single fields."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        traits = survey.page.traits
        self._is_own = traits.of_fragments(survey.page.layout.within(Zone.RELATED)[:, None])[:, 0] == 0
        self._is_by_title = (traits.source == Source.LINE) & (np.abs(traits.fragment - survey.ad.title) == 1)

    def shortlist(self, field: str) -> "Shortlist | None":
        survey, traits, design = self.survey, self.survey.page.traits, self.survey.page.design
        allowed = np.flatnonzero((traits.kind == MENTION_TYPES[field]) & self._is_own)
        if not len(allowed):
            return None
        merit = survey.score(field)
        if field in design.phrase_types:
            merit = merit + _PHRASE_WEIGHT * survey.score(field + PHRASE).clip(-1, 1)
        # What the posting states, and what stands by the title, always gets a hearing.
        by_title = _BESIDE_TITLE * self._is_by_title * (field != "title")
        favoured = (traits.source == POSTING_SOURCES[field]) + by_title
        members = _best_groups(merit + favoured, traits.group, allowed, design.lexicon)
        return Shortlist(self, field, members, merit)

    @cached_property
    def mention_inputs(self) -> Floats:
        return _mention_inputs(self.survey)

    @cached_property
    def settings(self) -> Floats:
        return settings(self.survey)

    @cached_property
    def spelling(self) -> "_Spelling":
        return _Spelling(self.survey)

    @cached_property
    def board_signs(self) -> int:
        """How much the page offers that a job board does. On a board, the site is not the company."""
        page = self.survey.page
        return sum(map(page.notices.__contains__, page.design.lexicon.phrases["board"]))


@dataclass
class Shortlist:
    """The likeliest values for one field."""

    rivals: Rivals
    field: str
    members: list[list[int]]  # for each value, the indices of its mentions from best to worst
    merit: Floats  # of every mention

    @cached_property
    def best(self) -> Ints:
        return np.array([indices[0] for indices in self.members])

    def pooled(self, of_mentions: Floats) -> Floats:
        """For each value, the column-wise maximum over its mentions."""
        return np.asarray(of_mentions.take(self._padded_members, axis=0).max(axis=0))

    @cached_property
    def _padded_members(self) -> Ints:
        """Of shape (most mentions, values). A maximum over that is far faster than `reduceat` over rows."""
        most = max(map(len, self.members))
        return np.array([indices + indices[:1] * (most - len(indices)) for indices in self.members]).T

    @cached_property
    def pooled_inputs(self) -> Floats:
        return self.pooled(self.rivals.mention_inputs)

    @cached_property
    def spelled(self) -> Floats:
        mentions = self.rivals.survey.page.mentions
        return self.rivals.spelling.inputs([mentions[index] for index in self.best.tolist()])


CHOOSER_BLOCKS = DenseBlocks[Shortlist]()


@CHOOSER_BLOCKS.block("views@1")
def _views(seen: Shortlist) -> Floats:
    survey = seen.rivals.survey
    return survey.mention_views[seen.best, :, survey.page.design.mention_column(seen.field)]


@CHOOSER_BLOCKS.block("claims@1")
def _claims(seen: Shortlist) -> Floats:
    """A value's merit, and the best that a rival has: merit, posting, caption, class name and spelling."""
    cues = list(seen.rivals.survey.page.design.lexicon.cues.bits)
    caption = len(FIRST_SOURCES) + cues.index(seen.field)
    vouched = seen.pooled_inputs[:, [POSTING_SOURCES[seen.field], caption, caption + len(cues)]]
    claims = np.column_stack([seen.merit[seen.best].clip(-1, 2) + 1, vouched, seen.spelled[:, 0]])
    return np.concatenate([claims[:, :1], of_others(claims)], axis=1)


@CHOOSER_BLOCKS.block("standing@1")
def _standing(seen: Shortlist) -> Floats:
    page = (seen.rivals.survey.page.document.posting is not None, np.log1p(seen.rivals.board_signs))
    sizes = list(map(len, seen.members))
    return np.array([(rank**0.5, min(n, 9) ** 0.5, len(sizes) ** 0.5, *page) for rank, n in enumerate(sizes)])


@CHOOSER_BLOCKS.block("spelling@1")
def _spelling(seen: Shortlist) -> Floats:
    return seen.spelled


@CHOOSER_BLOCKS.block("best mention@1")
def _best_mention(seen: Shortlist) -> Floats:
    return seen.rivals.mention_inputs[seen.best]


@CHOOSER_BLOCKS.block("all mentions@1")
def _all_mentions(seen: Shortlist) -> Floats:
    return seen.pooled_inputs


@CHOOSER_BLOCKS.block("best setting@1")
def _best_setting(seen: Shortlist) -> Floats:
    return seen.rivals.settings[seen.best]


@CHOOSER_BLOCKS.block("all settings@1")
def _all_settings(seen: Shortlist) -> Floats:
    return seen.pooled(seen.rivals.settings)


def of_others(claims: Floats) -> Floats:
    """For each row, the column-wise maximum of the other rows."""
    return np.asarray((claims * (1 - np.eye(len(claims)))[:, :, None]).max(axis=1))


def _best_groups(merit: Floats, group: Ints, allowed: Ints, lexicon: Lexicon) -> list[list[int]]:
    ranked = allowed[(-merit[allowed]).argsort(kind="stable")]
    members: dict[int, list[int]] = {}
    least = float(merit[ranked[0]]) - lexicon.shortlist_reach
    for index, number, own in zip(*(a.tolist() for a in (ranked, group[ranked], merit[ranked])), strict=True):
        if number in members:
            members[number].append(index)
        elif own >= least and len(members) < lexicon.shortlist:
            members[number] = [index]
    return list(members.values())


def _mention_inputs(survey: Survey) -> Floats:
    traits, layout, ad = survey.page.traits, survey.page.layout, survey.ad
    place = np.arange(len(layout.tag))
    nearness = 1 / np.sqrt(np.abs(place - ad.title) + 1)
    of_fragment = (
        layout.is_h1,
        layout.is_heading,
        layout.has_caption,
        place == ad.title,
        (place < ad.title) * nearness,
        (place > ad.title) * nearness,
        (place < ad.body_start) / np.sqrt(np.abs(place - ad.body_start) / 4 + 1),
        (place >= ad.body_start) & (place <= ad.body_end),
        (place > ad.body_end) / np.sqrt(np.abs(place - ad.body_end) / 4 + 1),
        1 / np.sqrt(place + 1),
        _closeness(joined_depths(layout.shared_depth, ad.title)),
        _closeness(survey.joined_to_body),
    )
    columns = [
        traits.source[:, None] == FIRST_SOURCES,
        traits.cues,
        survey.scores.clip(-2, 2),
        np.array([traits.in_page_title, traits.is_first, traits.is_last]).T,
        np.log1p(traits.shapes[:, :1]),
        traits.shapes[:, 1:2] / 4,
        traits.shapes[:, 3:],
        traits.of_fragments(np.column_stack([np.array(of_fragment).T, layout.zones[:, _ZONES]])),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _closeness(joined_at: Ints) -> Floats:
    """For each fragment, 1 if the element that holds it and the centre is tiny, and 0 if it is the page."""
    size = np.bincount(joined_at)[::-1].cumsum()[::-1][joined_at]
    return np.asarray(1 - np.log(size) / np.log(len(joined_at) + 1))


class _Spelling:
    """Evidence from how a value is spelled: whether the ad's prose repeats it, and what contains it."""

    def __init__(self, survey: Survey) -> None:
        fragments, ad = survey.page.document.fragments, survey.ad
        nearby = fragments[min(ad.title, ad.body_start) : ad.body_end + 12]
        prose = [f.text for f in nearby if f.word_count > 7 and not f.zones & Zone.FOOTER]
        self._prose = " ".join(prose)[:_MOST_TEXT].lower()
        self._title = fragments[ad.title].text.lower()
        address = (survey.page.url or "").lower().partition("//")[2]
        self._host, self._path = (_NOT_LETTERS.sub("", part) for part in address.partition("/")[::2])

    def inputs(self, mentions: list[Mention]) -> Floats:
        if mentions[0].kind is not MentionType.NAME:
            return np.array([[cue in mention.cues.split() for cue in _CUES] for mention in mentions])
        leaders = [mention.key for mention in mentions[:4]]
        return np.array(
            [self._row(mention, [key for key in leaders if key != mention.key]) for mention in mentions]
        )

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
