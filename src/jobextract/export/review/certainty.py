"""How far a page's record can be trusted, so that the doubtful pages are reviewed first."""

from statistics import fmean
from typing import TYPE_CHECKING

from jobextract.labeler.labelling import Labelling
from jobextract.record import LIST_FIELDS, SINGLE_FIELDS

if TYPE_CHECKING:
    from jobextract.pipeline import Analysis


def certainty(analysis: "Analysis") -> float:
    """From 0 to 1, the share of the record that the model expects to be right. Lower means review first.

    The single values and the list sentences count half each. A page without text has nothing to
    correct, and gets 1.
    """
    labelling = analysis.labelling
    if labelling is None:
        return 1.0
    if not analysis.job.is_job:
        return 1 - labelling.is_job
    singles = fmean(_single_certainties(analysis, labelling).values())
    return labelling.is_job * (singles + _list_certainty(analysis, labelling)) / 2


def _single_certainties(analysis: "Analysis", labelling: Labelling) -> dict[str, float]:
    """For each single field, the confidence in its value or, for a blank, that the page states none."""
    given = {key.removesuffix("_text"): basis.confidence for key, _, basis in analysis.grounds}
    best = {field: choices[0].confidence for field, choices in labelling.choices.items() if choices}
    return {field: given.get(field, 1 - best.get(field, 0.0)) for field in SINGLE_FIELDS}


def _list_certainty(analysis: "Analysis", labelling: Labelling) -> float:
    """The F1 that the probabilities predict. A likely sentence that was left out lowers it too."""
    given = [basis.confidence for key, _, basis in analysis.grounds if key in LIST_FIELDS]
    # A list holds a repeated sentence once, so its other copies were not missed.
    likeliest: dict[str, float] = {}
    odds = labelling.lists[:, : len(LIST_FIELDS)].sum(axis=1).tolist()
    for fragment, chance in zip(analysis.fragments, odds, strict=True):
        likeliest[fragment.text] = max(chance, likeliest.get(fragment.text, 0.0))
    expected = max(sum(likeliest.values()), sum(given))
    return 2 * sum(given) / (len(given) + expected) if given else 0.0
