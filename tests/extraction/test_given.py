import json
from datetime import date

import pytest

from jobextract import JobExtractError, extract, extract_many
from jobextract.labeler.mentions.in_text import find_mentions
from jobextract.segment import segment
from jobextract.sources import read_pages

DUTIES = "Responsibilities:\n- Prepare the monthly payroll\n- Reconcile the wage ledger\n"
OTHER_JOB = (
    "Job title: Ward Nurse\nCompany: Eastgate Hospice\nLocation: Denver, CO\n"
    "Salary: $41,000 - $47,000 a year\n"
    f"Posted: 2 January 2026\nJob type: Full-time\nReference: AB-12\n{DUTIES}"
)


def record(description=DUTIES, **cells):
    (job,) = extract_many([{"title": "Clerk", "description": description} | cells], explain=True)
    return job.to_dict()


def test_filled_columns_win_and_what_follows_from_them_follows():
    cells = {"company": "Finch\n4.1", "location": "Leeds, UK", "min_salary": 30000, "max_salary": 35000.0}
    job = record(OTHER_JOB, **cells, createdDate=1771329600000, job_type="parttime", id=7.0)
    expected = {"title": "Clerk", "company": "Finch", "location": "Leeds, UK", "job_id": "7"}
    expected |= {"salary": "GBP 30,000 - 35,000 per year", "post_date": "2026-02-17"}
    assert {key: job[key] for key in expected} == expected
    assert {item["origin"] for item in job["evidence"] if item["field"] in expected} == {"embedded"}
    assert (job["city"], job["country"], job["employment_type"]) == ("Leeds", "GB", ["part_time"])


def test_the_text_fills_empty_columns():
    job = record(OTHER_JOB, company="-1", location=None, salary="Competitive", min_salary=0, createdDate=0)
    found = [job[key] for key in ("title", "company", "city", "salary_max", "post_date")]
    assert found == ["Clerk", "Eastgate Hospice", "Denver", 47000, "2026-01-02"]


@pytest.mark.parametrize(
    ("cells", "is_sought"),
    [
        ({"company": "Finch", "location": "Leeds, UK"}, False),
        ({"company": "", "location": "Leeds, UK"}, True),
        ({"company": "Finch", "location": "Remote"}, True),
        ({"company": "Finch", "country": "Canada"}, True),
    ],
)
def test_names_are_sought_in_the_text_unless_the_columns_give_them_all(cells, is_sought):
    (page,) = read_pages([{"title": "Clerk", "description": OTHER_JOB} | cells])
    found = [mention.text for mention in find_mentions(segment(page.html))]
    assert ("Eastgate Hospice" in found) == is_sought
    assert any("41,000" in text for text in found)


@pytest.mark.parametrize("description", ["", "Apply now.", "This page uses cookies."])
def test_a_row_with_a_title_is_a_job(description):
    assert record(description)["is_job"] is True


@pytest.mark.parametrize(
    ("cells", "amounts"),
    [
        ({"salary_min": 43767.79, "salary_max": 43767.79}, [41000, 47000]),
        ({"salary_min": 44000, "salary_max": 44000, "salary_is_predicted": "1"}, [41000, 47000]),
        ({"Salary Estimate": "$53K-$91K"}, [41000, 47000]),
        ({"salary": "$53K-$91K (Board est.)"}, [41000, 47000]),
        ({"salary_min": 44000, "salary_max": 50000}, [44000, 50000]),
        ({"salary_min": 443767.79, "salary_max": 443767.79}, [443767.79, 443767.79]),
    ],
)
def test_stated_pay_beats_only_an_estimate(cells, amounts):
    job = record(f"Clerk - Hybrid $41,000 - $47,000 Pension\n{DUTIES}", **cells)
    assert [job["salary_min"], job["salary_max"]] == amounts


def test_a_bonus_does_not_replace_the_odd_ends_of_a_pay_scale():
    job = record(f"{DUTIES}Bonus: up to £20,000 a year", salary_min=32073, salary_max=39043)
    assert (job["salary_min"], job["salary_max"]) == (32073, 39043)


def test_an_estimate_printed_in_the_text_is_not_stated_pay():
    text = f"Salary: $43,768 per year\nWe pay $41,000 - $47,000.\n{DUTIES}"
    assert record(text, salary=43767.79)["salary_min"] == 41000


