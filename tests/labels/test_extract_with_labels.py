"""`extract --labels`: a labelled page comes out as its label says."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from jobextract.cli import app

STORED = Path(__file__).parents[1] / "stored" / "format-1"
RELEASED = STORED / "reviewed.labels.jsonl"  # downloaded from the first release's review page
AD = STORED / "plain" / "accountant.html"


def run(*arguments, expect=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == expect, result.output
    return result


def records(*arguments):
    lines = run("extract", *arguments, "--format", "jsonl").stdout.splitlines()
    return {Path(record["source"]).name: record for record in map(json.loads, lines)}


@pytest.fixture
def label_file(tmp_path):
    def label_file(*labels):
        (tmp_path / "my").mkdir(exist_ok=True)
        shutil.copy(AD, tmp_path / "my")
        path = tmp_path / "my.labels.jsonl"
        path.write_text("\n".join(json.dumps({"file": AD.name} | label) for label in labels))
        return path

    return label_file


def test_labels_of_the_first_release_find_moved_pages_and_leave_later_keys_as_extracted(tmp_path):
    shutil.copy(AD, tmp_path / "moved.html")
    inputs = (tmp_path, STORED / "plain" / "nurse.html", STORED / "reviewed.csv")
    plain, labelled = records(*inputs), records(*inputs, "--labels", RELEASED)
    corrected = {
        "title": "Ledger Keeper",
        "locations": ["Leeds, UK", "York"],
        "city": "Leeds",
        "region_code": "GB-ENG",
        "country": "GB",
        "salary_annual_max": 60000,
        "experience_years": 9,
    }
    assert labelled["moved.html"].items() >= corrected.items()
    for key in ("skill", "occupation_name", "work_mode", "job_id", "fingerprint"):
        assert labelled["moved.html"][key] == plain["moved.html"][key]
    assert (labelled["nurse.html"]["is_job"], labelled["nurse.html"]["skill"]) == (False, [])
    assert labelled["reviewed.csv!1"] == plain["reviewed.csv!1"]  # the same description, in another town
    assert labelled["reviewed.csv!2"]["company"] == "Crust"


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ({"location": ["Austin, TX", "Austin"]}, {"locations": ["Austin, TX"], "region_code": "US-TX"}),
        ({"fields": ["location"]}, {"location": None, "city": None, "region_code": None}),
        (
            {"location": "Austin, TX", "country": "MX"},
            {"city": "Austin", "country": "MX", "region_code": None},
        ),
        (
            {"salary": {"max": 20, "period": "hour"}},
            {"salary": "up to 20 per hour", "salary_annual_max": 41600},
        ),
        ({"fields": ["salary"]}, {"salary": None, "salary_annual_min": None, "salary_pro_rata": None}),
        ({"post_date": {"text": "today"}}, {"post_date": None, "post_date_text": "today"}),
        (
            {"occupation": ["7512", "5120"]},
            {"occupation_name": "Bakers, pastry-cooks and confectionery makers"},
        ),
        ({"fields": ["requirement", "education", "experience"]}, {"education": [], "preferred": []}),
    ],
)
def test_what_follows_from_a_label_is_worked_out(label_file, label, expected):
    record = records(AD, "--labels", label_file({"fields": []} | label))[AD.name]
    assert record.items() >= expected.items()
    assert record["duty"]


def test_a_value_changed_in_the_file_beats_the_record_that_was_shown(label_file):
    review = {
        "page": "unknown",
        "record": {"locations": ["Leeds"], "location": "Leeds", "city": "Headingley"},
    }
    for place, city in {"Leeds": "Headingley", "York": "York"}.items():
        path = label_file({"file": str(AD), "location": [place], "review": review})
        assert records(AD, "--labels", path)[AD.name]["city"] == city


def test_a_correction_is_its_own_evidence_and_never_a_repeat(label_file, tmp_path):
    (tmp_path / "copy.html").write_text(AD.read_text("utf-8") + "<!-- saved again -->", "utf-8")
    inputs, labels = (tmp_path / "copy.html", AD, "--dedupe"), label_file({"title": "Baker", "fields": []})
    assert len(records(*inputs)) == 1
    evidence = records(*inputs, "--explain", "--labels", labels)[AD.name]["evidence"]
    assert [(entry["value"], entry["origin"]) for entry in evidence if entry["field"] == "title"] == [
        ("Baker", "label")
    ]


def test_a_label_without_its_page_is_named():
    told = run("extract", AD, "--labels", RELEASED).stderr
    assert "no input is their page: 2" in told
    assert "plain/nurse.html" in told


@pytest.mark.parametrize("command", ["extract", "review"])
def test_a_label_file_is_neither_an_input_nor_an_output(label_file, tmp_path, command):
    labels = label_file({"title": "Baker"})
    assert f"{command} PAGES --labels" in run(command, labels, "-o", tmp_path / "out.csv", expect=2).stderr
    run(command, AD, "--labels", labels, "-o", labels, expect=2)
    assert "Baker" in labels.read_text()


@pytest.mark.parametrize(
    ("label", "status", "message"),
    [
        ({"fields": ["duties"]}, 0, '"fields" names "duties", which is no field of a label; write "duty"'),
        ({"fields": ["mood"]}, 0, '"fields" names "mood"'),
        ({"post_date": {"iso": "04/03/2026"}}, 0, "no day as YYYY-MM-DD"),
        ({"skill": 7}, 0, "it is taken for a note of your own"),
        ({"fields": [7]}, 2, '"fields" must be a list of texts'),
        ({"experience_years": "five"}, 2, "wrong type"),
        ({"experience_years": 10**400}, 2, "too large"),
        ({"salary": {"min": True}}, 2, "must be numbers"),
        ({"salary": {"text": ["£5"]}}, 2, "wrong type"),
        (
            {"review": {"page": "a", "record": {"salary_min": "5"}}},
            2,
            '"salary_min" has a value of the wrong',
        ),
    ],
)
@pytest.mark.filterwarnings("always")
def test_a_fault_in_a_label_gets_one_line(label_file, label, status, message):
    told = run("extract", AD, "--labels", label_file(label, label), expect=status).stderr
    [line] = [line for line in told.splitlines() if "my.labels.jsonl" in line]
    assert "line 1: " in line
    assert message in line
