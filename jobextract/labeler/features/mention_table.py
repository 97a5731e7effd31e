"""The mentions of a stack of pages as arrays, one entry a mention."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from jobextract.labeler.features.bounds import Array, Bounds, Mask
from jobextract.labeler.features.fragment_table import as_array
from jobextract.labeler.features.hashing import Ints
from jobextract.labeler.mentions.cues import Cues
from jobextract.labeler.mentions.mention import Mention, MentionType, Source, name_key
from jobextract.segment import Document
from jobextract.values.places.grammar import place_share

# The sources that the blocks "@1" tell apart, so that a new one changes no stored model's features.
FIRST_SOURCES = np.arange(Source.PROSE_PLACE + 1)
NO_SHAPE = (0,) * 9
_SITE_WORD = re.compile(r"job|career|hire|hiring|recruit|vacanc|talent|\.com\b", re.IGNORECASE)
_CODE = re.compile(r"\d{3}|[@/]\w+\.\w")
_SEPARATED = re.compile(r"[|·•:]| [-–—] | at ")
_LONGEST_PLACE = 9  # words
_LONGEST_CAPTION = 4


@dataclass(slots=True)
class MentionTable:
    pages: Bounds
    kind: Ints
    source: Ints
    fragment: Ints  # among the stack's, or -1
    group: Ints  # the first mention on its page that spells the same value
    in_page_title: Ints
    is_first: Ints  # in its line
    is_last: Ints
    cues: Ints  # (mentions, 2 * cues), 0 or 1: of the caption, then of the class names
    shapes: Ints  # (mentions, shapes), see `shape_of`

    @classmethod
    def of(cls, pages: Sequence[tuple[Document, list[Mention]]], cues: Cues) -> "MentionTable":
        table: list[tuple[int, ...]] = []
        fragments_before = 0
        for document, mentions in pages:
            meta = document.embedded.meta_text
            page_title = name_key(f"{meta('title')} {meta('og:title')}")
            groups: dict[str, int] = {}
            table += [
                (
                    mention.kind,
                    mention.source,
                    -1 if mention.fragment < 0 else fragments_before + mention.fragment,
                    groups.setdefault(mention.key, number),
                    mention.key in page_title,
                    not mention.before,
                    not mention.after,
                    cues.of_caption(mention.caption) | cues.of_names(mention.names) << len(cues.bits),
                    *(shape_of(mention.text, cues) if mention.kind is MentionType.NAME else NO_SHAPE),
                )
                for number, mention in enumerate(mentions, len(table))
            ]
            fragments_before += len(document.fragments)
        array = as_array(table, 8 + len(NO_SHAPE))
        kind, source, fragment, group, in_title, is_first, is_last = array[:, :7].T.copy()
        bits = array[:, 7:8] >> np.arange(2 * len(cues.bits)) & 1
        bounds = Bounds([len(mentions) for _, mentions in pages])
        return cls(bounds, kind, source, fragment, group, in_title, is_first, is_last, bits, array[:, 8:])

    @property
    def is_on_line(self) -> Mask:
        return (self.source >= Source.LINE) & (self.source <= Source.PART)

    def count_values(self, chosen: Mask) -> Ints:
        """For each page, how many different values the chosen mentions spell."""
        return self.pages.sums(np.bincount(self.group[chosen], minlength=len(chosen)) > 0)

    def group_sources(self) -> Ints:
        """For each mention, the sources in which its value occurs, of shape (mentions, sources)."""
        found = np.zeros((len(self.group), len(Source)), np.int64)
        found[self.group, self.source] = 1
        return found[self.group]

    def of_fragments(self, table: Array) -> Array:
        """For each mention its fragment's row of the table; zeros for a mention in embedded data."""
        return np.concatenate([table, np.zeros((1, table.shape[1]), table.dtype)])[self.fragment]


@lru_cache(maxsize=20_000)
def shape_of(text: str, cues: Cues) -> tuple[int, ...]:
    """Word count, quarters of the words that are places, letter case, and then yes-or-no traits."""
    spaces = text.count(" ")
    return (
        spaces + 1,
        round(4 * place_share(text)) if spaces < _LONGEST_PLACE else 0,
        1 if text.isupper() else 2 if text.istitle() else 3 if text[0].isupper() else 4,
        "(" in text,
        "," in text,
        bool(_SEPARATED.search(text)),
        bool(_CODE.search(text)),
        bool(_SITE_WORD.search(text)),
        spaces < _LONGEST_CAPTION and bool(cues.of_caption(text)),
    )
