"""What the first stage sees of a mention: its own words, the words around it and its markup."""

from dataclasses import dataclass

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


@dataclass(slots=True)
class Mentions:
    mentions: list[Mention]
    traits: MentionTable
    layout: FragmentTable
    lexicon: Lexicon


MENTION_BLOCKS = HashedBlocks[Mentions]()


def phrase_rows(texts: list[str], lexicon: Lexicon) -> Rows:
    """Rows for phrases out of any context: those of the block "text@1"."""
    rows = RowBuilder(len(texts))
    shapes = np.array([shape_of(text, lexicon.cues) for text in texts], np.int64)
    _add_text(rows, lexicon.words(texts), shapes.reshape(-1, len(NO_SHAPE)))
    return rows.rows()


@MENTION_BLOCKS.block("text@1")
def _text(rows: RowBuilder, seen: Mentions) -> None:
    words = seen.lexicon.words([mention.cues or mention.text for mention in seen.mentions])
    _add_text(rows, words, seen.traits.shapes)


def _add_text(rows: RowBuilder, words: Words, shapes: Ints) -> None:
    rows.add_bag(TEXT_VIEW, "word", words, 0.7)
    rows.add_bag(TEXT_VIEW, "stem", words, 0.5, stems=True)
    rows.add_at(TEXT_VIEW, "first", words, words.place == 0, 0.3)
    rows.add_at(TEXT_VIEW, "last", words, words.place == words.length - 1, 0.4)
    length = np.searchsorted(_LENGTH_STEPS, shapes[:, 0]) + (shapes[:, 0] > 0)
    rows.add_codes(TEXT_VIEW, "shape", np.column_stack([length, shapes[:, 1:]]), 0.6)


@MENTION_BLOCKS.block("around@1")
def _around(rows: RowBuilder, seen: Mentions) -> None:
    mentions, words = seen.mentions, seen.lexicon.words
    before, after = words([m.before for m in mentions]), words([m.after for m in mentions])
    rows.add_bag(AROUND_VIEW, "before", before, 0.4, stems=True)
    rows.add_at(AROUND_VIEW, "just before", before, before.place == before.length - 1, 0.4)
    rows.add_bag(AROUND_VIEW, "after", after, 0.4, stems=True)
    rows.add_at(AROUND_VIEW, "just after", after, after.place == 0, 0.4)
    rows.add_bag(AROUND_VIEW, "caption", words([mention.caption for mention in mentions]), 0.5)
    rows.add_codes(AROUND_VIEW, "cue", seen.traits.cues, 0.7)


@MENTION_BLOCKS.block("markup@1")
def _markup(rows: RowBuilder, seen: Mentions) -> None:
    traits, layout = seen.traits, seen.layout
    names = seen.lexicon.words([" ".join(mention.names) for mention in seen.mentions])
    rows.add_bag(MARKUP_VIEW, "class", names, 0.25)

    place = np.arange(len(layout.tag))
    since_h1 = place - np.maximum.accumulate(np.where(layout.is_h1, place, -_NEAR_HEADLINE))
    after_h1 = since_h1 * (since_h1 < _NEAR_HEADLINE)
    # A link is mostly a menu item, but just under the headline it is mostly the employer.
    link_after_h1 = after_h1 * layout.within(Zone.LINK)
    lines = np.column_stack([layout.tag, after_h1, link_after_h1, np.roll(layout.is_h1, -1), layout.shape()])
    place_in_line = 1 + traits.is_first + 2 * traits.is_last + 4 * traits.source
    codes = np.column_stack([traits.source + 1, place_in_line, traits.of_fragments(lines)])
    rows.add_codes(MARKUP_VIEW, "markup", codes, 0.4)


@MENTION_BLOCKS.block("agreement@1")
def _agreement(rows: RowBuilder, seen: Mentions) -> None:
    agreement = np.column_stack([seen.traits.group_sources()[:, FIRST_SOURCES], seen.traits.in_page_title])
    rows.add_codes(AGREEMENT_VIEW, "agreement", agreement, 0.4)
