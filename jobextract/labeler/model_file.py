"""The model file: an .npz of plain arrays, with a JSON header that describes them. Nothing is pickled."""

import json
import os
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from jobextract.errors import JobExtractError
from jobextract.labeler.features.lexicon import lexicon_of
from jobextract.labeler.features.of_context import CONTEXT_BLOCKS
from jobextract.labeler.features.of_mentions import MENTION_BLOCKS
from jobextract.labeler.features.of_rivals import CHOOSER_BLOCKS
from jobextract.labeler.features.of_sentences import SENTENCE_BLOCKS
from jobextract.labeler.features.of_terms import TERM_BLOCKS
from jobextract.labeler.features.of_topic import TOPIC_BLOCKS
from jobextract.labeler.features.of_verdict import VERDICT_BLOCKS
from jobextract.labeler.features.signature import Design, Signature
from jobextract.labeler.profile.stages import PROFILE_BLOCK_TABLES, PROFILE_KINDS
from jobextract.labeler.stages.kernel import Kernel, KernelMix
from jobextract.labeler.stages.linear import Linear
from jobextract.labeler.stages.named import Named
from jobextract.labeler.stages.network import Amended, Network

FORMAT = "jobextract-model"
FORMAT_VERSION = 2
MAX_UNPACKED_BYTES = 500_000_000
FORMAT_1_HEADER = Path(__file__).with_name("format_1.json")  # what those files left unsaid

# Dataclasses of arrays, by the name that a header gives them.
KINDS: dict[str, Any] = {
    "linear": Linear,
    "kernel": Kernel,
    "kernel mix": KernelMix,
    "named": Named,
    "network": Network,
    "amended network": Amended,
    **PROFILE_KINDS,
}
# By the stage's name, up to any full stop.
BLOCK_TABLES: dict[str, Mapping[str, Any]] = {
    "sentences": SENTENCE_BLOCKS,
    "unadapted sentences": SENTENCE_BLOCKS,
    "context": CONTEXT_BLOCKS,
    "mentions": MENTION_BLOCKS,
    "choosers": CHOOSER_BLOCKS,
    "topic": TOPIC_BLOCKS,
    "gate": VERDICT_BLOCKS,
    "terms": TERM_BLOCKS,
    **PROFILE_BLOCK_TABLES,
}
# Format 1 tells an adapted stage by an array that it has and no later kind does.
_FORMAT_1_KINDS = {"cases": "amended network", "kernel_weights": "kernel mix", "gamma": "kernel"}
_FAULTS = (ValueError, KeyError, TypeError, AttributeError, EOFError, zipfile.BadZipFile, zlib.error)


class Contents(NamedTuple):
    design: Design
    stages: Mapping[str, Any]
    sample: bytes
    about: dict[str, Any]


def write(path: str | os.PathLike[str], model: Contents) -> None:
    kind_names = {kind: name for name, kind in KINDS.items()}
    stages = {
        name: {
            "kind": kind_names[type(stage)],
            "outputs": (signature := model.design.stages[name]).outputs,
            "features": list(zip_longest(signature.blocks, signature.widths)),
        }
        for name, stage in model.stages.items()
    }
    header = {"format": FORMAT, "version": FORMAT_VERSION, "about": model.about}
    header |= {"stages": stages, "tables": model.design.lexicon.tables}
    arrays = {
        f"{name}.{array.name}": getattr(stage, array.name)
        for name, stage in sorted(model.stages.items())
        for array in fields(stage)
    }
    arrays["sample"] = np.frombuffer(model.sample, np.uint8)
    arrays["header"] = np.frombuffer(json.dumps(header, sort_keys=True).encode(), np.uint8)
    partial = Path(f"{os.fspath(path)}.partial")
    try:
        with partial.open("wb") as file:
            np.savez(file, **arrays)  # unpacking would take a tenth of a cold start
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise JobExtractError(f"cannot write {os.fspath(path)}: {error.strerror}") from error


def read(path: str | os.PathLike[str], *, with_sample: bool = True) -> Contents:
    """Raises JobExtractError if the file is not a sound model."""
    with _opened(path) as file:
        design, stages, about = _read(file, os.fspath(path))
        return Contents(design, stages, file["sample"].tobytes() if with_sample else b"", about)


def read_sample(path: Path) -> bytes:
    with _opened(path) as file:
        return bytes(file["sample"].data)


@contextmanager
def _opened(path: str | os.PathLike[str]) -> Iterator[Any]:
    name = os.fspath(path)
    try:
        with np.load(path, allow_pickle=False) as file:
            yield file
    except OSError as error:
        raise JobExtractError(f"cannot read the model {name}: {error.strerror or error}") from error
    except (*_FAULTS, RuntimeError) as error:
        raise JobExtractError(f"{name} is damaged, or is not a jobextract model") from error


def _read(file: Any, name: str) -> tuple[Design, dict[str, Any], dict[str, Any]]:
    if sum(member.file_size for member in file.zip.infolist()) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 10**6
        raise JobExtractError(f"{name} unpacks to more than {limit} MB, which no model does")
    header = json.loads(file["header"].tobytes())
    if header["format"] != FORMAT:
        raise ValueError("another format")
    if header["version"] == 1:
        header |= _format_1_header(file)
    if header["version"] > FORMAT_VERSION or not all(
        map(_is_known, *zip(*header["stages"].items(), strict=True))
    ):
        raise JobExtractError(f"{name} was written by a newer jobextract; upgrade to use it")

    signatures, stages = {}, {}
    for stage, entry in header["stages"].items():
        blocks, widths = zip(*entry["features"], strict=True)
        signatures[stage] = Signature(tuple(entry["outputs"]), blocks, tuple(filter(None, widths)))
        kind = KINDS[entry["kind"]]
        arrays = {array.name: file[f"{stage}.{array.name}"] for array in fields(kind)}
        if not all(np.isfinite(array).all() for array in arrays.values() if array.dtype.kind == "f"):
            raise JobExtractError(f"{name} is damaged: its stage '{stage}' has weights that are not numbers")
        stages[stage] = kind(**arrays)
        _check_fit(stages[stage], signatures[stage])
    return Design(signatures, lexicon_of(header["tables"])), stages, header["about"]


def _format_1_header(file: Any) -> dict[str, Any]:
    header: dict[str, Any] = json.loads(FORMAT_1_HEADER.read_bytes())
    for stage, entry in header["stages"].items():
        kinds = (kind for array, kind in _FORMAT_1_KINDS.items() if f"{stage}.{array}" in file)
        entry["kind"] = next(kinds, entry["kind"])
    return header


def _is_known(stage: str, entry: dict[str, Any]) -> bool:
    blocks = BLOCK_TABLES.get(stage.partition(".")[0], {})
    return entry["kind"] in KINDS and all(block in blocks for block, _ in entry["features"])


def _check_fit(stage: object, signature: Signature) -> None:
    if isinstance(stage, Network):
        found = len(stage.hidden_weights), len(stage.output_bias)
    elif isinstance(stage, Linear):
        found = 0, len(stage.bias)
    elif isinstance(stage, Named):
        found = 0, len(stage.weights)
    else:
        return
    if found != (sum(signature.widths), len(signature.outputs)):
        raise ValueError("the weights do not fit the features and outputs that the header names")
