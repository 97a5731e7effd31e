"""Train the two stages that are one linear model each: `seniority` and `preferred`."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from jobextract.labeler.features.hashing import Ints
from jobextract.labeler.features.signature import Signature
from jobextract.labeler.model import Model
from jobextract.labeler.profile.of_asks import ASK_BLOCKS
from jobextract.labeler.profile.of_seniority import SENIORITY_BLOCKS
from jobextract.labeler.profile.scores import LEVELS
from jobextract.learning.matrices import FEWEST_OWNERS
from jobextract.learning.profile.cases import Case, employers_of
from jobextract.learning.profile.voting import fit_votes, matrix_of, shared_keys

SENIORITY = Signature((*LEVELS, "unstated"), ("title words@1", "ranks@1", "ad words@1"))
PREFERRED = Signature(("preferred", "required"), ("headings@1", "cues@1", "ends@1"))
RATE, EPOCHS = 0.15, 8  # stopping this early is what keeps the odds honest


def with_seniority(model: Model, cases: Sequence[Case]) -> Model:
    X = matrix_of([SENIORITY_BLOCKS.rows(SENIORITY.blocks, 1, case.alone) for case in cases])
    levels = [SENIORITY.outputs.index(case.labelled.label.get("seniority", "unstated")) for case in cases]
    return _with(model, "seniority", SENIORITY, X, np.array(levels), employers_of(cases))


def with_preferred(model: Model, cases: Sequence[Case]) -> Model:
    rows = [ASK_BLOCKS.rows(PREFERRED.blocks, len(case.ad.asks), case.alone) for case in cases]
    is_required = ~np.concatenate([case.is_preferred for case in cases])
    employers = employers_of(cases).repeat([part.count for part in rows])
    return _with(model, "preferred", PREFERRED, matrix_of(rows), is_required * 1, employers)


def _with(
    model: Model, stage: str, signature: Signature, X: sparse.csr_array, y: Ints, employers: Ints
) -> Model:
    Y = sparse.csr_array(np.eye(len(signature.outputs), dtype=np.float32)[y])
    votes = fit_votes(shared_keys(X, employers, FEWEST_OWNERS), Y, rate=RATE, epochs=EPOCHS)
    return model.with_stages({stage: votes}, {stage: signature})
