"""Adapt the first stage of the list fields. The context stage is its teacher, and stays as it is."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from jobextract.labeler.features.hashing import KEY_BITS, Floats, Ints
from jobextract.labeler.features.of_context import CONTEXT_BLOCKS, Context
from jobextract.labeler.model import Model
from jobextract.labeler.stages.network import sigmoid
from jobextract.learning.adapting.headings import NEW_HEADING_FREEDOM, emphasised, misread_headings
from jobextract.learning.adapting.intake import Ad
from jobextract.learning.adapting.methods import METHODS, linear_lrsc
from jobextract.learning.adapting.profiles import feature_profiles
from jobextract.learning.adapting.recipe import Recipe
from jobextract.learning.adapting.task import Task
from jobextract.learning.adapting.vocabulary import shared_keys, widened
from jobextract.learning.examples import UNKNOWN, Example
from jobextract.learning.matrices import matrix
from jobextract.learning.sample import Sample

SURELY_NOT, SURELY = 0.1, 0.8
CORRECTED_WEIGHT = 2.0
MOST_TAUGHT_WEIGHT = 10_000  # in rows; however large the target, guesses must not drown the labels


def adapt_lists(base: Model, ads: Sequence[Ad], corrected: Sequence[Example], recipe: Recipe) -> Model:
    corrected = [example for example in corrected if example.labelled.is_ad]
    if not ads and not corrected:
        return base
    task = _untaught_task(base, ads, corrected, recipe)
    keys, labelled = task.start.keys, task.labelled
    model = base
    if ads:
        task, views = replace(task, X_target=own_rows(ads, keys)), _views(ads, keys)
        for finished in range(recipe.rounds):
            if finished:
                model = base.with_stages({"sentences": linear_lrsc(task)})
            odds = own_odds(ads, model)
            if recipe.profiles:
                task = replace(task, profiles=feature_profiles(task.X_target, odds, views))
            if recipe.confident_fragments:
                task = replace(task, labelled=Sample.joined([labelled, _confident(task.X_target, odds)]))
    sentences = emphasised(METHODS[recipe.method](task), task.freedom > 1, base, corrected)
    return replace(
        base.with_stages({"sentences": sentences}), sample=task.labelled.capped(recipe.seed).pack()
    )


def own_rows(ads: Sequence[Ad], keys: Ints) -> sparse.csr_array:
    """The feature rows of the ads' own fragments, without those of the sites around them."""
    return sparse.vstack(
        [
            matrix([ad.rows for ad in batch], keys)[np.concatenate([ad.is_own for ad in batch])]
            for batch in (ads[first : first + 200] for first in range(0, len(ads), 200))
        ],
        format="csr",
    )


def own_odds(ads: Sequence[Ad], model: Model) -> Floats:
    """The probabilities of the list fields, for the same fragments as `own_rows`."""
    blocks = model.design.stages["context"].blocks
    pages = (
        CONTEXT_BLOCKS.inputs(blocks, Context(model.sentences.view_scores(ad.rows), ad.layout))[ad.is_own]
        for ad in ads
    )
    return np.concatenate([sigmoid(model.context.logits(inputs)) for inputs in pages])


def _untaught_task(base: Model, ads: Sequence[Ad], corrected: Sequence[Example], recipe: Recipe) -> Task:
    """The labelled rows alone, over keys that make room for the new pages' words."""
    owned = [(ad.employer, ad.rows) for ad in ads]
    owned += [(example.employer, example.features.sentence_rows) for example in corrected]
    shared = widened(base.sentences, shared_keys(owned))
    start = widened(shared, *(misread_headings(example, base) for example in corrected))
    columns = len(start.keys)
    labelled = Sample.joined([Sample.unpack(base.sample, columns), *_corrected_rows(corrected, start.keys)])
    return Task(
        start=start,
        labelled=labelled,
        X_target=labelled.X[:0],
        profiles=np.zeros((columns, 0), np.float32),
        freedom=np.where(np.arange(columns) < len(shared.keys), 1, NEW_HEADING_FREEDOM).astype(np.float32),
        lrsc_options=recipe.lrsc_options(has_target=bool(ads)),
        seed=recipe.seed,
    )


def _views(ads: Sequence[Ad], keys: Ints) -> Ints:
    """For each key its view, or -1 if the ads do not use it."""
    table = np.full(1 << KEY_BITS, -1, np.int8)
    for ad in ads:
        table[ad.rows.key] = ad.rows.view
    return table[keys]


def _corrected_rows(corrected: Sequence[Example], keys: Ints) -> list[Sample]:
    if not corrected:
        return []
    X = matrix([example.features.sentence_rows for example in corrected], keys)
    targets = np.concatenate([example.sentence_targets for example in corrected])
    return [Sample(X, targets, np.full(len(targets), CORRECTED_WEIGHT))]


def _confident(X_target: sparse.csr_array, odds: Floats) -> Sample:
    targets = np.select([odds > SURELY, odds < SURELY_NOT], [1, 0], UNKNOWN)
    return Sample(X_target, targets, np.full(len(odds), min(1.0, MOST_TAUGHT_WEIGHT / len(odds))))
