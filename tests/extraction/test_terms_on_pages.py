"""Work mode, employment type, pay and asks as whole pages put them."""

import json

import pytest

import jobextract

BODY = """<h2>Responsibilities</h2><ul><li>Order parts for the repair shop</li>
<li>Check deliveries against their orders</li><li>Keep the stock records up to date</li></ul>
<h2>Requirements</h2><ul><li>Confident with spreadsheets</li><li>Clear written communication</li>{ask}</ul>
<h2>Benefits</h2><ul><li>Dental cover</li>{perk}</ul>"""


def job(says="", *, title="Parts Buyer", place="Boise, ID", rows=(), perk="", ask="", **posting):
    cells = [("Company", "Larkfield Cycles"), ("Location", place), *rows]
    facts = "".join(f"<tr><th>{caption}</th><td>{value}</td></tr>" for caption, value in cells)
    data = json.dumps({"@type": "JobPosting", "title": title, **posting})
    script = f'<script type="application/ld+json">{data}</script>' if posting else ""
    body = BODY.format(perk=perk and f"<li>{perk}</li>", ask=ask and f"<li>{ask}</li>")
    return jobextract.extract(
        f"<title>{title}</title>{script}<h1>{title}</h1><table>{facts}</table><p>{says}</p>{body}"
    )


SAID_MODES = {
    "This is a fully remote position.": "remote",
    "The role is remote, no travel required.": "remote",
    "This is a remote role, but you cannot work remotely from outside the US.": "remote",
    "We are in the office on Tuesdays and Thursdays.": "hybrid",
    "You will work on site Monday to Thursday and from home on Friday.": "hybrid",
    "You will split your time between home and our Boise office.": "hybrid",
    "Expect two days a week in the office and the rest at home.": "hybrid",
    "This is a hybrid role and is not fully remote.": "hybrid",
    "Du arbeitest zwei Tage pro Woche im Homeoffice.": "hybrid",
    "You may work remotely every Monday and Friday.": "hybrid",
    "The week is a mix of working from our offices and from home.": "hybrid",
    "Boise, ID · Full time · Purchasing team · On site": "onsite",
    "<span>Boise, ID</span> <span>Full time</span> <span>Parts team</span> <span>On site</span>": "onsite",
    "This is not a virtual position.": "onsite",
    "We do not use off-site storage.": None,
    "This is an on-site role.": "onsite",
    "Working from home is not an option for this job.": "onsite",
    "Unfortunately remote working isn't available.": "onsite",
    "Remote or hybrid work is not offered.": "onsite",
    "There is no remote option.": "onsite",
    "We cannot offer remote work.": "onsite",
    "Homeoffice ist leider nicht möglich.": "onsite",
    "Pas de télétravail.": "onsite",
    "The office is open Monday to Friday.": None,
    "You will look after our remote monitoring tools.": None,
}
ROW_MODES = {
    ("Remote", "No"): "onsite",
    ("Remote", "Yes"): "remote",
    ("Remote?", "No"): "onsite",
    ("Telework eligible", "No"): "onsite",
    ("Work from home", "Not available"): "onsite",
    ("Remote work", "Not specified"): None,
    ("Hybrid", "No"): None,
    ("Hybrid", "Yes"): "hybrid",
    ("Remote status", "Hybrid"): "hybrid",
    ("Workplace", "On-site"): "onsite",
    ("Télétravail", "Non"): "onsite",
    ("Формат работы", "Удалённо"): "remote",
    ("勤務形態", "フルリモート"): "remote",
}
ROW_TYPES = {
    ("Job type", "Part-time"): "part_time",
    ("Job type", "Full-time, Temporary"): "full_time temporary",
    ("Contract", "Fixed term"): "contract",
    ("Contract", "Permanent"): "",
    ("Seasonal", "No"): "",
    ("Internship?", "No"): "",
    ("Contract", "No"): "",
    ("Part-time", "Yes"): "part_time",
    ("Temporary position", "Yes"): "temporary",
    ("Type de contrat", "Stage"): "internship",
    ("Çalışma şekli", "Tam zamanlı"): "full_time",
    ("고용형태", "계약직"): "contract",
    ("نوع الوظيفة", "دوام جزئي"): "part_time",
}
TITLE_TYPES = {
    "Purchasing Intern": "internship",
    "Summer Internship Program": "internship",
    "Temporary Program Manager": "temporary",
    "Part-time Parts Buyer": "part_time",
    "Internship Coordinator": "",
    "Head of Internships": "",
    "Temporary Works Engineer": "",
    "Temp Desk Consultant": "",
    "Contract Manager": "",
    "Contractor Relations Lead": "",
}


