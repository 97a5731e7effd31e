"""List F1 on the rest of a new industry after a few corrected pages: python -m benchmarks.corrections

The model is trained on the other industries' ads. Half of the new industry's ads may be reviewed, and gold
labels stand in for the corrections; the other half is scored, so that every order meets the same pages.
"""

import random
from collections.abc import Sequence
from statistics import fmean

from benchmarks.industries import (
    INDUSTRIES,
    ads_of,
    extractions,
    list_f1,
    print_header,
    print_row,
    trained,
    unlabelled,
)
from jobextract.learning.adapting import adapt_to
from jobextract.learning.adapting.recipe import Recipe
from jobextract.learning.examples import Example
from jobextract.review.certainty import certainty

AMOUNTS = (0, 5, 10, 20)
SEEDS = range(3)


def curves(industry: str) -> tuple[list[float], list[float]]:
    """The unadapted figure and one for each amount: least certain first, and the mean of random orders."""
    base = trained(ad for other in (*INDUSTRIES, "mixed") if other != industry for ad in ads_of(other))
    reviewable, scored = ads_of(industry)[::2], ads_of(industry)[1::2]
    taken_in = {id(ad): unlabelled([ad], base) for ad in ads_of(industry)}

    def after(corrected: Sequence[Example]) -> float:
        labelled = set(map(id, corrected))
        others = [ad for key, ads in taken_in.items() if key not in labelled for ad in ads]
        return list_f1(adapt_to(base, others, corrected, Recipe()), scored)

    start = [list_f1(base, scored), after([])]
    certainties = dict(zip(map(id, reviewable), map(certainty, extractions(base, reviewable)), strict=True))
    least_certain = sorted(reviewable, key=lambda ad: certainties[id(ad)])
    shuffles = [random.Random(seed).sample(reviewable, len(reviewable)) for seed in SEEDS]
    return (
        start + [after(least_certain[:amount]) for amount in AMOUNTS[1:]],
        start + [fmean(after(order[:amount]) for order in shuffles) for amount in AMOUNTS[1:]],
    )


def main() -> None:
    results = {industry: curves(industry) for industry in INDUSTRIES}
    print_header("Industry", "Order", "Unadapted", *(f"{amount} pages" for amount in AMOUNTS))
    for place, order in enumerate(("least certain first", "random")):
        rows = [pair[place] for pair in results.values()]
        for industry, row in zip(INDUSTRIES, rows, strict=True):
            print_row(industry, order, *row)
        print_row("mean", order, *map(fmean, zip(*rows, strict=True)))


if __name__ == "__main__":
    main()
