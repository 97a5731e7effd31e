"""What the second stage sees of a possible value: all its mentions, and where they stand beside the ad."""

import re
from dataclasses import dataclass

import numpy as np

from jobextract.labeler.hashing import Floats, Ints
from jobextract.labeler.mention_features import PHRASE_TYPES, of_fragments
from jobextract.labeler.mentions import FIELD_KINDS, Kind, Mention, Source
from jobextract.labeler.reading import Reading
from jobextract.labeler.sentence_features import TAGS
from jobextract.record import SINGLE_FIELDS
from jobextract.segment import Zone

MOST_CANDIDATES = 8
_ZONES = (Zone.LINK, Zone.ITEM, Zone.MENU, Zone.HEADER, Zone.FOOTER, Zone.ASIDE, Zone.FORM, Zone.RELATED)
_CUES = ("pay", "other", "currency", "period", "range", "posted", "updated", "closing", "start", "relative")
_NOT_LETTERS = re.compile(r"[\W_]+")


@dataclass(slots=True)
class Candidates:
    """The likeliest values for one field, each with its mentions from best to worst."""

    spellings: list[list[Mention]]
    inputs: Floats  # (candidates, features)


@dataclass(slots=True)
class Outline:
    """Where the ad stands among the fragments, by the first stage's scores."""

    title: int
    body_start: int
    body_end: int


def outline(reading: Reading, in_body: Floats, mention_scores: Floats) -> Outline:
    mass = (in_body * (in_body > 0.5)).cumsum()
    start, end = np.searchsorted(mass, [min(0.6, 0.05 * mass[-1] + 1e-6), 0.97 * mass[-1]]).tolist()
    start = min(start, end)
    fragment = reading.traits.fragment
    shown = np.flatnonzero((fragment >= 0) & (reading.traits.kind == Kind.NAME))
    if not len(shown):
        return Outline(start, start, end)
    titles = mention_scores[shown, 0] - 0.5 * (fragment[shown] > start + 3)
    return Outline(int(fragment[shown[titles.argmax()]]), start, end)


def candidates(reading: Reading, view_scores: Floats, ad: Outline) -> dict[str, Candidates]:
    """The candidates of each field, from first-stage scores of shape (mentions, views, outputs)."""
    traits, mentions = reading.traits, reading.mentions
    if not mentions:
        return {}
    scores = view_scores.sum(axis=1)
    own = _mention_inputs(reading, scores, ad)
    by_group = np.argsort(traits.group, kind="stable")
    sizes = np.bincount(traits.group)
    pooled = np.maximum.reduceat(own[by_group], sizes.cumsum() - sizes)
    members: list[list[int]] = [[] for _ in sizes]
    for index, number in enumerate(traits.group.tolist()):
        members[number].append(index)
    strings = _Strings(reading)
    found, leaders = {}, []
    for column, field in enumerate(SINGLE_FIELDS):
        merit = scores[:, column].copy()
        if field in PHRASE_TYPES:
            merit += 0.3 * scores[:, len(SINGLE_FIELDS) + column].clip(-1, 1)
        best = _best_of_groups(merit, traits.group, np.flatnonzero(traits.kind == FIELD_KINDS[field]))
        if not len(best):
            continue
        chosen, group = [mentions[index] for index in best.tolist()], traits.group[best]
        leaders.append(chosen[0].key)
        rival = np.full(len(best), merit[best[0]])
        rival[0] = merit[best[1]] if len(best) > 1 else -1
        standing = (
            (merit[best] - rival).clip(-2, 2),
            np.log1p(np.arange(len(best))),
            np.log(sizes[group]),
            np.full(len(best), np.log(len(best))),
            np.full(len(best), reading.document.posting is not None),
        )
        columns = [view_scores[best, :, column], np.array(standing).T, own[best], pooled[group]]
        columns.append(strings.inputs(chosen, leaders[0]))
        spellings = [
            [mentions[index] for index in sorted(members[number], key=merit.__getitem__, reverse=True)]
            for number in group.tolist()
        ]
        found[field] = Candidates(spellings, np.concatenate(columns, axis=1, dtype=np.float32))
    return found


def _best_of_groups(merit: Floats, group: Ints, allowed: Ints) -> Ints:
    ranked = allowed[np.argsort(-merit[allowed], kind="stable")[: 8 * MOST_CANDIDATES]]
    first = dict(zip(group[ranked[::-1]].tolist(), range(len(ranked) - 1, -1, -1), strict=True))
    return ranked[sorted(first.values())[:MOST_CANDIDATES]]


def _mention_inputs(reading: Reading, scores: Floats, ad: Outline) -> Floats:
    traits, layout = reading.traits, reading.layout
    place = np.arange(len(layout.tag))
    of_fragment = (
        layout.tag == TAGS["h1"],
        layout.is_heading,
        layout.has_caption,
        *(layout.within(zone) for zone in _ZONES),
        place == ad.title,
        (place < ad.title) / np.sqrt(np.abs(place - ad.title) + 1),
        (place > ad.title) / np.sqrt(np.abs(place - ad.title) + 1),
        (place < ad.body_start) / np.sqrt(np.abs(place - ad.body_start) / 4 + 1),
        (place >= ad.body_start) & (place <= ad.body_end),
        np.log1p(np.maximum(place - ad.body_end, 0)) / 3,
        _closeness(layout.shared_depth, ad.title),
        _closeness(layout.shared_depth, (ad.body_start + ad.body_end) // 2),
    )
    columns = [
        scores.clip(-2, 2),
        traits.source[:, None] == np.arange(len(Source)),
        traits.caption_cues,
        traits.name_cues,
        np.array([traits.in_page_title, traits.is_first, traits.is_last, traits.shapes[:, 1] / 4]).T,
        np.log1p(traits.shapes[:, :1]),
        of_fragments(np.array(of_fragment).T, traits),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _closeness(shared_depth: Ints, centre: int) -> Floats:
    """For each fragment, 1 if the element that holds both it and the centre is tiny, and 0 if it is the page."""
    after = np.minimum.accumulate(shared_depth[centre + 1 :])
    before = np.minimum.accumulate(shared_depth[centre:0:-1])[::-1]
    joined_at = np.concatenate([before, [shared_depth.max() + 1], after])
    size = np.bincount(joined_at)[::-1].cumsum()[::-1][joined_at]
    return np.asarray(1 - np.log(size) / np.log(len(joined_at) + 1))


class _Strings:
    """Evidence from the spelling of a value: how often the page repeats it, and what contains it."""

    def __init__(self, reading: Reading) -> None:
        self._text = reading.lower_text
        address = (reading.url or "").lower().partition("//")[2]
        self._host, self._path = (_NOT_LETTERS.sub("", part) for part in address.partition("/")[::2])

    def inputs(self, mentions: list[Mention], title: str) -> Floats:
        keys = [mention.key for mention in mentions]
        return np.array([self._row(mention, keys, title) for mention in mentions])

    def _row(self, mention: Mention, keys: list[str], title: str) -> tuple[float, ...]:
        if mention.kind != Kind.NAME:
            cues = mention.cues.split()
            return tuple(cue in cues for cue in _CUES)
        key, text = mention.key, mention.text.lower()
        first_word = text.partition(" ")[0]
        others = [other for other in keys[:4] if other != key]
        return (
            min(self._text.count(text), 9) ** 0.5,
            min(self._text.count(first_word), 9) ** 0.5,
            key in self._host,
            len(first_word) > 2 and first_word in self._host,
            key in self._path,
            key == title,
            key in title,
            any(key in other for other in others),
            any(other in key for other in others),
            any(other[:5] == key[:5] for other in others),
        )
