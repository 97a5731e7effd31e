import json

import pytest

from jobextract import extract, extract_many

TEXT = """Marlowe & Finch is a family firm that looks after the books of two hundred clients.

Responsibilities:
- Prepare the monthly payroll
- Reconcile the wage ledger
- Answer pay queries from staff

Requirements:
- 3 years of experience in payroll
- Clear written English

Please send your CV by Friday 6 March 2026, quoting reference MF-1041, at https://mf.example/apply/1041
"""
PARAGRAPHS = "".join(
    f"<li>{line[2:]}</li>" if line[:2] == "- " else f"<p>{line}</p>" for line in TEXT.splitlines()
)
ROW = {
    "title": "Payroll Clerk",
    "company": "Marlowe & Finch",
    "location": "Leeds, UK",
    "job_type": "fulltime",
    "salary": "£28,000 a year",
    "description": TEXT,
}


@pytest.fixture
def fingerprints(tmp_path):
    def of_rows(*rows, **options):
        path = tmp_path / "ads.jsonl"
        path.write_text("".join(json.dumps(ROW | row) + "\n" for row in rows))
        return [job.fingerprint for job in extract_many(path, **options)]

    return of_rows


def reworded(old, new):
    assert old in TEXT
    return {"description": TEXT.replace(old, new)}


@pytest.mark.parametrize(
    "change",
    [
        {"url": "https://board.example/77?utm_source=mail", "id": "A-7781", "date_posted": "2026-01-02"},
        {"title": "PAYROLL  CLERK"},
        {"title": "Payroll Clerk (Ref: 88213)"},
        {"location": "Leeds, United Kingdom"},
        {"salary": "GBP 28000 per annum"},
        reworded("Friday 6 March 2026", "Monday 13/04/2026"),
        reworded("1041", "2290"),
        reworded("- ", "• "),
        reworded("payroll\n", "payroll.\r\n"),
        {"description": f"Posted yesterday\n\nJob ID: 5512\n\nLocation: Leeds, UK\n\n{TEXT}"},
    ],
)
def test_a_copy_has_the_same_fingerprint(fingerprints, change):
    first, second = fingerprints({}, change)
    assert first
    assert first == second


@pytest.mark.parametrize(
    "changes",
    [
        [{"title": f"{language} Developer"} for language in ("C", "C++", "C#")],
        [{"title": title} for title in ("Clerk I", "Clerk II", "Clerk 2", "काम", "कीमा")],
        [{"job_type": hours} for hours in ("fulltime", "parttime", "contract")],
        [{"salary": pay} for pay in ("£28,000 a year", "€28,000 a year", "£29,000 a year")],
        [{"location": place} for place in ("York, UK", "York, PA", "London (Soho)", "London (Camden)")],
        [{"location": f"Atlanta, GA {postcode}"} for postcode in (30303, 30305)],
        [reworded("Marlowe & Finch", "This") | {"company": name} for name in ("Hale & Dunn", "Ash Ltd")],
        [{}, reworded("3 years", "5 years"), reworded("English", "German"), reworded("family", "global")],
        [reworded("3 years", f"{count} years") for count in ("2-3", "23")],
        [reworded("3 years", f"{count} years") for count in ("1.5", "15")],
        [{"min_experience": years} for years in (2, 5)],
        [{"seniority": level} for level in ("entry", "senior")],
        [{"description": f"{shift} shifts from 1 March 2026\n\n{TEXT}"} for shift in ("Night", "Day")],
        [{"description": f"<div>{PARAGRAPHS}</div><p>You work {hours}.</p>"} for hours in ("nights", "days")],
        [reworded("English", f"English and {language}") for language in ("C++", "C#")],
    ],
)
def test_another_job_has_another(fingerprints, changes):
    assert len(set(fingerprints(*changes))) == len(changes)


@pytest.mark.parametrize("spellings", [("2-3", "2 – 3"), ("1.5", "1,5"), ("1,200", "1200")])
def test_a_number_may_be_written_in_several_ways(fingerprints, spellings):
    assert len(set(fingerprints(*(reworded("two hundred", number) for number in spellings)))) == 1


def test_a_page_and_a_row_of_one_ad_agree(fingerprints):
    page = f"""<nav><a href="/">Home</a> <a href="/jobs">All jobs</a></nav><main><h1>Payroll Clerk</h1>
        <p>Marlowe &amp; Finch · Leeds, UK · Full-time</p><p>Salary: £28,000 a year</p>
        <p>Posted 3 days ago</p>{PARAGRAPHS}<a href="/apply">Apply now</a></main>
        <footer>© 2026 The Board. All rights reserved.</footer>"""
    assert [extract(page).fingerprint] == fingerprints({})


def test_hiding_doubtful_values_changes_nothing(fingerprints):
    assert fingerprints({}, min_confidence=1.0) == fingerprints({})


def test_without_text_only_the_address_shows_a_copy(fingerprints):
    queries = ["id=7", "id=7&utm_source=mail", "id=8"]
    rows = [{"description": "", "url": f"https://board.example/job?{query}"} for query in queries]
    bare, first, tracked, other = fingerprints({"description": ""}, *rows)
    assert bare is None
    assert first == tracked != other
