"""Adapt the stages that label the list fields."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from jobextract.labeler.model import Model
from jobextract.labeler.sentence_features import HEADING_VIEW
from jobextract.learning.adapting.intake import Ad
from jobextract.learning.adapting.methods import METHODS, Task
from jobextract.learning.adapting.vocabulary import shared_keys, widened
from jobextract.learning.examples import Example
from jobextract.learning.matrices import matrix
from jobextract.learning.sample import Sample

CORRECTED_WEIGHT = 3.0


def adapt_lists(
    base: Model, ads: Sequence[Ad], corrected: Sequence[Example], *, method: str, seed: int
) -> Model:
    corrected = [example for example in corrected if example.labelled.is_ad]
    pages = [*ads, *(Ad.of(example.reading, example.employer) for example in corrected)]
    if not pages:
        return base
    headings = [page.rows.key[page.rows.view == HEADING_VIEW] for page in pages[len(ads) :]]
    start = widened(base.sentences, shared_keys((page.employer, page.rows.key) for page in pages), *headings)
    sample = Sample.unpack(base.sample, len(start.keys))
    if corrected:
        X = matrix([example.reading.sentence_rows for example in corrected], start.keys)
        targets = np.concatenate([example.sentence_targets for example in corrected])
        sample = Sample(
            sparse.vstack([sample.X, X], format="csr"),
            np.concatenate([sample.targets, targets]),
            np.concatenate([sample.weights, np.full(len(targets), CORRECTED_WEIGHT)]),
        )
    costs = np.where(np.isnan(sample.targets), 0, sample.weights[:, None])
    X_target = matrix([page.rows for page in pages], start.keys)
    sentences = METHODS[method](Task(sample.X, (sample.targets == 1) * 1.0, costs, X_target, start, seed))
    return replace(base, sentences=sentences, sample=sample.capped(seed).pack())
