"""Occupation, skills, seniority and preferred asks, as the shipped model gives them."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import jobextract
from jobextract.labeler.batching import Batches
from jobextract.labeler.profile.ad import AdText, Sentence
from jobextract.labeler.profile.scores import ProfileScores
from jobextract.options import Options
from jobextract.pipeline import extraction_of
from jobextract.sources import page_from_text

ROOT = Path(__file__).parents[2]
KEYS = ("preferred", "skill", "seniority", "occupation", "occupation_name")
BOOKKEEPING = ["Prepare monthly financial statements", "Reconcile the general ledger and file tax returns"]


def page(title="Accountant", duties=BOOKKEEPING, asks=("Good communication skills",), wishes=(), heading=""):
    sections = {"Responsibilities": duties, "Requirements": asks, heading or "Nice to have": wishes}
    lists = (f"<h2>{h}</h2><ul><li>{'<li>'.join(items)}</ul>" for h, items in sections.items() if items)
    return f"<title>{title}</title><h1>{title}</h1><p>Join our team in Leeds.</p>{''.join(lists)}"


def job(options=Options(explain=True, assume_ads=True), model=None, **parts):  # noqa: B008
    return extraction_of(page_from_text(page(**parts)), jobextract.load_model(model), options).job


def confidence(found, field):
    [item] = [item for item in found.evidence if item.field == field]
    return item.confidence


def test_an_ad_gets_all_five_with_evidence():
    wish = "Experience with SAP"
    found = job(title="Senior Accountant", asks=["Advanced knowledge of MS Excel and SQL"], wishes=[wish])
    assert (found.occupation, found.occupation_name, found.seniority) == ("2411", "Accountants", "senior")
    assert found.preferred == (wish,)
    assert wish in found.experience
    assert [skill for skill in found.skill if skill in ("SAP", "SQL", "Excel")] == ["Excel", "SQL", "SAP"]
    places = {(item.field, item.value): item.xpath for item in found.evidence}
    assert places["skill", "SAP"] == places["preferred", wish] == places["experience", wish]
    assert places["occupation", "2411"] == places["seniority", "senior"] == places["title", found.title]


@pytest.mark.parametrize(
    ("title", "code"),
    [
        ("Plumber", "7126"),
        ("Krankenpfleger (m/w/d)", "2221"),
        ("Infirmière H/F", "2221"),
        ("Camarero/a", "5131"),
        ("Cuoco", "5120"),
        ("Advogado", "2611"),
        ("Vrachtwagenchauffeur", "8332"),
    ],
)
def test_a_title_alone_is_coded_in_seven_languages(title, code):
    assert job(title=title, duties=(), asks=()).occupation == code


def test_the_work_decides_under_a_vague_title():
    coding = ["Build backend services and APIs in Java", "Review code and deploy software to the cloud"]
    assert job(title="Associate", duties=coding).occupation == "2512"
    assert job(title="Associate").occupation == "2411"


def test_a_guess_says_so_and_can_be_left_out():
    vague = {"title": "Team Star", "duties": ["Help out wherever you are needed"]}
    assert confidence(job(**vague), "occupation") < 0.4 < 0.7 < confidence(job(), "occupation")
    blanked = job(Options(assume_ads=True, min_confidence=0.5), **vague)
    assert (blanked.occupation, blanked.occupation_name) == (None, None)


@pytest.mark.parametrize("title", ["", "Qzxjv", "— ? —"])
def test_no_familiar_word_gives_nothing(title):
    scores = ProfileScores(AdText(title), jobextract.load_model())
    assert [getattr(scores, key).cells() for key in KEYS[:4]] == [[]] * 4


def test_an_ad_scores_the_same_in_any_company():
    wish = Sentence("SQL and Excel are a plus", "requirement", "About you", odds=0.8)
    duties = [Sentence(text, "duty") for text in BOOKKEEPING]
    ads = [
        AdText("Senior Accountant", [*duties, wish], "You will lead a team"),
        AdText(""),
        AdText("SQL Developer", [wish, wish]),
        AdText("Accountant", duties * 600),  # fills the batch
        AdText("Head of Tax"),
        AdText("", [*duties, wish]),
    ]
    model, batches = jobextract.load_model(), Batches()
    for together in [ProfileScores(ad, model, batches) for ad in ads]:
        alone = ProfileScores(together.ad, model)
        assert together.skills() == alone.skills()
        for key in KEYS[:4]:
            assert getattr(together, key).logits.tolist() == getattr(alone, key).logits.tolist()
    assert ProfileScores(ads[0], model, batches).seniority.cells()  # too late for the others' batch


@pytest.mark.parametrize(
    ("title", "level"),
    [
        ("Accountant", None),
        ("Graduate Accountant", "entry"),
        ("Praktikant Buchhaltung", "entry"),
        ("Intermediate Accountant", "mid"),
        ("Sr. Accountant", "senior"),
        ("Head of Accounts", "manager"),
        ("Teamleiterin Buchhaltung", "manager"),
        ("Key Account Manager", None),
        ("Staff Nurse", None),
        ("Chief Financial Officer", "executive"),
    ],
)
def test_seniority(title, level):
    assert job(title=title).seniority == level


def test_a_tool_that_no_list_holds_is_found():
    assert "zorbaflow" in job(asks=["Experience with SQL, ZorbaFlow and Tableau"]).skill


def test_a_very_long_ad_keeps_its_skills():
    asks = [f"Experience with Tool{number}, SQL and Tableau" for number in range(200)]
    assert {"SQL", "Tableau"} <= set(job(asks=asks).skill)


def test_a_skill_is_given_once():
    asks = ["Proficiency in Microsoft Excel", "Knowledge of MS Excel and Word", "Advanced excel skills"]
    assert [skill for skill in job(asks=asks).skill if "excel" in skill.lower()] == ["Excel"]


def test_only_a_wholly_optional_sentence_is_preferred():
    asks = ["A degree in accounting is required", "Knowledge of French is a plus", "Attention to detail"]
    assert job(asks=asks).preferred == (asks[1],)


@pytest.mark.parametrize("heading", ["Desirable", "Ideally you also have:", "It would be great if you have:"])
def test_a_heading_alone_keeps_a_wish_out_of_the_level_and_years(heading):
    wishes = ["A master's degree in finance", "5 years of experience in audit"]
    found = job(wishes=wishes, heading=heading)
    assert (found.preferred, found.education_level, found.experience_years) == (tuple(wishes), None, None)
    required = job(asks=wishes)
    assert (required.education_level, required.experience_years) == ("master", 5)


def test_a_wish_for_one_part_leaves_the_rest_required():
    assert job(asks=["3 years of experience in audit; retail experience preferred"]).experience_years == 3


def test_a_model_of_the_first_release_takes_them_from_the_shipped_one():
    found = job(
        model=ROOT / "tests/stored/format-1/model.npz",
        title="Senior Accountant",
        asks=["Good working knowledge of SQL"],
    )
    assert (found.occupation, found.seniority) == ("2411", "senior")
    assert "SQL" in found.skill


def test_their_weights_are_not_read_unless_a_field_needs_them(tmp_path):
    (tmp_path / "ad.html").write_text(page())
    spy = "import sys; sys.addaudithook(lambda e, a: e == 'open' and print(a[0], file=sys.stderr))"
    command = [sys.executable, "-c", f"{spy}; from jobextract.cli import main; main()", "extract", "ad.html"]
    for fields, is_read in (("title,duty,salary", False), ("title,skill", True)):
        run = subprocess.run([*command, "--fields", fields], cwd=tmp_path, capture_output=True, check=True)
        assert (b"shipped_profile.npz" in run.stderr) == is_read


def test_the_documented_analysis(tmp_path, monkeypatch):
    pytest.importorskip("pandas")
    text = (ROOT / "docs/occupations.md").read_text("utf-8")
    command = re.search("`jobextract (extract .*?)`", text)[1].replace("corpora", str(ROOT / "corpora"))
    monkeypatch.chdir(tmp_path)
    subprocess.run([Path(sys.executable).with_name("jobextract"), *command.split()], check=True)
    exec(re.search("```python\n(.*?)```", text, re.DOTALL)[1], found := {})
    senior = jobextract.extract(ROOT / "corpora/pages/accounting/senior-accountant.html")
    middle = (senior.salary_annual_min + senior.salary_annual_max) / 2
    assert found["median_pay"]["Accountants", senior.region_code, "USD"] == middle
    assert "epidemiology" in found["nurses"]["skill"].explode().tolist()
    assert len(found["top_skills"]) == 10
