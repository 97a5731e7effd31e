"""Make each stage agree with the pages that a user has corrected, in the order in which a page meets them."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from jobextract.fields.lists import list_labels
from jobextract.fields.singles import choose_all
from jobextract.labeler.model import CHOOSER, Model
from jobextract.labeler.scores import PageScores
from jobextract.labeler.stages.network import Network
from jobextract.learning.adapting.amending import amend
from jobextract.learning.adapting.bystanders import PackedPage, spared
from jobextract.learning.adapting.single_values import tuned_mentions
from jobextract.learning.examples import UNKNOWN, Example
from jobextract.learning.profile.corrections import with_profile_corrections
from jobextract.record import LIST_FIELDS, SINGLE_FIELDS

# How far an amendment reaches, as a distance between rows of each second stage's inputs.
CONTEXT_REACH, CHOOSER_REACH = 1.0, 2.0
GATE_REACH = 0.15  # times the root of the number of inputs, which differs threefold between models


Seen = tuple[Example, PageScores]


def with_corrections(model: Model, corrected: Sequence[Example], others: Iterable[PackedPage] = ()) -> Model:
    """Only what comes out wrong changes a stage. Pages that are right hold it in place.

    `others` are the user's unlabelled pages.
    """
    if ads := [example for example in corrected if example.labelled.is_ad]:
        seen = _through(model, ads)
        model = model.with_stages({"context": _amended_context(model.context, seen)})
        wrong = np.array([[_is_wrong(field, *page) for field in SINGLE_FIELDS] for page in seen])
        if wrong.any():
            before, model = model, model.with_stages({"mentions": tuned_mentions(model.mentions, ads, wrong)})
            seen = _through(model, ads)
            choosers = {
                CHOOSER + field: _amended_chooser(model.stages[CHOOSER + field], field, seen, was_wrong)
                for field, was_wrong in zip(SINGLE_FIELDS, wrong.T, strict=True)
            }
            model = spared(model.with_stages(choosers), before, others, ads)
    if corrected:
        model = model.with_stages({"gate": _amended_gate(model.stages["gate"], _through(model, corrected))})
    return with_profile_corrections(model, corrected)


def _through(model: Model, examples: Sequence[Example]) -> list[Seen]:
    return [(example, PageScores(example.features, model)) for example in examples]


def _is_wrong(field: str, example: Example, scores: PageScores) -> bool:
    if not example.labelled.knows(field):
        return False
    choice = choose_all(scores).get(field)
    if choice is None:
        return bool(example.labelled.label.get(field))
    return example.target(field, choice.mention) != 1


def _wrong_fragments(example: Example, scores: PageScores) -> NDArray[np.bool_]:
    columns = [LIST_FIELDS.index(field) for field in scores.model.design.list_fields]
    return np.asarray(
        (list_labels(scores.lists)[:, columns] == 1 - example.sentence_targets[:, :-1]).any(axis=1)
    )


def _amended_context(context: Network, seen: Sequence[Seen]) -> Network:
    return amend(
        context,
        np.concatenate([scores.context_inputs for _, scores in seen]),
        np.concatenate([example.sentence_targets for example, _ in seen]),
        np.concatenate([_wrong_fragments(*page) for page in seen]),
        CONTEXT_REACH,
    )


def _amended_chooser(
    chooser: Network, field: str, seen: Sequence[Seen], was_wrong: NDArray[np.bool_]
) -> Network:
    inputs, targets, wrong = [], [], []
    for (example, scores), corrected in zip(seen, was_wrong, strict=True):
        if scores.shortlist(field):
            inputs.append(scores.chooser_inputs(field))
            found = [example.target(field, choice.mention) for choice in scores.unranked_choices(field)]
            # A value that no candidate spells cannot be learned, and is no reason to unlearn the nearest one.
            is_learnable = 1 in found or not example.labelled.label.get(field)
            targets += found if is_learnable else [UNKNOWN] * len(found)
            wrong += [is_learnable and (corrected or _is_wrong(field, example, scores))] * len(found)
    if not inputs:
        return chooser
    return amend(chooser, np.concatenate(inputs), np.array(targets)[:, None], np.array(wrong), CHOOSER_REACH)


def _amended_gate(gate: Network, seen: Sequence[Seen]) -> Network:
    is_ad = np.array([example.labelled.is_ad for example, _ in seen])
    taken_for_ad = np.array([scores.is_taken_for_ad for _, scores in seen])
    inputs = np.array([scores.gate_inputs for _, scores in seen])
    return amend(
        gate, inputs, is_ad[:, None] * 1.0, is_ad != taken_for_ad, GATE_REACH * inputs.shape[1] ** 0.5
    )
