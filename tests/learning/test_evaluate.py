import importlib.util
from pathlib import Path

import pytest

import jobextract
from jobextract import Job
from jobextract.labels.files import read_labels
from jobextract.learning.evaluate import score
from jobextract.pipeline import extraction_of

ROOT = Path(__file__).parents[2]
CORPUS = ROOT / "corpora" / "pages.labels.jsonl"
REFERENCE = ROOT.parent / "shared" / "tools" / "score.py"


def test_scores_by_hand():
    label = {
        "kind": "ad",
        "title": ["Cook"],
        "company": ["Elm Care Ltd"],
        "duty": ["Plan the menus", "Order food"],
    }
    right = Job(is_job=True, title="COOK", company="Elm Care", duty=("Plan the menus.", "Free parking"))
    result = score([(label, right), ({"kind": "listing"}, Job(is_job=True, title="Jobs"))])
    figures = {name: (each.precision, each.recall) for name, each in result.fields.items()}
    assert figures == {"title": (0.5, 1), "company": (1, 1), "duty": (0.6, 0.5), "is_job": (0, 0)}


def test_the_shipped_model_reads_the_samples():
    assert jobextract.evaluate(CORPUS).core_f1 > 0.85


@pytest.mark.skipif(not REFERENCE.exists(), reason="the reference scorer is in ../shared, which is absent")
def test_evaluate_agrees_with_the_reference_scorer():
    spec = importlib.util.spec_from_file_location("score", REFERENCE)
    reference = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(reference)
    items = read_labels(CORPUS)
    records = [extraction_of(item.page, jobextract.load_model()).job.to_dict() for item in items]
    expected = reference.score([item.label for item in items], records)["fields"]
    ours = jobextract.evaluate(CORPUS).fields
    assert {name: each.f1 for name, each in ours.items()} == pytest.approx(
        {n: e["f1"] for n, e in expected.items()}
    )
