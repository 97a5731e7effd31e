"""What a correction is remembered by. Each block names only things that are the same, not merely alike."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from jobextract.labeler.features.blocks import HashedBlocks
from jobextract.labeler.features.hashing import RowBuilder
from jobextract.labeler.profile.ad import AdText, Sentence
from jobextract.labeler.profile.of_spans import Spans
from jobextract.labeler.profile.of_titles import title_words
from jobextract.labeler.profile.tokens import add_names

# Of the features that tell one page from another. They settle labels that disagree, and carry no further.
_PAGE_WEIGHT = 0.3

CORRECTION_BLOCKS = HashedBlocks[Any]()


@CORRECTION_BLOCKS.block("same title@1")
def _same_title(rows: RowBuilder, ad: AdText) -> None:
    head, tail = title_words(ad.title)
    add_names(rows, "same head", [[" ".join(head)] if head else []], 1.0)
    text = " ".join(sentence.text for sentence in ad.sentences)
    add_names(rows, "same ad", [[f"{head} {tail}", f"{head} {tail} {text}"]], _PAGE_WEIGHT)


@CORRECTION_BLOCKS.block("same ask@1")
def _same_ask(rows: RowBuilder, asks: Sequence[Sentence]) -> None:
    add_names(rows, "same heading", [[ask.heading.casefold()] if ask.heading else [] for ask in asks], 1.0)
    add_names(rows, "same ask", [[ask.text.casefold()] for ask in asks], 1.0)


@CORRECTION_BLOCKS.block("same phrase@1")
def _same_phrase(rows: RowBuilder, spans: Spans) -> None:
    phrase = spans.phrase
    row = np.arange(len(phrase))
    rows.add(0, "same phrase", row, phrase, 1.0)
    rows.add(0, "same phrase and ad", row, phrase + spans.tokens.word.sum(), _PAGE_WEIGHT)
