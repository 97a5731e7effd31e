import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from jobextract import load_model
from jobextract.cli import app
from jobextract.learning.adapting.methods import METHODS
from jobextract.sources import read_pages

PAGES = Path(__file__).parents[2] / "corpora" / "pages"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_a_table_of_ads_gives_a_model_and_an_account(tmp_path):
    rows = [json.dumps({"advert": page.html}) for page in read_pages(PAGES)]
    (tmp_path / "ads.jsonl").write_text("\n".join(rows + rows[:2]))
    result = run(
        "adapt", tmp_path / "ads.jsonl", "--text-column", "advert", "--seed", 3, "-o", tmp_path / "m.npz"
    )
    assert (result.exit_code, result.stdout) == (0, "")
    assert re.search(r"left out: \d that (is|are) not .*\d repeat", result.stderr)
    assert re.search(r"(?s)Terms learned.*Sentences whose field changes: \d+ of \d+", result.stderr)
    assert load_model(tmp_path / "m.npz").about["adapted_on"][-1]["seed"] == 3


def test_a_value_that_the_page_does_not_state_is_reported(tmp_path):
    html = (PAGES / "accounting" / "senior-accountant.html").read_text(encoding="utf-8")
    label = {"file": "a\x1b[2J.html", "html": html, "title": ["Chief Juggler"], "fields": ["title"]}
    (tmp_path / "mine.labels.jsonl").write_text(json.dumps(label))
    result = run("adapt", "--labels", tmp_path / "mine.labels.jsonl", "-o", tmp_path / "m.npz")
    assert result.exit_code == 0
    assert "1 before, 1 after" in result.stderr
    assert "a[2J.html: title" in result.stderr


def test_a_model_is_adapted_in_place_and_its_base_is_kept(tmp_path):
    model, labels = tmp_path / "m.npz", tmp_path / "mine.labels.jsonl"
    load_model().save(model)
    base = model.read_bytes()
    html = (PAGES / "accounting" / "senior-accountant.html").read_text(encoding="utf-8")
    labels.write_text(json.dumps({"html": html, "title": ["Accountant"], "fields": ["title"]}))
    result = run("adapt", "--labels", labels, "--model", model, "-o", model)
    assert (result.exit_code, "m.npz.bak" in result.stderr) == (0, True)
    assert model.read_bytes() != base == (tmp_path / "m.npz.bak").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "found 0 job ads"),
        ([PAGES / "health"], "at least 20 different job ads"),
        ([PAGES / "other"], "left out: "),
        ([PAGES / "nowhere"], "nowhere"),
        ([PAGES, "--method", "magic"], "choose from lrsc"),
        ([PAGES, "--model", PAGES / "other" / "bot-wall.html"], "not a jobextract model"),
        ([PAGES, "--labels", "nowhere.labels.jsonl"], "nowhere.labels.jsonl"),
        ([PAGES, "-o", PAGES / "nowhere" / "m.npz"], "cannot write"),
    ],
)
def test_a_wrong_call_gives_one_line_and_no_model(tmp_path, arguments, cause):
    result = run("adapt", "-o", tmp_path / "m.npz", *arguments)
    [line] = result.stderr.splitlines()
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert cause in line


def test_help_names_every_method():
    assert set(METHODS) <= set(re.findall(r"[\w-]+", run("adapt", "--help").stdout))
