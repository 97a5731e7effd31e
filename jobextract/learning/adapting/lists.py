"""Adapt the first stage of the list fields. The context stage is its teacher, and stays as it is."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from jobextract.fields.lists import THRESHOLD
from jobextract.labeler.features.hashing import Floats, Ints
from jobextract.labeler.features.of_context import CONTEXT_BLOCKS, Context
from jobextract.labeler.model import UNADAPTED, Model
from jobextract.labeler.stages.network import sigmoid
from jobextract.learning.adapting.evidence import EvidenceGraph
from jobextract.learning.adapting.headings import NEW_HEADING_FREEDOM, emphasised, misread_headings
from jobextract.learning.adapting.intake import Ad
from jobextract.learning.adapting.methods import KERNEL_METHODS, METHODS, linear_lrsc
from jobextract.learning.adapting.recipe import Recipe
from jobextract.learning.adapting.task import Task
from jobextract.learning.adapting.vocabulary import padded, shared_keys, widened
from jobextract.learning.examples import UNKNOWN, Example
from jobextract.learning.matrices import matrix
from jobextract.learning.sample import Sample

CORRECTED_WEIGHT = 2.0
SURELY_NOT, SURELY = 0.1, 0.8
TRUSTED_ROWS = 80_000  # a model that learned from fewer guesses worse, so its guesses weigh less
MOST_GUESSES, MOST_GUESSED_WEIGHT = 30_000, 10_000  # in rows; guesses must not drown the labels
ADS_AT_ONCE = 200


def adapt_lists(base: Model, ads: Sequence[Ad], corrected: Sequence[Example], recipe: Recipe) -> Model:
    """Labels teach both first stages. Unlabelled ads teach the one for the lists, and leave no rows."""
    corrected = [example for example in corrected if example.labelled.is_ad]
    owned = [(ad.employer, ad.rows) for ad in ads]
    owned += [(example.employer, example.features.sentence_rows) for example in corrected]
    shared, model = shared_keys(owned), base
    if corrected:
        model = _with_corrected(model, corrected, shared, replace(recipe, method="lrsc") if ads else recipe)
    return _with_ads(model, ads, shared, recipe) if ads else model


def own_rows(ads: Sequence[Ad], keys: Ints) -> sparse.csr_array:
    """The feature rows of the ads' own fragments, without those of the sites around them."""
    return sparse.vstack(
        [
            matrix([ad.rows for ad in batch], keys)[np.concatenate([ad.is_own for ad in batch])]
            for batch in (ads[first : first + ADS_AT_ONCE] for first in range(0, len(ads), ADS_AT_ONCE))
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


def _with_corrected(base: Model, corrected: Sequence[Example], shared: Ints, recipe: Recipe) -> Model:
    wider = widened(base.sentences, shared)
    keys = widened(wider, *(misread_headings(example, base) for example in corrected)).keys
    is_new_heading = np.arange(len(keys)) >= len(wider.keys)
    freedom = np.where(is_new_heading, NEW_HEADING_FREEDOM, 1).astype(np.float32)
    X = matrix([example.features.sentence_rows for example in corrected], keys)
    targets = np.concatenate([example.sentence_targets for example in corrected])
    sample = Sample.unpack(base.sample, len(keys))
    labelled = Sample.joined([sample, Sample(X, targets, np.full(len(targets), CORRECTED_WEIGHT))])
    stages = {}
    for name, method in (("sentences", METHODS[recipe.method]), (UNADAPTED, linear_lrsc)):
        if name in base.stages:
            task = Task.of(padded(base.stages[name], keys), sample, recipe.seed)
            fitted = method(replace(task, labelled=labelled, freedom=freedom))
            stages[name] = emphasised(fitted, is_new_heading, base, corrected)
    return replace(base.with_stages(stages), sample=labelled.capped(recipe.seed).pack())


def _with_ads(base: Model, ads: Sequence[Ad], shared: Ints, recipe: Recipe) -> Model:
    """Starts from what the labels alone have taught, so that the same ads never count twice."""
    earlier, unadapted = widened(base.sentences, shared), base.stages.get(UNADAPTED, base.sentences)
    task = Task.of(
        padded(unadapted, earlier.keys), Sample.unpack(base.sample, len(earlier.keys)), recipe.seed
    )
    task = _after_rounds(task.steadied(), base.with_stages({"sentences": unadapted}), ads, recipe)
    stage = METHODS[recipe.method](task)
    if UNADAPTED in base.stages:  # wording that these employers do not share keeps what earlier ads taught
        stage = replace(stage, weights=np.where(np.isin(stage.keys, shared), stage.weights, earlier.weights))
    signature = base.design.stages["sentences"]
    return base.with_stages({"sentences": stage, UNADAPTED: unadapted}, {UNADAPTED: signature})


def _after_rounds(task: Task, model: Model, ads: Sequence[Ad], recipe: Recipe) -> Task:
    """The task with all that the ads show, once the rounds have labelled them."""
    labelled, rows = task.labelled, own_rows(ads, task.start.keys)
    graph = EvidenceGraph.of(ads, rows, task.start.keys)
    task = replace(task, X_target=rows)
    for round_ in range(1, recipe.rounds + 1):
        odds = own_odds(ads, model.with_stages({"sentences": linear_lrsc(task)}) if round_ > 1 else model)
        if recipe.evidence:
            task = replace(task, evidence=graph.evidence(odds, propagated=recipe.propagation))
        if recipe.guesses:
            # A kernel has no columns for the evidence, which reaches it only through the last guesses.
            is_for_kernel = round_ == recipe.rounds and recipe.method in KERNEL_METHODS
            trust = 1 if is_for_kernel else min(1, labelled.weights.sum() / TRUSTED_ROWS) ** 2
            task = replace(task, labelled=Sample.joined([labelled, _guesses(rows, odds, trust, task.seed)]))
        if recipe.subspace:
            task = replace(task, target_mean=_mean_at_labelled_shares(rows, odds, task.labelled))
    return task


def _guesses(rows: sparse.csr_array, odds: Floats, trust: float, seed: int) -> Sample:
    drawn = np.sort(np.random.default_rng(seed).permutation(len(odds))[:MOST_GUESSES])
    targets = np.select([odds[drawn] > SURELY, odds[drawn] < SURELY_NOT], [1, 0], UNKNOWN)
    return Sample(rows[drawn], targets, np.full(len(drawn), trust * min(1, MOST_GUESSED_WEIGHT / len(drawn))))


def _mean_at_labelled_shares(rows: sparse.csr_array, odds: Floats, labelled: Sample) -> sparse.csr_array:
    """The ads' mean row, had they each field as often as the labelled rows have.

    LRSC's subspace turns away from the gap between the domains' means. That gap should be one of wording:
    ads that simply list more duties must keep them.
    """
    theirs, ours, classes = _likeliest(odds), _likeliest(labelled.positives()), odds.shape[1]
    weights = np.bincount(ours, labelled.weights, classes)[theirs] / np.bincount(theirs)[theirs]
    return sparse.csr_array((weights @ rows / (weights.sum() or 1))[None])


def _likeliest(odds: Floats | Ints) -> Ints:
    """Each row's likeliest field, or one past the last for none."""
    return np.asarray(np.column_stack([odds[:, :-1], np.full(len(odds), THRESHOLD)]).argmax(axis=1))
