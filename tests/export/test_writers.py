import csv
import io
import json
import math
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import get_type_hints

import pytest

from jobextract import extras
from jobextract.errors import JobExtractError
from jobextract.export.columns import choose_columns, displaced_keys, row_of
from jobextract.export.formats import Format, choose_writer
from jobextract.record import FIELDS, RECORD_KEYS, Evidence, Job

EVIDENCE = {
    "field": "title",
    "value": "Caissière",
    "origin": "labeler",
    "confidence": 0.9,
    "xpath": "/html/h1",
}
JOB = Job(
    source="a.html",
    is_job=True,
    title="Caissière",
    salary_min=30000.0,
    salary_max=31000.5,
    post_date=date(2025, 3, 4),
    duty=("Count the till.", 'Say "hello", always.'),
    evidence=(Evidence(**EVIDENCE),),
)
FORMULAS = ["=1+1", "+cmd|' /C calc'!A0", "-2+3", "@SUM(A1)", "\t=1+1", "\x1b=1+1"]


def written(name, jobs=(JOB,), columns=None, cells=None, excel=False):
    columns = columns or choose_columns(explain=True)
    file = io.BytesIO()
    writer = choose_writer(None, name and Path(name), excel=excel, on_terminal=True)(file, columns)
    writer.begin()
    for job in jobs:
        writer.write(row_of(job, cells or {}, columns))
    writer.end()
    writer.release()
    return file.getvalue()


def csv_rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def workbook(data):
    return pytest.importorskip("openpyxl").load_workbook(io.BytesIO(data))


def sheet_rows(sheet):
    header, *rows = sheet.iter_rows()
    return [{name.value: cell for name, cell in zip(header, row, strict=True)} for row in rows]


def test_every_key_that_is_not_text_has_its_type():
    marks = {"Evidence": "evidence", "tuple": "list", "float": "number", "bool": "boolean", "date": "date"}
    for key, hint in get_type_hints(Job).items():
        assert FIELDS[key].type == next((type_ for mark, type_ in marks.items() if mark in str(hint)), "text")


def test_csv():
    (row,) = csv_rows(written("a.csv"))
    assert set(row) == {*RECORD_KEYS, "evidence"}
    assert [row[key] for key in ("is_job", "company", "salary_min", "post_date")] == [
        "true",
        "",
        "30000",
        "2025-03-04",
    ]
    assert row["duty"].split("\n") == list(JOB.duty)
    assert json.loads(row["evidence"]) == [EVIDENCE]


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_formula_stays_text_in_csv(formula):
    data = written("a.csv", [Job(title=formula)], choose_columns(["title"], ["=note"]), {"=note": formula})
    assert csv_rows(data) == [dict.fromkeys(["title", "'=note"], "'" + formula.replace("\x1b", ""))]


def test_a_negative_number_is_no_formula():
    data = written("a.csv", columns=choose_columns(["title"], ["longitude"]), cells={"longitude": "-1.54"})
    assert csv_rows(data)[0]["longitude"] == "-1.54"


def test_excel_csv_has_a_mark_and_cells_that_fit():
    data = written("a.csv", [replace(JOB, company="x" * 40_000)], excel=True)
    assert data.startswith(b"\xef\xbb\xbfsource,")
    assert csv_rows(data)[0]["company"] == "x" * 32_766 + "…"


def test_json_lines_keep_any_text_on_one_harmless_line():
    job = replace(JOB, title="a\x1b[2J\x9b\u2028b")
    (line,) = written("a.jsonl", [job]).decode().splitlines()
    assert line.isprintable()
    assert json.loads(line) == job.to_dict()


def test_kept_cells_of_any_type_give_strict_json_and_plain_cells():
    cells = {
        "a": math.nan,
        "b": {"c": [-math.inf, "NaN"]},
        "d": datetime(2025, 3, 4, 9),
        "e": Decimal("1.50"),
    }
    columns = choose_columns(["title"], list(cells))
    assert json.loads(written("a.jsonl", columns=columns, cells=cells), parse_constant=pytest.fail) == {
        "title": "Caissière",
        "a": None,
        "b": {"c": [None, "NaN"]},
        "d": "2025-03-04T09:00:00",
        "e": "1.50",
    }
    (row,) = csv_rows(written("a.csv", columns=columns, cells=cells))
    assert list(row.values())[1:] == ["", '{"c": [null, "NaN"]}', "2025-03-04T09:00:00", "1.50"]


@pytest.mark.parametrize("day", [date.min, date(1899, 12, 31), date(1900, 2, 28)])
def test_a_day_that_excel_cannot_hold_is_text(day):
    (row,) = sheet_rows(workbook(written("a.xlsx", [Job(saved_date=day)])).active)
    assert row["saved_date"].value == day.isoformat()


def test_a_parquet_group_of_long_rows_ends_early():
    parquet = pytest.importorskip("pyarrow.parquet")
    file = parquet.ParquetFile(io.BytesIO(written("a.parquet", [Job(duty=("x" * 1_000_000,))] * 10)))
    assert [file.metadata.row_group(n).num_rows for n in range(file.num_row_groups)] == [4, 4, 2]