@pytest.mark.parametrize(("sentence", "mode"), SAID_MODES.items())
def test_a_mode_in_a_sentence(sentence, mode):
    assert job(sentence).work_mode == mode


@pytest.mark.parametrize(("row", "mode"), ROW_MODES.items())
def test_a_mode_in_a_row(row, mode):
    assert job(rows=[row]).work_mode == mode


@pytest.mark.parametrize(
    "perk",
    [
        "Work from anywhere for up to 30 days",
        "Work remotely for one month each year",
        "20 remote working days per year",
        "4 weeks remote a year",
    ],
)
def test_some_weeks_away_are_no_mode(perk):
    assert job(perk=perk).work_mode is None


@pytest.mark.parametrize(
    "sentence",
    [
        "Please note that this is not a remote position.",
        "This job is fully on-site.",
        "You must work on site five days a week.",
    ],
)
def test_the_ad_overrules_a_boards_remote_tag(sentence):
    assert job(sentence, place="Remote").work_mode == "onsite"


@pytest.mark.parametrize(
    ("says", "perk", "mode"),
    [
        ("", "", "remote"),
        ("", "Working from home is possible", "hybrid"),
        ("This is a fully remote position.", "Working from home is possible", "remote"),
    ],
)
def test_the_ad_tells_how_much_a_postings_telecommute_means(says, perk, mode):
    assert job(says, perk=perk, jobLocationType="TELECOMMUTE").work_mode == mode


def test_the_employers_name_tells_no_mode():
    name = "Larkfield Hybrid Works"
    page = f"<h1>Parts Buyer</h1><p>Company: {name}</p><h2>About {name}</h2>{BODY.format(perk='', ask='')}"
    found = jobextract.extract(page)
    assert (found.company, found.work_mode) == (name, None)


def test_a_casual_interview_is_no_casual_work():
    assert job("Casual interview: 30 minutes").employment_type == ()


@pytest.mark.parametrize(("row", "types"), ROW_TYPES.items())
def test_a_type_in_a_row(row, types):
    assert job(rows=[row]).employment_type == tuple(types.split())


@pytest.mark.parametrize(("title", "types"), TITLE_TYPES.items())
def test_a_type_in_the_title(title, types):
    assert job(title=title).employment_type == tuple(types.split())


def test_a_plain_row_is_surer_than_a_passing_remark():
    def confidence(html):
        evidence = jobextract.extract(html + BODY, explain=True).evidence
        return next(found.confidence for found in evidence if found.field == "employment_type")

    row = confidence("<h1>Parts Buyer</h1><p>Job type: Full-time</p>")
    assert row > 0.8 > confidence("<h1>Parts Buyer</h1><p>You will work 40 hours a week in our shop.</p>")


@pytest.mark.parametrize(
    ("rows", "least"),
    [
        ([("OTE", "$90,000"), ("Base salary", "$52,000")], 52000),
        ([("Total compensation", "$90,000"), ("Base pay", "$52,000")], 52000),
        ([("Salary", "$90,000 on-target earnings, with a $52,000 base")], 52000),
        ([("Salary", "$52,000 - $60,000 (estimated)")], None),
        ([("Estimated pay", "$52,000 - $60,000")], None),
        ([("Salary", "$52K - $60K (Employer est.)")], 52000),
    ],
)
def test_only_the_employers_base_pay_is_the_salary(rows, least):
    assert job(rows=rows).salary_min == least


