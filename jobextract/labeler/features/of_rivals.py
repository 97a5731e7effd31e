"""What the second stage sees of a possible value: all its mentions, and where they stand beside the ad."""

import re
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np

from jobextract.labeler.features.hashing import Floats, Ints
from jobextract.labeler.features.of_mentions import PHRASE_TYPES, of_fragments
from jobextract.labeler.features.of_sentences import TAGS
from jobextract.labeler.features.outline import Outline
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.mentions.cues import CUE_WORDS
from jobextract.labeler.mentions.mention import MENTION_TYPES, Mention, MentionType, Source
from jobextract.record import SINGLE_FIELDS
from jobextract.segment import Zone

MOST_CANDIDATES = 8
POSTING_SOURCES = {
    "title": Source.POSTING_TITLE,
    "company": Source.POSTING_COMPANY,
    "location": Source.POSTING_LOCATION,
    "salary": Source.POSTING_VALUE,
    "post_date": Source.POSTING_VALUE,
}
# What a job board offers and an employer's own site does not. On a board, the site's name is not the company.
BOARD_PHRASES = (
    "post a job|post job|find jobs|search jobs|browse jobs|job alert|job seekers|jobseekers|employers|"
    "recruiters|upload|career advice|sign in|similar jobs|save job|powered by"
).split("|")
_ZONES = (
    Zone.BOLD,
    Zone.LINK,
    Zone.ITEM,
    Zone.MENU,
    Zone.HEADER,
    Zone.FOOTER,
    Zone.ASIDE,
    Zone.FORM,
    Zone.DIALOG,
    Zone.RELATED,
)
_ZONE_COLUMNS = [zone.bit_length() - 1 for zone in _ZONES]
_CUES = (
    "pay",
    "other",
    "currency",
    "period",
    "range",
    "posted",
    "updated",
    "closing",
    "start",
    "relative",
    "odd",
)
_NOT_LETTERS = re.compile(r"[\W_]+")
_MOST_TEXT = 50_000  # characters in which a name's repeats are counted


@dataclass(slots=True)
class Shortlist:
    """The likeliest values for one field."""

    members: list[list[int]]  # for each, the indices of its mentions from best to worst
    inputs: Floats  # (candidates, features)


def shortlists(features: PageFeatures, view_scores: Floats, ad: Outline) -> dict[str, Shortlist]:
    """The candidates of each field, from first-stage scores of shape (mentions, views, outputs)."""
    traits, mentions = features.traits, features.mentions
    if not mentions:
        return {}
    scores = view_scores.sum(axis=1)
    own = _mention_inputs(features, scores, ad)
    spelling = _Spelling(features, ad)
    page = (
        features.document.posting is not None,
        np.log1p(sum(map(features.notices.__contains__, BOARD_PHRASES))),
    )
    is_own = of_fragments(features.layout.within(Zone.RELATED)[:, None], traits)[:, 0] == 0
    by_title = 0.5 * ((traits.source == Source.LINE) & (np.abs(traits.fragment - ad.title) == 1))
    found = {}
    for column, field in enumerate(SINGLE_FIELDS):
        allowed = np.flatnonzero((traits.kind == MENTION_TYPES[field]) & is_own)
        if not len(allowed):
            continue
        merit = scores[:, column]
        if field in PHRASE_TYPES:
            merit = merit + 0.4 * scores[:, len(SINGLE_FIELDS) + column].clip(-1, 1)
        # What the posting states, and what stands by the title, always gets a hearing.
        favoured = (traits.source == POSTING_SOURCES[field]) + by_title * (field != "title")
        members = _best_groups(merit + favoured, traits.group, allowed)
        best = np.array([indices[0] for indices in members])
        sizes = [len(indices) for indices in members]
        pooled = np.maximum.reduceat(own[list(chain(*members))], [0, *accumulate(sizes[:-1])])
        spelled = spelling.inputs([mentions[index] for index in best.tolist()])
        claims = np.column_stack(
            [merit[best].clip(-1, 2) + 1, pooled[:, _claims(column, field)], spelled[:, 0]]
        )
        count = len(best)
        standing = [(rank**0.5, min(size, 9) ** 0.5, count**0.5, *page) for rank, size in enumerate(sizes)]
        columns = [
            view_scores[best, :, column],
            claims[:, :1],
            _of_rivals(claims),
            np.array(standing),
            spelled,
            own[best],
            pooled,
        ]
        found[field] = Shortlist(members, np.concatenate(columns, axis=1, dtype=np.float32))
    return found


