"""Train the stages that choose the single fields, and the gate that tells an ad from other pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from jobextract.labeler.candidates import Candidates, candidates
from jobextract.labeler.hashing import Floats, Ints
from jobextract.labeler.labelling import first_guess, rank
from jobextract.labeler.linear import Linear
from jobextract.labeler.mention_features import PHRASE_TYPES, phrase_rows
from jobextract.labeler.network import Network
from jobextract.labeler.outline import Outline, outline
from jobextract.labeler.page_features import page_inputs
from jobextract.learning.examples import UNKNOWN, Example
from jobextract.learning.fitting import FOLDS, fit_linear, fold_of, row_weights
from jobextract.learning.matrices import common_keys, matrix
from jobextract.learning.networks import fit_network
from jobextract.learning.phrase_book import Phrases
from jobextract.learning.train_lists import ListStages
from jobextract.record import SINGLE_FIELDS

ALPHA = 2.0
PHRASE_WEIGHT = 3.0
_fit_small_network = partial(fit_network, units=32, penalty=0.03, steps=2000, members=3)


@dataclass(slots=True)
class _FirstPass:
    """An example as first stages that did not train on it see it."""

    example: Example
    in_field: Floats
    scores: Floats
    ad: Outline
    options: dict[str, Candidates]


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
    rows = [ad.reading.mention_rows for ad in ads] + [phrase_rows(book.texts) for book in phrases]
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
    reading = example.reading
    in_field = first_guess(sentences.view_scores(reading.sentence_rows))
    views = mentions.view_scores(reading.mention_rows)
    scores = views.sum(axis=1)
    ad = outline(reading.traits, in_field[:, -1], scores)
    return _FirstPass(example, in_field, scores, ad, candidates(reading, views, ad))


def chooser_data(field: str, passes: Sequence[_FirstPass]) -> tuple[Floats, Floats, Floats, Ints]:
    """Inputs, targets and weights of the field's candidates, and the index of each one's page."""
    column = SINGLE_FIELDS.index(field)
    rows = []
    for page, seen in enumerate(passes):
        example, options = seen.example, seen.options.get(field)
        if options and example.labelled.is_ad:
            for inputs, members in zip(options.inputs, options.members, strict=True):
                targets = example.mention_targets[members, column]
                if not np.isnan(targets).all():
                    rows.append((inputs, (targets == 1).any(), example.weight, page))
    inputs, targets, weights, pages = map(np.array, zip(*rows, strict=True))
    return inputs, targets, weights, pages


def _fit_chooser(field: str, passes: Sequence[_FirstPass]) -> Network:
    return _fit_small_network(*chooser_data(field, passes)[:3])


def _fit_gate(passes: Sequence[_FirstPass], title_chooser: Network) -> Network:
    passes = [seen for seen in passes if seen.example.labelled.label.get("fields") != []]
    inputs = [
        page_inputs(
            seen.example.reading,
            seen.in_field,
            seen.scores,
            seen.ad,
            rank(seen.options["title"], seen.example.reading.mentions, title_chooser)[0].confidence
            if "title" in seen.options
            else 0,
        )
        for seen in passes
    ]
    targets = [seen.example.labelled.is_ad for seen in passes]
    weights = [seen.example.weight for seen in passes]
    return _fit_small_network(np.array(inputs), np.array(targets), np.array(weights))
