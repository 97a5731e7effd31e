import pytest

from jobextract.values.terms.employment import employment_types
from jobextract.values.terms.work_modes import work_mode

STATED_MODES = {
    "Payroll Clerk (Remote)": "remote",
    "TELECOMMUTE": "remote",
    "Home-based": "remote",
    "Leeds (Hybrid)": "hybrid",
    "Hybrid remote in Derby": "hybrid",
    "Télétravail partiel": "hybrid",
    "Remote type: On-site": "onsite",
    "Remote work: No": "onsite",
    "Reno, NV (not remote)": "onsite",
    "Remote Sensing Analyst": None,
    "Hybrid Cloud Architect": None,
    "Reno, NV": None,
}
PROSE_MODES = {
    "This is a remote, full-time position.": "remote",
    "The role is fully remote.": "remote",
    "We are a remote-first firm.": "remote",
    "#LI-Remote": "remote",
    "We follow a hybrid working pattern.": "hybrid",
    "You will spend three days a week in the office.": "hybrid",
    "You can work from home 2 days per week.": "hybrid",
    "This is not a remote position.": "onsite",
    "Remote work is not available.": "onsite",
    "This job can't be done remotely.": "onsite",
    "The post is office-based.": "onsite",
    "We are in the office five days a week.": "onsite",
    "We need you to be on site.": "onsite",
    "Run remote monitoring of pumps.": None,
    "Design our hybrid cloud.": None,
    "Free on-site parking": None,
    "Experience in a fully remote team helps.": None,
    "Some roles may be fully remote.": None,
}


@pytest.mark.parametrize(("text", "mode"), STATED_MODES.items())
def test_stated_work_mode(text, mode):
    assert work_mode([text], []) == mode


@pytest.mark.parametrize(("sentence", "mode"), PROSE_MODES.items())
def test_work_mode_in_prose(sentence, mode):
    assert work_mode([], [sentence]) == mode


def test_facts_outrank_prose():
    assert work_mode(["On-site"], ["We are a remote-first firm."]) == "onsite"
    assert employment_types(["Part-time"], ["This is a full-time role."]) == ("part_time",)


def test_prose_can_make_embedded_telecommute_hybrid():
    assert work_mode(["TELECOMMUTE"], ["This is a hybrid role."]) == "hybrid"


STATED_TYPES = {
    "FULL_TIME": "full_time",
    "CONTRACTOR": "contract",
    "PER_DIEM": "temporary",
    "INTERN": "internship",
    "Job type: Part-time, Temporary": "part_time temporary",
    "Full or part time": "full_time part_time",
    "Cook (12 month FTC)": "contract",
    "Contract: 6 months": "contract",
    "Contract type: Fixed term": "contract",
    "Contract: Bank": "temporary",
    "Locum Pharmacist": "temporary",
    "Vollzeit, befristet": "full_time contract",
    "CDD à temps partiel": "part_time contract",
    "Permanent full-time contract": "full_time",
    "Contract: Permanent": "",
    "Contract Manager": "",
    "Internal Auditor": "",
    "Bank Teller": "",
    "Early stage": "",
}
PROSE_TYPES = {
    "This is a full-time, permanent position.": "full_time",
    "The post is part time, over three mornings each week.": "part_time",
    "We are looking for a temporary cook to cover the summer.": "temporary",
    "The work comes as a 9 month contract with our client.": "contract",
    "Hours: full time, Monday to Friday from nine until five": "full_time",
    "Lead contract negotiation with carriers.": "",
    "Full-time employees get dental cover.": "",
    "It could lead to a full-time role.": "",
    "Book temporary staff when the ward is short.": "",
}


@pytest.mark.parametrize(("text", "types"), STATED_TYPES.items())
def test_stated_employment_types(text, types):
    assert employment_types([text], []) == tuple(types.split())


@pytest.mark.parametrize(("sentence", "types"), PROSE_TYPES.items())
def test_employment_types_in_prose(sentence, types):
    assert employment_types([], [sentence]) == tuple(types.split())
