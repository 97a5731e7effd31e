"""Fine-tune the first stage of the single fields on corrected pages."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.features.of_mentions import TEXT_VIEW
from jobextract.labeler.mentions.mention import Source
from jobextract.labeler.stages.linear import Linear
from jobextract.learning.adapting.vocabulary import widened
from jobextract.learning.examples import Example
from jobextract.learning.matrices import matrix
from jobextract.learning.pulls import least_pulls

# How freely a weight may move. Captions and class names that the model has never met belong to this
# layout, so changing them harms no other; the weights that it knows serve every site.
NEW_FREEDOM, KNOWN_FREEDOM = 4.0, 0.05
MARGIN = 0.7
STRONGEST_PULL = 3.0


def tuned_mentions(stage: Linear, ads: Sequence[Example], wrong: NDArray[np.bool_]) -> Linear:
    """`wrong`, of shape (ads, single fields), says which values came out wrong.

    The words of a mention itself get no new weights: the model learns where a value stands, not its name.
    """
    rows = [ad.features.mention_rows for ad in ads]
    start = widened(stage, *(page.key[page.view != TEXT_VIEW] for page in rows))
    X = matrix(rows, start.keys)
    is_new = np.arange(len(start.keys)) >= len(stage.keys)
    pliant = X @ sparse.diags_array(np.where(is_new, NEW_FREEDOM, KNOWN_FREEDOM))
    weights = start.weights.astype(np.float32)
    signs = np.nan_to_num(2 * np.concatenate([ad.mention_targets for ad in ads]) - 1)
    for column in np.flatnonzero(wrong.any(axis=0)).tolist():
        margins = signs[:, column] * (X @ weights[column] + start.bias[column])
        pressed = np.concatenate([_telling(ad, column) & wrong[i, column] for i, ad in enumerate(ads)])
        shortfalls = np.where(pressed, MARGIN, np.minimum(margins, MARGIN)) - margins
        pulls = least_pulls(_products(X, pliant), signs[:, column], shortfalls, STRONGEST_PULL)
        weights[column] += pliant.T @ pulls
    kept = ~is_new | weights.any(axis=0)
    return Linear(start.keys[kept], weights[:, kept].astype(np.float16), start.bias)


def _telling(ad: Example, column: int) -> NDArray[np.bool_]:
    """The mentions to learn from. A name in passing prose says little of where pages state it."""
    is_value = ad.mention_targets[:, column] == 1
    stated = is_value & (ad.features.traits.source < Source.PROSE)
    return np.asarray(~is_value | (stated if stated.any() else is_value))


def _products(X: sparse.csr_array, pliant: sparse.csr_array) -> Callable[[int], Floats]:
    return lambda row: X @ pliant[[row]].toarray()[0]