@pytest.mark.parametrize(
    ("cells", "pay"),
    [
        ({"min_amount": "21.635", "interval": "hourly", "currency": "USD"}, [21.635, None, "USD", "hour"]),
        ({"min_amount": "41.250", "location": "Berlin"}, [41250, None, "EUR", "year"]),
        ({"max_amount": "$60,000", "interval": "yearly", "country": "Canada"}, [None, 60000, "CAD", "year"]),
        ({"min_salary": 1, "max_salary": 40000, "currency": "USD"}, [None, 40000, "USD", "year"]),
        ({"monthly_salary_eur": 3000}, [3000, 3000, "EUR", "month"]),
        ({"salary": "£28-32k", "currency": "GBP"}, [28000, 32000, "GBP", "year"]),
    ],
)
def test_pay_columns(cells, pay):
    job = record(**cells)
    assert [job[f"salary_{part}"] for part in ("min", "max", "currency", "period")] == pay


@pytest.mark.parametrize(
    ("cells", "key", "value"),
    [
        ({"location": "London", "country": "Canada"}, "country", "CA"),
        ({"location": "Paris", "state": "TX"}, "country", "US"),
        ({"city": "Paris", "state": "TX"}, "region_code", "US-TX"),
        ({"locations": [{"city": "Leeds"}, {"city": "York"}]}, "locations", ["Leeds", "York"]),
        ({"location": "['Leeds', 'York']"}, "locations", ["Leeds", "York"]),
        ({"workplace_type": "Hybrid"}, "work_mode", "hybrid"),
        ({"is_remote": True}, "work_mode", "remote"),
        ({"posted": "3 days ago", "scraped_at": "2026-03-04"}, "post_date", "2026-03-01"),
        ({"posted": "3 days ago"}, "post_date_text", "3 days ago"),
        ({"posted": "1.77133E+12"}, "post_date", "2026-02-17"),
        ({"deadline": "04/03/2026", "location": "Leeds, UK"}, "closing_date", "2026-03-04"),
        ({"minimumExperience": "0"}, "experience_years", 0),
        ({"requirements": "- Strong spreadsheet skills"}, "requirement", ["Strong spreadsheet skills"]),
    ],
)
def test_other_columns(cells, key, value):
    assert record(**cells)[key] == value


def test_a_job_posting_in_a_graph_is_one_job():
    posting = {"@type": "JobPosting", "name": "Clerk", "hiringOrganization": {"@id": "#us"}}
    posting |= {"description": DUTIES, "datePosted": "2026-02-17"}
    employer = {"@id": "#us", "@type": "Organization", "name": "Finch", "description": "Old."}
    job = extract(json.dumps({"@graph": [employer, posting]}))
    assert (job.title, job.company, job.post_date, len(job.duty)) == ("Clerk", "Finch", date(2026, 2, 17), 2)


def test_extract_takes_one_row_and_no_more():
    assert extract({"title": "Clerk", "description": ""}).title == "Clerk"
    with pytest.raises(JobExtractError, match="extract_many"):
        extract(json.dumps([{"title": "Clerk", "description": "File."}] * 2))


