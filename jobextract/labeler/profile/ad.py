"""What the profile's stages read of an ad."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from jobextract.labeler.profile.tokens import Tokens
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
    def tokens(self) -> Tokens:
        """Of the sentences, and last of the title."""
        return Tokens([*(sentence.text for sentence in self.sentences), self.title])

    @cached_property
    def ask_numbers(self) -> list[int]:
        return [number for number, sentence in enumerate(self.sentences) if sentence.field in ASKING_FIELDS]

    @cached_property
    def asks(self) -> list[Sentence]:
        return [self.sentences[number] for number in self.ask_numbers]
