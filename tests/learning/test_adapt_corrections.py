"""A correction shows on its page, carries over to pages laid out alike, and leaves the others alone."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import jobextract
from jobextract import load_model
from jobextract.labeler.features.hashing import keys_of
from jobextract.labeler.stages.network import Network
from jobextract.learning.adapting import read_corrected
from jobextract.learning.adapting.amending import MARGIN, amend
from jobextract.learning.adapting.intake import Intake
from jobextract.learning.adapting.unlearned import account_of_corrections
from jobextract.learning.sample import Sample
from jobextract.pipeline import extraction_of, read
from jobextract.record import LIST_FIELDS, SINGLE_FIELDS
from jobextract.sources import Page, read_pages

CORPORA = Path(__file__).parents[2] / "corpora"
# Each page states two values for every single field, so that a test can ask for the one not chosen.
CORRECTED = {
    "title": ("Depot Supervisor", "Warehouse Team Leader"),
    "company": ("Thrupnall Recruitment", "Ostwick Freight"),
    "location": ("Leeds", "Bradford"),
    "salary": (31000, 36000),
    "post_date": ("2024-03-04", "2024-02-19"),
    "kit": ("Steel boots and a winter jacket", "A tablet for the stock count"),
}
SIBLING = {
    "title": ("Payroll Officer", "Senior Accounts Assistant"),
    "company": ("Marlbeck Recruitment", "Denholt Foods"),
    "location": ("Bristol", "Swindon"),
    "salary": (27000, 29500),
    "post_date": ("2024-06-21", "2024-05-30"),
    "kit": ("A laptop and a second screen", "A desk by the window"),
}
PAGE = """<title>Vacancy</title><main><h1>{title[0]}</h1>
<div class="vz"><div class="grd">Graded as: {title[1]}</div><div class="org">Company: {company[0]}</div>
<div class="prn">Principal: {company[1]}</div><div class="loc">Location: {location[0]}</div>
<div class="rpt">Muster: {location[1]}</div><div class="sal">Salary: £{salary[0]:,} a year</div>
<div class="rvs">Uplifted: £{salary[1]:,} a year</div><div class="pst">Posted: {post_date[0]}</div>
<div class="ldg">Lodged: {post_date[1]}</div></div>
<h2>Responsibilities</h2><ul><li>Plan the work of the team in {location[0]} each day</li>
<li>Keep accurate records and report to the manager</li><li>Train new starters</li></ul>
<h2>Requirements</h2><ul><li>Two years' experience as a {title[0]}</li><li>Good communication skills</li></ul>
<h2>Kitbag</h2><ul><li>{kit[0]}</li><li>{kit[1]}</li></ul></main>"""


@pytest.fixture(scope="module")
def base():
    shipped = load_model()
    return replace(
        shipped, sample=Sample.unpack(shipped.sample, len(shipped.sentences.keys)).capped(0, 3000).pack()
    )


@pytest.fixture
def corrected(base, tmp_path):
    def adapt(html, model=base, **label):
        (tmp_path / "mine.labels.jsonl").write_text(json.dumps({"html": html, **label}))
        jobextract.adapt(labels=tmp_path / "mine.labels.jsonl", model=model).save(tmp_path / "mine.npz")
        return load_model(tmp_path / "mine.npz")

    return adapt


def value_of(field, html, model):
    job = jobextract.extract(html, model=model)
    return {"salary": job.salary_min, "post_date": str(job.post_date)}.get(field, getattr(job, field))


def label_of(field, value):
    forms = {"salary": {"min": value, "max": value}, "post_date": {"iso": value}}
    return {field: forms.get(field, [value]), "fields": [field]}


@cache
def sample_pages():
    return [(page, read(page, load_model().design)) for page in read_pages(CORPORA / "pages")]


def sample_values(field, model):
    return [
        getattr(extraction_of(page, model, features=features).job, field) for page, features in sample_pages()
    ]


@pytest.mark.parametrize("field", SINGLE_FIELDS)
def test_a_single_value(base, corrected, field):
    page, sibling = PAGE.format(**CORRECTED), PAGE.format(**SIBLING)
    other = int(value_of(field, page, base) != CORRECTED[field][1])
    assert value_of(field, sibling, base) != SIBLING[field][other]
    model = corrected(page, **label_of(field, CORRECTED[field][other]))
    assert value_of(field, page, model) == CORRECTED[field][other]
    assert value_of(field, sibling, model) == SIBLING[field][other]
    changed = sum(map(lambda a, b: a != b, sample_values(field, base), sample_values(field, model)))
    assert changed <= 2


def test_a_value_that_should_be_blank(base, corrected):
    page = PAGE.format(**CORRECTED)
    assert value_of("salary", page, base)
    assert value_of("salary", page, corrected(page, fields=["salary"])) is None


def test_a_corrected_name_gets_no_weight_of_its_own(corrected):
    model = corrected(PAGE.format(**CORRECTED), **label_of("company", "Ostwick Freight"))
    key = keys_of("word", load_model().design.lexicon.words(["Ostwick"]).word)[0]
    assert key not in model.mentions.keys
    assert key not in model.sentences.keys


def test_a_section_under_a_new_heading(corrected):
    base = load_model()  # how far a heading carries depends on the whole sample
    page, sibling = PAGE.format(**CORRECTED), PAGE.format(**SIBLING)
    job = jobextract.extract(page, model=base)
    label = {"duty": [*job.duty, *CORRECTED["kit"]], "requirement": ["Good communication skills"]}
    model = corrected(page, base, fields=["duty", "requirement", "benefit", "education"], **label)
    assert jobextract.extract(page, model=model).duty == tuple(label["duty"])
    duty = LIST_FIELDS.index("duty")
    before, after = (
        extraction_of(Page(html=sibling), m).scored.lists[-2:, duty].mean() for m in (base, model)
    )
    assert after > before + 0.25


def test_one_sentence_against_its_whole_section(corrected):
    page, odd_one = PAGE.format(**CORRECTED), "Keep accurate records and report to the manager"
    duties = ["Plan the work of the team in Leeds each day", "Train new starters"]
    job = jobextract.extract(page, model=corrected(page, duty=duties, benefit=[odd_one], fields=[]))
    assert (job.duty, job.benefit) == (tuple(duties), (odd_one,))


def test_a_page_that_is_no_ad_and_back(base, corrected):
    page = PAGE.format(**CORRECTED)
    model = corrected(page, kind="not_ad")
    assert [value_of("is_job", page, m) for m in (base, model)] == [True, False]
    assert value_of("is_job", PAGE.format(**SIBLING), model) is False
    assert sample_values("is_job", model) == sample_values("is_job", base)
    assert value_of(
        "is_job", page, corrected(page, model=model, kind="ad", fields=["title"], title=["Depot Supervisor"])
    )


def test_a_page_in_both_inputs_counts_once_and_its_last_label_holds(base, tmp_path):
    page = PAGE.format(**CORRECTED)
    lines = [json.dumps({"html": page, "title": [title]}) for title in CORRECTED["title"]]
    (tmp_path / "mine.labels.jsonl").write_text("\n".join(lines))
    pages = [Page(html=f"{page}<!-- saved again -->"), Page(html=PAGE.format(**SIBLING))]
    intake = Intake.of(pages, base, corrected=read_corrected(tmp_path / "mine.labels.jsonl", load_model()))
    assert intake.describe() == "1 job ad and 1 corrected page"
    assert intake.corrected[0].labelled.label["title"] == ["Warehouse Team Leader"]


def test_an_amendment_is_local_and_spares_a_close_row_that_was_right():
    always_no = Network(np.zeros((2, 1)), np.zeros(1), np.zeros((1, 1)), np.array([-2.0]))
    inputs, targets = np.array([[0, 0], [0.7, 0]]), np.array([[1.0], [0.0]])
    amended = amend(always_no, inputs, targets, np.array([True, False]), reach=1.0)
    logits = amended.logits(np.array([*inputs, [0, 5]]))
    np.testing.assert_allclose(logits.ravel(), [MARGIN, -2, -2], atol=0.06)


def test_every_correction_that_was_not_learned_is_named(base, tmp_path):
    page = PAGE.format(**CORRECTED).replace("Thrupnall Recruitment", "Thrupnall®")
    label = {"company": "Thrupnall", "experience_years": 5, "employment_type": ["contract"], "job_id": "A1"}
    label |= {"work_mode": "remote", "country": "IE", "closing_date": "2024-04-01"}
    (tmp_path / "mine.labels.jsonl").write_text(json.dumps({"html": page, "fields": [], **label}))
    told = list(account_of_corrections(base, base, read_corrected(tmp_path / "mine.labels.jsonl", base)))
    assert {line.split()[2] for line in told if line.startswith("  page 1: ")} == label.keys()
    assert "  page 1: experience_years is 2, not 5" in told
    assert "extract --labels" in told[-1]


def test_a_checked_place_does_not_teach_the_name_that_runs_into_it(tmp_path):
    place = "Prague, Prague, Czechia"
    page = PAGE.format(**CORRECTED).replace("</h1>", f"</h1><p><a>Orchard</a> <span>{place}</span></p>")
    (tmp_path / "mine.labels.jsonl").write_text(json.dumps({"html": page, "location": place}))
    [example] = read_corrected(tmp_path / "mine.labels.jsonl", load_model())
    texts = [mention.text for mention in example.features.mentions]
    targets = dict(zip(texts, example.mention_targets[:, SINGLE_FIELDS.index("location")], strict=True))
    assert (targets[place], targets[f"Orchard {place}"]) == (1, 0)


def test_a_page_of_another_layout_keeps_its_value(base, tmp_path):
    """The same captions in other markup, which the correction would reach if the page were not given."""
    page, sibling = PAGE.format(**CORRECTED), PAGE.format(**SIBLING)
    skin = " ".join(f"<i class='{a}skin{b} {a}trim{b}'>Menu</i><br>" for a in "abcdef" for b in "ghijk")
    stranger = f"{sibling}<footer>{skin}</footer>"
    wanted = CORRECTED["salary"][int(value_of("salary", page, base) != CORRECTED["salary"][1])]
    labels = tmp_path / "mine.labels.jsonl"
    labels.write_text(json.dumps({"html": page, **label_of("salary", wanted)}))
    (tmp_path / "stranger.html").write_text(stranger, "utf-8")
    alone, beside = (jobextract.adapt(inputs, labels=labels, model=base) for inputs in ((), tmp_path))
    before = value_of("salary", stranger, base)
    assert value_of("salary", stranger, alone) != before
    assert value_of("salary", stranger, beside) == before
    assert value_of("salary", page, beside) == wanted
