import json
from pathlib import Path

import numpy as np
import pytest

import jobextract
from jobextract.labeler.model import SHIPPED
from jobextract.labeler.model_file import FORMAT_VERSION
from jobextract.labels.files import read_labels
from jobextract.learning.examples import Example
from jobextract.learning.published import PublishedAd
from jobextract.learning.template_pages import TEMPLATES, TEXT_ALONE_REPEATS, generated_pages

CORPUS = Path(__file__).parents[2] / "corpora" / "pages.labels.jsonl"


def write_labels(path, items):
    lines = [json.dumps({**item.label, "html": item.page.html}) for item in items]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def split(tmp_path_factory):
    """Label files for the health samples and for the rest, and a model trained on the rest."""
    folder, items = tmp_path_factory.mktemp("split"), read_labels(CORPUS)
    health = [item for item in items if item.label["file"].startswith("health/")]
    rest = write_labels(folder / "rest.labels.jsonl", [item for item in items if item not in health])
    return rest, write_labels(folder / "health.labels.jsonl", health), jobextract.train(rest)


def test_a_trained_model_finds_duties_in_an_industry_that_it_has_not_seen(split):
    _, health, model = split
    assert jobextract.evaluate(health, model=model).fields["duty"].f1 > 0.6


def test_a_saved_model_extracts_as_the_one_in_memory(split, tmp_path):
    _, health, model = split
    model.save(tmp_path / "model")
    assert jobextract.evaluate(health, model=tmp_path / "model") == jobextract.evaluate(health, model=model)
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_labels_that_match_no_text_are_refused(tmp_path):
    path = tmp_path / "a.labels.jsonl"
    path.write_text(json.dumps({"html": "<p>Hello there</p>", "duty": ["Sweep the yard"]}))
    with pytest.raises(jobextract.JobExtractError, match="no labelled sentence"):
        jobextract.train(path)


def test_an_unlabelled_field_is_unknown_and_not_absent(tmp_path):
    path = tmp_path / "a.labels.jsonl"
    path.write_text(
        json.dumps(
            {"html": "<p>Sweep the yard<p>Free lunch", "duty": ["- Sweep the yard"], "fields": ["duty"]}
        )
    )
    targets = Example.of(read_labels(path)[0]).sentence_targets
    assert targets[:, 2].tolist() == [1, 0]
    assert np.isnan(targets[:, 4]).all()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{not json", "line 2: not one JSON object"),
        ("[1]", "line 2: not one JSON object"),
        ('{"file": "gone.html"}', "there is no page"),
        ('{"html": "x", "kind": "job"}', '"kind" must be one of'),
        ('{"html": "x", "duty": [3]}', '"duty" must be a list of texts'),
        ('{"html": "x", "salary": "lots"}', '"salary" has a value of the wrong type'),
        ('{"html": "x", "duties": ["Cook"]}', 'no key "duties"; write "duty"'),
        ('{"html": "x", "Title": ["Cook"]}', 'write "title"'),
        ('{"html": "x", "salary": {"min": NaN}}', "must be numbers"),
        ('{"html": "x", "salary": {"min": 9, "currency": "£"}}', "a code such as USD"),
        ('{"html": "x", "version": 99}', "newer jobextract"),
    ],
)
def test_a_bad_label_names_its_line_and_cause(tmp_path, line, cause):
    path = tmp_path / "a.labels.jsonl"
    path.write_text(f'\ufeff{{"html": "fine"}}\r\n{line}\r\n', encoding="utf-8")
    with pytest.raises(jobextract.JobExtractError, match=cause):
        read_labels(path)


def test_every_template_is_filled_in_whole():
    body = [("Duties", "heading"), *[(f"Count the stock in aisle {n}", "item") for n in range(9)]]
    pages = generated_pages([PublishedAd("Stock Clerk", "Quayside Supplies", "Tulsa, OK", body)], 2)
    assert len(pages) == 2 * (len(list(TEMPLATES.glob("*/*.html"))) + TEXT_ALONE_REPEATS)
    for item in pages:
        assert not any(mark in item.page.html for mark in ("{{", "[[", "<!--end")), item.label["site"]
        assert not item.is_ad or "Count the stock" in item.page.html


def rewritten(tmp_path, **changes):
    with np.load(SHIPPED) as file:
        arrays = {**file, **changes}
    np.savez(tmp_path / "model.npz", **{name: array for name, array in arrays.items() if array is not None})
    return tmp_path / "model.npz"


@pytest.mark.parametrize(
    "changes",
    [
        {"header": None},
        {"sentences.weights": None},
        {"sentences.weights": np.zeros((6, 3))},
        {"sentences.bias": np.array([object()] * 6)},
        {"mentions.bias": np.full(8, np.nan)},
        {"gate.hidden_weights": np.zeros((2, 2))},
    ],
)
def test_a_damaged_model_is_named(tmp_path, changes):
    with pytest.raises(jobextract.JobExtractError, match=r"model\.npz is damaged"):
        jobextract.load_model(rewritten(tmp_path, **changes))


@pytest.mark.parametrize("size", [0, 10, 100_000])
def test_a_cut_off_model_is_named(tmp_path, size):
    (tmp_path / "model.npz").write_bytes(SHIPPED.read_bytes()[:size])
    with pytest.raises(jobextract.JobExtractError, match="damaged"):
        jobextract.load_model(tmp_path / "model.npz")


def test_a_newer_model_asks_for_an_upgrade(tmp_path):
    header = json.dumps({"format": "jobextract-model", "version": FORMAT_VERSION + 1}).encode()
    with pytest.raises(jobextract.JobExtractError, match="newer jobextract"):
        jobextract.load_model(rewritten(tmp_path, header=np.frombuffer(header, np.uint8)))


def test_the_shipped_model_is_small_and_holds_numbers_only():
    assert SHIPPED.stat().st_size < 15_000_000
    with np.load(SHIPPED) as file:
        assert {file[name].dtype.kind for name in file} <= set("fiu")
