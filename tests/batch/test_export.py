import csv
import random
from dataclasses import replace
from pathlib import Path

import pytest

from jobextract.batch.export import Export
from jobextract.batch.extractor import Extractor
from jobextract.errors import JobExtractError
from jobextract.export.columns import choose_columns
from jobextract.export.destination import Destination
from jobextract.export.formats import choose_writer
from jobextract.record import Job
from jobextract.sources.reader import PageReader

TITLES = ["Clerk", "Driver", "Clerk", "", "Listing", "Café cook", "Driver", "Nurse"]
AD = Job(is_job=True, source="a", title="Clerk", location="Leeds", duty=("File returns.", "Post letters."))


class TitleReader(Extractor):
    """Stands in for the model, so that these tests are about the export alone."""

    def steps(self, page, batches=None):
        if page.error:
            yield Job(source=page.source, error=page.error)
        title = page.columns["title"]
        yield replace(AD, source=page.source, title=title, fingerprint=title, is_job=title != "Listing")

    def check(self):
        pass


@pytest.fixture(autouse=True)
def _table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("in/ads.csv").write_text("title,site,description\n" + "".join(f"{t},x,\n" for t in TITLES), "utf-8")


def export(output="jobs.csv", inputs="in", fields=("title", "duty"), keep=(), excel=False, **options):
    destination = Destination(Path(output))
    return Export(
        reader=PageReader(inputs, is_output=destination.owns),
        extractor=TitleReader(),
        writer=choose_writer(None, Path(output), excel=excel, on_terminal=False),
        columns=choose_columns(fields, keep),
        destination=destination,
        **options,
    )


def interrupt(run, after):
    def on_page():
        if run.summary.pages == after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run.run(on_page)


def titles(path="jobs.csv"):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return [row["title"] for row in csv.DictReader(file)]


def files():
    return sorted(path.name for path in Path().iterdir() if path.is_file())


def test_a_run_writes_every_row_and_leaves_only_its_file():
    export().run()
    assert (titles(), files()) == (TITLES, ["jobs.csv"])


def test_the_report_counts_pages_repeats_and_fields():
    Path("in/notes.png").write_bytes(b"PNG")
    run = export(dedupe=True, keep=["site", "absent"])
    run.run()
    report = list(run.report())
    assert titles() == ["Clerk", "Driver", "", "Listing", "Café cook", "Nurse"]
    assert report[0] == "Read 8 pages: 4 job ads, 1 not a job ad, 1 failed, 2 repeats dropped."
    assert report[1].startswith("Set aside 1 page as not a job ad. If every page is an ad, --assume-ads")
    assert report[3].split() == ["title", "100%", "duty", "100%"]
    assert report[-5:] == [
        "  in/ads.csv!4: the row has neither a description nor a title",
        "in/ads.csv: read title=title.",
        "Passed over 1 file of other kinds (.png).",
        "No input has a column 'absent' to keep, so it is empty.",
        "Wrote 6 rows to jobs.csv.",
    ]


@pytest.mark.parametrize(("output", "left"), [("a.csv", ["a.csv.partial", "a.csv.resume"]), ("a.xlsx", [])])
def test_half_a_file_never_replaces_a_good_one(output, left):
    Path(output).write_text("good")
    interrupt(export(output), after=3)
    assert (Path(output).read_text(), files()) == ("good", [output, *left])


@pytest.mark.parametrize(("output", "excel"), [("a.csv", False), ("a.csv", True), ("a.jsonl", False)])
def test_resuming_gives_the_same_file_wherever_either_file_was_torn(output, excel):
    whole = export(output, excel=excel, dedupe=True)
    whole.run()
    expected = Path(output).read_bytes()
    chance = random.Random(0)
    for _ in range(40):
        interrupt(export(output, excel=excel, dedupe=True), after=chance.randint(1, len(TITLES)))
        for path in (Path(f"{output}.partial"), Path(f"{output}.resume")):
            path.write_bytes(
                path.read_bytes()[: chance.choice([None, chance.randrange(path.stat().st_size)])]
            )
        resumed = export(output, excel=excel, dedupe=True, resume=True)
        resumed.run()
        assert Path(output).read_bytes() == expected
        assert replace(resumed.summary, resumed=0) == whole.summary


def test_resuming_twice_extracts_no_page_again():
    interrupt(export(), after=3)
    interrupt(export(resume=True), after=6)
    run = export(resume=True)
    run.run()
    assert (run.summary.resumed, titles(), files()) == (6, TITLES, ["jobs.csv"])


def test_resuming_with_other_options_or_inputs_is_refused_and_loses_nothing():
    interrupt(export(), after=3)
    with pytest.raises(JobExtractError, match="another choice of columns"):
        export(fields=["title"], resume=True).run()
    Path("in/a.html").write_text("<p>New</p>")
    with pytest.raises(JobExtractError, match=r"inputs differ .* in/ads\.csv!1"):
        export(resume=True).run()
    assert titles("jobs.csv.partial") == TITLES[:3]


@pytest.mark.parametrize("damaged", ["jobs.csv.partial", "jobs.csv.resume"])
def test_damage_anywhere_is_noticed_and_made_good(damaged):
    chance = random.Random(0)
    for _ in range(30):
        interrupt(export(), after=5)
        data = bytearray(Path(damaged).read_bytes())
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        Path(damaged).write_bytes(data)
        run = export(resume=True)
        run.run()
        assert (titles(), files()) == (TITLES, ["jobs.csv"])
        assert run.summary.resumed < 5
        assert any(line.startswith(f"{damaged} is damaged") for line in run.report())


def test_a_line_lost_from_the_journal_is_noticed():
    interrupt(export(), after=5)
    lines = Path("jobs.csv.resume").read_bytes().splitlines(keepends=True)
    Path("jobs.csv.resume").write_bytes(b"".join(lines[:3] + lines[4:]))
    run = export(resume=True)
    run.run()
    assert (run.summary.resumed, titles()) == (2, TITLES)


@pytest.mark.parametrize(("old", "new"), [("Driver", "Drover"), (",x,", ",y,")])
def test_content_that_changed_but_kept_its_length_is_noticed(old, new):
    interrupt(export(keep=["site"]), after=3)
    table = Path("in/ads.csv")
    table.write_text(table.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(JobExtractError, match="inputs differ"):
        export(keep=["site"], resume=True).run()
    assert titles("jobs.csv.partial") == TITLES[:3]


@pytest.mark.parametrize(("output", "resume"), [("a.csv", False), ("a.csv", True), ("a.xlsx", False)])
def test_a_second_run_on_one_output_is_refused_and_leaves_the_first_alone(output, resume):
    def start_another():
        before = {name: Path(name).stat().st_size for name in files()}
        with pytest.raises(JobExtractError, match=f"^another run is writing to {output}; wait[^;]*$"):
            export(output, resume=resume).run()
        assert {name: Path(name).stat().st_size for name in files()} == before

    export(output).run(start_another)
    assert files() == [output]


def test_an_export_within_the_input_folder_is_not_read_back():
    for _ in range(2):
        export("in/jobs.csv").run()
    assert titles("in/jobs.csv") == TITLES


def test_an_input_is_never_overwritten():
    with pytest.raises(JobExtractError, match="both an input and the output"):
        export("in/ads.csv", inputs="in/../in/ads.csv").run()
    assert titles("in/ads.csv") == TITLES
