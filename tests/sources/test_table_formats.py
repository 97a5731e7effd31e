import io
import json
import zipfile
from datetime import date, datetime
from decimal import Decimal

import pytest

from jobextract import JobExtractError
from jobextract.errors import JobExtractWarning
from jobextract.sources import read_pages
from jobextract.sources.reader import PageReader

ROWS = [
    {"title": "Cook", "company": "Fry & Co", "description": "Fry eggs."},
    {"title": "Driver", "company": "Haul", "description": "Drive a van."},
]
HEADER, CELLS = list(ROWS[0]), [list(row.values()) for row in ROWS]
BY_COLUMN = {name: [row[name] for row in ROWS] for name in HEADER}
EXPECTED = [page.html for page in read_pages(ROWS)]
TSV = "title\tcompany\tdescription\n"


@pytest.fixture
def reader(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def reader(content, name, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return PageReader(name, **options)

    return reader


def titles(pages):
    return [page.columns["title"] if not page.error else None for page in pages]


JSON_SHAPES = {
    "wrapped": {"count": 2, "results": ROWS},
    "with a title of its own": {"title": "Open roles", "description": "All of them", "found": ROWS},
    "deep": {"data": {"search": {"edges": [{"cursor": "x", "node": row} for row in ROWS]}}},
    "groups": {"teams": [{"name": "A", "jobs": ROWS[:1]}, {"name": "B", "jobs": []}, {"jobs": ROWS[1:]}]},
    "a list that repeats": {"jobs": ROWS, "new_jobs": ROWS[:1]},
    "by id": {"7": ROWS[0], "8": ROWS[1]},
    "lists of columns": BY_COLUMN,
    "pandas columns": {name: dict(enumerate(cells)) for name, cells in BY_COLUMN.items()},
    "pandas split": {"columns": HEADER, "index": [0, 1], "data": CELLS},
    "arrays under a header": [HEADER, *CELLS],
    "a sheet's values": {"range": "A1:C3", "values": [HEADER, *CELLS]},
    "pages of an API": [{"jobs": [row]} for row in ROWS],
    "with similar jobs": [row | {"similar": [{"title": "Baker", "url": "b"}]} for row in ROWS],
    "with the employer apart": [
        {"job": {"title": title, "description": text}, "company": {"name": name, "description": "Old."}}
        for title, name, text in CELLS
    ],
    "as Scrapy writes it": [{name: [cell] for name, cell in row.items()} for row in ROWS],
}


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("shape", JSON_SHAPES)
def test_json_of_any_shape_gives_its_rows(reader, shape, indent):
    pages = reader(json.dumps(JSON_SHAPES[shape], indent=indent) + "\n", "ads.json")
    assert [page.html for page in pages] == EXPECTED


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (json.dumps(ROWS)[:-1] + ", ", ["Cook", "Driver", None]),
        (json.dumps(ROWS)[:-1], ["Cook", "Driver", None]),
        (json.dumps({"jobs": ROWS})[:-20], ["Cook", None]),
        (f"[2026-03-09] started\n{json.dumps(ROWS[0])}\n", [None, "Cook"]),
        (f'{{"title": "Baker",\n{json.dumps(ROWS[0])}\n', [None, "Cook"]),
        ('{"title": "Open roles", "description": "All of them", "jobs": []}', [None]),
    ],
)
def test_damaged_json_gives_what_it_holds_and_an_error(reader, text, found):
    assert titles(reader(text, "ads.json")) == found


@pytest.mark.parametrize("delimiter", "\t,")
@pytest.mark.parametrize("later", ["Drive.", 'Drive a "van" daily.'])
def test_a_stray_quote_swallows_no_rows(reader, delimiter, later):
    table = TSV + f'Cook\tFry\t"Fry eggs.\nDriver\tHaul\t{later}\nBaker\tBun\tBake.\n'
    pages = reader(table.replace("\t", delimiter), "ads.csv")
    assert [page.columns["description"] for page in pages] == ['"Fry eggs.', later, "Bake."]


def test_a_quoted_cell_may_have_lines_with_as_many_commas_as_a_row(reader):
    assert titles(reader('title,company,description\nCook,Fry,"Fry.\nChop, stir, serve."\n', "a.csv")) == [
        "Cook"
    ]


def test_a_total_is_no_job(reader):
    assert titles(reader(TSV + "Cook\t\t\nTotal\t\t\n", "ads.tsv")) == ["Cook", None]


