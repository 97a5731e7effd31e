"""What the stage for `preferred` sees of each sentence that asks for something: its cues and its headings."""

from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from jobextract import languages
from jobextract.labeler.features.blocks import HashedBlocks
from jobextract.labeler.features.hashing import Ints, RowBuilder
from jobextract.labeler.profile.ad import Ads
from jobextract.labeler.profile.tokens import add_hashes, crc, lemma, words_of
from jobextract.values.terms.preference import CUES, LONGEST_ASK, is_preferred_section
from jobextract.values.words import plain_words

_NEAR = 6  # words before a cue in which a comma or an "and" may confine it to a part of the sentence
_END_WORDS = np.array([1, 2, 3])  # places from either end of a sentence
_NO_CUE = [crc("[]")]

ASK_BLOCKS = HashedBlocks[Ads]()


@lru_cache(maxsize=1024)
def _of_heading(heading: str) -> list[int]:
    """The first feature is what the rules make of the heading."""
    words = plain_words(heading[:LONGEST_ASK])
    kinds = sorted({*CUES.meanings(words)} | ({"weak"} if is_preferred_section(heading) else set()))
    rules = [f"{kinds}", *(f"{kind} {copy}" for kind in kinds for copy in "ab")]  # twice, to weigh more
    return [*map(crc, [*rules, *dict.fromkeys(words), *map(" ".join, pairwise(words))])]


@cache
def _cue_words() -> Ints:
    """The hash of each cue's longest word, in rising order."""
    cues = (cue for own in languages.meanings("preference.cues").values() for cue in own)
    return np.array(sorted({crc(lemma(max(reversed(words_of(cue)), key=len))) for cue in cues}))


def _of_cues(words: list[str]) -> list[str]:
    cues = list(CUES.find(words))
    names = [f"{sorted({kind for kind, _, _ in cues})}"]
    for kind, start, end in cues:
        before, after = words[:start], words[end:]
        is_last = not any(map(str.isalnum, after))
        names += [
            " ".join(words[start:end]),
            f"{kind} at {(start > 1) + (start > 4) + (start > 12)} {is_last}",
            f"{kind} in brackets {before.count('(') > before.count(')')}",
            f"{kind} in a clause {';' in words} {',' in before[-_NEAR:]} {'-' in before}",
            f"{kind} after {before[-1:]}",
            f"{kind} before {after[:1]}",
        ]
    return names


@ASK_BLOCKS.block("headings@1")
def _headings(rows: RowBuilder, ads: Ads) -> None:
    hashes = [[*_of_heading(ask.heading), _of_heading(ask.outer_heading)[0] + 1] for ask in ads.asks]
    add_hashes(rows, "ask heading", hashes, 0.7)


@ASK_BLOCKS.block("cues@1")
def _cues(rows: RowBuilder, ads: Ads) -> None:
    tokens, cue_words = ads.tokens, _cue_words()
    is_cue = cue_words.take(cue_words.searchsorted(tokens.word), mode="clip") == tokens.word
    cued = set(tokens.sentence[is_cue].tolist())  # the others need not be split again
    hashes = [
        [*map(crc, _of_cues(plain_words(ask.text[:LONGEST_ASK])))] if number in cued else _NO_CUE
        for number, ask in zip(ads.ask_numbers, ads.asks, strict=True)
    ]
    add_hashes(rows, "cue", hashes, 1.2)


@ASK_BLOCKS.block("ends@1")
def _ends(rows: RowBuilder, ads: Ads) -> None:
    """Wishes that the table of cues lacks mostly open or close the sentence."""
    numbers = np.array(ads.ask_numbers, np.intp)[:, None]
    start, end = ads.tokens.breaks[numbers], ads.tokens.breaks[numbers + 1]
    places = np.concatenate(
        [np.minimum(start + _END_WORDS, end), np.maximum(end - _END_WORDS, start)], axis=1
    )
    rows.add(
        0, "ask end", np.arange(len(places)).repeat(places.shape[1]), ads.tokens.word[places.ravel()], 0.5
    )
