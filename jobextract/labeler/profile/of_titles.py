"""What the occupation and seniority stages see of a job title."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from jobextract.labeler.features.blocks import HashedBlocks
from jobextract.labeler.features.hashing import RowBuilder
from jobextract.labeler.profile.tokens import crc, lemma, words_of

LONGEST_TITLE = 200  # characters; the rest is not read
GRAM_LENGTH = 5  # letters; these find "buchhalter" in "Finanzbuchhalterin"
TAIL_WEIGHT = 0.6  # of what follows the head of "Data Analyst - Retail Banking"
GRAM_WEIGHT, PAIR_WEIGHT, NOUN_WEIGHT, HEAD_WEIGHT = 0.8, 0.8, 0.6, 0.8
_HEAD_END = re.compile(r" [-–—] |[,(:|]|- ")

TITLE_BLOCKS = HashedBlocks[Sequence[str]]()


@lru_cache(maxsize=128)  # more than a chunk of pages
def title_words(title: str) -> tuple[list[str], list[str]]:
    """The lemmas of the title's head and of its tail. Numbers and the letters of "m/f/d" say nothing."""
    head, tail = [*_HEAD_END.split(title[:LONGEST_TITLE], maxsplit=1), ""][:2]
    first, rest = (
        [lemma(word) for word in words_of(part) if len(word) > 1 and not word.isdigit()]
        for part in (head, tail)
    )
    return (first, rest) if first else (rest, [])


@lru_cache(maxsize=4096)
def _grams(word: str) -> tuple[int, ...]:
    marked = f"<{word}>"
    return tuple(
        crc("~" + marked[at : at + GRAM_LENGTH]) for at in range(max(len(marked) - GRAM_LENGTH, 0) + 1)
    )


def _features(title: str) -> dict[int, float]:
    head, tail = title_words(title)
    words, features = head + tail, {}
    for place, word in reversed(list(enumerate(words))):  # a word in both counts as the head's
        weight = 1.0 if place < len(head) else TAIL_WEIGHT
        grams = _grams(word)
        features.update(dict.fromkeys(grams, weight * GRAM_WEIGHT / len(grams) ** 0.5))
        features[crc(word)] = weight
        if place:  # in either order, as in "Manager, Sales"
            features[crc(" ".join(sorted(words[place - 1 : place + 1])))] = weight * PAIR_WEIGHT
    if head:
        features[crc("$" + head[-1])] = NOUN_WEIGHT
        features[crc("=" + " ".join(sorted(head)))] = HEAD_WEIGHT
    return features


@TITLE_BLOCKS.block("title@1")
def _title(rows: RowBuilder, titles: Sequence[str]) -> None:
    """Words, their letters and pairs, and the head. Each row has length 1."""
    hashes: list[int] = []
    weights: list[float] = []
    sizes = []
    for features in map(_features, titles):
        hashes += features
        weights += features.values()
        sizes.append(len(features))
    row, values = np.arange(len(titles)).repeat(sizes), np.array(weights)
    rows.add(0, "title", row, np.array(hashes, np.int64), values / np.sqrt(np.bincount(row, values**2))[row])
