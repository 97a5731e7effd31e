"""Train the stages that judge phrases about the work mode and the employment type.

Labels give a page's value, not the phrase that tells it. So a value's odds are the sum of its phrases' odds,
and the weights are fitted to make the pages' labels likely.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from jobextract.fields.draft import Draft
from jobextract.fields.terms import OWN, ballot, phrases_for
from jobextract.labeler.features.signature import Signature
from jobextract.labeler.model import TERMS, Model
from jobextract.labeler.scores import side_by_side
from jobextract.labeler.stages.named import Named, weight_names
from jobextract.learning.examples import Example
from jobextract.options import Options

BLOCKS = ("reading@1", "words@1", "standing@1")
SIGNATURES = {"work_mode": Signature((OWN, "hybrid"), BLOCKS), "employment_type": Signature((OWN,), BLOCKS)}
FEWEST_VALUES = 100  # with fewer labelled ones, the shipped model's stage is the better
FEWEST_SITES = 3  # that have a feature; a rarer one is one site's layout or one employer's wording
PENALTY = 4.0  # on the squared weights
GRAMMAR_PENALTY = 1.0  # on those of readings and kinds of word, which hold on any site
_GRAMMAR_FEATURES = ("any", "read ", "in ", "grammar ", "near kind ", "after kind ", "before kind ", "list ")
_MOST_STEPS = 150


class Case(NamedTuple):
    """One page's phrases for a field: the ballot and the features of each."""

    ballots: list[dict[str, int]]
    rows: list[list[str]]
    gold: frozenset[str]
    site: str


def with_terms(model: Model, examples: Sequence[Example]) -> Model:
    """The model with a stage for each of these fields that enough of the ads are labelled with."""
    cases: dict[str, list[Case]] = {field: [] for field in SIGNATURES}
    ads = [ad for ad in examples if ad.labelled.is_ad and any(map(ad.labelled.knows, SIGNATURES))]
    for example, scores in zip(ads, side_by_side((ad.features for ad in ads), model), strict=True):
        labelled = example.labelled
        draft = Draft(labelled.page, scores, Options(assume_ads=True))
        site = example.site if labelled.knows("title") else example.employer
        for field in filter(labelled.knows, SIGNATURES):
            cases[field].append(case_of(draft, field, labelled.label.get(field), site))
    fields = [field for field in cases if sum(bool(case.gold) for case in cases[field]) >= FEWEST_VALUES]
    return model.with_stages(
        {TERMS + field: fit(cases[field], field) for field in fields},
        {TERMS + field: SIGNATURES[field] for field in fields},
    )


def case_of(draft: Draft, field: str, label: Any, site: str) -> Case:
    judged = phrases_for(draft, field)
    gold = frozenset([label] if isinstance(label, str) else label or ())
    values = [term.cue.value for term in judged.terms]
    ballots = [ballot(term, SIGNATURES[field].outputs) for term in judged.terms]
    return Case(ballots, list(map(weight_names, judged.rows(BLOCKS), values)), gold, site)


def fit(cases: Sequence[Case], field: str) -> Named:
    outputs = SIGNATURES[field].outputs
    sites = Counter(
        name for _, name in {(case.site, name) for case in cases for row in case.rows for name in row}
    )
    names = sorted(name for name, count in sites.items() if count >= FEWEST_SITES)
    votes = _Votes(cases, names, outputs, is_one_value=field == "work_mode")
    is_grammar = [name.rpartition("\t")[2].startswith(_GRAMMAR_FEATURES) for name in names]
    penalty = np.tile(np.where(is_grammar, GRAMMAR_PENALTY, PENALTY), len(outputs))

    def loss(weights: Any) -> tuple[float, Any]:
        misfit, gradient = votes.misfit(weights)
        return misfit + penalty @ weights**2 / 2, gradient + penalty * weights

    found = minimize(
        loss, np.zeros(len(penalty)), jac=True, method="L-BFGS-B", options={"maxiter": _MOST_STEPS}
    )
    return Named.of(names, found.x.reshape(len(outputs), -1).round(3).astype(np.float32))


class _Votes:
    """Each phrase's votes as rows. A contest is a page's one mode, or its yes or no to one type."""

    def __init__(
        self, cases: Sequence[Case], names: list[str], outputs: Sequence[str], *, is_one_value: bool
    ) -> None:
        columns = {name: column for column, name in enumerate(names)}
        sizes = Counter(case.site for case in cases)
        contests: dict[tuple[int, str], int] = {}
        rows, contest, is_right, weights = [], [], [], []
        for number, case in enumerate(cases):
            for votes, features in zip(case.ballots, case.rows, strict=True):
                kept = np.array([columns[name] for name in features if name in columns], int)
                for value, place in votes.items():
                    key = number, "" if is_one_value else value
                    if key not in contests:
                        contests[key] = len(contests)
                        weights.append(min(1.0, (2 / sizes[case.site]) ** 0.5))  # a site's pages are alike
                    rows.append(kept + place * len(names))
                    contest.append(contests[key])
                    is_right.append(value in case.gold)
        starts = np.cumsum([0, *map(len, rows)])
        shape = len(rows), len(outputs) * len(names)
        self._matrix = sparse.csr_array((np.ones(starts[-1]), np.concatenate(rows), starts), shape)
        self._contest, self._is_right, self._weights = (
            np.array(contest),
            np.array(is_right),
            np.array(weights),
        )
        self._has_no_winner = np.bincount(self._contest, self._is_right) == 0

    def misfit(self, weights: Any) -> tuple[float, Any]:
        """The labels' negative log likelihood, and its gradient."""
        odds = np.exp(np.clip(self._matrix @ weights, -50, 50))
        total = 1 + np.bincount(self._contest, odds)
        right = self._has_no_winner + np.bincount(self._contest, odds * self._is_right)
        pull = odds * (1 / total[self._contest] - self._is_right / right[self._contest])
        return self._weights @ np.log(total / right), self._matrix.T @ (pull * self._weights[self._contest])
