import csv
import io
import json
import re
from datetime import date

import lxml.html
import pytest

from jobextract.sources import read_pages
from jobextract.sources.limits import MAX_PAGE_SIZE
from jobextract.sources.reader import PageReader

HEADER = ["title", "company", "description"]
ROWS = [
    ["Aide-comptable", "Société Léman", 'Duties\nDescription\n- Saisir les pièces; classer, "vérifier"'],
    ["Driver", "Haul & Co", "<p>Drive a van.</p>"],
]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
JSON_LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in OBJECTS)


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


CSV = as_csv([HEADER, *ROWS])


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(content, name="ads.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_pages([name], **options))

    return read


@pytest.fixture
def page_of(read):
    return lambda **row: read(json.dumps({"description": "Drive."} | row), "ads.jsonl")[0]


def posting(page):
    return json.loads(lxml.html.fromstring(page.html).findtext(".//script"))


def test_a_row_is_a_page_with_its_title_and_its_cells(read):
    page = read(CSV)[1]
    tree = lxml.html.fromstring(page.html)
    assert [tree.findtext(f".//{tag}") for tag in ("title", "h1", "p")] == [
        "Driver",
        "Driver",
        "Drive a van.",
    ]
    assert (page.source, page.columns) == ("ads.csv!2", OBJECTS[1])


SAME_TABLE = {
    "semicolons.csv": as_csv([HEADER, *ROWS], delimiter=";"),
    "tabs.tsv": as_csv([HEADER, *ROWS], delimiter="\t"),
    "excel unicode text.txt": as_csv([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "bom.csv": as_csv([HEADER, *ROWS], quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "windows.CSV": CSV.replace("\n", "\r\n").encode("cp1252"),
    "old mac.csv": CSV.replace("\n", "\r"),
    "title above.csv": "Description,,\nExported in March,,\n\n" + CSV,
    "sep line.csv": "sep=;\n" + as_csv([HEADER, *ROWS], delimiter=";"),
    "empty rows.csv": as_csv([HEADER, [], ROWS[0], ["", " ", ""], ROWS[1], []]),
    "joined files.csv": as_csv([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "other names.csv": as_csv([[" Job Title", "COMPANY_NAME ", "jobDescription"], *ROWS]),
    "no last line end.csv": CSV.rstrip(),
    "lines.jsonl": JSON_LINES,
    "blank lines.ndjson": "\ufeff\n" + JSON_LINES.replace("\n", "\r\n\r\n"),
    "remarks.jsonl": f"# March\n{JSON_LINES}",
    "array.json": json.dumps(OBJECTS),
    "indented.json": json.dumps(OBJECTS, indent=2),
    "no extension": CSV,
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_a_table_as_people_save_it_reads_like_the_clean_one(read, name):
    pages = read(SAME_TABLE[name], name)
    assert [page.html for page in pages] == [page.html for page in read(CSV)]
    assert [page.source for page in pages] == [f"{name}!1", f"{name}!2"]


def test_a_long_json_array_is_read_to_its_end(read):
    pages = read(json.dumps(OBJECTS * 1000, indent=1), "ads.json")
    assert [page.columns for page in pages] == OBJECTS * 1000


def test_jobspy_columns_become_embedded_data(page_of):
    page = page_of(
        id="in-7",
        job_url="https://jobs.example/7",
        title="Driver",
        company="Haul </script> Co",
        location="Reno, NV, US",
        date_posted="2025-03-04",
        job_type="fulltime, contract",
        interval="hourly",
        min_amount="21.5",
        max_amount=25,
        currency="USD",
        is_remote="False",
        company_description="We haul.",
    )
    assert page.url == "https://jobs.example/7"
    assert posting(page) == {
        "@context": "https://schema.org",
        "@type": "JobPosting",
        "title": "Driver",
        "hiringOrganization": {"@type": "Organization", "name": "Haul </script> Co"},
        "jobLocation": [{"@type": "Place", "address": "Reno, NV, US"}],
        "datePosted": "2025-03-04",
        "url": "https://jobs.example/7",
        "identifier": "in-7",
        "employmentType": ["FULL_TIME", "CONTRACTOR"],
        "baseSalary": {
            "@type": "MonetaryAmount",
            "currency": "USD",
            "value": {"@type": "QuantitativeValue", "minValue": 21.5, "maxValue": 25, "unitText": "HOUR"},
        },
        "jobextract:row": {},
    }


@pytest.mark.parametrize(
    ("row", "key", "value"),
    [
        ({"date_posted": 1741046400000}, "datePosted", "2025-03-04"),
        ({"date_posted": "45720"}, "datePosted", "2025-03-04"),
        ({"company": {"name": "Haul"}}, "hiringOrganization", {"@type": "Organization", "name": "Haul"}),
        ({"company": float("nan")}, "hiringOrganization", None),
        (
            {"company": "\x1b[32m<b>Haul</b>\x1b[0m\0"},
            "hiringOrganization",
            {"@type": "Organization", "name": "Haul"},
        ),
        ({"salary": "#DIV/0!"}, "baseSalary", None),
        ({"is_remote": True}, "jobLocationType", "TELECOMMUTE"),
        ({"salary": "£28-32k"}, "baseSalary", "£28-32k"),
    ],
)
def test_other_spellings_of_a_cell(page_of, row, key, value):
    assert posting(page_of(title="Driver", **row)).get(key) == value


@pytest.mark.parametrize("amount", ["28000", "28000.0", "28000,00", "2.80E+04"])
def test_an_amount_as_spreadsheets_write_it(page_of, amount):
    assert posting(page_of(min_amount=amount))["baseSalary"]["value"]["minValue"] == 28000


@pytest.mark.parametrize(
    ("cells", "days", "doubt"),
    [
        (["04/03/2025", "2025-01-02", "21/03/2025"], ["2025-03-04", "2025-01-02", "2025-03-21"], None),
        (["3/21/25 0:00", "3/4/25 0:00"], ["2025-03-21", "2025-03-04"], None),
        (["04.03.2025"], ["2025-03-04"], None),
        (["03/03/2025", "04/03/2025"], ["2025-03-03", "04/03/2025"], "04/03/2025"),
        (["21/3/2025", "3/21/2025", "4/3/2025"], ["2025-03-21", "2025-03-21", "4/3/2025"], "4/3/2025"),
    ],
)
def test_a_date_takes_its_order_from_the_others_in_the_table(tmp_path, cells, days, doubt):
    path = tmp_path / "ads.csv"
    path.write_text(as_csv([["date_posted", "description"], *([cell, "Drive."] for cell in cells)]))
    reader = PageReader(path)
    found = [(page.columns["date_posted"], posting(page)["datePosted"]) for page in reader]
    assert found == list(zip(cells, days, strict=True))
    assert re.findall(r"such as (\S+) have the day", " ".join(reader.notices())) == ([doubt] if doubt else [])


def test_the_day_of_scraping_is_the_saved_date(page_of):
    assert page_of(scraped_at="2025-03-04T10:00:00Z").saved_date == date(2025, 3, 4)


@pytest.mark.parametrize(
    "description",
    [
        "<ul><li>Load &amp; drive</li></ul>",
        "&lt;ul&gt;&lt;li&gt;Load &amp;amp; drive&lt;/li&gt;&lt;/ul&gt;",
        "&#60;ul&#62;&#60;li&#62;Load &amp;amp; drive&#60;/li&#62;&#60;/ul&#62;",
        "**Duties**\n\n* Load \\& drive",
        "Duties\\n\\n- Load & drive",
    ],
)
def test_a_description_in_any_notation(page_of, description):
    assert lxml.html.fromstring(page_of(description=description).html).findtext(".//li") == "Load & drive"


def test_a_charset_in_a_cell_does_not_speak_for_the_file(read):
    (page,) = read('description\n"<html><head><meta charset=latin1></head><p>Genève"')
    assert "Genève" in page.html


def test_half_a_surrogate_pair_is_replaced(page_of):
    assert "<p>Drive ?</p>" in page_of(description="Drive \ud83d").html


def test_an_unknown_text_column_is_asked_for(read):
    table = "poste;annonce\nChauffeur;Conduire"
    assert "--text-column (columns: poste, annonce)" in read(table)[0].error
    assert "no column 'texte'" in read(table, text_column="texte")[0].error
    assert "<p>Conduire</p>" in read(table, text_column="Annonce")[0].html


@pytest.mark.parametrize(
    ("name", "bad_line", "cause"),
    [
        ("a.csv", "Cook,Fry, Ltd,Fry eggs", "4 cells but the header has 3"),
        ("a.csv", ",Fry,", "neither a description nor a title"),
        ("a.jsonl", '{"description": "Fry', "not valid JSON"),
        ("a.jsonl", '"Fry"', "not a JSON object"),
        ("a.jsonl", "[" * 5000, "nested too deeply"),
        ("a.jsonl", "x" * (MAX_PAGE_SIZE + 5), "10 MB"),
    ],
    ids=range(6),
)
def test_a_bad_row_costs_only_itself(read, name, bad_line, cause):
    before, after = (CSV, as_csv(ROWS)) if name == "a.csv" else (JSON_LINES, JSON_LINES)
    errors = [page.error for page in read(f"{before}{bad_line}\n{after}", name)]
    assert cause in errors.pop(2)
    assert errors == [None] * 4


def test_a_table_cut_short_within_quotes_says_so(read):
    assert "never closed" in read(CSV + 'Cook,Fry,"Fry eggs\nand')[2].error


def test_a_late_row_in_another_encoding_is_not_misread(read):
    table = ("description\n" + ("x" * 1000 + "\n") * 1100 + "Genève\n").encode("cp1252")
    assert "--encoding" in read(table)[-1].error
    assert "Genève" in read(table, encoding="cp1252")[-1].html


def test_a_table_without_rows_says_so(read):
    assert [page.error for page in read(as_csv([HEADER]))] == ["the table has no rows"]
