"""Titles, company names and places out of context, and other short texts to tell them from."""

from dataclasses import dataclass

import numpy as np

from jobextract.labeler.features.hashing import Floats
from jobextract.learning.alignment import words
from jobextract.learning.design import PHRASE_TYPES
from jobextract.learning.examples import Example
from jobextract.learning.published import PublishedAd

_MOST_OTHERS = 12
_LONGEST_OTHER = 6  # words


@dataclass(frozen=True)
class Phrases:
    """The phrases of one ad."""

    site: str
    employer: str
    texts: list[str]
    targets: Floats  # (texts, phrase types)

    @classmethod
    def of(cls, site: str, employer: str, named: dict[str, list[str]], others: list[str]) -> "Phrases":
        taken = {word for texts in named.values() for text in texts for word in words(text)}
        typed = [(text, kind) for kind, texts in named.items() for text in texts]
        typed += [(text, "") for text in dict.fromkeys(others) if taken.isdisjoint(words(text))]
        targets = np.array([[kind == name for name in PHRASE_TYPES] for _, kind in typed], np.float32)
        return cls(site, employer, [text for text, _ in typed], targets.reshape(-1, len(PHRASE_TYPES)))


def phrases_of_example(example: Example) -> Phrases:
    """Its labelled names, against its buttons, bold subheadings and the menus above its headline."""
    fragments, label = example.features.document.fragments, example.labelled.label
    headline = next(
        (index for index, fragment in enumerate(fragments) if fragment.tag == "h1"), len(fragments)
    )
    others = [
        fragment.text
        for index, fragment in enumerate(fragments)
        if fragment.word_count <= _LONGEST_OTHER
        and (index < headline or fragment.tag == "button" or (fragment.is_heading and fragment.tag[0] != "h"))
    ]
    named = {
        kind: [" ".join(text.split()) for text in label.get(kind, [])[:2] if text.strip()]
        for kind in PHRASE_TYPES
    }
    return Phrases.of(example.site, example.employer, named, others[: 5 * _MOST_OTHERS])


def phrases_of_published(ad: PublishedAd) -> Phrases:
    others = [text.rstrip(":") for text, _ in ad.body if text.count(" ") < _LONGEST_OTHER]
    named = {"title": [ad.title], "company": [ad.company], "location": [ad.location]}
    return Phrases.of(
        ad.site, ad.site, {kind: texts for kind, texts in named.items() if texts[0]}, others[:_MOST_OTHERS]
    )
