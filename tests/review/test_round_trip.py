"""From pages to a report, through a browser to labels, and back into the other commands."""

import csv
import io
import zipfile
from pathlib import Path

import jobextract
from jobextract.labeler.model import load_model
from jobextract.labels.files import read_labels
from jobextract.learning.evaluate import evaluate
from jobextract.pipeline import extraction_of
from jobextract.record import LABELLED_KEYS
from jobextract.sources import read_pages

AD = "accounting/senior-accountant.html"
STORED = Path(__file__).parents[1] / "stored" / "format-1"
WEAK_MODEL = STORED / "model.npz"


def assert_scores_perfectly(labels_file):
    scores = {field: round(score.f1, 9) for field, score in evaluate(labels_file).fields.items()}
    assert {"title", "duty"} <= scores.keys()
    assert scores == dict.fromkeys(scores, 1)


def test_every_kind_of_field_comes_out_of_extract_as_it_was_corrected(run, reviewer, report, desk, job):
    reviewer.open(report, "senior-accountant.html")
    for field, inputs in {
        "title": {"text": '=HYPERLINK("x"), Baker'},
        "company": {"text": "-5"},
        "location": {"text": "Dayton, OH; Dayton; Remote"},
        "salary": {
            "text": "up to 17,35 €",
            "max": "17.35",
            "currency": "eur",
            "period": "hour",
            "pro_rata": True,
        },
        "post date": {"text": "5 January 2024"},
        "job ID": {"text": "+44 7"},
        "work mode": {"work_mode": ""},
        "closing date": {"iso": "2024-02-29"},
        "employment type": {"full_time": False, "contract": True, "temporary": True},
        "education level": {"education_level": "master"},
        "years of experience": {"years": "0"},
        "seniority": {"seniority": "entry"},
        "occupation": {"text": "0110"},
        "skill": {"text": "Kneading\n@sourdough"},
        **({"closed": {"closed": True}} if "closed" in LABELLED_KEYS else {}),
    }.items():
        reviewer.edit(field, **inputs)
    for text, key in [("Run the five", "a"), ("Clear writing", "b"), ("Sound knowledge", "o")]:
        reviewer.line(text).click()
        reviewer.press(key)
    reviewer.check()
    reviewer.go_to("table.csv!2")  # corrected, and not checked
    reviewer.edit("company", text="")
    reviewer.edit("country", text="Ireland")
    reviewer.go_to("staff-nurse.html")
    reviewer.tab.get_by_label("A listing").check()
    reviewer.go_to("expired-ad.html")
    reviewer.tab.get_by_label("One job ad").check()
    reviewer.edit("title", text="Baker")
    reviewer.check()

    labels = {Path(label["file"]).name: label for label in reviewer.download()}
    assert labels["table.csv!2"]["fields"] == ["company", "location", "country", "is_job"]
    assert "title" not in labels["table.csv!2"]["review"]["record"]  # which a better model may still mend
    assert labels["senior-accountant.html"]["fields"] == [*LABELLED_KEYS, "is_job"]
    assert evaluate(reviewer.labels_file).pages == 2
    shown = reviewer.csv()
    assert run("extract", desk, "--labels", reviewer.labels_file, expect=1).stdout_bytes == shown
    rows = {Path(row["source"]).name: row for row in csv.DictReader(io.StringIO(shown.decode(), newline=""))}
    expected = {
        "senior-accountant.html": {
            "title": """'=HYPERLINK("x"), Baker""",
            "company": "-5",
            "job_id": "'+44 7",
            "locations": "Dayton, OH\nDayton\nRemote",
            "city": "Dayton",
            "region_code": "US-OH",
            "salary_min": "",
            "salary_annual_max": "36088",
            "salary_pro_rata": "true",
            "post_date": "2024-01-05",
            "work_mode": "",
            "employment_type": "contract\ntemporary",
            "experience_years": "0",
            "occupation_name": "Commissioned armed forces officers",
            "skill": "Kneading\n@sourdough",
            "duty": "\n".join(job["duty"][1:]),
            "fingerprint": job["fingerprint"],
        },
        "table.csv!1": {"company": "Crumb & Co", "region_code": "GB-ENG"},
        "table.csv!2": {"company": "", "country": "IE", "region_code": ""},
        "staff-nurse.html": {"is_job": "false", "title": "", "language": "en"},
        "expired-ad.html": {"is_job": "true", "title": "Baker"},
    }
    assert {name: {key: rows[name][key] for key in cells} for name, cells in expected.items()} == expected


def test_checked_pages_agree_with_the_extraction_and_outlive_the_model(run, reviewer, report, desk):
    reviewer.open(report)
    reviewer.check_all()
    assert len(reviewer.download()) == 7
    assert_scores_perfectly(reviewer.labels_file)
    shown, labels = reviewer.csv(), ("--labels", reviewer.labels_file)
    assert run("extract", desk, expect=1).stdout_bytes == shown
    assert run("extract", desk, "--model", WEAK_MODEL, expect=1).stdout_bytes != shown
    assert run("extract", desk, "--model", WEAK_MODEL, *labels, expect=1).stdout_bytes == shown


def test_labels_of_the_first_release_load_in_the_page(run, reviewer, tmp_path):
    run("review", STORED / "plain", "-o", tmp_path / "plain.html")
    reviewer.open(tmp_path / "plain.html")
    assert reviewer.load(STORED / "reviewed.labels.jsonl").startswith("Loaded 2 labels. Left out")
    cells = reviewer.cells("accountant.html")
    assert (cells["title"], cells["city"], cells["salary_annual_min"]) == ("Ledger Keeper", "Leeds", "60000")
    assert cells["skill"]
    assert not any("skill" in label.get("fields", ()) for label in reviewer.download())
    assert run("extract", STORED / "plain", "--labels", reviewer.labels_file).stdout_bytes == reviewer.csv()


def test_a_correction_shows_in_the_next_extraction(run, reviewer, report, desk, job, tmp_path):
    sentence, model = job["duty"][-1], tmp_path / "mine.npz"
    reviewer.open(report, "senior-accountant.html")
    reviewer.line(sentence).click()
    reviewer.press("b", "Enter")
    reviewer.download()
    assert reviewer.labels_file.name == "report.labels.jsonl"
    run("adapt", "--labels", reviewer.labels_file, "--model", WEAK_MODEL, "-o", model)
    adapted = jobextract.extract(desk / "senior-accountant.html", model=model)
    assert sentence in adapted.benefit
    assert sentence not in adapted.duty


def test_real_pages_extract_the_same_from_their_labels(run, reviewer, real_pages, tmp_path):
    chosen = sorted(real_pages.iterdir())[::80]
    run("review", *chosen, "-o", tmp_path / "real.html")
    reviewer.open(tmp_path / "real.html")
    reviewer.check_all()
    reviewer.download()
    assert_scores_perfectly(reviewer.labels_file)
    assert run("extract", *chosen, "--labels", reviewer.labels_file).stdout_bytes == reviewer.csv()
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
