"""Titles, company names and places out of context, and other short texts to tell them from."""

from dataclasses import dataclass

import numpy as np

from jobextract.labeler.hashing import Floats
from jobextract.labeler.mention_features import PHRASE_TYPES
from jobextract.learning.alignment import words
from jobextract.learning.examples import Example
from jobextract.learning.published import PublishedAd

_MOST_OTHERS = 12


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
    """Its labelled names, and its headings, buttons and menus. Links may be other jobs, so they stay out."""
    fragments, label = example.reading.document.fragments, example.labelled.label
    start = next((i for i, f in enumerate(fragments) if f.tag == "h1"), len(fragments))
    others = [
        f.text
        for i, f in enumerate(fragments)
        if f.word_count <= 6 and ((f.is_heading and f.tag[0] != "h") or i < start or f.tag == "button")
    ]
    named = {
        kind: [" ".join(text.split()) for text in label.get(kind, [])[:2] if text.strip()]
        for kind in PHRASE_TYPES
    }
    return Phrases.of(example.site, example.employer, named, others[: 5 * _MOST_OTHERS])


def phrases_of_published(ad: PublishedAd) -> Phrases:
    others = [text.rstrip(":") for text, _ in ad.body if text.count(" ") < 6]
    named = {"title": [ad.title], "company": [ad.company], "location": [ad.location]}
    return Phrases.of(
        ad.site, ad.site, {kind: texts for kind, texts in named.items() if texts[0]}, others[:_MOST_OTHERS]
    )
