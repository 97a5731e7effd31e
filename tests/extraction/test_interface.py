import dataclasses
import json
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from lxml import html

import jobextract

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "corpora" / "pages" / "accounting" / "senior-accountant.html"
CASES = ROOT.parent / "shared" / "data" / "cases"
KEYS = """source url job_id saved_date language is_job title company location locations city region country
    work_mode salary salary_min salary_max salary_currency salary_period salary_annual_min salary_annual_max
    salary_pro_rata post_date post_date_text closing_date employment_type education experience duty
    requirement benefit education_level experience_years error""".split()


def test_the_record_has_its_keys_in_order_and_is_frozen():
    job = jobextract.extract(PAGE)
    assert list(job.to_dict())[: len(KEYS)] == KEYS
    assert (job.title, job.company, job.location) == (
        "Senior Accountant",
        "Tarnwick Foods, Inc.",
        "Columbus, OH",
    )
    with pytest.raises(dataclasses.FrozenInstanceError):
        job.title = "Clerk"


def test_every_form_of_a_page_gives_the_same_record():
    text = PAGE.read_text(encoding="utf-8")
    expected = dataclasses.replace(jobextract.extract(PAGE), source=None)
    for form in (text, text.encode(), text.encode("utf-16"), BeautifulSoup(text, "lxml")):
        assert jobextract.extract(form) == expected


def test_a_truncated_page_gives_what_it_holds():
    text = PAGE.read_text(encoding="utf-8")
    job = jobextract.extract(text[: text.rindex("Assemble the schedules")])
    assert (job.title, len(job.duty), job.benefit) == ("Senior Accountant", 4, ())


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (bytes(range(256)), "binary"), ("<div>" * 3000, "nested")]
)
def test_an_unreadable_page_gives_an_error_record(content, cause):
    job = jobextract.extract(content)
    assert cause in job.error
    assert job.is_job is None


@pytest.mark.parametrize(
    "page", ["saved/job.html", "https://example.com/job/1", Path("nowhere.html"), PAGE.parent]
)
def test_what_is_not_one_page_is_refused(page):
    with pytest.raises(jobextract.JobExtractError):
        jobextract.extract(page)


def test_evidence_points_at_the_element_that_holds_each_sentence():
    job = jobextract.extract(PAGE, explain=True)
    tree = html.parse(PAGE)
    duties = [item for item in job.evidence if item.field == "duty"]
    assert tuple(item.value for item in duties) == job.duty != ()
    for item in duties:
        assert item.origin == "labeler"
        assert item.value in tree.xpath(item.xpath)[0].text_content()


def test_min_confidence_blanks_exactly_the_doubtful_values():
    def given(job):
        return {
            (item.field, item.value): item.confidence
            for item in job.evidence
            if item.field in ("title", "duty")
        }

    everything = given(jobextract.extract(PAGE, explain=True))
    levels = sorted(set(everything.values()))
    cut = levels[0] + 0.0005
    kept = given(jobextract.extract(PAGE, explain=True, min_confidence=cut))
    assert kept == {value: level for value, level in everything.items() if level > cut} != everything


def test_text_is_the_ad_without_the_site():
    text = jobextract.extract(PAGE, with_text=True).text
    assert text.startswith("Senior Accountant\n")
    assert "Annual bonus" in text
    assert "Post a job" not in text


def test_extraction_loads_no_learning_library():
    code = (
        "import sys, pathlib, jobextract, jobextract.cli; jobextract.extract(pathlib.Path(sys.argv[1]));"
        "print(sorted({'sklearn', 'scipy', 'nltk'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, PAGE], text=True).strip() == "[]"


@pytest.mark.skipif(not CASES.is_dir(), reason="the hard cases are in ../shared/data, which is absent")
def test_the_shared_hard_cases():
    for case in map(json.loads, (CASES / "expected.jsonl").read_text(encoding="utf-8").splitlines()):
        job = jobextract.extract(CASES / "pages" / case["file"], as_of=date(2026, 3, 15)).to_dict()
        expected = {"error": None, "is_job": True, **case["expect"]}
        assert {key: job[key] for key in expected} == expected, case["file"]
