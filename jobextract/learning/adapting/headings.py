"""Learn a new heading from a single corrected page."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from jobextract.fields.lists import list_labels
from jobextract.labeler.features.hashing import Ints
from jobextract.labeler.features.of_sentences import HEADING_VIEW
from jobextract.labeler.model import Model
from jobextract.labeler.scores import PageScores
from jobextract.labeler.stages.linear import Linear
from jobextract.learning.examples import Example

NEW_HEADING_FREEDOM = 4.0  # only pages like the corrected one have such a heading, so it can harm no other
EMPHASES = (1.0, 1.5, 2.0, 3.0)


def misread_headings(example: Example, model: Model) -> Ints:
    """The keys of the headings over list items that the model gets wrong."""
    rows, targets = example.features.sentence_rows, example.sentence_targets[:, :-1]
    missed = (
        (targets == 1) & ~list_labels(PageScores(example.features, model).lists)[:, : targets.shape[1]]
    ).any(axis=1)
    return np.asarray(rows.key[(rows.view == HEADING_VIEW) & missed[rows.row]])


def emphasised(stage: Linear, is_new: NDArray[np.bool_], model: Model, ads: Sequence[Example]) -> Linear:
    """The stage with its new headings' weights raised as far as suits the corrected ads.

    The context stage has learned to trust a sentence's words over its heading, so it overrules a weight
    that is only just enough for the first stage.
    """

    def log_loss(candidate: Linear) -> float:
        total = 0.0
        for ad in ads:
            inputs = PageScores(ad.features, model.with_stages({"sentences": candidate})).context_inputs
            margins = (2 * ad.sentence_targets - 1) * model.context.logits(inputs)
            total += np.logaddexp(0, -margins[~np.isnan(margins)]).sum()
        return total

    if not is_new.any():
        return stage
    factors = (np.where(is_new, emphasis, 1).astype(stage.weights.dtype) for emphasis in EMPHASES)
    return min((replace(stage, weights=stage.weights * factor) for factor in factors), key=log_loss)