def test_xlsx_has_real_types():
    (row,) = sheet_rows(workbook(written("a.xlsx")).active)
    values = [row[key].value for key in ("is_job", "title", "company", "salary_max", "post_date")]
    assert values == [True, "Caissière", None, 31000.5, datetime(2025, 3, 4)]


@pytest.mark.parametrize("text", ["=1+1", "{=1+1}", "https://x.example", "007", "<r>&</r>"])
def test_text_stays_text_in_xlsx(text):
    (row,) = sheet_rows(workbook(written("a.xlsx", [Job(title=text)])).active)
    assert (row["title"].value, row["title"].data_type, row["title"].hyperlink) == (text, "s", None)


def test_a_long_cell_does_not_cost_the_rest_of_its_xlsx_row():
    (row,) = sheet_rows(workbook(written("a.xlsx", [replace(JOB, title="x" * 40_000)])).active)
    assert (len(row["title"].value), row["salary_min"].value) == (32_767, 30000)


def test_a_full_sheet_continues_on_another(monkeypatch):
    monkeypatch.setattr("jobextract.export.xlsx.MAX_SHEET_ROWS", 3)
    book = workbook(written("a.xlsx", [Job(title=title) for title in "abc"]))
    assert [[row["title"].value for row in sheet_rows(sheet)] for sheet in book] == [["a", "b"], ["c"]]


def test_parquet_has_real_types_in_every_group():
    parquet = pytest.importorskip("pyarrow.parquet")
    rows = parquet.read_table(io.BytesIO(written("a.parquet", [Job(error="x")] * 1000 + [JOB]))).to_pylist()
    assert len(rows) == 1001
    assert rows[-1] == JOB.to_dict() | {"post_date": JOB.post_date}


@pytest.mark.parametrize("name", [None, "a.csv", "a.jsonl", "a.xlsx", "a.parquet"])
def test_half_a_surrogate_pair_stops_no_writer(name):
    assert written(name, [Job(title="a\ud83d", duty=("b\ud83d",))])


def test_the_terminal_view_shows_what_is_filled_and_obeys_no_text(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    job = replace(JOB, title="[red]Clerk\x1b[2J")
    view = written(None, [job], choose_columns(["source", "title", "company", "duty"])).decode()
    assert view.splitlines() == [
        "a.html",
        "  title    [red]Clerk[2J",
        "  duty     - Count the till.",
        '           - Say "hello", always.',
        "",
    ]


def test_carried_columns_follow_the_fields_and_never_replace_one():
    columns = choose_columns(["Company", "title"], ["title", "Search Term", "absent"])
    row = row_of(JOB, {"title": "Theirs", "search_term": 7}, columns)
    assert list(row.items()) == [
        ("company", None),
        ("title", "Caissière"),
        ("input_title", "Theirs"),
        ("Search Term", 7),
        ("absent", None),
    ]


def test_no_column_of_the_first_release_moves():
    released = """source url job_id saved_date language is_job title company location locations city region
        country work_mode salary salary_min salary_max salary_currency salary_period salary_annual_min
        salary_annual_max salary_pro_rata post_date post_date_text closing_date employment_type education
        experience duty requirement benefit education_level experience_years error""".split()
    later = "closed region_code fingerprint preferred skill seniority occupation occupation_name".split()
    assert [column.name for column in choose_columns()] == [*released, *later]
    columns = choose_columns(keep=["site"], with_text=True, explain=True)
    assert [column.name for column in columns] == [*released, "text", "evidence", "site", *later]


def test_a_kept_column_keeps_a_name_that_the_first_release_allowed():
    columns = choose_columns(keep=["Fingerprint"])
    row = row_of(Job(fingerprint="ours"), {"fingerprint": "theirs"}, columns)
    assert (row["Fingerprint"], "fingerprint" in row) == ("theirs", False)
    assert displaced_keys([], ["Fingerprint", "title"]) == ["fingerprint"]
    columns = choose_columns(["title"], ["fingerprint"])
    assert row_of(Job(fingerprint="ours"), {}, columns) == {"title": None, "fingerprint": None}


def test_a_misspelt_field_gets_a_hint():
    with pytest.raises(JobExtractError, match="did you mean 'duty'"):
        choose_columns(["dutys"])


@pytest.mark.parametrize(
    ("format_", "path", "on_terminal", "writer"),
    [
        (None, None, False, "CsvWriter"),
        (None, None, True, "TerminalWriter"),
        (Format.CSV, None, True, "CsvWriter"),
        (None, Path("A.JSONL"), True, "JsonLinesWriter"),
        (Format.JSONL, Path("a.csv"), True, "JsonLinesWriter"),
    ],
)
def test_the_choice_of_format(format_, path, on_terminal, writer):
    assert choose_writer(format_, path, excel=False, on_terminal=on_terminal).__name__ == writer


@pytest.mark.parametrize(
    ("installed", "command"),
    [({"pip"}, "-m pip install pyarrow$"), (set(), "uv pip install --python .* pyarrow$")],
)
def test_a_missing_extra_gives_the_command_that_installs_it(monkeypatch, installed, command):
    monkeypatch.setattr(extras, "find_spec", lambda name: name if name in installed else None)
    with pytest.raises(JobExtractError, match=command):
        choose_writer(Format.PARQUET, Path("a"), excel=False, on_terminal=False)
