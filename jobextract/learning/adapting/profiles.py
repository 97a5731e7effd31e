"""Describe each feature by the fields that it keeps company with in the target.

A word that the model has never met, such as "venepuncture", still stands among duties, under a heading
that announces them. Its profile says so. Known words have profiles too, so the labelled rows can show how
far a profile is to be trusted, and that trust carries over to the new words. Training on the model's own
guesses has no such check, and on its own it mostly deepens their errors.
"""

import numpy as np
from scipy import sparse

from jobextract.labeler.features.hashing import Floats, Ints
from jobextract.labeler.features.of_sentences import HEADING_VIEW, PHRASE_VIEW, WORD_VIEW

PRIOR_ROWS = 5  # a feature in this few rows is taken to be half average
PROFILED_VIEWS = (WORD_VIEW, PHRASE_VIEW, HEADING_VIEW)


def feature_profiles(X_target: sparse.csr_array, odds: Floats, views: Ints) -> Floats:
    """How much likelier than average each output is in a feature's rows, of shape (features, traits).

    Each view has traits of its own, since a heading's company and a word's deserve different trust.
    """
    occurs = (X_target > 0).astype(np.float32)
    lift = occurs.T @ (odds - odds.mean(axis=0)) / (occurs.sum(axis=0) + PRIOR_ROWS)[:, None]
    return np.hstack([lift * (views == view)[:, None] for view in PROFILED_VIEWS], dtype=np.float32)
