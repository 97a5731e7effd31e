"""From pages to a report, through a browser to labels, and back into the other commands."""

import csv
import json
import zipfile

import jobextract
from jobextract.labeler.model import load_model
from jobextract.labels.files import read_labels
from jobextract.learning.evaluate import evaluate
from jobextract.pipeline import extraction_of
from jobextract.sources import read_pages

AD = "accounting/senior-accountant.html"


def assert_scores_perfectly(labels_file):
    scores = {field: round(score.f1, 9) for field, score in evaluate(labels_file).fields.items()}
    assert {"title", "duty"} <= scores.keys()
    assert scores == dict.fromkeys(scores, 1)


def test_a_correction_shows_in_the_next_extraction(run, reviewer, samples, tmp_path):
    pages, report, model = samples / "accounting", tmp_path / "report.html", tmp_path / "mine.npz"
    sentence = jobextract.extract(samples / AD).duty[-1]
    run("review", pages, "-o", report)

    reviewer.open(report, "senior-accountant.html")
    reviewer.line(sentence).click()
    reviewer.press("b", "Enter")
    [label] = reviewer.download()
    assert reviewer.labels_file.name == "report.labels.jsonl"
    assert sentence in label["benefit"]

    run("adapt", pages, "--labels", reviewer.labels_file, "-o", model)
    record = json.loads(run("extract", samples / AD, "--model", model, "--format", "jsonl").stdout)
    assert sentence in record["benefit"]
    assert sentence not in record["duty"]


def test_unchanged_labels_agree_with_the_extraction(reviewer, sample_report, samples):
    reviewer.open(sample_report)
    reviewer.check_all()
    assert len(reviewer.download()) == len(list(read_pages(samples)))
    assert_scores_perfectly(reviewer.labels_file)


def test_real_pages_extract_the_same_from_their_labels(run, reviewer, real_pages, tmp_path):
    chosen = sorted(real_pages.iterdir())[::32]
    run("review", *chosen, "-o", tmp_path / "real.html")
    reviewer.open(tmp_path / "real.html")
    reviewer.check_all()
    reviewer.download()
    assert_scores_perfectly(reviewer.labels_file)
    carried = {item.page.source: item.page for item in read_labels(reviewer.labels_file)}
    model = load_model(None)
    for page in read_pages(chosen):
        assert extraction_of(carried[page.source], model).job == extraction_of(page, model).job


def test_labels_outlive_tables_archives_and_standard_input(run, reviewer, samples, tmp_path):
    table, archive, report = tmp_path / "ads.csv", tmp_path / "ads.zip", tmp_path / "mixed.html"
    first, second, third = (path.read_bytes() for path in sorted((samples / "health").glob("*.html"))[:3])
    with table.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["id", "body"], [1, first.decode(errors="replace")]])
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("in/ad.html", second)
    options = ("--text-column", "body", "--as-of", "2025-03-31")
    run("review", table, archive, "-", *options, "-o", report, stdin=third)
    table.unlink()
    archive.unlink()

    reviewer.open(report)
    reviewer.check_all()
    labels = reviewer.download()
    assert {label["file"] for label in labels} == {f"{table}!1", f"{archive}!in/ad.html", "-"}
    assert_scores_perfectly(reviewer.labels_file)


def test_a_relative_date_still_counts_from_the_given_day(run, reviewer, samples, tmp_path):
    page = tmp_path / "ad.html"
    page.write_text(
        (samples / AD).read_text("utf-8").replace("</h1>", "</h1><p>Seen 3 days ago</p>"), "utf-8"
    )
    run("review", page, "--as-of", "2025-03-31", "-o", tmp_path / "report.html")
    reviewer.open(tmp_path / "report.html", "ad.html")
    reviewer.press("w")
    reviewer.line("Seen 3 days ago").click()
    reviewer.press("p")
    reviewer.check()
    [label] = reviewer.download()
    assert label["post_date"] == {"text": "3 days ago", "iso": "2025-03-28"}
    assert label["saved_date"] == "2025-03-31"
