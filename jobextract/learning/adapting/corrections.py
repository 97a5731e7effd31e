"""Make each stage agree with the pages that a user has corrected, in the order in which a page meets them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from numpy.typing import NDArray

from jobextract.fields.lists import list_labels
from jobextract.fields.singles import choose
from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.model import Model
from jobextract.labeler.scores import PageScores, label
from jobextract.labeler.stages.network import Network
from jobextract.learning.adapting.amending import amend
from jobextract.learning.adapting.single_values import tuned_mentions
from jobextract.learning.examples import UNKNOWN, Example
from jobextract.pipeline import JOB_THRESHOLD
from jobextract.record import LIST_FIELDS, SINGLE_FIELDS

# How far an amendment reaches, as a distance between rows of each second stage's inputs.
CONTEXT_REACH, CHOOSER_REACH, GATE_REACH = 1.0, 2.0, 0.8


def with_corrections(model: Model, corrected: Sequence[Example]) -> Model:
    """Only what comes out wrong changes a stage. Pages that are right hold it in place."""
    if ads := [example for example in corrected if example.labelled.is_ad]:
        passes = [_Pass.of(ad, model) for ad in ads]
        model = replace(model, context=_amended_context(model.context, passes))
        wrong = np.array([[seen.is_wrong(field) for field in SINGLE_FIELDS] for seen in passes])
        if wrong.any():
            model = replace(model, mentions=tuned_mentions(model.mentions, ads, wrong))
            passes = [_Pass.of(ad, model) for ad in ads]
            choosers = {
                field: _amended_chooser(chooser, field, passes, wrong[:, SINGLE_FIELDS.index(field)])
                for field, chooser in model.choosers.items()
            }
            model = replace(model, choosers=choosers)
    if corrected:
        model = replace(model, gate=_amended_gate(model.gate, [_Pass.of(page, model) for page in corrected]))
    return model


class _Tap:
    """Stands in for a second stage, and keeps the inputs that it is given."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self.inputs: Floats = np.zeros((0, len(network.hidden_weights)), np.float32)

    def logits(self, inputs: Floats) -> Floats:
        self.inputs = inputs
        return self._network.logits(inputs)


@dataclass(frozen=True)
class _Pass:
    """A corrected page's way through a model."""

    example: Example
    scored: PageScores
    inputs: dict[str, Floats]  # of "context", "gate" and each single field's chooser

    @classmethod
    def of(cls, example: Example, model: Model) -> "_Pass":
        stages = {"context": model.context, "gate": model.gate, **model.choosers}
        taps = {name: _Tap(stage) for name, stage in stages.items()}
        tapped = cast(dict[str, Network], taps)
        choosers = {field: tapped[field] for field in model.choosers}
        scored = label(
            example.features,
            replace(model, context=tapped["context"], gate=tapped["gate"], choosers=choosers),
        )
        return cls(example, scored, {name: tap.inputs for name, tap in taps.items()})

    def is_wrong(self, field: str) -> bool:
        if not self.example.labelled.knows(field):
            return False
        choice = choose(field, self.scored.choices.get(field, []))
        if choice is None:
            return bool(self.example.labelled.label.get(field))
        return self.example.target(field, choice.mention) != 1

    def wrong_fragments(self) -> NDArray[np.bool_]:
        targets = self.example.sentence_targets[:, : len(LIST_FIELDS)]
        return np.asarray((list_labels(self.scored.lists) == 1 - targets).any(axis=1))


def _amended_context(context: Network, passes: Sequence[_Pass]) -> Network:
    return amend(
        context,
        np.concatenate([seen.inputs["context"] for seen in passes]),
        np.concatenate([seen.example.sentence_targets for seen in passes]),
        np.concatenate([seen.wrong_fragments() for seen in passes]),
        CONTEXT_REACH,
    )


def _amended_chooser(
    chooser: Network, field: str, passes: Sequence[_Pass], was_wrong: NDArray[np.bool_]
) -> Network:
    inputs, targets, wrong = [], [], []
    for seen, corrected in zip(passes, was_wrong, strict=True):
        choices, rows = seen.scored.choices.get(field, []), seen.inputs[field]
        inputs.append(rows[np.argsort(-chooser.logits(rows)[:, 0], kind="stable")])  # as the choices stand
        found = [seen.example.target(field, choice.mention) for choice in choices]
        # A value that no candidate spells cannot be learned, and is no reason to unlearn the nearest one.
        is_learnable = 1 in found or not seen.example.labelled.label.get(field)
        targets += found if is_learnable else [UNKNOWN] * len(found)
        wrong += [is_learnable and (corrected or seen.is_wrong(field))] * len(found)
    return amend(
        chooser, np.concatenate(inputs), np.array(targets)[:, None], np.array(wrong, bool), CHOOSER_REACH
    )


def _amended_gate(gate: Network, passes: Sequence[_Pass]) -> Network:
    is_ad = np.array([seen.example.labelled.is_ad for seen in passes])
    taken_for_ad = np.array([seen.scored.is_job >= JOB_THRESHOLD for seen in passes])
    inputs = np.array([seen.inputs["gate"] for seen in passes])
    return amend(gate, inputs, is_ad[:, None] * 1.0, is_ad != taken_for_ad, GATE_REACH)
