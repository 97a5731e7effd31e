"""List F1 before and after adapting. Every model is used from its saved file alone."""

import random
from collections.abc import Sequence
from functools import cache
from itertools import permutations
from statistics import fmean

from benchmarks.industries import (
    INDUSTRIES,
    ads_of,
    corpus,
    list_f1,
    pooled_f1,
    print_header,
    print_row,
    through_file,
    trained,
    unlabelled,
)
from benchmarks.shared import DATA, WRITTEN_ADS
from jobextract import Model
from jobextract.labels.files import read_labels
from jobextract.learning.adapting import adapt_to
from jobextract.learning.adapting.intake import Ad, Intake
from jobextract.learning.adapting.recipe import Recipe
from jobextract.learning.examples import Example
from jobextract.learning.fitting import FOLDS, fold_of
from jobextract.sources import read_pages

DIRECTIONS = list(permutations(INDUSTRIES, 2))
AMOUNTS = (20, 50, 200, 700)
DEFAULT = Recipe()
PARTS = {
    "the default": DEFAULT,
    "without profiles": Recipe(profiles=False),
    "without confident fragments": Recipe(confident_fragments=False),
    "one round, not three": Recipe(rounds=1),
    "with the shared subspace alone": Recipe(shared_space=True),
    "with propagation": Recipe(propagation=True),
    "the thesis's parts alone: subspace and propagation": Recipe(
        rounds=1, profiles=False, confident_fragments=False, shared_space=True, propagation=True
    ),
}


def directions() -> None:
    """trained on one industry, adapted to the scored ads of another without their labels"""
    print_header("From", "To", "Unadapted", "Adapted", "Gain", "Kernel LRSC", "In-domain")
    rows = []
    for source, target in DIRECTIONS:
        before, after = _before(source, target), _after(source, target, DEFAULT)
        kernel = _after(source, target, Recipe(method="lrsc-kernel"))
        rows.append((before, after, after - before, kernel, _in_domain(target)))
        print_row(source, target, *rows[-1])
    print_row("mean", "", *map(fmean, zip(*rows, strict=True)))


def parts() -> None:
    """the gain over the six directions with each part switched"""
    print_header("Recipe", "Mean gain", "Least gain")
    for name, recipe in PARTS.items():
        gains = [_after(*direction, recipe) - _before(*direction) for direction in DIRECTIONS]
        print_row(name, fmean(gains), min(gains))


def left_out() -> None:
    """trained on every labelled ad and page outside one industry, and adapted to it"""
    print_header("Left out", "Unadapted", "Adapted", "Gain")
    for industry in INDUSTRIES:
        everything = corpus("ads") + corpus("pages")
        base = trained(page for page in everything if page.labelled.label.get("industry") != industry)
        scored = ads_of(industry)
        before, after = list_f1(base, scored), list_f1(_adapted(base, unlabelled(scored, base)), scored)
        print_row(industry, before, after, after - before)


def amounts() -> None:
    """the gain over the six directions from further ads of the target industry, none of them scored"""
    print_header("Ads", "Mean gain", "Least gain")
    for amount in AMOUNTS:
        gains = [
            list_f1(_adapted(_model_of(source), _further_ads(source, target)[:amount]), ads_of(target))
            - _before(source, target)
            for source, target in DIRECTIONS
        ]
        used = sorted({len(_further_ads(*direction)[:amount]) for direction in DIRECTIONS})
        print_row(used[0] if len(used) == 1 else f"{used[0]} to {used[-1]}", fmean(gains), min(gains))


def whole_pages() -> None:
    """the shipped model's training without one fold of sites, scored on that fold's whole pages"""
    pages, ads = corpus("pages"), [*corpus("ads"), *map(Example.of, read_labels(WRITTEN_ADS))]
    folds = [[page for page in pages if page.labelled.label["fold"] == fold] for fold in range(FOLDS)]
    bases = [
        trained(ads + [page for page in pages if page.labelled.label["fold"] != fold])
        for fold in range(FOLDS)
    ]
    own = [unlabelled(fold, base) for fold, base in zip(folds, bases, strict=True)]
    print_header("Adapted to", "List F1")
    print_row("nothing", pooled_f1(zip(bases, folds, strict=True)))
    print_row("the fold's own pages", pooled_f1(zip(map(_adapted, bases, own), folds, strict=True)))


def _adapted(base: Model, ads: Sequence[Ad], recipe: Recipe = DEFAULT) -> Model:
    return through_file(adapt_to(base, ads, (), recipe))


@cache
def _model_of(industry: str) -> Model:
    return trained(ads_of(industry))


@cache
def _scored_ads(source: str, target: str) -> list[Ad]:
    return unlabelled(ads_of(target), _model_of(source))


@cache
def _further_ads(source: str, target: str) -> list[Ad]:
    ads = Intake.of(read_pages(DATA / "unlabelled" / f"{target}.jsonl.gz"), _model_of(source)).ads
    return random.Random(0).sample(ads, len(ads))


@cache
def _before(source: str, target: str) -> float:
    return list_f1(_model_of(source), ads_of(target))


@cache
def _after(source: str, target: str, recipe: Recipe) -> float:
    return list_f1(_adapted(_model_of(source), _scored_ads(source, target), recipe), ads_of(target))


@cache
def _in_domain(industry: str) -> float:
    """The ceiling: five-fold cross-validation on the industry's own labels, an employer in one fold."""
    ads = ads_of(industry)
    return pooled_f1(
        (
            trained(ad for ad in ads if fold_of(f"{ad.employer} ") != fold),
            [ad for ad in ads if fold_of(f"{ad.employer} ") == fold],
        )
        for fold in range(FOLDS)
    )
