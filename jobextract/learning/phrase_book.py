"""Titles, company names and places out of context, and other short texts to tell them from."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import tomli

from jobextract.labeler.features.hashing import Floats
from jobextract.learning.alignment import words
from jobextract.learning.design import PHRASE_TYPES
from jobextract.learning.examples import Example
from jobextract.learning.published import PublishedAd

WRITTEN = Path(__file__).with_name("phrases")  # model-written: the real ads are nearly all English
_MOST_OTHERS = 12
_LONGEST_OTHER = 6  # words


@dataclass(frozen=True)
class Phrases:
    """The phrases of one ad, or those written for a language, which have no site."""

    site: str | None
    employer: str
    texts: list[str]
    targets: Floats  # (texts, phrase types)

    @classmethod
    def of(cls, site: str, employer: str, named: dict[str, list[str]], others: list[str]) -> "Phrases":
        taken = {word for texts in named.values() for text in texts for word in words(text)}
        others = [text for text in dict.fromkeys(others) if taken.isdisjoint(words(text))]
        return cls.by_kind(site, employer, named | {"other": others})

    @classmethod
    def by_kind(cls, site: str | None, employer: str, kinds: dict[str, list[str]]) -> "Phrases":
        typed = [(text, kind) for kind, texts in kinds.items() for text in texts]
        targets = np.array([[kind == name for name in PHRASE_TYPES] for _, kind in typed], np.float32)
        return cls(site, employer, [text for text, _ in typed], targets.reshape(-1, len(PHRASE_TYPES)))


def written_phrases() -> Iterator[Phrases]:
    """From a file a language, which has the phrases of each kind with a bar between them."""
    for path in sorted(WRITTEN.glob("*.toml")):
        kinds = {
            kind: [" ".join(phrase.split()) for phrase in text.split("|") if phrase.strip()]
            for kind, text in tomli.loads(path.read_text("utf-8")).items()
        }
        yield Phrases.by_kind(None, path.stem, kinds)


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
