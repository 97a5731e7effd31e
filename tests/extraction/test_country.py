import json

import pytest

import jobextract

AD = """<title>Payroll Clerk | Marlowe Foods</title>{head}<main><h1>Payroll Clerk</h1>
<dl><dt>Company</dt><dd>Marlowe Foods</dd><dt>Location</dt><dd>{place}</dd></dl>
<h2>Responsibilities</h2><ul><li>Prepare the monthly payroll</li><li>Reconcile the wage ledger</li></ul>
<h2>Requirements</h2><ul><li>Strong spreadsheet skills</li><li>Two years of experience</li></ul></main>"""
BRITISH_SITE = '<link rel="canonical" href="https://marlowe.example.co.uk/clerk">'


def posting(**properties):
    data = {"@type": "JobPosting", "title": "Payroll Clerk", **properties}
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


@pytest.mark.parametrize(
    ("place", "head", "country"),
    [
        ("Remote", "", None),
        ("Remote", BRITISH_SITE, "GB"),
        ("Remote, Worldwide", BRITISH_SITE, None),
        ("Lyon, France", BRITISH_SITE, "FR"),
        ("Remote", posting(applicantLocationRequirements={"@type": "Country", "name": "CA"}), "CA"),
        ("Remote in Ireland or Portugal (GMT)", "", "IE"),
        ("Canada (not available in Texas)", "", "CA"),
        ("US-TX-WACO-BLDG 7 ~ 12 Mill Rd ~ BLDG 7", "", "US"),
    ],
)
def test_the_country_follows_the_place_and_else_the_page(place, head, country):
    assert jobextract.extract(AD.format(place=place, head=head)).country == country


def test_a_guessed_country_has_evidence_of_its_own_and_can_be_withheld():
    page = AD.format(place="Remote", head=BRITISH_SITE)
    [evidence] = [
        entry for entry in jobextract.extract(page, explain=True).evidence if entry.field == "country"
    ]
    assert 0.5 < evidence.confidence < 0.9
    assert jobextract.extract(page, min_confidence=0.9).country is None
