import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import jobextract
from jobextract.cli import app
from jobextract.export.jsonld import job_posting

PAGE = Path(__file__).parents[2] / "corpora" / "pages" / "accounting" / "senior-accountant.html"
# Of schema.org's vocabulary, the properties that each type may have here, beside those of any Thing.
THING = {"name", "description", "url", "identifier", "mainEntityOfPage"}
PROPERTIES = {
    "JobPosting": """title hiringOrganization jobLocation jobLocationType employmentType baseSalary datePosted
        validThrough occupationalCategory responsibilities qualifications educationRequirements
        experienceRequirements skills jobBenefits""",
    "WebPage": "sdPublisher inLanguage",
    "Organization": "",
    "PropertyValue": "value",
    "Place": "address containedInPlace",
    "AdministrativeArea": "",
    "PostalAddress": "addressLocality addressRegion addressCountry",
    "MonetaryAmount": "currency value",
    "QuantitativeValue": "value minValue maxValue unitText",
    "EducationalOccupationalCredential": "credentialCategory educationalLevel",
    "OccupationalExperienceRequirements": "monthsOfExperience",
    "CategoryCode": "codeValue inCodeSet",
    "CategoryCodeSet": "",
}


def extract(*arguments):
    return CliRunner().invoke(app, ["extract", *map(str, arguments)], catch_exceptions=False)


def check_vocabulary(value):
    assert value not in (None, "", [], {})
    if isinstance(value, dict):
        assert set(value) - {"@context", "@type"} <= THING | set(PROPERTIES[value["@type"]].split())
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        check_vocabulary(inner)


def test_a_posting_is_of_the_vocabulary_and_is_read_back():
    line = extract(PAGE, "--format", "jsonld").stdout
    posting = json.loads(line)
    check_vocabulary(posting)
    assert (posting["@context"], posting["@type"]) == ("https://schema.org", "JobPosting")
    first = jobextract.extract(PAGE).to_dict()
    second = jobextract.extract(f'<script type="application/ld+json">{line}</script>').to_dict()
    keys = "title company city country salary_min salary_max salary_period employment_type duty".split()
    assert all(first[key] for key in keys)
    assert [second[key] for key in keys] == [first[key] for key in keys]


@pytest.mark.parametrize(
    ("row", "name", "expected"),
    [
        ({"salary_min": 9, "salary_max": 9}, "baseSalary", {"value": 9}),
        ({"salary_max": 9, "salary_period": "hour"}, "baseSalary", {"maxValue": 9, "unitText": "HOUR"}),
        ({"experience_years": 0}, "experienceRequirements", {"monthsOfExperience": 0}),
        ({"education_level": "bachelor"}, "educationRequirements", {"credentialCategory": "bachelor degree"}),
        ({"occupation": "0110"}, "occupationalCategory", {"codeValue": "0110"}),
        ({"location": "Head office"}, "jobLocation", {"address": "Head office"}),
    ],
)
def test_a_value_has_its_property(row, name, expected):
    posting = job_posting(row)
    check_vocabulary(posting)
    thing = posting[name][0] if isinstance(posting[name], list) else posting[name]
    assert expected.items() <= thing.get("value", thing).items()


def test_remote_is_no_place_and_pay_without_a_number_is_no_amount():
    posting = job_posting({"location": "Remote", "work_mode": "remote", "salary_currency": "USD"})
    assert set(posting) == {"@context", "@type", "mainEntityOfPage", "jobLocationType"}


def test_an_ads_text_is_never_markup(tmp_path):
    page = tmp_path / "ad.html"
    page.write_text("<h1>Tester</h1><p>Find &lt;/script&gt;&lt;img src=x&gt; faults in our web shop.</p>")
    line = extract(page, "--assume-ads", "--format", "jsonld").stdout
    assert "<" not in line
    assert "&lt;img src=x&gt;" in json.loads(line)["description"]


def test_pages_without_an_ad_are_left_out_and_counted(tmp_path):
    (tmp_path / "about.html").write_text("<h1>Privacy policy</h1><p>We use cookies on this site.</p>")
    (tmp_path / "empty.html").touch()
    result = extract(tmp_path, PAGE, "--fields", "salary", "-o", tmp_path / "jobs.jsonld")
    (line,) = (tmp_path / "jobs.jsonld").read_text().splitlines()
    assert set(json.loads(line)) == {"@context", "@type", "mainEntityOfPage", "baseSalary"}
    assert (result.exit_code, "Left out 2 pages" in result.stderr, "Wrote 1 row" in result.stderr) == (
        1,
        True,
        True,
    )


@pytest.mark.parametrize("option", [["--keep", "site"], ["--explain"]])
def test_what_has_no_property_is_refused(option):
    result = extract(PAGE, "--format", "jsonld", *option)
    assert (result.exit_code, result.stdout, "no place for" in result.stderr) == (2, "", True)
