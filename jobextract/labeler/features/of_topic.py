"""The words of a whole page, as one row. A bot wall and a two-line ad are built alike, and worded apart."""

import numpy as np

from jobextract.labeler.features.blocks import HashedBlocks
from jobextract.labeler.features.hashing import Ints, RowBuilder
from jobextract.labeler.features.survey import Survey

HEADLINE_VIEW, TEXT_VIEW, LINE_VIEW = range(3)
_SHORTEST_SENTENCE = 6  # words
_MOST_WORDS = 300  # of each kind; the opening of a page says what it is

TOPIC_BLOCKS = HashedBlocks[Survey]()


@TOPIC_BLOCKS.block("page words@1")
def _page_words(rows: RowBuilder, survey: Survey) -> None:
    page, words = survey.page, survey.page.words
    title = page.design.lexicon.words([page.document.embedded.meta_text("title")])
    # A short page may have no line that looks like a title, nor so a region.
    is_near = survey.in_region[words.row] | (len(words.row) <= _MOST_WORDS)
    is_sentence = words.length >= _SHORTEST_SENTENCE
    _add(
        rows,
        HEADLINE_VIEW,
        "headline",
        np.concatenate([title.stem, words.stem[words.row == survey.ad.title]]),
    )
    _add(rows, TEXT_VIEW, "text", words.stem[is_near])
    _add(rows, LINE_VIEW, "line", words.stem[is_near & ~is_sentence])


def _add(rows: RowBuilder, view: int, name: str, hashes: Ints) -> None:
    once = np.fromiter(dict.fromkeys(hashes[:_MOST_WORDS].tolist()), np.uint64)
    rows.add(view, name, np.zeros(len(once), np.int32), once, max(len(once), 1) ** -0.5)
