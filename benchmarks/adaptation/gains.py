"""List F1 before and after adapting."""

from collections import defaultdict
from statistics import fmean

from benchmarks.adaptation import trials
from benchmarks.industries import pooled_f1, print_header, print_row
from jobextract.learning.adapting.novelty import VERDICTS, Novelty
from jobextract.learning.adapting.recipe import Recipe

FEW_ADS = 20
PARTS = {
    "subspace": Recipe(subspace=False),
    "propagation": Recipe(propagation=False),
    "evidence, and so its propagation": Recipe(evidence=False),
    "sure guesses": Recipe(guesses=False),
}


def directions() -> None:
    """trained on one industry, and adapted to the scored ads of another"""
    print_header("From", "To", "Unadapted", "Gain", f"From {FEW_ADS} ads")
    rows = []
    for trial in trials.directions():
        rows.append((trial.before, trial.gain, trial.gain_from(trial.ads[:FEW_ADS])))
        print_row(trial.source, trial.target, *rows[-1])
    print_row("mean", "", *map(fmean, zip(*rows, strict=True)))


def left_out() -> None:
    """trained on everything outside one industry; adapted to its scored ads, or to further ones as well"""
    print_header("Left out", "Unadapted", "Ads", "Gain", "More ads", "Gain")
    rows = []
    for trial in trials.industries_left_out():
        more = trial.all_ads()
        rows.append((trial.before, len(trial.ads), trial.gain, len(more), trial.gain_from(more)))
        print_row(trial.target, *rows[-1])
    before, _, gain, _, gain_from_more = map(fmean, zip(*rows, strict=True))
    print_row("mean", before, "", f"{gain:.4f}", "", f"{gain_from_more:.4f}")


def whole_pages() -> None:
    """the shipped model's training without one fold of sites, adapted to that fold's whole pages"""
    folds = trials.sites_left_out()
    before = pooled_f1((fold.base, fold.scored) for fold in folds)
    after = pooled_f1((fold.adapted(fold.ads), fold.scored) for fold in folds)
    print_header("Unadapted", "Gain")
    print_row(before, after - before)


def parts() -> None:
    """what each part adds to the mean gain: the default's, less that without the part"""
    print_header("Part", "Six directions", "Ten left out")
    for name, without in PARTS.items():
        added = (
            fmean(trial.gain - trial.gain_from(trial.ads, without) for trial in group)
            for group in (trials.directions(), trials.industries_left_out())
        )
        print_row(name, *(f"{mean:.4f}" for mean in added))


def verdicts() -> None:
    """the gains of the directions and the industries left out, by what `gap INPUT` said beforehand"""
    gains = defaultdict(list)
    for trial in trials.directions() + trials.industries_left_out():
        gains[Novelty.of(trial.ads, trial.base).verdict].append(trial.gain)
    print_header("Verdict", "Cases", "Mean gain", "Least gain")
    for verdict in filter(gains.get, VERDICTS):
        print_row(verdict, len(gains[verdict]), fmean(gains[verdict]), min(gains[verdict]))
