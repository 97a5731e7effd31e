import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from jobextract.cli import app

CORPORA = Path(__file__).parents[2] / "corpora"
LABELS = CORPORA / "pages.labels.jsonl"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_segment_lists_each_fragment_with_label_and_confidence():
    result = run("segment", CORPORA / "pages" / "accounting" / "senior-accountant.html")
    rows = {
        text: (label.strip(), float(odds), tag)
        for label, odds, tag, text in (line.split("\t") for line in result.stdout.splitlines())
    }
    assert rows["Senior Accountant"][::2] == ("title", "h1")
    assert rows["Benefits"][::2] == ("-", "h2")
    assert all(0 <= odds <= 1 for _, odds, _ in rows.values())


def test_segment_marks_the_title_that_a_column_gave(tmp_path):
    (tmp_path / "ads.csv").write_text("title,description\nCook,Fry eggs.\n")
    assert run("segment", tmp_path / "ads.csv").stdout.split()[:4] == ["title", "1.00", "h1", "Cook"]


def test_segment_reports_an_unreadable_page(tmp_path):
    (tmp_path / "empty.html").touch()
    result = run("segment", tmp_path / "empty.html")
    assert (result.exit_code, "empty" in result.stderr) == (1, True)


def test_train_writes_a_model_that_evaluate_uses(tmp_path):
    assert run("train", LABELS, "-o", tmp_path / "mine.npz").exit_code == 0
    mine = json.loads(run("evaluate", LABELS, "--model", tmp_path / "mine.npz", "--json").stdout)
    shipped = json.loads(run("evaluate", LABELS, "--json").stdout)
    assert mine["pages"] == 36
    assert mine["fields"]["duty"] != shipped["fields"]["duty"]
    assert "36 pages: core F1" in run("evaluate", LABELS).stdout


def test_a_missing_label_file_is_one_line():
    result = run("evaluate", "nowhere.labels.jsonl")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "nowhere.labels.jsonl" in result.stderr


@pytest.mark.parametrize("command", [["train"], ["adapt", "--labels"]])
def test_a_model_never_replaces_the_labels(tmp_path, command):
    labels = tmp_path / "a.labels.jsonl"
    labels.write_text('{"html": "<li>Sweep the yard", "duty": ["Sweep the yard"]}')
    assert run(*command, labels, "-o", labels).exit_code == 2
    assert "Sweep" in labels.read_text()
