"""Small pages, each with one fault that extractors are known for. They run on the shipped model."""

import json
from datetime import date

import pytest

import jobextract

DUTIES = (
    "<h2>Your duties</h2><ul><li>Book deliveries in and out of the yard</li>"
    "<li>Check stock against the weekly count</li><li>Prepare dispatch notes for the drivers</li></ul>"
)
FACTS = "<p>Company: Quayside Supplies</p><p>Location: Tulsa, OK</p>"


def page(
    facts=FACTS, asks="", after="", head="<title>Stock Controller</title>", top="<h1>Stock Controller</h1>"
):
    asked = f"<h2>What you bring</h2><ul><li>A calm manner on the phone</li>{asks}</ul>"
    return f"<html><head>{head}</head><body>{top}{facts}{DUTIES}{asked}{after}</body></html>"


def at(place, line):
    return page(f"<p>Company: Quayside Supplies</p><p>Location: {place}</p><p>{line}</p>")


def json_ld(**values):
    return f'<script type="application/ld+json">{json.dumps({"@type": "JobPosting", **values})}</script>'


def record(html):
    return jobextract.extract(html, as_of=date(2026, 3, 15)).to_dict()


@pytest.mark.parametrize(
    ("place", "line", "pay"),
    [
        ("Tulsa, OK", "Pay: $19.25–$22.75/hr", (19.25, 22.75, "USD", "hour")),
        ("Hull, UK", "Salary: £31-35k", (31000, 35000, "GBP", "year")),
        ("Hull, UK", "Salary: from £29,500 a year", (29500, None, "GBP", "year")),
        ("Hull, UK", "Rate: up to £180 per day", (None, 180, "GBP", "day")),
        ("Halifax, NS", "Salary: $52,000 to $58,000", (52000, 58000, "CAD", "year")),
        ("Auckland, New Zealand", "Salary: $70k - $80k", (70000, 80000, "NZD", "year")),
        ("Singapore", "Salary: $3,200 - $4,000 monthly", (3200, 4000, "SGD", "month")),
        ("Köln, Germany", "Gehalt: 3.400 € - 3.900 € pro Monat", (3400, 3900, "EUR", "month")),
        ("Bern, Switzerland", "Salary: CHF 78'000 – 85'000", (78000, 85000, "CHF", "year")),
        ("Chennai, India", "CTC: Rs. 4,50,000 - 6,00,000 p.a.", (450000, 600000, "INR", "year")),
        ("Chennai, India", "Salary: 5-7 lakhs per annum", (500000, 700000, "INR", "year")),
        ("Durban, South Africa", "Salary: R18 000 - R21 000 per month", (18000, 21000, "ZAR", "month")),
        ("Tulsa, OK", "Salary minimum: $41,000<br>Salary maximum: $55,000", (41000, 55000, "USD", "year")),
        ("Tulsa, OK", "You will manage a budget of $750,000.", (None,) * 4),
        ("Tulsa, OK", "We are backed by $25M in funding.", (None,) * 4),
        ("Tulsa, OK", "Referral bonus: $1,500", (None,) * 4),
        ("Hull, UK", "Bonus: up to £20,000 a year", (None,) * 4),
    ],
)
def test_salary(place, line, pay):
    job = record(at(place, line))
    assert tuple(job[f"salary_{key}"] for key in ("min", "max", "currency", "period")) == pay


@pytest.mark.parametrize(
    ("place", "line", "posted", "closing"),
    [
        ("Tulsa, OK", "Posted 2 weeks ago", "2026-03-01", None),
        ("Tulsa, OK", "Posted 5 hours ago", "2026-03-15", None),
        ("Tulsa, OK", "Posted on 03/01/2026", "2026-03-01", None),
        ("Perth, Australia", "Posted on 03/01/2026", "2026-01-03", None),
        ("Remote", "Posted on 03/01/2026", None, None),
        ("Remote", "Posted: 03/01/2026<br>Closes: 25/01/2026", "2026-01-03", "2026-01-25"),
        ("Tulsa, OK", "Start date: April 6, 2026", None, None),
        ("Hull, UK", "<table><tr><th>Interview date<td>28/02/2026</table>", None, None),
        ("Hull, UK", "Posted 6 days ago — 29 Jan 2026", "2026-01-29", None),
        ("Hull, UK", "Apply by 2nd April 2026", None, "2026-04-02"),
        ("Tulsa, OK", "Open &amp; closing dates: 03/02/2026 to 03/16/2026", "2026-03-02", "2026-03-16"),
    ],
)
def test_dates(place, line, posted, closing):
    job = record(at(place, line))
    assert (job["post_date"], job["closing_date"]) == (posted, closing)


