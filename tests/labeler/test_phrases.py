"""The right value must be among the stretches that are cut, or no model can choose it."""

import pytest

from jobextract.labeler.mentions.phrases import names_in_prose, parts


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("Head of Talent Acquisition", ["Head of Talent Acquisition"]),
        ("Manager, Recruitment", ["Manager, Recruitment"]),
        ("Hiring Manager", ["Hiring Manager"]),
        ("Hiring Welders", ["Welders"]),
        ("In House Counsel | Ostwick Careers", ["In House Counsel", "Ostwick"]),
        ("Night Nurse (Leeds)", ["Night Nurse", "Night Nurse (Leeds)", "Leeds"]),
        ("[Remote] Data Engineer", ["Data Engineer", "Remote"]),
        ("STORE KEEPER - 2 POSTS", ["STORE KEEPER"]),
        ("华光食品招聘会计", ["华光食品", "会计"]),
        ("招聘专员", ["招聘专员"]),
        ("조리사 2명 (계약직)", ["조리사"]),
    ],
)
def test_the_parts_of_a_line(line, values):
    assert set(values) <= {line[start:end] for start, end in parts(line)}


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("Thrupp, Okoro & Lindell is a firm of twelve solicitors.", "Thrupp, Okoro & Lindell"),
        ("St. Odile Hospice is looking for a cook.", "St. Odile Hospice"),
        ("We bake bread for forty shops from our Wexbury kitchen.", "Wexbury"),
    ],
)
def test_the_names_in_a_sentence(sentence, name):
    assert name in [sentence[start:end] for start, end in names_in_prose(sentence, any_long_name=True)]
