"""A trained model, and its file: an .npz of plain arrays with a JSON header. Nothing in it is pickled."""

import json
import os
import zipfile
import zlib
from dataclasses import dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from jobextract.errors import JobExtractError
from jobextract.labeler.stages.kernel import Kernel, KernelMix
from jobextract.labeler.stages.linear import Linear
from jobextract.labeler.stages.network import Amended, Network
from jobextract.record import SINGLE_FIELDS

FORMAT = "jobextract-model"
FORMAT_VERSION = 1
SHIPPED = Path(__file__).with_name("shipped.npz")
MAX_UNPACKED_BYTES = 500_000_000


@dataclass(frozen=True, repr=False)
class Model:
    """The labeler's weights. Get one from `load_model`, `train` or `adapt`; `save` is all that is public."""

    sentences: Linear  # first stage: a fragment's scores for the list fields
    context: Network  # second stage: the same in view of its surroundings
    mentions: Linear  # first stage: a mention's scores for the single fields
    choosers: dict[str, Network]  # second stage: whether a value is the page's own, by field
    gate: Network  # whether the page is one job ad
    sample: bytes  # labelled feature rows that stand in for the corpus when adapting; packed until then
    about: dict[str, Any] = field(default_factory=dict)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to `path`. The same model gives the same bytes."""
        parts = {name: getattr(self, name) for name in _PARTS} | {
            f"choosers.{name}": network for name, network in self.choosers.items()
        }
        arrays = {
            f"{name}.{f.name}": getattr(part, f.name) for name, part in parts.items() for f in fields(part)
        }
        arrays["sample"] = np.frombuffer(self.sample, np.uint8)
        header = json.dumps(
            {"format": FORMAT, "version": FORMAT_VERSION, "about": self.about}, sort_keys=True
        )
        partial = Path(f"{os.fspath(path)}.partial")
        try:
            with partial.open("wb") as file:
                np.savez_compressed(file, header=np.frombuffer(header.encode(), np.uint8), **arrays)
            partial.replace(path)
        except OSError as error:
            partial.unlink(missing_ok=True)
            raise JobExtractError(f"cannot write {os.fspath(path)}: {error.strerror}") from error


_PARTS = {"sentences": Linear, "context": Network, "mentions": Linear, "gate": Network}
# What `adapt` may put in a part's place, by an array that it has and no later kind does.
_ADAPTED_KINDS = {"cases": Amended, "kernel_weights": KernelMix, "gamma": Kernel}


def load_model(path: str | os.PathLike[str] | None = None) -> Model:
    """The model in a file, or the shipped one. Raises JobExtractError if the file is not a sound model."""
    if path is None:
        return _shipped()
    try:
        with np.load(path, allow_pickle=False) as file:
            return _read(file, os.fspath(path))
    except OSError as error:
        raise JobExtractError(
            f"cannot read the model {os.fspath(path)}: {error.strerror or error}"
        ) from error
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise JobExtractError(f"{os.fspath(path)} is damaged, or is not a jobextract model") from error


def as_model(model: Model | str | os.PathLike[str] | None) -> Model:
    return model if isinstance(model, Model) else load_model(model)


@cache
def _shipped() -> Model:
    return load_model(SHIPPED)


def _read(file: Any, name: str) -> Model:
    if sum(member.file_size for member in file.zip.infolist()) > MAX_UNPACKED_BYTES:
        raise JobExtractError(
            f"{name} unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB, which no model does"
        )
    header = json.loads(file["header"].tobytes())
    if header["format"] != FORMAT:
        raise ValueError("another format")
    if header["version"] > FORMAT_VERSION:
        raise JobExtractError(f"{name} was written by a newer jobextract; upgrade to use it")

    def part(prefix: str, kind: Any) -> Any:
        kind = next((richer for array, richer in _ADAPTED_KINDS.items() if f"{prefix}.{array}" in file), kind)
        return kind(**{f.name: file[f"{prefix}.{f.name}"] for f in fields(kind)})

    choosers = {name: part(f"choosers.{name}", Network) for name in SINGLE_FIELDS}
    parts = {name: part(name, kind) for name, kind in _PARTS.items()}
    return Model(**parts, choosers=choosers, sample=file["sample"].tobytes(), about=header["about"])