def test_a_guessed_encoding_is_named_once(reader):
    table = (TSV + "Cook\tFry\t£20,000 a year\n" * 2).encode("cp1252")
    guessing, told = reader(table, "ads.tsv"), reader(table, "ads.tsv", encoding="cp1252")
    assert (titles(guessing), "£20,000" in list(told)[1].html) == (["Cook"] * 2, True)
    (notice,) = guessing.notes.doubts()
    assert notice.startswith("ads.tsv: ") and "cp125" in notice and "--encoding" in notice
    assert not list(told.notes.doubts())
    with pytest.warns(JobExtractWarning, match="--encoding"):
        list(read_pages("ads.tsv"))


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf_8", "utf-32", "utf-16", "cp850", "mac_roman", "latin-1"])
@pytest.mark.parametrize("name", ["ads.tsv", "ad.html"])
def test_any_codec_of_python_can_be_named(reader, codec, name):
    (page,) = reader((TSV + "Cook\tFry\t<b>Genève</b>\n").encode(codec), name, encoding=codec)
    assert "Genève" in page.html and "\ufeff" not in page.html


def test_a_cut_character_costs_only_itself_once_the_encoding_is_named(reader):
    told = reader((TSV + "Café cook\tFry\tFry é").encode()[:-1], "ads.tsv", encoding="utf-8")
    assert titles(told) == ["Café cook"]
    assert "not valid in --encoding utf-8" in next(told.notes.doubts())


def test_a_workbook_gives_each_sheet_of_ads(reader):
    book, file = pytest.importorskip("openpyxl").Workbook(), io.BytesIO()
    book.active.append(["Read me"])
    for name, cells in zip(["March", "April"], CELLS, strict=True):
        sheet = book.create_sheet(name)
        for line in (["Our ads"], [], [*HEADER, "seen"], [*cells, datetime(2026, 3, 4)]):
            sheet.append(line)
    book.save(file)
    for name in ("ads.xlsx", "download"):
        pages = list(workbook := reader(file.getvalue(), name))
        assert [page.html for page in pages] == EXPECTED
        assert [page.source for page in pages] == [f"{name}!1", f"{name}!April!1"]
        assert pages[0].columns["seen"] == "2026-03-04"
        assert "passed over the sheet 'Sheet'" in " ".join(workbook.notices())
    assert "damaged" in next(iter(reader(file.getvalue()[:-99], "cut.xlsx"))).error


@pytest.mark.parametrize(
    ("number_format", "currency"),
    [
        ('"€"#,##0', "€"),
        ("#,##0 [$CHF-807]", "CHF"),
        ("[$$-409]0", "$"),
        ('"$"#,##0', None),
        ("[$-409]0", None),
    ],
)
def test_a_sum_has_the_currency_of_its_format(reader, number_format, currency):
    book, file = pytest.importorskip("openpyxl").Workbook(), io.BytesIO()
    book.active.append(["title", "salary"])
    book.active.append(["Cook", 41000])
    book.active["B2"].number_format = number_format
    book.save(file)
    (page,) = reader(file.getvalue(), "ads.xlsx")
    assert (page.columns["salary"], page.columns.get("currency")) == (41000, currency)


def test_parquet_gives_its_rows_in_plain_types(reader):
    pyarrow, file = pytest.importorskip("pyarrow"), io.BytesIO()
    extra = {"seen": pyarrow.array([1, None], pyarrow.timestamp("ns")), "score": [Decimal("1.5"), None]}
    pytest.importorskip("pyarrow.parquet").write_table(
        pyarrow.table(BY_COLUMN | extra), file, row_group_size=1
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("ads.parquet", file.getvalue())
    for pages in (list(reader(file.getvalue(), "ads.parquet")), list(reader(packed.getvalue(), "a.zip"))):
        assert [page.html for page in pages] == EXPECTED
        assert pages[0].columns == ROWS[0] | {"seen": "1970-01-01", "score": 1.5}
    assert "damaged" in next(iter(reader(file.getvalue()[:-9], "cut.parquet"))).error


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_data_frame_gives_a_page_a_row(library):
    columns = {"Stelle": ["Cook", None], "text": ["Fry.", None], "posted": [date(2026, 3, 4), None]}
    frame = pytest.importorskip(library).DataFrame(columns | {"pay": [20.5, float("nan")]})
    cook, empty = read_pages(frame, columns={"title": "Stelle"})
    assert (cook.source, "<h1>Cook</h1>" in cook.html, cook.columns["posted"]) == (
        "table!1",
        True,
        "2026-03-04",
    )
    assert (set(empty.columns.values()), empty.error) == (
        {None},
        "the row has neither a description nor a title",
    )
    with pytest.raises(JobExtractError, match="no column 'Titel'"):
        read_pages(frame, columns={"title": "Titel"})


def test_mappings_are_read_as_they_come():
    rows = iter(ROWS * 2)
    assert next(read_pages(rows)).html == EXPECTED[0]
    assert len(list(rows)) == 3
    assert [page.html for page in read_pages(BY_COLUMN)] == EXPECTED


@pytest.mark.parametrize(
    "text", ["<p>Cook</p>", "Cook\nFry eggs", "We need a cook to fry our eggs", "Fry. " * 999]
)
def test_an_ad_given_as_a_path_is_called_so(text):
    with pytest.raises(JobExtractError, match="an ad's text, not a path"):
        read_pages([text])
