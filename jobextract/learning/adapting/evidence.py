"""Describe each feature by the fields that it stands among in the ads.

A word that the model has never met, such as "venepuncture", still stands among duties, and in lists with
other words that do. Known words get such evidence too, so the labelled rows can show how far it is to be
trusted, and that trust carries over to the new words.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from jobextract.adaptation import ListGraph
from jobextract.labeler.features.hashing import KEY_BITS, Floats, Ints
from jobextract.labeler.features.of_sentences import HEADING_VIEW, PHRASE_VIEW, WORD_VIEW
from jobextract.learning.adapting.intake import Ad

LINKED_VIEWS = (WORD_VIEW, PHRASE_VIEW, HEADING_VIEW)
PRIOR_ROWS = 5  # a feature in this few rows is taken to be half average
STRENGTH = 7 / 3  # the Laplacian's weight: each step of the walk counts 0.7 of the one before


@dataclass(frozen=True)
class EvidenceGraph:
    graph: ListGraph
    views: Ints  # for each key its view, or -1 if the ads do not use it

    @classmethod
    def of(cls, ads: Sequence[Ad], rows: sparse.csr_array, keys: Ints) -> "EvidenceGraph":
        """`rows` are those of the ads' own fragments, with a column for each of `keys`."""
        view_of_key = np.full(1 << KEY_BITS, -1, np.int8)
        for ad in ads:
            view_of_key[ad.rows.key] = ad.rows.view
        views = view_of_key[keys]
        starts = np.cumsum([0, *(ad.rows.count for ad in ads)])
        lists = np.concatenate([start + ad.own_lists for start, ad in zip(starts, ads, strict=False)])
        return cls(ListGraph(rows, lists, prior_rows=PRIOR_ROWS, mask=np.isin(views, LINKED_VIEWS)), views)

    def evidence(self, odds: Floats, *, propagated: bool) -> Floats:
        """Of shape (keys, views * outputs): a heading's evidence and a word's deserve different trust."""
        found = self.graph.seeds(odds)
        if propagated:
            found = self.graph.propagate(found, strength=STRENGTH)
        return np.hstack([found * (self.views == view)[:, None] for view in LINKED_VIEWS], dtype=np.float32)
