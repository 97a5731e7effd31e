"""What the adaptation and corrections benchmarks share: labelled pages by industry, and their list F1."""

import tempfile
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from benchmarks.shared import DATA, require_data, score
from jobextract import Model, load_model
from jobextract.labels.files import read_labels
from jobextract.learning.adapting.intake import Ad, Intake
from jobextract.learning.examples import Example
from jobextract.learning.train import Unlabelled, train_on
from jobextract.options import DEFAULTS, Options
from jobextract.pipeline import Extraction, extraction_of
from jobextract.record import LIST_FIELDS
from jobextract.sources import Page

INDUSTRIES = ("accounting", "logistics", "health")
ALL_INDUSTRIES = (*INDUSTRIES, "education", "engineering", "government", "it", "legal", "retail", "sales")


@cache
def corpus(name: str) -> list[Example]:
    """The examples of "ads" or "pages"."""
    require_data()
    return [Example.of(labelled) for labelled in read_labels(DATA / f"{name}.labels.jsonl")]


def ads_of(folder: str) -> list[Example]:
    return [ad for ad in corpus("ads") if ad.labelled.label["file"].startswith(f"{folder}/")]


def trained(examples: Iterable[Example]) -> Model:
    """Trained on these ads' list fields. Without other pages, the other stages are the shipped model's."""
    return through_file(train_on([ad for ad in examples if ad.labelled.is_ad], Unlabelled()))


def through_file(model: Model) -> Model:
    """Only what a model file holds, as a user would have it."""
    with tempfile.TemporaryDirectory() as folder:
        model.save(Path(folder) / "model.npz")
        return load_model(Path(folder) / "model.npz")


def unlabelled(examples: Iterable[Example], model: Model) -> list[Ad]:
    """The examples' pages as `adapt` takes them in. No label passes through here."""
    return Intake.of((Page(html=example.labelled.page.html) for example in examples), model).ads


def extractions(model: Model, examples: Iterable[Example], options: Options = DEFAULTS) -> list[Extraction]:
    return [
        extraction_of(example.labelled.page, model, options, features=example.features)
        for example in examples
    ]


def list_f1(model: Model, examples: Sequence[Example]) -> float:
    return pooled_f1([(model, examples)])


def pooled_f1(parts: Iterable[tuple[Model, Sequence[Example]]]) -> float:
    """One list F1 over several sets of examples, each extracted by its own model."""
    labels, jobs = [], []
    for model, examples in parts:
        labels += [
            example.labelled.label | {"fields": list(filter(example.labelled.knows, LIST_FIELDS))}
            for example in examples
        ]
        jobs += [extraction.job for extraction in extractions(model, examples, Options(keys=LIST_FIELDS))]
    return score(labels, jobs)["list_f1"]


def print_header(*names: str) -> None:
    print_row(*names)
    print("|---" * len(names) + "|")


def print_row(*cells: object) -> None:
    print("|", " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells), "|", flush=True)