@pytest.mark.parametrize(
    ("pay", "expected"),
    [
        ({"baseSalary": "3,100", "salaryCurrency": "CHF"}, (3100, "CHF", "month")),
        ({"baseSalary": {"price": 24, "priceCurrency": "CAD", "unitCode": "HUR"}}, (24, "CAD", "hour")),
        (
            {"baseSalary": {"value": {"value": 900, "minValue": 0, "unitText": "WEEKLY"}}},
            (900, "USD", "week"),
        ),
        ({"estimatedSalary": {"currency": "USD", "value": 52000}}, (None, None, None)),
    ],
)
def test_embedded_pay(pay, expected):
    found = job(**pay)
    assert (found.salary_min, found.salary_currency, found.salary_period) == expected


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("Job-ID: 48213", "48213"),
        ("Auto req ID: 771BR", "771BR"),
        ("Ref. No. LC/26/014", "LC/26/014"),
        ("Requisition: JR 10442", "JR 10442"),
        (
            "To apply, write to the workshop manager with your CV and a short letter, quoting ref LC14.",
            "LC14",
        ),
        ("Bring 2 references", None),
    ],
)
def test_references(text, reference):
    assert job(text).job_id == reference


@pytest.mark.parametrize(
    ("line", "reference"), [("PB-207", "PB-207"), ("#LC/WS/31", "LC/WS/31"), ("GS-12", None), ("Team8", None)]
)
def test_a_code_under_the_headline_is_the_reference(line, reference):
    page = f"<h1>Parts Buyer</h1><p>{line}</p>{BODY.format(perk='', ask='')}"
    assert jobextract.extract(page).job_id == reference


@pytest.mark.parametrize(
    ("given", "years"),
    [
        ({"ask": "2 years and 3 months of experience in purchasing"}, 2.25),
        ({"ask": "Two and a half years' experience in purchasing"}, 2.5),
        ({"ask": "A year and a half of experience in purchasing"}, 1.5),
        ({"ask": "1½ years of experience in purchasing"}, 1.5),
        ({"ask": "2 1/2 years of experience in purchasing"}, 2.5),
        ({"ask": "1 yr 6 mos of experience in purchasing"}, 1.5),
        ({"ask": "Mindestens anderthalb Jahre Berufserfahrung im Einkauf"}, 1.5),
        ({"ask": "6 months to 1 year of experience in purchasing"}, 0.5),
        ({"rows": [("Experience", "3-5 years")]}, 3),
        ({"rows": [("Contract length", "2 years")]}, None),
        ({"experienceRequirements": {"monthsOfExperience": "18"}}, 1.5),
        ({"experienceRequirements": {"description": "Five years in purchasing"}}, 5),
        ({"experienceRequirements": "no requirements"}, None),
        ({"experienceRequirements": {"monthsOfExperience": 108}, "ask": "4+ years of experience"}, 4),
    ],
)
def test_years(given, years):
    assert job(**given).experience_years == years


@pytest.mark.parametrize(
    ("given", "level"),
    [
        ({"ask": "A good first degree and a master's degree in economics"}, "master"),
        ({"rows": [("Education", "High school")]}, "secondary"),
        ({"educationRequirements": {"credentialCategory": "postgraduate degree"}}, "master"),
        ({"educationRequirements": {"credentialCategory": "professional certificate"}}, "vocational"),
        (
            {"educationRequirements": [{"credentialCategory": ["bachelor degree", "associate degree"]}]},
            "associate",
        ),
        ({"educationRequirements": "A PhD in chemistry"}, "doctorate"),
        ({"educationRequirements": "no requirements"}, None),
    ],
)
def test_levels(given, level):
    assert job(**given).education_level == level
