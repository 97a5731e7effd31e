"""Train the stages that choose the single fields, and the gate that tells an ad from other pages."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from jobextract.errors import JobExtractError
from jobextract.labeler.features.of_mentions import phrase_rows
from jobextract.labeler.features.of_rivals import CHOOSER_BLOCKS
from jobextract.labeler.features.of_verdict import VERDICT_BLOCKS
from jobextract.labeler.model import CHOOSER, Model
from jobextract.labeler.scores import PageScores
from jobextract.labeler.stages.linear import Linear
from jobextract.learning.design import PHRASE_TYPES
from jobextract.learning.examples import UNKNOWN, Example
from jobextract.learning.fitting import FOLDS, fit_linear, fold_of, row_weights
from jobextract.learning.matrices import common_keys, matrix
from jobextract.learning.networks import fit_network
from jobextract.learning.phrase_book import Phrases
from jobextract.learning.train_lists import ListStages
from jobextract.record import SINGLE_FIELDS

ALPHA = 2.0
PHRASE_WEIGHT = 3.0
# Generated pages and bare ad bodies make ads far commoner than they are among saved pages.
NOT_AD_WEIGHT = 2.0
_fit_small_network = partial(fit_network, units=32, penalty=0.03, steps=2000, members=3)


Seen = tuple[Example, PageScores]  # an example as first stages that did not train on it see it


def with_singles(
    model: Model, examples: Sequence[Example], phrases: Sequence[Phrases], lists: ListStages
) -> Model:
    """A model of the list stages, with the others added."""
    mentions, by_fold = _fit_mentions([example for example in examples if example.labelled.is_ad], phrases)
    seen = []
    for example in examples:
        unseen = {"sentences": lists.unseen_by(example), "mentions": by_fold[fold_of(example.site)]}
        seen.append((example, PageScores(example.features, model.with_stages(unseen))))
    model = model.with_stages({"mentions": mentions})
    for field in SINGLE_FIELDS:
        model = _with_chooser(model, field, seen)
    for _, scores in seen:  # their first stages' scores stay
        scores.model = model
    return _with_gate(model, seen)


def _fit_mentions(ads: Sequence[Example], phrases: Sequence[Phrases]) -> tuple[Linear, list[Linear]]:
    """The first stage on all the ads, and without each fold of sites."""
    rows = [ad.features.mention_rows for ad in ads] + [
        phrase_rows(book.texts, ads[0].features.design.lexicon) for book in phrases
    ]
    keys = common_keys(
        zip([ad.employer for ad in ads] + [book.employer for book in phrases], rows, strict=True)
    )
    X, counts = matrix(rows, keys), [page.count for page in rows]
    targets = np.full((X.shape[0], len(SINGLE_FIELDS) + len(PHRASE_TYPES)), UNKNOWN, np.float32)
    in_pages = sum(counts[: len(ads)])
    targets[:in_pages, : len(SINGLE_FIELDS)] = np.concatenate([ad.mention_targets for ad in ads])
    targets[in_pages:, len(SINGLE_FIELDS) :] = np.concatenate([book.targets for book in phrases])
    weights = row_weights([ad.weight for ad in ads] + [PHRASE_WEIGHT] * len(phrases), counts)
    folds = np.repeat([fold_of(ad.site) for ad in ads] + [fold_of(book.site) for book in phrases], counts)
    everything = fit_linear(X, targets, weights, keys, alpha=ALPHA)
    return everything, [
        fit_linear(X, targets, weights * (folds != fold), keys, alpha=ALPHA) for fold in range(FOLDS)
    ]


def _with_chooser(model: Model, field: str, seen: Sequence[Seen]) -> Model:
    column, rows = SINGLE_FIELDS.index(field), []
    for example, scores in seen:
        if example.labelled.is_ad and (found := scores.shortlist(field)):
            shortlist = found
            for inputs, members in zip(scores.chooser_inputs(shortlist), shortlist.members, strict=True):
                targets = example.mention_targets[members, column]
                if not np.isnan(targets).all():
                    rows.append((inputs, (targets == 1).any(), example.weight))
    if not rows:
        raise JobExtractError(f"the labels give a {field}, but no page seems to state one")
    name = CHOOSER + field
    signature = model.design.stages[name]
    signature = replace(signature, widths=CHOOSER_BLOCKS.widths(signature.blocks, shortlist))
    return model.with_stages(
        {name: _fit_small_network(*map(np.array, zip(*rows, strict=True)))}, {name: signature}
    )


def _with_gate(model: Model, seen: Sequence[Seen]) -> Model:
    rows = [
        (
            scores.gate_inputs,
            is_ad := example.labelled.is_ad,
            example.weight * (1 if is_ad else NOT_AD_WEIGHT),
        )
        for example, scores in seen
        if example.labelled.label.get("fields") != []  # else even its kind is in doubt
    ]
    signature = model.design.stages["gate"]
    signature = replace(signature, widths=VERDICT_BLOCKS.widths(signature.blocks, seen[0][1].whole_page))
    gate = _fit_small_network(*map(np.array, zip(*rows, strict=True)))
    return model.with_stages({"gate": gate}, {"gate": signature})
