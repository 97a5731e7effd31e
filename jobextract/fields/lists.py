"""Which sentences go into the list fields."""

import numpy as np
from numpy.typing import NDArray

from jobextract.fields.draft import Basis, Draft, once_a_page
from jobextract.labeler.features.hashing import Floats
from jobextract.record import LIST_FIELDS
from jobextract.segment import Fragment

# F1 is highest at a threshold of about half the F1 that can be reached.
THRESHOLD = 0.35
_EDUCATION, _EXPERIENCE = LIST_FIELDS.index("education"), LIST_FIELDS.index("experience")


def sentences(draft: Draft) -> None:
    document, odds = draft.document, draft.scores.lists
    fragments, least = document.fragments, draft.options.min_confidence
    is_usual = odds is draft.scores.unadapted_lists and least <= THRESHOLD
    items = unadapted_items(draft) if is_usual else _items(fragments, list_labels(odds, least))
    for field, column in zip(LIST_FIELDS, odds.T.tolist(), strict=False):
        bases = [Basis("labeler", column[i], document.element_of(fragments[i]), i) for i in items[field]]
        draft.put_list(field, [(fragments[basis.fragment].text, basis) for basis in bases])


@once_a_page
def unadapted_items(draft: Draft) -> dict[str, list[int]]:
    """The fragments of each list field, whatever the options and however the model was adapted."""
    return _items(draft.document.fragments, list_labels(draft.scores.unadapted_lists))


def list_labels(odds: Floats, min_confidence: float = 0.0) -> NDArray[np.bool_]:
    """Each fragment's likeliest field, if likely enough. Only education and experience may share one."""
    odds = odds[:, : len(LIST_FIELDS)]
    allowed = odds == odds.max(axis=1, keepdims=True)
    allowed[:, _EDUCATION] = allowed[:, _EXPERIENCE] = allowed[:, _EDUCATION] | allowed[:, _EXPERIENCE]
    return np.asarray(allowed & (odds >= max(THRESHOLD, min_confidence)))


def _items(fragments: list[Fragment], labels: NDArray[np.bool_]) -> dict[str, list[int]]:
    """For each list field, the indices of its fragments in order, without repeats."""
    firsts: list[dict[str, int]] = [{} for _ in LIST_FIELDS]
    indices, columns = labels.nonzero()
    for index, column in zip(indices.tolist(), columns.tolist(), strict=True):
        firsts[column].setdefault(fragments[index].text.casefold().rstrip(".;,"), index)
    return {field: list(first.values()) for field, first in zip(LIST_FIELDS, firsts, strict=True)}
