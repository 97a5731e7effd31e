"""What the first stage sees of a fragment when it labels the list fields: words, shapes and DOM context."""

from dataclasses import dataclass

import numpy as np

from jobextract.labeler.features.blocks import HashedBlocks
from jobextract.labeler.features.fragment_table import FragmentTable
from jobextract.labeler.features.hashing import RowBuilder, Words
from jobextract.labeler.features.lexicon import Lexicon
from jobextract.segment import Fragment

WORD_VIEW, PHRASE_VIEW, HEADING_VIEW, LAYOUT_VIEW = range(4)
WORD_FAMILY, PAIR_FAMILY = "word", "pair"
_USUAL_LENGTH = 15  # words; a longer fragment holds some of every class by chance
_OPENING_WORDS = 4
_LENGTH_STEPS = np.array([1, 2, 3, 4, 6, 9, 14, 22, 35, 60])


@dataclass(slots=True)
class Sentences:
    fragments: list[Fragment]
    layout: FragmentTable
    words: Words
    lexicon: Lexicon


SENTENCE_BLOCKS = HashedBlocks[Sentences]()


@SENTENCE_BLOCKS.block("words@1")
def _words(rows: RowBuilder, seen: Sentences) -> None:
    rows.add_bag(WORD_VIEW, WORD_FAMILY, seen.words, 1.0)
    rows.add_bag(WORD_VIEW, "stem", seen.words, 0.8, stems=True)


@SENTENCE_BLOCKS.block("phrases@1")
def _phrases(rows: RowBuilder, seen: Sentences) -> None:
    words = seen.words
    rows.add_pairs(PHRASE_VIEW, PAIR_FAMILY, words, 0.9)
    rows.add_at(PHRASE_VIEW, "first", words, words.place == 0, 0.4)
    rows.add_at(PHRASE_VIEW, "opening", words, words.place < _OPENING_WORDS, 0.25)


@SENTENCE_BLOCKS.block("word classes@1")
def _word_classes(rows: RowBuilder, seen: Sentences) -> None:
    words, lexicon = seen.words, seen.lexicon
    places, classes = lexicon.word_classes(words)
    lengths = np.zeros((len(seen.fragments), len(lexicon.word_classes.names)), np.int32)
    lengths[words.row[places], classes] = words.length[places]  # once for a class, however often it occurs
    row, found = lengths.nonzero()
    rows.add(
        WORD_VIEW, "class", row, found, 0.3 * np.minimum(1, np.sqrt(_USUAL_LENGTH / lengths[row, found]))
    )
    opens = words.place[places] == 0
    rows.add(PHRASE_VIEW, "class first", words.row[places[opens]], classes[opens], 0.2)


@SENTENCE_BLOCKS.block("headings@1")
def _headings(rows: RowBuilder, seen: Sentences) -> None:
    headings = seen.lexicon.words([fragment.heading or "|" for fragment in seen.fragments], recurring=True)
    rows.add_bag(HEADING_VIEW, "heading", headings, 0.4, stems=True)
    rows.add_pairs(HEADING_VIEW, "heading pair", headings, 0.3)
    outer = seen.lexicon.words([fragment.outer_heading for fragment in seen.fragments], recurring=True)
    rows.add_bag(HEADING_VIEW, "outer heading", outer, 0.15, stems=True)


@SENTENCE_BLOCKS.block("layout@1")
def _layout(rows: RowBuilder, seen: Sentences) -> None:
    layout = seen.layout
    length = np.searchsorted(_LENGTH_STEPS, layout.word_count) + 1
    codes = np.column_stack([layout.tag, layout.ending, length, layout.shape])
    rows.add_codes(LAYOUT_VIEW, "layout", codes, 0.25)
