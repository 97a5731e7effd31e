"""Train the two stages that label the list fields."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.features.of_context import CONTEXT_BLOCKS, Context
from jobextract.labeler.features.signature import Signature
from jobextract.labeler.stages.linear import Linear
from jobextract.labeler.stages.network import Network
from jobextract.learning.examples import Example
from jobextract.learning.fitting import FOLDS, fit_linear, fold_of, row_weights
from jobextract.learning.matrices import common_keys, matrix
from jobextract.learning.networks import fit_network
from jobextract.learning.sample import Sample

ALPHA = 1.0
AMPLE_ROWS = 45_000


@dataclass(frozen=True)
class ListStages:
    sentences: Linear
    context: Network
    context_signature: Signature
    sample: Sample
    by_fold: list[Linear]  # each trained without one fold

    def unseen_by(self, example: Example) -> Linear:
        """A first stage that did not train on the example: later stages must learn how far to trust it."""
        return self.by_fold[fold_of(example.employer)]


def train_lists(ads: Sequence[Example]) -> ListStages:
    rows = [ad.features.sentence_rows for ad in ads]
    keys = common_keys(zip((ad.employer for ad in ads), rows, strict=True))
    X, targets = matrix(rows, keys), np.concatenate([ad.sentence_targets for ad in ads])
    counts = [page.count for page in rows]
    weights = row_weights([ad.weight for ad in ads], counts)
    sentences = fit_linear(X, targets, weights, keys, alpha=ALPHA)

    folds = np.repeat([fold_of(ad.employer) for ad in ads], counts)
    by_fold = [
        fit_linear(X, targets, weights * (folds != fold), keys, alpha=ALPHA)
        if (folds != fold).any()
        else sentences
        for fold in range(FOLDS)
    ]
    signature = ads[0].features.design.stages["context"]
    contexts = (
        Context(by_fold[fold_of(ad.employer)].view_scores(page), ad.features.layout)
        for ad, page in zip(ads, rows, strict=True)
    )
    inputs = np.concatenate([CONTEXT_BLOCKS.inputs(signature.blocks, seen) for seen in contexts])
    probe = Context(sentences.view_scores(rows[0]), ads[0].features.layout)
    signature = replace(signature, widths=CONTEXT_BLOCKS.widths(signature.blocks, probe))
    known = ~np.isnan(targets).all(axis=1)
    context = _fit_context(inputs[known], targets[known], weights[known])
    sample = Sample(X[known], targets[known], weights[known]).capped()
    return ListStages(sentences, context, signature, sample, by_fold)


def _fit_context(inputs: Floats, targets: Floats, weights: Floats) -> Network:
    """Fewer rows get a shorter, stricter training, or the network learns one industry's order of sections."""
    size = min(1.0, max(0.2, (len(inputs) / AMPLE_ROWS) ** 0.6))
    return fit_network(
        inputs, targets == 1, weights, units=48, penalty=0.03 / size, steps=round(4000 * size), members=3
    )
