import pytest

from jobextract.values.terms.education import education_level
from jobextract.values.terms.experience import experience_years

LEVELS = {
    "High school diploma or GED": "secondary",
    "Five GCSEs, including maths": "secondary",
    "At least two ‘A’ levels": "secondary",
    "NVQ Level 3 in care": "vocational",
    "Certificate or Diploma in Freight": "vocational",
    "Graduate of an approved radiography course": "vocational",
    "Abgeschlossene Ausbildung als Koch": "vocational",
    "Associate's degree in nursing": "associate",
    "Degree or Diploma in Surveying": "associate",
    "B.S. in Geology or a near field, e.g. Physics": "bachelor",
    "BA/BS or equivalent": "bachelor",
    "A degree, preferably in law": "bachelor",
    "A degree in chemistry (Master's preferred)": "bachelor",
    "Bachelor's degree (economics preferred)": "bachelor",
    "Bachelor's degree required; MBA a plus": "bachelor",
    "Bachelor's degree required, Master's preferred": "bachelor",
    "Bachelor's in physics, MSc desirable": "bachelor",
    "Bachelor of Nursing with a diploma in midwifery": "bachelor",
    "A degree and a certificate in first aid": "bachelor",
    "Master's degree in social work": "master",
    "M.S. or Ph.D. in statistics": "master",
    "MS in Robotics": "master",
    "Bac+5 en finance": "master",
    "A PhD degree in botany": "doctorate",
    "Doctor of Pharmacy or an equal degree": "doctorate",
    "Bachelor's degree preferred": None,
    "A degree in law, history or politics is an advantage": None,
    "Ideally educated to degree level": None,
    "Preferred: Master's degree": None,
    "A degree is not required": None,
    "Fluent in MS Office and MS Teams": None,
    "A high degree of care": None,
    "Certified Scrum Master": None,
    "Current forklift licence": None,
}


@pytest.mark.parametrize(("sentence", "level"), LEVELS.items())
def test_education_level(sentence, level):
    assert education_level([(sentence, None)]) == level


YEARS = {
    "3+ years in payroll": 3,
    "At least four years of ward work": 4,
    "Two (2) or more years of driving": 2,
    "2-4 yrs of sales experience": 2,
    "Three to five years' experience": 3,
    "1.5 years of bench work": 1.5,
    "0-2 years in a lab": 0,
    "Six months of till experience": 0.5,
    "6 months to 2 years of kitchen work": 0.5,
    "A year of cleaning experience": 1,
    "5+ experience in Java": 5,
    "8-10+ years in finance, including 3 years in tax or audit": 8,
    "6 years of audit, or 4 years with a master's degree": 4,
    "A 4-year degree and 2 years of experience": 2,
    "2 years of selling required; 5 years preferred": 2,
    "4 years in freight, ideally by sea": 4,
    "5 years in audit, CPA preferred": 5,
    "1 year of theatre work within the last 3 years": 1,
    "Mindestens 3 Jahre Berufserfahrung": 3,
    "5 ans d'expérience": 5,
    "3 years of retail experience preferred": None,
    "Ideally 2 years in a like role": None,
    "It is desirable to have at least 2 years in care": None,
    "Up to 2 years of experience": None,
    "Must be at least 21 years old": None,
    "Be 18 years of age or older": None,
    "We have 20 years of experience in haulage": None,
    "For over 15 years we have baked bread": None,
    "Experience of year-end accounts": None,
}


@pytest.mark.parametrize(("sentence", "years"), YEARS.items())
def test_experience_years(sentence, years):
    assert experience_years([(sentence, None)]) == years


@pytest.mark.parametrize(
    ("heading", "counts"),
    [
        ("Preferred qualifications", False),
        ("Nice to have", False),
        ("Required and preferred", True),
        ("", True),
    ],
)
def test_a_heading_can_make_its_sentences_preferred(heading, counts):
    asks = [("A degree and 3 years of experience", heading)]
    assert (education_level(asks), experience_years(asks)) == (("bachelor", 3) if counts else (None, None))


def test_several_sentences_give_the_lowest_level_and_the_overall_years():
    asks = [("A master's degree", None), ("2 years of SQL", None), ("A BSc and 6 years in data", None)]
    assert (education_level(asks), experience_years(asks)) == ("bachelor", 6)


def test_alternative_sentences_give_the_fewest_years():
    assert experience_years([("A degree and 4 years in data, OR", None), ("8 years in data", None)]) == 4
