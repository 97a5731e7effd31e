"""The terms of the job, read from the whole page: its work mode and its employment type.

The grammars cut out every phrase that may tell one, and a stage of the model gives each phrase its odds. The
odds of a value are the sum over its phrases.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import exp, prod
from typing import NamedTuple

from jobextract.fields.draft import Basis, Draft, once_a_page
from jobextract.fields.extent import extent_of
from jobextract.fields.sieve import promising
from jobextract.labeler.features.of_terms import Peers, term_features
from jobextract.labeler.mentions.of_terms import Setting, Term, mode_terms, type_terms
from jobextract.labeler.model import TERMS
from jobextract.record import LIST_FIELDS
from jobextract.values.terms import employment, work_modes

OWN = "own"  # the output for a phrase's own value; "remote" and "on site" may also speak for "hybrid"
LEAST_CHANCE = 0.4  # about half of the F1 that is reached, which is where a guess starts to pay
# A chance becomes a confidence as ceiling * chance ** power; both were set on sites left out of training.
_CALIBRATION = {"work_mode": (0.93, 1.0), "employment_type": (0.99, 1.5)}
_DENIAL_RELIABILITY = 0.9
_MOST_LOGIT = 30.0
_OF_THE_AD = ("title", "location", "ad")


class Judged(NamedTuple):
    """A page's phrases for one field, ready for their features."""

    terms: list[Term]
    peers: Peers

    def rows(self, blocks: Sequence[str]) -> list[list[str]]:
        return [term_features(blocks, term, self.peers) for term in self.terms]


def work_mode(draft: Draft) -> None:
    judged = phrases_for(draft, "work_mode")
    denial = next(
        (
            term
            for term in judged.terms
            if term.cue.reading == "denied" and _is_own(term, judged.peers.setting)
        ),
        None,
    )
    if denial:  # it outranks a board's "Remote" tag, and labelled pages have too few to learn that from
        (mode,) = judged.peers.verdict
        draft.put("work_mode", mode, _basis(draft, denial, _DENIAL_RELIABILITY))
        return
    odds, best = _odds(draft, "work_mode", judged)
    if odds:
        mode, total = max(odds, key=odds.__getitem__), sum(odds.values())
        if (chance := odds[mode] / (1 + total)) >= LEAST_CHANCE:
            draft.put("work_mode", mode, _basis(draft, best[mode], _calibrated("work_mode", chance)))


def employment_type(draft: Draft) -> None:
    odds, best = _odds(draft, "employment_type", phrases_for(draft, "employment_type"))
    chances = {kind: odd / (1 + odd) for kind, odd in odds.items()}
    if kinds := tuple(kind for kind in employment.TYPES if chances.get(kind, 0) >= LEAST_CHANCE):
        sureness = prod(chance if kind in kinds else 1 - chance for kind, chance in chances.items())
        basis = _basis(
            draft, best[max(kinds, key=odds.__getitem__)], _calibrated("employment_type", sureness)
        )
        draft.put("employment_type", kinds, basis)


def phrases_for(draft: Draft, field: str) -> Judged:
    setting = _setting(draft)
    terms = (mode_terms if field == "work_mode" else type_terms)(setting, promising(draft)[field])
    own = [term.cue for term in terms if _is_own(term, setting)]
    embedded = [term.cue for term in terms if term.where == "posting"]
    firm = {cue.value for cue in own + embedded if cue.reading in ("stated", "share", "embedded")}
    if field == "work_mode":
        mode = work_modes.verdict(own) or work_modes.verdict(embedded)
        return Judged(terms, Peers(setting, [mode] if mode else [], firm, work_modes.SETTINGS))
    kinds = employment.verdict(own) or employment.verdict(embedded)
    return Judged(terms, Peers(setting, kinds, firm, employment.CAPTION_WORDS))


def ballot(term: Term, outputs: Sequence[str]) -> dict[str, int]:
    """The values that a phrase may speak for, each with the number of its output."""
    own = {term.cue.value: outputs.index(OWN)}
    if term.cue.reading == "embedded":  # a fixed code, with no words around it to mean more
        return own
    return own | {value: number for number, value in enumerate(outputs) if value not in (OWN, *own)}


def _is_own(term: Term, setting: Setting) -> bool:
    """Whether the phrase is in the ad, or in a row of facts beside it."""
    if term.where == "under":
        return ":" in term.words or bool(setting.document.fragments[term.fragment].caption)
    return term.where in _OF_THE_AD


def _odds(draft: Draft, field: str, judged: Judged) -> tuple[dict[str, float], dict[str, Term]]:
    """The odds of each value, and the phrase that adds most to them."""
    if not judged.terms:
        return {}, {}
    model = draft.scores.model.having(TERMS + field)
    stage, signature = model.stages[TERMS + field], model.design.stages[TERMS + field]
    votes: dict[str, list[tuple[float, Term]]] = defaultdict(list)
    for term, features in zip(judged.terms, judged.rows(signature.blocks), strict=True):
        logits = stage.logits(features, term.cue.value)
        for value, output in ballot(term, signature.outputs).items():
            votes[value].append((exp(min(logits[output], _MOST_LOGIT)), term))
    odds = {value: sum(odd for odd, _ in cast) for value, cast in votes.items()}
    return odds, {value: max(cast, key=lambda vote: vote[0])[1] for value, cast in votes.items()}


def _calibrated(field: str, chance: float) -> float:
    ceiling, power = _CALIBRATION[field]
    return float(ceiling * chance**power)


def _basis(draft: Draft, term: Term, confidence: float) -> Basis:
    document = draft.document
    if term.fragment >= 0:
        return Basis(
            "rule", confidence, document.element_of(document.fragments[term.fragment]), term.fragment
        )
    if term.where == "posting" and document.posting:
        return Basis("embedded", confidence, document.posting.element)
    return Basis("rule", confidence, next((basis.element for basis in draft.bases(term.where)), None))


@once_a_page
def _setting(draft: Draft) -> Setting:
    extent = extent_of(draft)
    likeliest = draft.scores.unadapted_lists[extent.listed, :-1].argmax(axis=1).tolist()
    return Setting(
        draft.document,
        draft.get("title") or "",
        draft.get("locations") or (),
        extent.ad,
        dict(zip(extent.listed, (LIST_FIELDS[column] for column in likeliest), strict=True)),
        draft.get("company") or "",
    )
