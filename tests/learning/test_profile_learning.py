"""Labels for occupation, skills, seniority and preferred asks: reading, scoring, correcting and training."""

import json
from itertools import product

import numpy as np
import pytest
from scipy import sparse

import jobextract
from jobextract.labeler.features.hashing import Rows
from jobextract.labeler.profile.stages import CORRECTIONS, PROFILE_FIELDS
from jobextract.labels.files import read_labels
from jobextract.learning.agreement import skill_tally
from jobextract.learning.examples import Example
from jobextract.learning.profile import train
from jobextract.learning.profile.voting import fit_votes

WISH = "Experience in a shared service centre"


def page(title="Ledger Wrangler", company="Crumb & Co", wish=WISH, heading="Cherries on top"):
    return f"""<title>{title} at {company}</title><h1>{title}</h1><p>{company} is hiring in Leeds.</p>
    <h2>Responsibilities</h2><ul><li>Prepare monthly financial statements<li>Send the weekly figures to head
    office<li>Reconcile the general ledger</ul><h2>Requirements</h2><ul><li>Knowledge of MS Excel and SQL
    <li>A degree in accounting</ul><h2>{heading}</h2><ul><li>{wish}<li>Knowledge of payroll law</ul>"""


def written(tmp_path, *labels):
    path = tmp_path / "own.labels.jsonl"
    path.write_text("".join(json.dumps(label) + "\n" for label in labels))
    return path


def label_of(html, **values):
    return {"html": html, "fields": list(values), **values}


@pytest.mark.parametrize(
    ("given", "read"), [("2411", ["2411"]), (110, ["0110"]), ([2411, "3313"], ["2411", "3313"])]
)
def test_codes_are_read_as_a_spreadsheet_may_leave_them(tmp_path, given, read):
    [labelled] = read_labels(written(tmp_path, label_of(page(), occupation=given)))
    assert labelled.label["occupation"] == read


def test_a_code_that_is_no_unit_group_is_named(tmp_path):
    with pytest.warns(UserWarning, match='unit groups such as 2411, not "9999"'):
        read_labels(written(tmp_path, label_of(page(), occupation=["9999"])))


@pytest.mark.parametrize(
    ("given", "labelled", "tally"),
    [
        (["Excel"], ["Microsoft Excel"], (1, 1, 1, 1)),
        (["budgets", "Budget"], ["budget"], (1, 1, 1, 1)),
        (["C"], ["C++"], (0, 1, 0, 1)),
        (["tax"], ["state and federal tax"], (0, 1, 0, 1)),
        (["tax", "tax law"], ["tax law"], (1, 2, 1, 1)),
    ],
)
def test_skills_are_paired_once_and_by_their_words(given, labelled, tally):
    assert skill_tally(given, labelled) == tally


def test_evaluate_accepts_any_labelled_code(tmp_path):
    html = page("Senior Accountant", heading="Desirable")
    right = label_of(html, occupation=["3313", "2411"], seniority="senior", preferred=[WISH], skill=["SQL"])
    scores = jobextract.evaluate(written(tmp_path, right, right | {"occupation": ["3313"]})).fields
    assert (scores["occupation"].f1, scores["seniority"].f1) == (0.5, 1)
    assert (scores["preferred"].recall, scores["skill"].recall) == (1, 1)
    assert scores["skill"].precision < 1


FIXES = {
    "occupation": ["6121"],
    "seniority": "mid",
    "skill": ["weekly figures", "Microsoft Excel"],
    "preferred": [WISH, "Knowledge of payroll law"],
}


@pytest.fixture(scope="module")
def corrected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corrected")
    jobextract.adapt(labels=written(folder, label_of(page(), **FIXES))).save(folder / "model.npz")
    return jobextract.load_model(folder / "model.npz")


def test_a_corrected_page_comes_out_as_corrected(corrected):
    before, after = (jobextract.extract(page(), model=model) for model in (None, corrected))
    assert all(getattr(before, field) != getattr(after, field) for field in PROFILE_FIELDS)
    assert (after.occupation, after.seniority, list(after.preferred)) == ("6121", "mid", FIXES["preferred"])
    assert [skill.removesuffix("s") for skill in after.skill] == ["weekly figure", "Excel"]


