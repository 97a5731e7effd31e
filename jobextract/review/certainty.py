"""How far a page's record can be trusted, so that the doubtful pages are reviewed first."""

from statistics import fmean
from typing import TYPE_CHECKING

from jobextract.labeler.scores import PageScores
from jobextract.record import LIST_FIELDS, SINGLE_FIELDS

if TYPE_CHECKING:
    from jobextract.pipeline import Extraction


def certainty(extraction: "Extraction") -> float:
    """From 0 to 1, the share of the record that the model expects to be right. Lower means review first.

    The single values and the list sentences count half each. A page without text has nothing to
    correct, and gets 1.
    """
    scored = extraction.scored
    if scored is None:
        return 1.0
    if not extraction.job.is_job:
        return 1 - scored.is_job
    singles = fmean(_single_certainties(extraction, scored).values())
    return scored.is_job * (singles + _list_certainty(extraction, scored)) / 2


def _single_certainties(extraction: "Extraction", scored: PageScores) -> dict[str, float]:
    """For each single field, the confidence in its value or, for a blank, that the page states none."""
    given = {key.removesuffix("_text"): basis.confidence for key, _, basis in extraction.grounds}
    best = {field: choices[0].confidence for field in SINGLE_FIELDS if (choices := scored.choices(field))}
    return {field: given.get(field, 1 - best.get(field, 0.0)) for field in SINGLE_FIELDS}


def _list_certainty(extraction: "Extraction", scored: PageScores) -> float:
    """The F1 that the probabilities predict. A likely sentence that was left out lowers it too."""
    given = [basis.confidence for key, _, basis in extraction.grounds if key in LIST_FIELDS]
    # A list holds a repeated sentence once, so its other copies were not missed.
    likeliest: dict[str, float] = {}
    odds = scored.lists[:, : len(LIST_FIELDS)].sum(axis=1).tolist()
    for fragment, chance in zip(extraction.fragments, odds, strict=True):
        likeliest[fragment.text] = max(chance, likeliest.get(fragment.text, 0.0))
    expected = max(sum(likeliest.values()), sum(given))
    return 2 * sum(given) / (len(given) + expected) if given else 0.0
