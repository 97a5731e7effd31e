"""A trained model: its stages' weights, and the design that says what they read and give."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from jobextract.labeler import model_file
from jobextract.labeler.features.signature import Design, Signature
from jobextract.labeler.stages.linear import Linear
from jobextract.labeler.stages.network import Network

SHIPPED = Path(__file__).with_name("shipped.npz")
# The stages for occupation, skills, seniority and preferred asks. They are read when first needed.
SHIPPED_PROFILE = Path(__file__).with_name("shipped_profile.npz")
CHOOSER = "choosers."  # before a single field's name
TERMS = "terms."  # before "work_mode" and "employment_type"
# An adapted model keeps its first stage as it was, so that adapting moves the lists and nothing else.
UNADAPTED = "unadapted sentences"


class _Sample:
    """A field that gives bytes, and may be set to the model file that holds them. Extraction needs none."""

    def __get__(self, model: "Model | None", _: object = None) -> bytes:
        if model is None:
            raise AttributeError  # tells `dataclass` that the field has no default
        held: bytes | Path = vars(model)["sample"]
        return model_file.read_sample(held) if isinstance(held, Path) else held

    def __set__(self, model: "Model", held: bytes | Path) -> None:
        vars(model)["sample"] = held


@dataclass(frozen=True, repr=False)
class Model:
    """The labeler's weights. Get one from `load_model`, `train` or `adapt`; `save` is all that is public."""

    design: Design
    stages: Mapping[str, Any]  # by name, each of a kind in `model_file.KINDS`
    # Labelled feature rows that stand in for the corpus when adapting; packed until then.
    sample: _Sample = _Sample()
    about: dict[str, Any] = field(default_factory=dict)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to `path`. The same model gives the same bytes."""
        model_file.write(path, model_file.Contents(self.design, self.stages, self.sample, self.about))

    @property
    def sentences(self) -> Linear:
        """First stage: a fragment's scores for the list fields."""
        stage: Linear = self.stages["sentences"]
        return stage

    @property
    def context(self) -> Network:
        """Second stage: the same in view of its surroundings."""
        stage: Network = self.stages["context"]
        return stage

    @property
    def mentions(self) -> Linear:
        """First stage: a mention's scores for the single fields."""
        stage: Linear = self.stages["mentions"]
        return stage

    def having(self, stage: str) -> "Model":
        """This model or, for a stage that is newer than it, the shipped one."""
        if stage in self.stages:
            return self
        return shipped if stage in (shipped := load_model()).stages else _shipped(SHIPPED_PROFILE)

    def with_stages(self, stages: Mapping[str, Any], signatures: Mapping[str, Signature] = {}) -> "Model":
        """The model with these weights in place of its own. A stage that it lacked needs its signature."""
        return replace(self, design=self.design.with_stages(signatures), stages={**self.stages, **stages})


def load_model(path: str | os.PathLike[str] | None = None) -> Model:
    """The model in a file, or the shipped one. Raises JobExtractError if the file is not a sound model."""
    return _shipped(SHIPPED) if path is None else Model(*model_file.read(path))


def as_model(model: Model | str | os.PathLike[str] | None) -> Model:
    return model if isinstance(model, Model) else load_model(model)


@cache
def _shipped(path: Path) -> Model:
    """A user's file may be replaced or removed once it is loaded. Ours stays, so its sample can wait."""
    design, stages, _, about = model_file.read(path, with_sample=False)
    return Model(design, stages, path, about)
