"""The fragments of a stack of pages as arrays, one entry a fragment."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from jobextract.labeler.features.bounds import Bounds
from jobextract.labeler.features.hashing import Floats, Ints
from jobextract.segment import Document, Zone

_ENDINGS = {mark: code for code, mark in enumerate(".:;,?!)", 1)}


def as_array(rows: Sequence[Sequence[int]], width: int) -> Ints:
    """Twice as fast as `np.array`, which looks into every row for its shape and type."""
    return np.fromiter(chain.from_iterable(rows), np.int64, len(rows) * width).reshape(-1, width)


def zone_columns(*zones: int) -> list[int]:
    return [zone.bit_length() - 1 for zone in zones]


# By name, so that a new zone changes no stored model's features.
_SHAPE_ZONES = zone_columns(
    *(Zone.BOLD, Zone.LINK, Zone.ITEM, Zone.CELL, Zone.HEADING, Zone.LABEL, Zone.CONTROL, Zone.MENU),
    *(Zone.HEADER, Zone.FOOTER, Zone.ASIDE, Zone.FORM, Zone.DIALOG, Zone.RELATED, Zone.MAIN),
    Zone.DESCRIPTION,
)


@dataclass
class FragmentTable:
    pages: Bounds
    tag: Ints  # by the model's table of tags, or 0
    ending: Ints
    zones: Ints  # (fragments, zones), 0 or 1
    word_count: Ints
    line: Ints
    depth: Ints
    shared_depth: Ints
    section: Ints
    is_heading: Ints
    is_whole_line: Ints
    has_caption: Ints
    starts_lower: Ints
    is_title_case: Ints
    is_repeated: Ints
    is_h1: Ints

    @classmethod
    def of(cls, documents: Sequence[Document], tags: Mapping[str, int]) -> "FragmentTable":
        counts = [Counter([fragment.text for fragment in document.fragments]) for document in documents]
        table = [
            (
                tags.get(f.tag, 0),
                _ENDINGS.get(f.text[-1], 0),
                f.zones,
                f.word_count,
                f.line,
                f.depth,
                f.shared_depth,
                f.section,
                f.is_heading,
                f.is_whole_line,
                f.value_start > 0,
                f.text[0].islower(),
                f.text.istitle() or f.text.isupper(),
                repeats[f.text] > 1,
                f.tag == "h1",
            )
            for document, repeats in zip(documents, counts, strict=True)
            for f in document.fragments
        ]
        tag, ending, zones, *others = as_array(table, 15).T.copy()
        pages = Bounds([len(document.fragments) for document in documents])
        return cls(pages, tag, ending, (zones >> np.arange(Zone.COUNT)[:, None] & 1).T, *others)

    def within(self, zone: int) -> Ints:
        return self.zones[:, zone.bit_length() - 1]

    @cached_property
    def shape(self) -> Floats:
        """The yes-or-no traits of each fragment, of shape (fragments, traits)."""
        traits = (
            self.is_heading,
            self.is_whole_line,
            self.has_caption,
            self.starts_lower,
            self.is_title_case,
            self.is_repeated,
        )
        return np.concatenate([self.zones[:, _SHAPE_ZONES], np.array(traits).T], axis=1)