def test_corrections_carry_to_the_same_title_heading_and_phrase(corrected):
    wish = "Experience with month-end reporting"
    found = jobextract.extract(page("Ledger Wrangler (Nights)", "Oat Ltd", wish), model=corrected)
    assert (found.occupation, found.seniority) == ("6121", "mid")
    assert wish in found.preferred
    assert any(skill.startswith("weekly figure") for skill in found.skill)


def test_corrections_leave_other_titles_and_headings_alone(corrected):
    other = page("Ledger Clerk", wish="Experience in audit", heading="About you")
    before, after = (jobextract.extract(other, model=model) for model in (None, corrected))
    assert (after.occupation, after.seniority) == (before.occupation, before.seniority)
    assert "Experience in audit" not in after.preferred


def test_later_corrections_keep_earlier_ones(corrected, tmp_path):
    later = written(tmp_path, label_of(page("Number Herder"), occupation=["0110"]))
    model = jobextract.adapt(labels=later, model=corrected)
    codes = [
        jobextract.extract(page(t), model=model).occupation for t in ("Number Herder", "Ledger Wrangler")
    ]
    assert codes == ["0110", "6121"]


def test_labels_of_the_first_release_correct_none_of_them(tmp_path):
    model = jobextract.adapt(labels=written(tmp_path, {"html": page(), "title": ["Ledger Wrangler"]}))
    assert not [stage for stage in model.stages if stage.startswith(CORRECTIONS)]


def test_a_few_labels_train_by_correcting(tmp_path):
    label = label_of(page(), duty=["Reconcile the general ledger"], occupation=["6121"])
    model = jobextract.train(written(tmp_path, label))
    assert "occupation" not in model.stages
    assert jobextract.extract(page(), model=model).occupation == "6121"


def test_enough_labels_train_the_stages_afresh(tmp_path, monkeypatch):
    monkeypatch.setattr(train, "FEWEST_EMPLOYERS", 20)
    jobs = {"Wrangler": ("6121", "mid"), "Herder": ("0110", "entry")}
    labels = [
        label_of(page(f"Ledger {job}", f"Firm {n}"), **FIXES)
        | {"company": [f"Firm {n} {job}"], "occupation": [jobs[job][0]], "seniority": jobs[job][1]}
        for job, n in product(jobs, range(25))
    ]
    examples = [*map(Example.of, read_labels(written(tmp_path, *labels)))]
    train.with_profile(jobextract.load_model(), examples).save(tmp_path / "model.npz")
    model = jobextract.load_model(tmp_path / "model.npz")
    assert set(PROFILE_FIELDS) <= set(model.stages)
    assert not [stage for stage in model.stages if stage.startswith(CORRECTIONS)]
    for job, wanted in jobs.items():
        found = jobextract.extract(page(f"Night {job}", "Oat Ltd"), model=model)
        assert (found.occupation, found.seniority, list(found.preferred)) == (*wanted, FIXES["preferred"])
        assert [skill.removesuffix("s") for skill in found.skill] == ["weekly figure", "Excel"]


def rows_of(X):
    entries = X.tocoo()
    return Rows(X.shape[0], entries.row, entries.col, entries.data, np.zeros(X.nnz, np.int8))


@pytest.mark.parametrize(("outputs", "most"), [(3, None), (20, 4)])
def test_votes_learn_and_score_as_their_dense_matrix_would(outputs, most):
    chance = np.random.default_rng(0)
    y = chance.integers(outputs, size=400)
    X = sparse.csr_array(np.hstack([np.eye(outputs)[y], chance.random((400, 10)) < 0.2]).astype(np.float32))
    votes = fit_votes(X, sparse.csr_array(np.eye(outputs)[y]), rate=0.5, epochs=3, most=most)
    dense = np.zeros((X.shape[1], outputs))
    dense[votes.keys.repeat(votes.sizes), votes.outputs] = votes.weights * votes.step
    scores = votes.scores(rows_of(X))
    assert scores == pytest.approx(X @ dense + votes.bias, abs=1e-4)
    assert votes.scores(rows_of(X[[7]])) == pytest.approx(scores[[7]], abs=1e-4)
    assert (scores.argmax(axis=1) == y).all()