def _claims(column: int, field: str) -> list[int]:
    """The columns of `_mention_inputs` that make a value a strong rival: posting, caption and class."""
    cues = len(Source)
    return [POSTING_SOURCES[field], cues + column, cues + len(CUE_WORDS) + column]


def _of_rivals(claims: Floats) -> Floats:
    """For each row, the column-wise maximum of the other rows."""
    return np.asarray((claims * (1 - np.eye(len(claims)))[:, :, None]).max(axis=1))


def _best_groups(merit: Floats, group: Ints, allowed: Ints) -> list[list[int]]:
    ranked = allowed[np.argsort(-merit[allowed], kind="stable")]
    members: dict[int, list[int]] = {}
    for index, number in zip(ranked.tolist(), group[ranked].tolist(), strict=True):
        if number in members:
            members[number].append(index)
        elif len(members) < MOST_CANDIDATES:
            members[number] = [index]
    return list(members.values())


def _mention_inputs(features: PageFeatures, scores: Floats, ad: Outline) -> Floats:
    traits, layout = features.traits, features.layout
    place = np.arange(len(layout.tag))
    nearness = 1 / np.sqrt(np.abs(place - ad.title) + 1)
    of_fragment = (
        layout.tag == TAGS["h1"],
        layout.is_heading,
        layout.has_caption,
        place == ad.title,
        (place < ad.title) * nearness,
        (place > ad.title) * nearness,
        (place < ad.body_start) / np.sqrt(np.abs(place - ad.body_start) / 4 + 1),
        (place >= ad.body_start) & (place <= ad.body_end),
        (place > ad.body_end) / np.sqrt(np.abs(place - ad.body_end) / 4 + 1),
        1 / np.sqrt(place + 1),
        _closeness(layout.shared_depth, ad.title),
        _closeness(layout.shared_depth, (ad.body_start + ad.body_end) // 2),
    )
    columns = [
        traits.source[:, None] == np.arange(len(Source)),
        traits.cues,
        scores.clip(-2, 2),
        np.array([traits.in_page_title, traits.is_first, traits.is_last]).T,
        np.log1p(traits.shapes[:, :1]),
        traits.shapes[:, 1:2] / 4,
        traits.shapes[:, 3:],
        of_fragments(np.column_stack([np.array(of_fragment).T, layout.zones[:, _ZONE_COLUMNS]]), traits),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _closeness(shared_depth: Ints, centre: int) -> Floats:
    """For each fragment, 1 if the element that holds it and the centre is tiny, and 0 if it is the page."""
    after = np.minimum.accumulate(shared_depth[centre + 1 :])
    before = np.minimum.accumulate(shared_depth[centre:0:-1])[::-1]
    joined_at = np.concatenate([before, [shared_depth.max() + 1], after])
    size = np.bincount(joined_at)[::-1].cumsum()[::-1][joined_at]
    return np.asarray(1 - np.log(size) / np.log(len(joined_at) + 1))


class _Spelling:
    """Evidence from how a value is spelled: whether the ad's prose repeats it, and what contains it."""

    def __init__(self, features: PageFeatures, ad: Outline) -> None:
        fragments = features.document.fragments
        nearby = fragments[min(ad.title, ad.body_start) : ad.body_end + 12]
        prose = [f.text for f in nearby if f.word_count > 7 and not f.zones & Zone.FOOTER]
        self._prose = " ".join(prose)[:_MOST_TEXT].lower()
        self._title = fragments[ad.title].text.lower()
        address = (features.url or "").lower().partition("//")[2]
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