@pytest.mark.parametrize(
    ("place", "parts"),
    [
        ("Wilmington, DE", ("Wilmington", "DE", "US")),
        ("Berlin, DE", ("Berlin", None, "DE")),
        ("Gary, IN", ("Gary", "IN", "US")),
        ("US-TX-Austin", ("Austin", "TX", "US")),
        ("Germany, Hamburg", ("Hamburg", None, "DE")),
    ],
)
def test_places(place, parts):
    job = record(at(place, ""))
    assert (job["location"], job["city"], job["region"], job["country"]) == (place, *parts)


def test_the_currency_tells_a_town_from_its_namesakes():
    assert record(at("Lincoln", "Pay: £13.20 an hour"))["country"] == "GB"
    assert record(at("Lincoln", "Pay: $33.20 an hour"))["country"] == "US"


@pytest.mark.parametrize(
    ("ask", "level", "years"),
    [
        ("Three years of warehouse experience", None, 3),
        ("At least 18 months of experience in stock control", None, 1.5),
        ("Must be at least 21 years old", None, None),
        ("5+ years of logistics experience preferred", None, None),
        ("High school diploma required, a bachelor's degree preferred", "secondary", None),
        ("No college degree required", None, None),
        ("You do not need a degree", None, None),
        ("Graduation from an accredited four-year college or university", "bachelor", None),
        ("Proficient in MS Excel and MS Word", None, None),
        ("M.S. in Supply Chain and 2 years of planning experience", "master", 2),
    ],
)
def test_least_asked(ask, level, years):
    job = record(page(asks=f"<li>{ask}</li>"))
    assert (job["education_level"], job["experience_years"]) == (level, years)


def test_a_sentence_may_be_both_education_and_experience():
    ask = "Bachelor's degree in logistics and 4 years of warehouse experience"
    job = record(page(asks=f"<li>{ask}</li>"))
    assert job["education"] == job["experience"] == [ask]


OTHER_JOBS = (
    "<div><h3>More jobs</h3><div><a href=1>Yard Manager</a><p>Ridge Haulage</p><p>Reno, NV</p>"
    "<p>$90,000 a year</p><p>Posted 2 days ago</p></div></div>"
)
LAYOUTS = {
    "logo as h1": page(top="<h1><a href='/'>JobLantern</a></h1><h2>Stock Controller</h2>"),
    "only in the page title": page(
        "<p>Location: Tulsa, OK</p>",
        top="",
        head="<title>Stock Controller at Quayside Supplies | JobLantern</title>",
    ),
    "board in the branding": page(
        head="<title>Stock Controller - JobLantern</title>"
        "<meta property='og:site_name' content='JobLantern'>",
        after="<footer>© 2026 JobLantern Inc.</footer>",
    ),
    "board as the owner": page(
        head="<title>Stock Controller Jobs in Tulsa - Plankwise</title>",
        top="<a href='/'>Plankwise</a><h1>Stock Controller</h1>",
        after="<p>© 2010 Plankwise LLC. All rights reserved.</p>",
    ),
    "unclosed title": page(head="<title>Stock Controller"),
    "unclosed heading": page(top="<h1>Stock Controller"),
    "definition list": page("<dl><dt>Organisation<dd>Quayside Supplies<dt>Work location<dd>Tulsa, OK</dl>"),
    "old table": page(
        "<table><tr><td><b>Position:</b><td><font>Stock Controller</font><tr><td><b>Employer:</b>"
        "<td>Quayside Supplies<tr><td><b>City:</b><td>Tulsa, OK</table>",
        top="",
        head="<title>JobLantern - Job Details</title>",
    ),
    "column headers": page(
        "<table><tr><th>Company<th>Location<tr><td>Quayside Supplies<td>Tulsa, OK</table>"
    ),
    "chips": page("<div>Quayside Supplies</div><div><span>Tulsa, OK</span> · <span>Full-time</span></div>"),
    "employer's own site": page(
        "<p>Quayside Supplies is a family wholesaler based in Tulsa, OK, and we are growing.</p>",
        head="<title>Careers | Quayside Supplies</title>",
        after="<footer>© 2026 Quayside Supplies. All rights reserved.</footer>",
    ),
    "other jobs beside it": page(after=OTHER_JOBS),
    "stale JSON-LD": page(
        head="<title>Stock Controller</title>"
        + json_ld(title="Inventory Assistant", hiringOrganization="Ridge Haulage", jobLocation="Reno, NV")
    ),
}


