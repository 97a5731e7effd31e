"""Train the stages that choose the single fields, and the gate that tells an ad from other pages."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from scipy import sparse

from jobextract.errors import JobExtractError
from jobextract.labeler.batching import Batches
from jobextract.labeler.features.hashing import Floats, Ints
from jobextract.labeler.features.of_mentions import phrase_rows
from jobextract.labeler.features.of_rivals import CHOOSER_BLOCKS
from jobextract.labeler.features.of_verdict import VERDICT_BLOCKS
from jobextract.labeler.model import CHOOSER, Model
from jobextract.labeler.scores import PageScores, mention_rows_of
from jobextract.labeler.stages.linear import Linear
from jobextract.labels.checks import KINDS
from jobextract.learning.design import PHRASE_TYPES
from jobextract.learning.examples import UNKNOWN, Example
from jobextract.learning.fitting import FOLDS, fit_linear, fold_of, row_weights
from jobextract.learning.matrices import common_keys, matrix
from jobextract.learning.networks import fit_network
from jobextract.learning.phrase_book import Phrases
from jobextract.learning.train_lists import ListStages
from jobextract.record import SINGLE_FIELDS

MENTION_ALPHA, TOPIC_ALPHA = 1.0, 2.0
PHRASE_WEIGHT = 3.0
RARE_WEIGHT = 3.0  # of the words of a page that is no ad
_fit_chooser = partial(fit_network, units=24, steps=2500, members=3)
# A name is told by many weak signs, of which none may prevail; an amount or a date by a few plain ones.
_NAME_RESTRAINT, _FIGURE_RESTRAINT = (0.12, 0.15), (0.03, 0.05)  # penalty, dropout
_fit_gate = partial(fit_network, units=32, penalty=0.03, steps=2500, members=3, dropout=0.2)

Seen = tuple[Example, PageScores]  # an example as first stages that did not train on it see it


def with_singles(
    model: Model, examples: Sequence[Example], phrases: Sequence[Phrases], lists: ListStages
) -> Model:
    """A model of the list stages, with the others added."""
    by_folds: dict[tuple[int, int], Batches] = defaultdict(Batches)  # a batch's pages share first stages
    seen = [
        (page, PageScores(page.features, model, by_folds[fold_of(page.employer), fold_of(page.site)]))
        for page in examples
    ]
    mentions, by_fold = _fit_mentions([page for page in seen if page[0].labelled.is_ad], phrases)
    for example, scores in seen:
        unseen = {"sentences": lists.unseen_by(example), "mentions": by_fold[fold_of(example.site)]}
        scores.batch.model = model.with_stages(unseen)
    model = model.with_stages({"mentions": mentions})
    for field in SINGLE_FIELDS:
        model = _with_chooser(model, field, seen)
    return _with_gate(model, seen)


def _fit_mentions(seen: Sequence[Seen], phrases: Sequence[Phrases]) -> tuple[Linear, list[Linear]]:
    """The first stage on all the ads, and without each fold of sites."""
    ads, rows = [ad for ad, _ in seen], mention_rows_of([scores for _, scores in seen])
    rows += [phrase_rows(book.texts, ads[0].features.design.lexicon) for book in phrases]
    keys = common_keys(
        zip([ad.employer for ad in ads] + [book.employer for book in phrases], rows, strict=True)
    )
    # Written phrases name nobody, so even their rarest words are kept.
    written = [own.key for book, own in zip(phrases, rows[len(ads) :], strict=True) if book.site is None]
    keys = np.unique(np.concatenate([keys, *written]))
    X, counts = matrix(rows, keys), [page.count for page in rows]
    targets = np.full((X.shape[0], len(SINGLE_FIELDS) + len(PHRASE_TYPES)), UNKNOWN, np.float32)
    in_pages = sum(counts[: len(ads)])
    targets[:in_pages, : len(SINGLE_FIELDS)] = np.concatenate([ad.mention_targets for ad in ads])
    targets[in_pages:, len(SINGLE_FIELDS) :] = np.concatenate([book.targets for book in phrases])
    weights = row_weights([ad.weight for ad in ads] + [PHRASE_WEIGHT] * len(phrases), counts)
    sites = [ad.site for ad in ads] + [book.site for book in phrases]
    folds = np.repeat([-1 if site is None else fold_of(site) for site in sites], counts)
    return _cross_fitted(X, targets, weights, keys, folds, MENTION_ALPHA)


def _with_chooser(model: Model, field: str, seen: Sequence[Seen]) -> Model:
    column, rows = SINGLE_FIELDS.index(field), []
    for example, scores in seen:
        if example.labelled.is_ad and (values := scores.shortlist(field)):
            shortlist = scores.batch.shortlist(field)
            for inputs, members in zip(scores.chooser_inputs(field), values, strict=True):
                targets = example.mention_targets[members, column]
                if not np.isnan(targets).all():
                    rows.append((inputs, (targets == 1).any(), example.weight))
    if not (rows and shortlist):
        raise JobExtractError(f"the labels give a {field}, but no page seems to state one")
    name = CHOOSER + field
    signature = model.design.stages[name]
    signature = replace(signature, widths=CHOOSER_BLOCKS.widths(signature.blocks, shortlist))
    penalty, dropout = _NAME_RESTRAINT if field in PHRASE_TYPES else _FIGURE_RESTRAINT
    chooser = _fit_chooser(*map(np.array, zip(*rows, strict=True)), penalty=penalty, dropout=dropout)
    return model.with_stages({name: chooser}, {name: signature})


def _with_gate(model: Model, seen: Sequence[Seen]) -> Model:
    seen = [page for page in seen if page[0].labelled.label.get("fields") != []]  # else its kind is in doubt
    topic, by_fold = _fit_topic(seen)
    unseen = [model.with_stages({"topic": stage}) for stage in by_fold]
    for example, scores in seen:  # a batch is of one fold, and the scores of its other first stages stay
        scores.batch.model = unseen[fold_of(example.site)]
    rows = [(scores.gate_inputs, example.labelled.is_ad, example.weight) for example, scores in seen]
    signature = model.design.stages["gate"]
    signature = replace(
        signature, widths=VERDICT_BLOCKS.widths(signature.blocks, seen[0][1].batch.whole_pages)
    )
    gate = _fit_gate(*map(np.array, zip(*rows, strict=True)))
    return model.with_stages({"topic": topic, "gate": gate}, {"gate": signature})


def _fit_topic(seen: Sequence[Seen]) -> tuple[Linear, list[Linear]]:
    """What kind of page some words suggest: from all the pages, and without each fold of sites."""
    examples, rows = [example for example, _ in seen], [scores.topic_rows for _, scores in seen]
    keys = common_keys(zip([example.site for example in examples], rows, strict=True))
    targets = np.array(
        [[example.labelled.label["kind"] == kind for kind in KINDS] for example in examples], np.float32
    )
    weights = np.array(
        [example.weight * (1 if example.labelled.is_ad else RARE_WEIGHT) for example in examples]
    )
    folds = np.array([fold_of(example.site) for example in examples])
    return _cross_fitted(matrix(rows, keys), targets, weights, keys, folds, TOPIC_ALPHA)


def _cross_fitted(
    X: sparse.csr_array, targets: Floats, weights: Floats, keys: Ints, folds: Ints, alpha: float
) -> tuple[Linear, list[Linear]]:
    fit = partial(fit_linear, X, targets, keys=keys, alpha=alpha)
    return fit(weights), [fit(weights * (folds != fold)) for fold in range(FOLDS)]
