"""What the first stage sees of a mention: its own words, the words around it and its markup."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jobextract.labeler.features.blocks import HashedBlocks
from jobextract.labeler.features.fragment_table import FragmentTable
from jobextract.labeler.features.hashing import Ints, RowBuilder, Rows, Words
from jobextract.labeler.features.lexicon import Lexicon
from jobextract.labeler.features.mention_table import FIRST_SOURCES, NO_SHAPE, MentionTable, shape_of
from jobextract.labeler.mentions.mention import Mention
from jobextract.segment import Zone

TEXT_VIEW, AROUND_VIEW, MARKUP_VIEW, AGREEMENT_VIEW = range(4)
_LENGTH_STEPS = np.array([1, 2, 3, 4, 6, 9, 14])
_NEAR_HEADLINE = 6  # fragments
_ENDING_LENGTHS, _ENDING = np.array([1, 3, 5]), 5  # letters
_LETTER_MIXERS = np.uint64(0x2545F4914F6CDD1D) ** np.arange(1, _ENDING + 1, dtype=np.uint64)


@dataclass
class Mentions:
    mentions: list[Mention]
    traits: MentionTable
    layout: FragmentTable
    lexicon: Lexicon
    fragment_words: Words

    @cached_property
    def text(self) -> Words:
        return self.lexicon.words([mention.cues or mention.text for mention in self.mentions], recurring=True)

    @cached_property
    def before(self) -> Words:
        return self.lexicon.words([mention.before for mention in self.mentions], recurring=True)


MENTION_BLOCKS = HashedBlocks[Mentions]()


def phrase_rows(texts: list[str], lexicon: Lexicon) -> Rows:
    """Rows for phrases out of any context: those of the blocks "text@1" and "edges@1"."""
    rows = RowBuilder(len(texts))
    shapes = np.array([shape_of(text, lexicon.cues) for text in texts], np.int64)
    _add_text(rows, lexicon.words(texts), shapes.reshape(-1, len(NO_SHAPE)))
    _add_edges(rows, texts)
    return rows.rows()


@MENTION_BLOCKS.block("text@1")
def _text(rows: RowBuilder, seen: Mentions) -> None:
    _add_text(rows, seen.text, seen.traits.shapes)


def _add_text(rows: RowBuilder, words: Words, shapes: Ints) -> None:
    rows.add_bag(TEXT_VIEW, "word", words, 0.7)
    rows.add_bag(TEXT_VIEW, "stem", words, 0.5, stems=True)
    rows.add_at(TEXT_VIEW, "first", words, words.place == 0, 0.3)
    rows.add_at(TEXT_VIEW, "last", words, words.place == words.length - 1, 0.4)
    length = np.searchsorted(_LENGTH_STEPS, shapes[:, 0]) + (shapes[:, 0] > 0)
    rows.add_codes(TEXT_VIEW, "shape", np.column_stack([length, shapes[:, 1:]]), 0.6)


@MENTION_BLOCKS.block("edges@1")
def _edges(rows: RowBuilder, seen: Mentions) -> None:
    _add_edges(rows, [mention.cues or mention.text for mention in seen.mentions])


def _add_edges(rows: RowBuilder, texts: list[str]) -> None:
    """A text's first and last letters. They tell a word that training never met: "-leiter", "-ista", "师"."""
    edges = "".join([text[:1] + text[-_ENDING:].lower().rjust(_ENDING)[-_ENDING:] for text in texts])
    letters = np.frombuffer(edges.encode("utf-32-le", "replace"), "<u4").reshape(-1, 1 + _ENDING)
    endings = (letters[:, :0:-1] * _LETTER_MIXERS).cumsum(axis=1)
    hashes = np.concatenate([letters[:, :1], endings[:, _ENDING_LENGTHS - 1]], axis=1)
    rows.add(TEXT_VIEW, "edge", np.arange(len(texts)).repeat(hashes.shape[1]), hashes.ravel(), 0.25)


@MENTION_BLOCKS.block("around@1")
def _around(rows: RowBuilder, seen: Mentions) -> None:
    mentions, words = seen.mentions, seen.lexicon.words
    before, after = seen.before, words([m.after for m in mentions], recurring=True)
    rows.add_bag(AROUND_VIEW, "before", before, 0.4, stems=True)
    rows.add_at(AROUND_VIEW, "just before", before, before.place == before.length - 1, 0.4)
    rows.add_bag(AROUND_VIEW, "after", after, 0.4, stems=True)
    rows.add_at(AROUND_VIEW, "just after", after, after.place == 0, 0.4)
    rows.add_bag(
        AROUND_VIEW, "caption", words([mention.caption for mention in mentions], recurring=True), 0.5
    )
    rows.add_codes(AROUND_VIEW, "cue", seen.traits.cues, 0.7)


@MENTION_BLOCKS.block("markup@1")
def _markup(rows: RowBuilder, seen: Mentions) -> None:
    traits, layout = seen.traits, seen.layout
    names = seen.lexicon.words([" ".join(mention.names) for mention in seen.mentions], recurring=True)
    rows.add_bag(MARKUP_VIEW, "class", names, 0.25)

    pages = layout.pages
    h1 = pages.latest(layout.is_h1)
    after_h1 = (pages.rows - h1) * ((h1 >= 0) & (pages.rows - h1 < _NEAR_HEADLINE))
    before_h1 = layout.is_h1[np.where(pages.rows + 1 < pages.end, pages.rows + 1, pages.start)]
    # A link is mostly a menu item, but just under the headline it is mostly the employer.
    link_after_h1 = after_h1 * layout.within(Zone.LINK)
    lines = np.column_stack([layout.tag, after_h1, link_after_h1, before_h1, layout.shape])
    place_in_line = 1 + traits.is_first + 2 * traits.is_last + 4 * traits.source
    codes = np.column_stack([traits.source + 1, place_in_line, traits.of_fragments(lines)])
    rows.add_codes(MARKUP_VIEW, "markup", codes, 0.4)


@MENTION_BLOCKS.block("agreement@1")
def _agreement(rows: RowBuilder, seen: Mentions) -> None:
    agreement = np.column_stack([seen.traits.group_sources()[:, FIRST_SOURCES], seen.traits.in_page_title])
    rows.add_codes(AGREEMENT_VIEW, "agreement", agreement, 0.4)


@MENTION_BLOCKS.block("next lines@1")
def _next_lines(rows: RowBuilder, seen: Mentions) -> None:
    """The word that opens the line before, the line after, and the section's heading."""
    words, layout, traits = seen.fragment_words, seen.layout, seen.traits
    pages, opens = layout.pages, words.place == 0
    first = np.zeros(len(pages.rows) + 1, np.uint64)  # -1 stands for no line
    first[words.row[opens]] = words.stem[opens]
    [row] = (traits.fragment >= 0).nonzero()
    line = traits.fragment[row]
    before = np.where(line > pages.start[line], line - 1, -1)
    after = np.where(line + 1 < pages.end[line], line + 1, -1)
    section = pages.latest(layout.is_heading)[np.where(before < 0, pages.end[line] - 1, before)]
    for name, lines in (("line before", before), ("line after", after), ("section", section)):
        rows.add(AROUND_VIEW, name, row, first[lines], 0.25)
