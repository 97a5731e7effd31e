"""Train the stages that choose the single fields, and the gate that tells an ad from other pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from jobextract.errors import JobExtractError
from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.features.of_mentions import PHRASE_TYPES, phrase_rows
from jobextract.labeler.features.of_rivals import Shortlist, shortlists
from jobextract.labeler.features.of_verdict import page_inputs
from jobextract.labeler.features.outline import Outline, outline
from jobextract.labeler.scores import first_guess, rank
from jobextract.labeler.stages.linear import Linear
from jobextract.labeler.stages.network import Network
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


@dataclass(slots=True)
class _FirstPass:
    """An example as first stages that did not train on it see it."""

    example: Example
    in_field: Floats
    scores: Floats
    ad: Outline
    options: dict[str, Shortlist]


def train_singles(
    examples: Sequence[Example], phrases: Sequence[Phrases], lists: ListStages
) -> tuple[Linear, dict[str, Network], Network]:
    mentions, by_fold = _fit_mentions([example for example in examples if example.labelled.is_ad], phrases)
    passes = [
        _first_pass(example, lists.unseen_by(example), by_fold[fold_of(example.site)]) for example in examples
    ]
    choosers = {field: _fit_chooser(field, passes) for field in SINGLE_FIELDS}
    return mentions, choosers, _fit_gate(passes, choosers["title"])


def _fit_mentions(ads: Sequence[Example], phrases: Sequence[Phrases]) -> tuple[Linear, list[Linear]]:
    """The first stage on all the ads, and without each fold of sites."""
    rows = [ad.features.mention_rows for ad in ads] + [phrase_rows(book.texts) for book in phrases]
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


def _first_pass(example: Example, sentences: Linear, mentions: Linear) -> _FirstPass:
    features = example.features
    in_field = first_guess(sentences.view_scores(features.sentence_rows))
    views = mentions.view_scores(features.mention_rows)
    scores = views.sum(axis=1)
    ad = outline(features.traits, in_field[:, -1], scores)
    return _FirstPass(example, in_field, scores, ad, shortlists(features, views, ad))


def _fit_chooser(field: str, passes: Sequence[_FirstPass]) -> Network:
    column = SINGLE_FIELDS.index(field)
    rows = []
    for seen in passes:
        example, options = seen.example, seen.options.get(field)
        if options and example.labelled.is_ad:
            for inputs, members in zip(options.inputs, options.members, strict=True):
                targets = example.mention_targets[members, column]
                if not np.isnan(targets).all():
                    rows.append((inputs, (targets == 1).any(), example.weight))
    if not rows:
        raise JobExtractError(f"the labels give a {field}, but no page seems to state one")
    return _fit_small_network(*map(np.array, zip(*rows, strict=True)))


def _fit_gate(passes: Sequence[_FirstPass], title_chooser: Network) -> Network:
    rows = []
    for seen in passes:
        labelled, features = seen.example.labelled, seen.example.features
        if labelled.label.get("fields") != []:  # else even its kind is in doubt
            titles = (
                rank(seen.options["title"], features.mentions, title_chooser)
                if "title" in seen.options
                else []
            )
            inputs = page_inputs(
                features, seen.in_field, seen.scores, seen.ad, titles[0].confidence if titles else 0
            )
            rows.append(
                (inputs, labelled.is_ad, seen.example.weight * (1 if labelled.is_ad else NOT_AD_WEIGHT))
            )
    return _fit_small_network(*map(np.array, zip(*rows, strict=True)))
