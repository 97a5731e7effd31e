import pytest

from jobextract.segment.sentences import split_bullets, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Load the van.", "Drive it to the depot."],
        ["Can you lead a shift?", "Tell us!", "We reply within a week."],
        ["B.S. in Accounting or a related field, e.g. Economics"],
        ["A Ph.D. or M.Sc. Physics graduates are welcome."],
        ["Min. 3 yrs. Exp. with SAP"],
        ["Report to Dr. Example at St. Example's Hospital."],
        ["Work for Example Freight Inc.", "We move parcels."],
        ["Licensed in the U.S. Virgin Islands."],
        ["You must be able to work in the U.S.", "We do not sponsor visas."],
        ["Know Node.js and ASP.NET well.", "Use them daily."],
        ["Pay is $18.40 an hour.", "Overtime is paid."],
        ["Assist the Sr. Analyst and Prof. Example, incl. Saturdays."],
        ["Lift 50 lbs.", "You will stand all day."],
        ["Ausbildung als Meister bzw. Techniker"],
        ["Build with the user in mind.", "Listen and iterate."],
        ["The office is in Fresno, CA.", "Parking is free."],
        ["Handle invoices, receipts, etc.", "Report to the owner."],
        ["Join the team.", "Élan counts."],
        ["经验三年。", "本科学历。"],
    ],
)
def test_sentences_are_cut_only_at_their_ends(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_stop_whose_space_was_lost_still_cuts():
    assert split_sentences("Support the team.You will report weekly") == [
        "Support the team.",
        "You will report weekly",
    ]


@pytest.mark.parametrize(
    "mark", ["• ", "•", "- ", "-", "* ", "· ", "– ", "1. ", "12) ", "(a) ", "iv) ", "o ", "✔️ ", "\uf0b7 "]
)
def test_a_leading_mark_is_dropped(mark):
    assert split_bullets(f"{mark}Count the stock") == [("Count the stock", True)]


@pytest.mark.parametrize(
    "line", ["3.5 tonne vans", "2 years in a warehouse", "-18°C freezers", "Leeds · Full time", "e-mail"]
)
def test_text_that_only_resembles_a_mark_stays(line):
    assert split_bullets(line) == [(line, False)]


@pytest.mark.parametrize(
    ("line", "items"),
    [
        ("11. März 2025", [("11. März 2025", False)]),
        ("3. mars 2025 - frist", [("3. mars 2025 - frist", False)]),
        ("11. 3. 2025", [("11. 3. 2025", False)]),
        ("1. Okt.", [("1. Okt.", False)]),
        ("• 11. března 2025", [("11. března 2025", True)]),
        ("2. 11. März 2025", [("11. März 2025", True)]),
        ("- Start am 1. März 2025 oder später", [("Start am 1. März 2025 oder später", True)]),
        ("1. May lift 50 pounds", [("May lift 50 pounds", True)]),
        ("2. Excel 2016", [("Excel 2016", True)]),
    ],
)
def test_a_day_is_no_list_number(line, items):
    assert split_bullets(line) == items


def test_marks_inside_a_line_cut_it():
    assert split_bullets("Duties: • Pick • Pack") == [("Duties:", False), ("Pick", True), ("Pack", True)]
    assert split_bullets("1. Pick orders 2. Pack boxes") == [("Pick orders", True), ("Pack boxes", True)]
