"""Files that a release wrote must work in every later one. Add a folder for a new format; never edit one."""

import json
from pathlib import Path

import pytest

import jobextract
from jobextract.labeler.model_file import FORMAT_VERSION

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/model.npz"))
SAMPLES = Path(__file__).parents[2] / "corpora" / "pages"
each_format = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def test_the_current_format_is_stored():
    assert f"format-{FORMAT_VERSION}" in [folder.name for folder in FOLDERS]


@each_format
def test_a_stored_model_scores_on_its_stored_labels_as_it_did(folder):
    result = jobextract.evaluate(folder / "pages.labels.jsonl", model=folder / "model.npz")
    for field, f1 in json.loads((folder / "scores.json").read_text()).items():
        assert result.fields[field].f1 >= f1 - 0.02, field


@each_format
def test_a_stored_model_can_be_adapted_with_its_stored_labels(folder):
    labels = folder / "pages.labels.jsonl"
    model = jobextract.adapt(SAMPLES, model=folder / "model.npz", labels=labels)
    assert jobextract.evaluate(labels, model=model).list_f1 > 0.95
