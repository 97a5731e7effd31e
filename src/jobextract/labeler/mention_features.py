"""What the first stage sees of a mention: its own words, the words around it and its markup."""

from dataclasses import dataclass

import numpy as np

from jobextract.labeler.cues import CUE_WORDS, cue_bits
from jobextract.labeler.hashing import Ints, RowBuilder, Rows, Words
from jobextract.labeler.mentions import Kind, Mention, Source, name_key
from jobextract.labeler.sentence_features import TAGS, Layout
from jobextract.segment import Document
from jobextract.values.places import place_share

TEXT_VIEW, AROUND_VIEW, MARKUP_VIEW, AGREEMENT_VIEW = range(4)
# Besides the five fields, the first stage says what a phrase is by its text alone, wherever it stands.
PHRASE_TYPES = ("title", "company", "location")
_LENGTH_STEPS = np.array([1, 2, 3, 4, 6, 9, 14])


@dataclass(slots=True)
class Traits:
    """The mentions as arrays, one entry a mention."""

    kind: Ints
    source: Ints
    fragment: Ints
    group: Ints  # equal for spellings of one value
    caption_cues: Ints  # (mentions, cues), 0 or 1
    name_cues: Ints
    in_page_title: Ints
    is_first: Ints  # in its line
    is_last: Ints
    shapes: Ints  # (mentions, shapes), see `_shapes`

    @classmethod
    def of(cls, mentions: list[Mention], document: Document) -> "Traits":
        meta = document.embedded.meta_text
        page_title = name_key(f"{meta('title')} {meta('og:title')}")
        groups: dict[str, int] = {}
        table = [
            (
                mention.kind,
                mention.source,
                mention.fragment,
                groups.setdefault(mention.key, len(groups)),
                cue_bits(caption),
                cue_bits(" ".join(mention.names)),
                mention.key in page_title,
                not mention.before,
                not mention.after,
            )
            for mention, caption in zip(mentions, captions(mentions, document), strict=True)
        ]
        kind, source, fragment, group, caption, name, *others = np.array(table, np.int64).reshape(-1, 9).T
        bits = np.arange(len(CUE_WORDS))
        cues = caption[:, None] >> bits & 1, name[:, None] >> bits & 1
        return cls(kind, source, fragment, group, *cues, *others, _shapes(_names(mentions)))

    def group_sources(self) -> Ints:
        """For each mention, the sources in which its value occurs, of shape (mentions, sources)."""
        found = np.zeros((len(self.group), len(Source)), np.int64)
        found[self.group, self.source] = 1
        return found[self.group]


def captions(mentions: list[Mention], document: Document) -> list[str]:
    fragments = document.fragments
    return [
        ""
        if m.fragment < 0 or (fragments[m.fragment].value_start and not m.before)
        else fragments[m.fragment].caption
        for m in mentions
    ]


def _names(mentions: list[Mention]) -> list[str]:
    return [mention.text if mention.kind == Kind.NAME else "" for mention in mentions]


def _shapes(texts: list[str]) -> Ints:
    """Word count, quarters of the words that are places, letter case, and brackets and commas."""
    table = [
        (
            text.count(" ") + 1,
            round(4 * place_share(text)),
            1 if text.isupper() else 2 if text.istitle() else 3 if text[0].isupper() else 4,
            ("(" in text) + 2 * ("," in text),
        )
        if text
        else (0, 0, 0, 0)
        for text in texts
    ]
    return np.array(table, np.int64).reshape(-1, 4)


def _add_text(rows: RowBuilder, texts: list[str], shapes: Ints) -> None:
    words = Words.of(texts)
    rows.add_bag(TEXT_VIEW, "word", words, 0.8)
    rows.add_bag(TEXT_VIEW, "stem", words, 0.5, stems=True)
    rows.add_at(TEXT_VIEW, "first", words, words.place == 0, 0.3)
    rows.add_at(TEXT_VIEW, "last", words, words.place == words.length - 1, 0.4)
    length = np.searchsorted(_LENGTH_STEPS, shapes[:, 0]) + (shapes[:, 0] > 0)
    rows.add_codes(TEXT_VIEW, "shape", np.column_stack([length, shapes[:, 1:]]), 0.5)


def phrase_rows(texts: list[str]) -> Rows:
    """Rows for phrases out of any context."""
    rows = RowBuilder(len(texts))
    _add_text(rows, texts, _shapes(texts))
    return rows.rows()


def mention_rows(mentions: list[Mention], traits: Traits, document: Document, layout: Layout) -> Rows:
    rows = RowBuilder(len(mentions))
    _add_text(rows, _names(mentions), traits.shapes)
    rows.add_bag(TEXT_VIEW, "cue", Words.of([mention.cues for mention in mentions]), 1.2)

    before, after = Words.of([m.before for m in mentions]), Words.of([m.after for m in mentions])
    rows.add_bag(AROUND_VIEW, "before", before, 0.4, stems=True)
    rows.add_at(AROUND_VIEW, "just before", before, before.place == before.length - 1, 0.4)
    rows.add_bag(AROUND_VIEW, "after", after, 0.4, stems=True)
    rows.add_at(AROUND_VIEW, "just after", after, after.place == 0, 0.4)
    rows.add_bag(AROUND_VIEW, "caption", Words.of(captions(mentions, document)), 0.5)
    rows.add_codes(AROUND_VIEW, "caption cue", traits.caption_cues, 0.6)

    rows.add_bag(MARKUP_VIEW, "class", Words.of([" ".join(mention.names) for mention in mentions]), 0.3)
    rows.add_codes(MARKUP_VIEW, "class cue", traits.name_cues, 0.5)
    place_in_line = 1 + traits.is_first + 2 * traits.is_last + 4 * traits.source
    codes = np.column_stack([traits.source + 1, place_in_line, of_fragments(_markup(layout), traits)])
    rows.add_codes(MARKUP_VIEW, "markup", codes, 0.4)

    agreement = np.column_stack([traits.group_sources(), traits.in_page_title])
    rows.add_codes(AGREEMENT_VIEW, "agreement", agreement, 0.4)
    return rows.rows()


def _markup(layout: Layout) -> Ints:
    follows_h1 = np.convolve(layout.tag == TAGS["h1"], [0, 1, 1, 1, 1, 1])[: len(layout.tag)] > 0
    return np.column_stack([layout.tag, follows_h1, layout.shape()])


def of_fragments(table: Ints, traits: Traits) -> Ints:
    """For each mention its fragment's row of the table; zeros for a mention in embedded data."""
    return np.concatenate([table, np.zeros((1, table.shape[1]), table.dtype)])[traits.fragment]
