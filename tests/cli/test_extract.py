import csv
import io
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from jobextract import __version__
from jobextract.batch import extract_many
from jobextract.cli import app
from jobextract.errors import JobExtractError
from jobextract.record import RECORD_KEYS

AD = """# Accounts Assistant

Company: Café Léman
Location: Leeds, UK
Salary: £28,000 - £32,000 a year
Posted 3 days ago

## Responsibilities
- Process supplier invoices and prepare the weekly payment run
- Reconcile the bank accounts at the end of each month

## Requirements
- At least 2 years of experience in accounts payable
"""


@pytest.fixture(autouse=True)
def _one_ad(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ad.md").write_text(AD, "utf-8")


def extract(arguments, **options):
    return CliRunner().invoke(app, f"extract {arguments}", catch_exceptions=False, **options)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_version():
    assert CliRunner().invoke(app, "--version").stdout == f"jobextract {__version__}\n"


def test_a_pipe_gets_csv_and_the_summary_stays_out_of_it():
    result = extract("ad.md")
    (row,) = csv.DictReader(io.StringIO(result.stdout))
    assert tuple(row) == RECORD_KEYS
    assert (row["source"], row["title"], row["salary_max"]) == ("ad.md", "Accounts Assistant", "32000")
    assert (result.exit_code, result.stderr) == (0, "Read 1 page: 1 job ad, 0 not job ads, 0 failed.\n")


def test_options_reach_the_record():
    (record,) = records(
        extract("- --format jsonl --as-of 2025-03-10 --with-text --explain", input=AD.encode())
    )
    assert (record["source"], record["post_date"]) == ("-", "2025-03-07")
    assert "weekly payment run" in record["text"]
    assert "title" in {item["field"] for item in record["evidence"]}


def test_a_least_confidence_blanks_what_is_below_it():
    (sure,) = records(extract("ad.md --format jsonl --fields company,evidence"))
    confidence = next(item["confidence"] for item in sure["evidence"] if item["field"] == "company")
    result = extract(f"ad.md --format jsonl --fields company --min-confidence {(confidence + 1) / 2}")
    assert (sure["company"], records(result)) == ("Café Léman", [{"company": None}])


def test_a_table_with_carried_columns_and_repeats():
    row = {"title": "Accounts Assistant", "site": "board", "annonce": AD}
    Path("ads.jsonl").write_text(f"{json.dumps(row)}\n" * 2)
    result = extract(
        "ads.jsonl --text-column annonce --fields source --keep site,title --dedupe --format jsonl"
    )
    assert records(result) == [
        {"source": "ads.jsonl!1", "site": "board", "input_title": "Accounts Assistant"}
    ]
    assert "1 repeat dropped" in result.stderr


def test_a_page_that_is_set_aside_is_kept_on_request():
    Path("about.html").write_text("<h1>Privacy policy</h1><p>We use cookies on this site.</p>")
    plain, assumed = (extract(f"about.html --format jsonl {flag}") for flag in ("", "--assume-ads"))
    assert (records(plain)[0]["is_job"], "--assume-ads" in plain.stderr) == (False, True)
    assert (records(assumed)[0]["is_job"], "--assume-ads" in assumed.stderr) == (True, False)


def test_a_key_asked_for_alone_has_its_value_of_a_full_run():
    (whole,) = records(extract("ad.md --format jsonl --with-text --explain"))
    for key, value in whole.items():
        assert records(extract(f"ad.md --format jsonl --fields {key}")) == [{key: value}]


def test_an_unreadable_input_gets_a_record_and_exit_1():
    Path("empty.html").touch()
    result = extract("empty.html ad.md --format jsonl --fields is_job,error")
    assert records(result) == [
        {"is_job": None, "error": "the file is empty"},
        {"is_job": True, "error": None},
    ]
    assert result.exit_code == 1
    assert "empty.html: the file is empty" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("ad.md gone.html -o a.csv", "gone.html: no such file or folder"),
        ("ad.md --model ad.md -o a.csv", "ad.md is damaged"),
        ("ad.md --model gone.npz -o a.csv", "gone.npz"),
        ("ad.md -o gone/a.csv", "gone: no such folder"),
        ("ad.md -o .", "is a folder"),
        ("ad.md -o a.xls", "the extension names no format"),
        ("ad.md -o a.jsonl --excel", "--excel is a kind of CSV"),
        ("ad.md --resume", "--resume needs -o"),
        ("ad.md --fields titel", "did you mean 'title'"),
        ("ad.md --encoding utf-9", "unknown encoding"),
        ("ad.md --min-confidence 90", "from 0 to 1"),
    ],
)
def test_a_wrong_call_gets_one_line_and_writes_nothing(arguments, cause):
    result = extract(arguments)
    (line,) = result.stderr.splitlines()
    assert cause in line
    assert (result.exit_code, result.stdout, list(Path().iterdir())) == (2, "", [Path("ad.md")])


def test_an_ambiguous_day_is_refused():
    result = extract("ad.md --as-of 03/04/2025")
    assert result.exit_code == 2
    assert "YYYY-MM-DD" in result.stderr


def test_python_gives_the_records_of_the_command():
    expected = records(extract("ad.md --format jsonl"))
    assert [job.to_dict() for job in extract_many("ad.md")] == expected
    assert [job.to_dict() for job in extract_many(iter([Path("ad.md")] * 2))] == expected * 2


def test_python_refuses_a_wrong_call_before_the_first_record():
    with pytest.raises(JobExtractError, match="damaged"):
        extract_many("ad.md", model="ad.md")
