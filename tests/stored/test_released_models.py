"""Every kind of model that a release could write still computes what it did then.

Beside each model lies the evidence that the release gave with it for the pages in format-1/plain. Those
leave the segmenter and the grammars nothing to decide, so a confidence moves only if a feature or a stage has
changed.
"""

import json
from pathlib import Path

import pytest

import jobextract

STORED = Path(__file__).parent
MODELS = sorted(STORED.glob("format-*/**/*.npz"))
TOLERANCE = 0.003  # confidences are rounded to three places
LESSON = "Answer the gate bell during the lunch hour"
each_model = pytest.mark.parametrize(
    "path",
    [path for path in MODELS if path.with_suffix(".evidence.jsonl").exists()],
    ids=lambda path: path.relative_to(STORED).with_suffix("").as_posix(),
)


def plain_pages():
    folder = STORED / "format-1" / "plain"
    return {page.stem: page.read_text(encoding="utf-8") for page in sorted(folder.glob("*.html"))}


def stored_evidence(path):
    rows = map(json.loads, path.with_suffix(".evidence.jsonl").read_text(encoding="utf-8").splitlines())
    return {(row["page"], row["field"], row["value"]): row["confidence"] for row in rows}


def evidence(model, path):
    """Of the fields that the release stored: later ones are no concern of an old model."""
    fields = {field for _, field, _ in stored_evidence(path)}
    return {
        (name, found.field, found.value): found.confidence
        for name, html in plain_pages().items()
        for found in jobextract.extract(html, model=model, explain=True).evidence
        if found.field in fields
    }


def test_every_kind_of_format_1_is_stored_with_its_evidence():
    kinds = {path.name.partition(".")[0] for path in STORED.glob("format-1/**/*.evidence.jsonl")}
    assert kinds == {"model", "lrsc", "lrsc-kernel", "lsm", "okcda", "corrected"}
    assert kinds == {path.stem for path in STORED.glob("format-1/**/*.npz")}


@each_model
def test_it_gives_the_values_and_confidences_that_the_release_gave(path):
    assert evidence(jobextract.load_model(path), path) == pytest.approx(stored_evidence(path), abs=TOLERANCE)


@each_model
def test_saving_it_again_loses_nothing(path, tmp_path):
    model = jobextract.load_model(path)
    model.save(tmp_path / "again.npz")
    assert evidence(jobextract.load_model(tmp_path / "again.npz"), path) == evidence(model, path)


@each_model
def test_it_learns_a_further_correction_and_keeps_its_single_values(path, tmp_path):
    html = f"<h1>Yard Hand</h1><h2>Responsibilities</h2><ul><li>Sweep the yard</li><li>{LESSON}</li></ul>"
    labels = tmp_path / "yard.labels.jsonl"
    label = {"html": html, "fields": ["duty", "benefit"], "duty": ["Sweep the yard"], "benefit": [LESSON]}
    labels.write_text(json.dumps(label))
    assert LESSON not in jobextract.extract(html, model=path).benefit

    jobextract.adapt(model=path, labels=labels).save(tmp_path / "adapted.npz")
    adapted = jobextract.load_model(tmp_path / "adapted.npz")
    assert jobextract.extract(html, model=adapted).benefit == (LESSON,)
    singles = {key for key in stored_evidence(path) if key[1] in ("title", "company", "location", "salary")}
    assert singles <= evidence(adapted, path).keys()


@pytest.mark.parametrize("path", sorted(STORED.glob("format-*/kinds/*.npz")), ids=lambda path: path.stem)
def test_it_adapts_again_to_unlabelled_ads(path, tmp_path):
    samples = STORED.parents[1] / "corpora"
    jobextract.adapt(samples / "pages", model=path).save(tmp_path / "adapted.npz")
    before, after = (
        jobextract.evaluate(samples / "pages.labels.jsonl", model=model)
        for model in (path, tmp_path / "adapted.npz")
    )
    assert evidence(tmp_path / "adapted.npz", path) != evidence(path, path)
    assert after.list_f1 > before.list_f1 - 0.03
