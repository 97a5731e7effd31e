"""Make the profile agree with corrected pages, and with others that share a title, heading or phrase."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.features.signature import Signature
from jobextract.labeler.model import Model
from jobextract.labeler.profile.scores import LEVELS, ProfileScores, Verdict
from jobextract.labeler.profile.stages import CORRECTIONS, PROFILE_FIELDS
from jobextract.labeler.stages.tables import Votes
from jobextract.learning.examples import Example
from jobextract.learning.profile.cases import Case
from jobextract.learning.profile.voting import compact, matrix_of, votes_of
from jobextract.learning.pulls import MARGIN, least_pulls
from jobextract.values.occupations import unit_groups

SIGNATURES = {
    "seniority": Signature(LEVELS, ("same title@1",)),
    "preferred": Signature(("preferred",), ("same ask@1",)),
    "skill": Signature(("skill",), ("same phrase@1",)),
    "occupation": Signature(("unit groups",), ("same title@1",)),
}
ROUNDS = 4  # a wrong value that is put down may uncover another
STRONGEST_PULL = 200.0


def with_profile_corrections(
    model: Model, corrected: Sequence[Example], fields: Sequence[str] = PROFILE_FIELDS
) -> Model:
    """Only what comes out wrong adds to the model. What is right holds it in place."""
    ads = [e for e in corrected if e.labelled.is_ad and any(map(e.labelled.knows, fields))]
    cases = [Case.as_extracted(ad, model) for ad in ads]
    for field in fields:
        own = [case for case in cases if case.teaches(field)]
        for _ in range(ROUNDS if own else 0):
            if (stage := _amended(model, field, own)) is None:
                break
            model = model.with_stages({CORRECTIONS + field: stage}, {CORRECTIONS + field: SIGNATURES[field]})
    return model


def _amended(model: Model, field: str, cases: Sequence[Case]) -> Votes | None:
    """The field's corrections, with the least change that mends what is wrong. None if nothing is."""
    scores = [ProfileScores(case.ad, model) for case in cases]
    verdicts: list[Verdict] = [getattr(own, field) for own in scores]
    judged = [_judged(field, case, verdict.chosen) for case, verdict in zip(cases, verdicts, strict=True)]
    right, wrong = map(np.concatenate, zip(*judged, strict=True))
    if not wrong.any():
        return None
    signs = 2.0 * right - 1
    margins = signs * np.concatenate([verdict.logits for verdict in verdicts])
    shortfalls = np.where(wrong, np.maximum(MARGIN, margins + 1), np.minimum(margins, MARGIN)) - margins
    keys, X = compact(matrix_of([own.correction_rows(field, SIGNATURES[field].blocks) for own in scores]))
    by_key = X.T.tocsr()

    def likeness(row: int) -> Floats:
        return np.asarray((X[[row]] @ by_key).toarray()[0])

    pulls = np.zeros(signs.shape)
    for output in np.flatnonzero(wrong.any(axis=0)):
        pulls[:, output] = least_pulls(likeness, signs[:, output], shortfalls[:, output], STRONGEST_PULL)
    added = (by_key @ sparse.csr_array(pulls)).tocoo()
    cells = [(added.data, keys[added.row], added.col)]
    if old := model.stages.get(CORRECTIONS + field):
        cells.append((old.weights * old.step, old.keys.repeat(old.sizes), old.outputs))
    shifts, key, outputs = map(np.concatenate, zip(*cells, strict=True))
    keys, row = np.unique(key, return_inverse=True)
    table = sparse.csr_array((shifts, (row, outputs)), shape=(len(keys), signs.shape[1]))
    return votes_of(keys, table, np.zeros(signs.shape[1]))


def _judged(field: str, case: Case, chosen: NDArray[np.bool_]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which cells of a verdict the label wants, and which of them must change."""
    label = case.labelled.label
    if field == "skill":
        right, phrases = case.is_skill[:, None], case.spans.phrase[:, None]
        return right, (chosen & ~right) | (right & ~np.isin(phrases, phrases[chosen]))
    if field == "preferred":
        right = case.is_preferred[:, None]
    elif field == "seniority":
        right = np.array([LEVELS]) == label.get("seniority", "")
    else:
        accepted = np.isin([unit_groups()], label["occupation"])
        right = chosen if (chosen & accepted).any() else np.array([unit_groups()]) == label["occupation"][0]
    return right, right != chosen
