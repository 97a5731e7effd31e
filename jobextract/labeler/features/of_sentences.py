"""What the first stage sees of a fragment when it labels the list fields: words, shapes and DOM context."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from jobextract.labeler.features.hashing import Floats, Ints, RowBuilder, Rows, Words
from jobextract.labeler.features.word_classes import WORD_CLASSES, word_classes
from jobextract.segment import Fragment, Zone

WORD_VIEW, PHRASE_VIEW, HEADING_VIEW, LAYOUT_VIEW = range(4)
WORD_FAMILY = "word"
TAGS = {tag: code for code, tag in enumerate("p li div td th dt dd h1 h2 h3 h4 h5 h6 button".split(), 1)}
_ENDINGS = {mark: code for code, mark in enumerate(".:;,?!)", 1)}
_USUAL_LENGTH = 15  # words; a longer fragment holds some of every class by chance
_LENGTH_STEPS = np.array([1, 2, 3, 4, 6, 9, 14, 22, 35, 60])


@dataclass(slots=True)
class FragmentTable:
    """The fragments' places in the page as arrays, one entry a fragment."""

    tag: Ints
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

    @classmethod
    def of(cls, fragments: list[Fragment]) -> "FragmentTable":
        repeats = Counter([fragment.text for fragment in fragments])
        table = [
            (
                TAGS.get(f.tag, 0),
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
            )
            for f in fragments
        ]
        tag, ending, zones, *others = np.array(table, np.int64).reshape(-1, 14).T
        return cls(tag, ending, zones[:, None] >> np.arange(Zone.COUNT) & 1, *others)

    def within(self, zone: int) -> Ints:
        return self.zones[:, zone.bit_length() - 1]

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
        return np.concatenate([self.zones[:, : Zone.CONTENT_COUNT], np.array(traits).T], axis=1)


def sentence_rows(fragments: list[Fragment], layout: FragmentTable) -> Rows:
    rows = RowBuilder(len(fragments))
    words = Words.of([fragment.text for fragment in fragments])
    rows.add_bag(WORD_VIEW, WORD_FAMILY, words, 1.0)
    rows.add_bag(WORD_VIEW, "stem", words, 0.8, stems=True)
    rows.add_pairs(PHRASE_VIEW, "pair", words, 0.9)
    rows.add_at(PHRASE_VIEW, "first", words, words.place == 0, 0.4)
    rows.add_at(PHRASE_VIEW, "opening", words, words.place < 4, 0.25)
    _add_word_classes(rows, words)

    headings = Words.of([fragment.heading or "|" for fragment in fragments])
    rows.add_bag(HEADING_VIEW, "heading", headings, 0.4, stems=True)
    rows.add_pairs(HEADING_VIEW, "heading pair", headings, 0.3)
    outer = Words.of([fragment.outer_heading for fragment in fragments])
    rows.add_bag(HEADING_VIEW, "outer heading", outer, 0.15, stems=True)

    length = np.searchsorted(_LENGTH_STEPS, layout.word_count) + 1
    codes = np.column_stack([layout.tag, layout.ending, length, layout.shape()])
    rows.add_codes(LAYOUT_VIEW, "layout", codes, 0.25)
    return rows.rows()


def _add_word_classes(rows: RowBuilder, words: Words) -> None:
    places, classes = word_classes(words)
    _, once = np.unique(words.row[places] * len(WORD_CLASSES) + classes, return_index=True)
    weights = 0.3 * np.minimum(1, np.sqrt(_USUAL_LENGTH / words.length[places[once]]))
    rows.add(WORD_VIEW, "class", words.row[places[once]], classes[once], weights)
    opens = words.place[places] == 0
    rows.add(PHRASE_VIEW, "class first", words.row[places[opens]], classes[opens], 0.2)
