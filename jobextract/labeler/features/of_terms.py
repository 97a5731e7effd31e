"""The named features by which a phrase about the work mode or the employment type is judged."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from jobextract.labeler.mentions.of_terms import Setting, Term
from jobextract.segment import Zone
from jobextract.values.words import plain_words, word_table

_ZONES = {
    "link": Zone.LINK,
    "item": Zone.ITEM,
    "heading": Zone.HEADING,
    "form": Zone.FORM | Zone.CONTROL,
    "site": Zone.MENU | Zone.FOOTER | Zone.DIALOG,
    "aside": Zone.ASIDE,
}
_KINDS = word_table("work_mode.classes")
_WINDOW = 5  # words on either side
_CONTEXT_WORDS = 4  # of a caption, a heading or the class names


class Peers(NamedTuple):
    """The page's other terms of one field, and what the grammar alone makes of them."""

    setting: Setting
    verdict: Collection[str]
    firm: Collection[str]  # the values that the ad or its embedded data states plainly
    captions: Collection[str]  # words of a caption that announces the field


def _reading(term: Term, peers: Peers) -> list[str]:
    value, reading, start, end = term.cue
    phrase = " ".join(term.words[start:end])
    rivals = [other for other in peers.firm if other != value]
    agrees = value in peers.verdict
    return [
        "any",
        f"read {reading}",
        f"in {term.where}",
        f"read {reading} in {term.where}",
        f"phrase {phrase}",
        f"phrase {phrase} read {reading}",
        f"grammar {agrees}",
        f"grammar {agrees} read {reading}",
        f"rivalled {bool(rivals)} in {term.where}",
        *(f"rival {other}" for other in rivals),
    ]


def _words(term: Term, peers: Peers) -> list[str]:
    words, (_, _, start, end) = term.words, term.cue
    before, after = words[max(start - _WINDOW, 0) : start], words[end : end + _WINDOW]
    return [
        f"spare words {min((len(words) - end + start).bit_length(), 5)}",
        f"after {_plain(before[-1]) if before else ''}",
        f"before {_plain(after[0]) if after else ''}",
        *{f"near {word}" for word in before + after if word.isalpha()},
        *{f"near kind {_KINDS[word]}" for word in before + after if word in _KINDS},
        *(f"after kind {_KINDS[word]}" for word in before[-1:] if word in _KINDS),
        *(f"before kind {_KINDS[word]}" for word in after[:1] if word in _KINDS),
    ]


def _standing(term: Term, peers: Peers) -> list[str]:
    if term.fragment < 0:
        return []
    setting = peers.setting
    fragment = setting.document.fragments[term.fragment]
    caption, distance = _first_words(fragment.caption), term.fragment - setting.ad[0]
    found = [
        f"distance {distance > 0} {abs(distance).bit_length() // 2}",
        f"list {setting.lists.get(term.fragment)}",
        f"announced {any(word in peers.captions for word in caption) if caption else None}",
        *(f"zone {name}" for name, zone in _ZONES.items() if fragment.zones & zone),
        *(f"caption {word}" for word in caption),
        *(f"heading {word}" for word in _first_words(fragment.heading)),
    ]
    if term.cue.reading == "stated":
        found += [f"class {name}" for name in fragment.scope.names[:_CONTEXT_WORDS]]
    return found


def _plain(word: str) -> str:
    return "0" if word.isdecimal() else word


@lru_cache(maxsize=256)
def _first_words(text: str) -> tuple[str, ...]:
    return tuple(filter(str.isalpha, plain_words(text)))[:_CONTEXT_WORDS]


TERM_BLOCKS: dict[str, Callable[[Term, Peers], list[str]]] = {
    "reading@1": _reading,
    "words@1": _words,
    "standing@1": _standing,
}


def term_features(blocks: Sequence[str], term: Term, peers: Peers) -> list[str]:
    return [feature for block in blocks for feature in TERM_BLOCKS[block](term, peers)]