def test_a_given_address_wins_and_any_page_can_be_taken_for_an_ad():
    page = '<link rel="canonical" href="https://a.example/"><p>This page uses cookies.</p>'
    job = extract(page, url="https://b.example/7", assume_ads=True)
    assert (job.url, job.is_job, extract(page).is_job) == ("https://b.example/7", True, False)
    assert [job.is_job for job in extract_many([{"html": page}], assume_ads=True)] == [True]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"posted_time": "2 weeks ago", "posted_date_utc": "2026-02-17"}, {"post_date": "2026-02-17"}),
        ({"job_went_live": "2026-02-17T10:28:48Z"}, {"post_date": "2026-02-17"}),
        ({"job_updated": "2026-02-17T10:28:48Z"}, {"post_date": None}),
        ({"job_kickoff": "2026-02-17T00:00:00Z"}, {"post_date": None}),
        ({"batch": "2026-02-17T10:28:48Z"}, {"post_date": None}),
        ({"salary_rate": "year", "salary_year_avg": 41000}, {"salary_max": 41000, "salary_period": "year"}),
        ({"Salary (€)": 41000, "city": "Leeds"}, {"salary_currency": "EUR"}),
        ({"salary_usd": 45000, "currency": "EUR"}, {"salary_currency": "USD"}),
        ({"salary_usd": 45000, "salary_max": 41000, "currency": "EUR"}, {"salary_currency": "EUR"}),
        ({"hourly_rate": 25, "pay_frequency": "weekly"}, {"salary_period": "hour"}),
        ({"hourly_rate": 21.649999618530273}, {"salary_min": 21.65}),
        ({"salary": 21.635}, {"salary_min": 21.635}),
        ({"salary_min": "21.635", "salary_max": "25.5"}, {"salary_min": 21.635}),
        ({"salary_min": "21.635", "salary_max": "25.500"}, {"salary_min": 21635}),
        ({"salary": "[41000, 47000]"}, {"salary_min": 41000, "salary_max": 47000}),
        (
            {"salary": '{"min": 41000, "max": 47000, "currency": "EUR"}'},
            {"salary": "EUR 41,000 - 47,000 per year"},
        ),
        ({"company": "{'name': 'Finch', 'id': 3}"}, {"company": "Finch"}),
        ({"company": "{'Finch & Co}"}, {"company": "{'Finch & Co}"}),
        ({"company": "Finch 4.0", "Rating": 4.0}, {"company": "Finch"}),
        ({"company": "Studio 2.0", "Rating": 4.0}, {"company": "Studio 2.0"}),
        ({"company": "Finch\n4.1 out of 5 stars\n1,234 reviews"}, {"company": "Finch"}),
        ({"company": "Finch (4.1)"}, {"company": "Finch"}),
        ({"city": "Leeds", "state": "active"}, {"location": "Leeds"}),
        ({"work_type": "Full-time, Hybrid"}, {"work_mode": "hybrid", "employment_type": ["full_time"]}),
        ({"url": "Apply", "agency": True}, {"url": None, "company": None}),
        ({"seniority_level": "Director"}, {"seniority": "executive"}),
        ({"title": "Senior Clerk", "seniority_level": "Mid-Senior level"}, {"seniority": "senior"}),
        ({"required_education": "Bachelor's Degree"}, {"education_level": "bachelor"}),
    ],
)
def test_the_best_cell_gives_a_key(cells, expected):
    job = record(**cells)
    assert {key: job[key] for key in expected} == expected


def test_a_column_that_stood_in_for_the_date_goes_on_doing_so():
    stamps = ["2026-02-17T10:28:48Z", "2026-02-18T00:00:00Z"]
    jobs = extract_many([{"title": "Clerk", "description": DUTIES, "job_live": stamp} for stamp in stamps])
    assert [job.post_date for job in jobs] == [date(2026, 2, 17), date(2026, 2, 18)]


def test_a_named_column_of_pay_wins_over_known_ones():
    row = {"title": "Clerk", "description": DUTIES, "Lohn": "€41,000", "salary_min": 9, "salary_max": 12}
    assert [job.salary_max for job in extract_many([row], columns={"salary": "Lohn"})] == [41000]


ITEMS = "<li>Prepare the monthly payroll</li><li>Reconcile the wage ledger</li>"


@pytest.mark.parametrize(
    "ad",
    [
        {"text": "Cook", "description": "Join us.", "lists": [{"text": "Duties", "content": ITEMS}]},
        {"name": "Cook", "company": {"name": "Finch"}, "contents": DUTIES},
        {"headline": "Cook", "description": {"text": DUTIES}},
        {
            "name": "Cook",
            "company": "Finch",
            "ad": {"sections": {"description": {"title": "Job", "text": DUTIES}}},
        },
    ],
)
def test_an_ad_as_an_api_gives_it(ad, tmp_path):
    (tmp_path / "ads.json").write_text(json.dumps({"results": [ad]}))
    (job,) = extract_many(tmp_path / "ads.json")
    assert (job.title, job.duty) == ("Cook", ("Prepare the monthly payroll", "Reconcile the wage ledger"))


def test_a_name_beside_a_description_alone_is_not_the_title():
    assert extract({"name": "Finch Ltd", "description": OTHER_JOB}).title == "Ward Nurse"