@pytest.mark.parametrize("html", LAYOUTS.values(), ids=LAYOUTS)
def test_title_company_and_location_in_any_layout(html):
    job = record(html)
    assert (job["title"], job["company"], job["location"]) == (
        "Stock Controller",
        "Quayside Supplies",
        "Tulsa, OK",
    )
    assert (job["salary"], job["post_date_text"]) == (None, None)


def test_embedded_data_fills_what_the_page_does_not_show():
    pay = {"currency": "CAD", "value": {"minValue": 24, "maxValue": 27, "unitText": "HOUR"}}
    places = [{"address": {"addressLocality": city, "addressRegion": "ON"}} for city in ("Ottawa", "Toronto")]
    data = json_ld(
        title="Stock Controller",
        hiringOrganization={"name": "Quayside Supplies"},
        jobLocation=places,
        baseSalary=pay,
        datePosted="2026-02-01T08:00:00Z",
        validThrough="2026-04-01",
        identifier={"value": "Q-77"},
        employmentType="PART_TIME",
    )
    expected = {
        "company": "Quayside Supplies",
        "locations": ["Ottawa, ON", "Toronto, ON"],
        "country": "CA",
        "salary_currency": "CAD",
        "salary_annual_min": 24 * 2080,
        "post_date": "2026-02-01",
        "closing_date": "2026-04-01",
        "job_id": "Q-77",
        "employment_type": ["part_time"],
    }
    assert expected.items() <= record(page(facts="", head=data)).items()


def test_visible_pay_beats_embedded_pay_and_placeholders_are_none():
    assert record(at("Tulsa, OK", "Salary: $41,000" + json_ld(baseSalary="$55,000")))["salary_min"] == 41000
    assert record(page(head=json_ld(baseSalary={"value": {"minValue": 0, "maxValue": 0}})))["salary"] is None


def test_stand_ins_for_a_reference_and_a_closing_date_are_left_out():
    job = record(page(head=json_ld(identifier="https://example.com/?p=4", validThrough="1970-01-01")))
    assert (job["job_id"], job["closing_date"]) == (None, None)


def test_a_placeholder_is_no_value():
    job = record(page("<p>Company: Confidential</p><p>Location: Not specified</p>"))
    assert (job["company"], job["location"]) == (None, None)


def test_a_title_is_not_cut_at_in_unless_a_place_follows():
    assert (
        record(page(top="<h1>Stock Controller in Cold Storage</h1>"))["title"]
        == "Stock Controller in Cold Storage"
    )


def test_an_icon_is_no_part_of_a_value():
    assert record(page("<p>Quayside Supplies</p><p>📍 Tulsa, OK</p>"))["location"] == "Tulsa, OK"


@pytest.mark.parametrize("line", ["Job ID: 4471-B", "Ref. 4471-B", "<b>Requisition number</b><br>4471-B"])
def test_the_reference_is_read_from_its_caption(line):
    assert record(at("Tulsa, OK", line))["job_id"] == "4471-B"


CARD = "<li><a href='/{0}'>{0}</a><p>Ridge Haulage - Reno, NV - $40,000 - 2 days ago</p></li>"
ROLES = ("Yard Manager", "Stock Clerk", "Van Driver", "Buyer", "Payroll Officer", "Staff Nurse", "Line Cook")


@pytest.mark.parametrize(
    "html",
    [
        f"<title>Jobs in Reno</title><h1>48 jobs in Reno</h1><ul>{''.join(map(CARD.format, ROLES))}</ul>",
        "<title>Stock Controller</title><h1>Stock Controller</h1><p>This vacancy has expired.</p>",
        page(top="<div role=alert>Sorry, this job has expired.</div><h1>Stock Controller</h1>"),
        "<title>Just a moment</title><p>Checking your browser before you go on.</p>",
        "<title>Careers</title><div id=app></div><noscript>Please enable JavaScript.</noscript>",
    ],
)
def test_other_pages_are_not_jobs_and_have_no_fields(html):
    job = record(html)
    assert (job["is_job"], job["title"], job["duty"], job["error"]) == (False, None, [], None)
