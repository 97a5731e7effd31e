"""No command writes over a file that it was given, by whatever road it comes."""

import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from jobextract.cli import app

TABLE = "title,description\nDriver,Load and drive the delivery van\n"


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("d/inner").mkdir(parents=True)
    for name in ("ads.csv", "d/jobs.csv", "d/inner/more.csv", "x.csv.partial", "m.npz", "a.labels.jsonl"):
        Path(name).write_text(TABLE)
    Path("ad.html").write_text("<h1>Baker</h1>")
    Path("fixes.jsonl").write_text('{"html": "<h1>Baker</h1>", "title": "Cook"}')
    Path("soft.csv").symlink_to("d/jobs.csv")
    Path("hard.csv").hardlink_to("d/jobs.csv")
    Path("d/linked.csv").symlink_to("../ads.csv")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "extract d -o d/jobs.csv",
        "extract . -o d/inner/more.csv",
        "extract d -o d/jobs.csv --fields title --keep description",
        "extract d -o soft.csv",
        "extract d -o hard.csv",
        "extract d -o ads.csv",
        "extract soft.csv -o d/jobs.csv",
        "extract x.csv.partial -o x.csv",
        "extract ad.html --model m.npz -o m.npz --format csv",
        "extract ad.html -o a.labels.jsonl",
        "review ad.html -o ads.csv",
        "review ad.html -o ad.html",
        "review ad.html --labels a.labels.jsonl -o a.labels.jsonl",
        "extract ad.html --labels fixes.jsonl -o fixes.jsonl",
        "review d -o d/jobs.csv",
        "review ad.html --model m.npz -o m.npz",
        "adapt d --labels a.labels.jsonl -o a.labels.jsonl",
        "train m.npz -o m.npz",
    ],
)
def test_the_call_is_refused_in_one_line(command):
    before = contents()
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, "another" in line, contents()) == (2, True, before)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    "command", ["{} - -o ads.csv < ads.csv", "cat ads.csv | {} - -o ads.csv", "{} d >> d/jobs.csv"]
)
def test_a_redirection_hides_nothing(command):
    before = contents()
    program = f"'{sys.executable}' -c 'from jobextract.cli import main; main()' extract"
    result = subprocess.run(command.format(program), shell=True, capture_output=True, check=False)
    assert (result.returncode, b"and the output" in result.stderr, contents()) == (2, True, before)


@pytest.mark.parametrize("options", ["", "--keep description", "--fields title,salary"])
@pytest.mark.parametrize("format_", ["csv", "jsonl", "jsonld", "xlsx", "parquet"])
def test_an_export_into_a_folder_that_is_read_can_be_repeated(format_, options):
    options = "" if format_ == "jsonld" else options
    command = f"extract d/inner -o d/inner/out.{format_} {options}"
    for _ in range(2):
        result = CliRunner().invoke(app, command, catch_exceptions=False)
        assert (result.exit_code, "Wrote 1 row" in result.stderr) == (0, True)


def test_a_report_in_the_place_of_another_page_keeps_a_copy_of_it():
    Path("ad.html.bak").write_text("an older copy")
    results = [CliRunner().invoke(app, "review ads.csv -o ad.html", catch_exceptions=False) for _ in range(2)]
    assert [(result.exit_code, "ad.html.bak1" in result.stderr) for result in results] == [
        (0, True),
        (0, False),
    ]
    copies = {path.name: path.read_text() for path in Path().glob("ad.html.*")}
    assert copies == {"ad.html.bak": "an older copy", "ad.html.bak1": "<h1>Baker</h1>"}
