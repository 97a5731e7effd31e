"""The words of a whole page, as one row. A bot wall and a two-line ad are built alike, and worded apart."""

import numpy as np

from jobextract.labeler.features.blocks import HashedBlocks
from jobextract.labeler.features.bounds import Bounds
from jobextract.labeler.features.hashing import Ints, RowBuilder
from jobextract.labeler.features.survey import Survey

HEADLINE_VIEW, TEXT_VIEW, LINE_VIEW = range(3)
_SHORTEST_SENTENCE = 6  # words
_MOST_WORDS = 300  # of each kind; the opening of a page says what it is

TOPIC_BLOCKS = HashedBlocks[Survey]()


@TOPIC_BLOCKS.block("page words@1")
def _page_words(rows: RowBuilder, survey: Survey) -> None:
    stack, words = survey.stack, survey.stack.words
    page = stack.layout.pages.owner[words.row]
    titles = stack.design.lexicon.words([p.document.embedded.meta_text("title") for p in stack.pages])
    in_headline = (survey.past_title == 0)[words.row]
    owners = np.concatenate([titles.row, page[in_headline]])
    order = owners.argsort(kind="stable")
    stems = np.concatenate([titles.stem, words.stem[in_headline]])
    _add(rows, HEADLINE_VIEW, "headline", owners[order], stems[order])
    # A short page may have no line that looks like a title, nor so a region.
    is_near = survey.in_region[words.row] | (np.bincount(page) <= _MOST_WORDS)[page]
    in_line = is_near & (words.length < _SHORTEST_SENTENCE)
    _add(rows, TEXT_VIEW, "text", page[is_near], words.stem[is_near])
    _add(rows, LINE_VIEW, "line", page[in_line], words.stem[in_line])


def _add(rows: RowBuilder, view: int, name: str, page: Ints, stems: Ints) -> None:
    """Each page's opening stems, each once."""
    opening = Bounds(np.bincount(page)).place < _MOST_WORDS
    both = np.sort(page[opening] << 32 | stems[opening].astype(np.int64))
    once = np.concatenate([both[:1], both[1:][both[1:] != both[:-1]]])  # np.unique imports numpy.ma
    row = once >> 32
    rows.add(view, name, row, once & 0xFFFFFFFF, 1 / np.sqrt(np.bincount(row)[row]))
