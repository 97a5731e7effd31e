"""Which sentences go into the list fields."""

import numpy as np
from numpy.typing import NDArray

from jobextract.fields.draft import Basis, Draft
from jobextract.labeler.features.hashing import Floats
from jobextract.record import LIST_FIELDS
from jobextract.segment import Fragment

# F1 is highest at a threshold of about half the F1 that can be reached.
THRESHOLD = 0.35
_SHAREABLE = [LIST_FIELDS.index("education"), LIST_FIELDS.index("experience")]


def sentences(draft: Draft) -> None:
    document, odds = draft.document, draft.scores.lists
    fragments = document.fragments
    items = list_items(fragments, list_labels(odds, draft.options.min_confidence))
    for field, column in zip(LIST_FIELDS, odds.T.tolist(), strict=False):
        bases = [Basis("labeler", column[i], document.element_of(fragments[i]), i) for i in items[field]]
        draft.put_list(field, [(fragments[basis.fragment].text, basis) for basis in bases])


def list_labels(odds: Floats, min_confidence: float = 0.0) -> NDArray[np.bool_]:
    """Each fragment's likeliest field, if likely enough. Only education and experience may share one."""
    odds = odds[:, : len(LIST_FIELDS)]
    allowed = odds == odds.max(axis=1, keepdims=True)
    allowed[:, _SHAREABLE] |= allowed[:, _SHAREABLE].any(axis=1, keepdims=True)
    return np.asarray(allowed & (odds >= max(THRESHOLD, min_confidence)))


def list_items(fragments: list[Fragment], labels: NDArray[np.bool_]) -> dict[str, list[int]]:
    """For each list field, the indices of its fragments in order, without repeats."""
    items = {}
    for field, column in zip(LIST_FIELDS, labels.T, strict=True):
        first: dict[str, int] = {}
        for index in np.flatnonzero(column).tolist():
            first.setdefault(fragments[index].text.casefold().rstrip(".;,"), index)
        items[field] = list(first.values())
    return items
