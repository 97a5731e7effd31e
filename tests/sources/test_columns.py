import pytest

from jobextract import JobExtractError
from jobextract.sources.columns import Columns, role_of
from jobextract.sources.reader import PageReader

NAMES = {
    "title": ["Job Title", "JOBTITLE", "vacancy_title", "data.positionName"],
    "company": ["employer_name", "company.display_name", "hiringOrganization.name"],
    "post_date": [
        "job_posted_date",
        "createdDate",
        "job_posted_at_datetime_utc",
        "Publication date",
        "date",
        "pubDate",
        "posted_ts",
    ],
    "closing_date": ["expiry", "closes_at", "job_offer_expiration_timestamp"],
    "salary": [
        "med_salary",
        "Salary Estimate",
        "annual_salary_eur",
        "pay_range",
        "day_rate",
        "Annual Salary (£)",
    ],
    "salary_min": ["job_min_salary", "salaryDetail.minimumSalary", "salary_from", "hourly_rate_min"],
    "text": ["jobDescription", "description_text", "job text"],
}


@pytest.mark.parametrize(("key", "name"), [(key, name) for key, names in NAMES.items() for name in names])
def test_a_column_is_known_by_its_words(key, name):
    assert role_of(name).key == key


@pytest.mark.parametrize(
    "name",
    "company_url company_description company_id company_address employer_rating full_time start_date "
    "contract_date normalized_salary search_location user_id time name closed_time is_agency rate".split(),
)
def test_a_column_about_something_else_has_no_role(name):
    assert role_of(name) is None


def test_a_named_column_comes_first_and_an_empty_name_closes_its_key():
    columns = Columns({"title": "stelle", "company": "Position", "job_id": ""})
    found = columns.by_key(["title", "Stelle", "position", "id"])
    assert found == {"title": ["Stelle", "title"], "company": ["position"]}


def test_an_unknown_key_is_refused_with_the_keys():
    with pytest.raises(JobExtractError, match=r"'wage'.*salary_min"):
        Columns({"wage": "Lohn"})


def test_the_notices_say_which_columns_served_and_which_did_not():
    row = {
        "job_title": "Cook",
        "body": "Fry.",
        "salary_band": "£20,000",
        "seen": "2026-01-02",
        "logo_url": "x",
    }
    reader = PageReader([row], columns={"company": "Firma"})
    list(reader)
    assert list(reader.notices()) == [
        "table: read text=body, title=job_title.",
        "table: there is no column 'Firma' for company.",
        "table: likely columns not used: salary_band, seen. Use one as in: --column salary=salary_band",
    ]
