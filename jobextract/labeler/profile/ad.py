"""What the profile's stages read of an ad."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from jobextract.labeler.features.hashing import Ints
from jobextract.labeler.profile.tokens import PADDING, Tokens
from jobextract.segment import Fragment

# The list fields that describe the work and the person, in the order that numbers them as features.
READ_FIELDS = ("education", "experience", "requirement", "duty")
ASKING_FIELDS = READ_FIELDS[:3]


class Sentence(NamedTuple):
    text: str
    field: str
    heading: str = ""
    outer_heading: str = ""
    fragment: int = -1
    odds: float = 1.0  # that it belongs to the ad's lists at all


_BETWEEN_ADS = [Sentence("", "")] * (PADDING + 1)  # the breaks that `Tokens` puts around an ad alone


def sentences_of(fragments: Sequence[Fragment], listed: Mapping[str, Mapping[int, float]]) -> list[Sentence]:
    """In the page's order, and each once. `listed` has each of READ_FIELDS' fragments, with their odds."""
    fields = {index: field for field in reversed(READ_FIELDS) for index in listed[field]}
    return [
        Sentence(
            (own := fragments[index]).text, field, own.heading, own.outer_heading, index, listed[field][index]
        )
        for index, field in sorted(fields.items())
    ]


@dataclass(frozen=True)
class AdText:
    title: str
    sentences: Sequence[Sentence] = ()
    text: str = ""  # the whole ad, any part of which may state its level

    @cached_property
    def asks(self) -> list[Sentence]:
        return [sentence for sentence in self.sentences if sentence.field in ASKING_FIELDS]


class StemCounts(NamedTuple):
    """Each stem of each ad once, in rising order of both."""

    ad: Ints
    stem: Ints
    in_all: Ints
    in_title: Ints


class Ads:
    """Ads end to end, each as its sentences and then its title. No word's neighbours reach another ad."""

    def __init__(self, each: Sequence[AdText]) -> None:
        self.each = each
        parts = [[*ad.sentences, Sentence(ad.title, ""), *_BETWEEN_ADS] for ad in each]
        self.sentences = [sentence for part in parts for sentence in part][: -len(_BETWEEN_ADS)]
        self.tokens = Tokens([sentence.text for sentence in self.sentences])
        sizes = np.array([*map(len, parts)])
        self.ad_of_sentence: Ints = np.arange(len(each)).repeat(sizes)
        self.first_sentences: Ints = sizes.cumsum() - sizes
        self.starts: Ints = self.tokens.breaks[self.first_sentences] + 1 - PADDING  # in words
        self.title_starts: Ints = self.tokens.breaks[self.first_sentences + sizes - len(_BETWEEN_ADS) - 1]
        self.word_counts: Ints = np.concatenate([self.starts[1:], [len(self.tokens.word)]]) - self.starts
        self.ad_of_word: Ints = np.arange(len(each)).repeat(self.word_counts)
        self.is_title = np.arange(len(self.ad_of_word)) >= self.title_starts[self.ad_of_word]  # by word

    @cached_property
    def ask_numbers(self) -> list[int]:
        return [number for number, sentence in enumerate(self.sentences) if sentence.field in ASKING_FIELDS]

    @cached_property
    def asks(self) -> list[Sentence]:
        return [self.sentences[number] for number in self.ask_numbers]

    def by_ad(self, hashes: Ints) -> Ints:
        """A 32-bit hash for each word, made to differ from ad to ad."""
        return self.ad_of_word << 32 | hashes

    @cached_property
    def stem_counts(self) -> StemCounts:
        stems = self.by_ad(self.tokens.stem)
        ordered = np.sort(stems)
        ends = np.concatenate([ordered[1:] != ordered[:-1], [True]]).nonzero()[0]
        distinct, counts = ordered[ends], ends - np.concatenate([[-1], ends[:-1]])
        in_title = np.bincount(distinct.searchsorted(stems[self.is_title]), minlength=len(distinct))
        return StemCounts(distinct >> 32, distinct & 0xFFFFFFFF, counts, in_title)
