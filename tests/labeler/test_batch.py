"""A page's numbers are the same to the last bit, alone and among others."""

from pathlib import Path

import numpy as np
import pytest

import jobextract
from jobextract.labeler.batch import PageBatch
from jobextract.labeler.batching import Batches
from jobextract.labeler.features.bounds import Bounds, totals
from jobextract.labeler.scores import PageScores, side_by_side
from jobextract.pipeline import read
from jobextract.record import SINGLE_FIELDS
from jobextract.sources import Page, read_pages

ROOT = Path(__file__).parents[2]
MODELS = [None, ROOT / "tests/stored/format-1/model.npz", *sorted(ROOT.glob("tests/stored/*/kinds/*.npz"))]
ODD_PAGES = [
    "<p>...</p>",  # no word and no mention
    "<h1>Cook</h1>",
    "<p>£12 an hour</p>",
    "<ul><li>Prepare the monthly payroll for all staff.</li><li>Reconcile the wage ledger.</li></ul>",
    "<title>Cook\n|\nHarbour Foods</title><h2>Duties</h2><p>Posted 3 March 2025</p><h1>Cook</h1>",
    "<p>...</p>",
]


def numbers(scores):
    return {
        "words": [scores.words.row.tolist(), scores.words.word.tolist()],
        "context": scores.context_inputs.tolist(),
        "lists": [scores.lists.tolist(), scores.unadapted_lists.tolist()],
        "outline": scores.outline,
        "shortlists": list(map(scores.shortlist, SINGLE_FIELDS)),
        "choosers": [scores.chooser_inputs(field).tolist() for field in SINGLE_FIELDS],
        "choices": [[choice.confidence for choice in scores.choices(field)] for field in SINGLE_FIELDS],
        "gate": [scores.gate_inputs.tolist(), scores.is_job],
    }


@pytest.mark.parametrize("path", MODELS, ids=lambda path: path.stem if path else "shipped")
def test_a_page_scores_the_same_in_any_company(path):
    model = jobextract.load_model(path)
    samples, odd = list(read_pages(ROOT / "corpora/pages"))[::3], [Page(html=html) for html in ODD_PAGES]
    pages = [read(page, model.design) for page in [*odd, *samples, *odd]]
    together = list(side_by_side([page for page in pages if page.document.fragments], model))
    assert len(together[0].batch.stack.pages) > len(odd)
    for scores in together:
        assert numbers(scores) == numbers(PageScores(scores.page, model))


def test_a_batch_takes_no_page_once_it_is_full_or_begun():
    model, batches = jobextract.load_model(), Batches()

    def joining(lines):
        return PageScores(read(Page(html="<p>Fry eggs.</p>" * lines), model.design), model, batches)

    first, filling, next_one = joining(1), joining(PageBatch.FULL), joining(1)
    assert first.batch is filling.batch is not next_one.batch
    assert next_one.is_job == first.is_job
    assert joining(1).batch is not next_one.batch


def test_bounds_keep_pages_apart_and_allow_empty_ones():
    pages, values = Bounds([0, 3, 0, 2, 0]), np.array([2, 1, 3, 5, 4])
    assert pages.sums(values).tolist() == [0, 6, 0, 9, 0]
    assert pages.maxima(values, -1).tolist() == [-1, 3, -1, 5, -1]
    assert pages.ranked(values).tolist() == [2, 0, 1, 3, 4]
    assert pages.running_counts(values > 1).tolist() == [1, 1, 2, 1, 2]
    assert pages.running_minima(values).tolist() == [2, 1, 1, 5, 4]
    assert pages.running_minima(-values + 5, backwards=True).tolist() == [2, 2, 2, 0, 1]
    assert pages.latest(values % 3 == 1).tolist() == [-1, 1, 1, -1, 4]


def test_the_rows_before_leave_no_trace_in_totals():
    values = np.random.default_rng(0).random(10_000) ** 9
    running = totals(values)[-11:]
    assert (running - running[0]).tolist() == totals(values[-10:]).tolist()
    assert running[-1] == pytest.approx(values.sum())
