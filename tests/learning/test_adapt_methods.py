"""LSM and OKCDA as ways to adapt: the saved model is the estimator's, and works like any other."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pytest
from scipy import sparse

from jobextract import JobExtractError, load_model
from jobextract.labeler.stages.linear import Linear
from jobextract.learning.adapting import adapt_to, lsm_stage, methods, okcda_stage, read_corrected
from jobextract.learning.adapting.intake import Intake
from jobextract.learning.adapting.lsm_stage import KEPT
from jobextract.learning.adapting.recipe import Recipe
from jobextract.learning.adapting.task import CAUTION, Task
from jobextract.learning.matrices import matrix
from jobextract.learning.sample import Sample
from jobextract.pipeline import extraction_of, read
from jobextract.sources import Page, read_pages

CORPORA = Path(__file__).parents[2] / "corpora"
PAGE = CORPORA / "pages/accounting/senior-accountant.html"
ESTIMATORS = {"lsm": (lsm_stage, "LSM"), "okcda": (okcda_stage, "OKCDA")}
each_method = pytest.mark.parametrize("method", ESTIMATORS)


class Run(NamedTuple):
    path: Path
    estimator: Any
    task: Task


@pytest.fixture(scope="module", autouse=True)
def small_limits():
    """Limits that these few pages pass, so that the sampling runs and each fit is quick."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lsm_stage, "MOST_NUMBERS", 2_000_000)
        patch.setattr(lsm_stage, "MOST_LABELLED_ROWS", 1000)
        patch.setattr(lsm_stage, "MOST_TARGET_ROWS", 300)
        patch.setattr(okcda_stage, "MOST_ROWS", 500)
        yield


@pytest.fixture(scope="module")
def base():
    shipped = load_model()
    sample = Sample.unpack(shipped.sample, len(shipped.sentences.keys))
    return replace(shipped, sample=sample.capped(0, 1000).pack())


@pytest.fixture(scope="module")
def ads(base):
    return Intake.of(read_pages(CORPORA / "pages"), base).ads


@pytest.fixture(scope="module")
def corrected():
    return [
        page for page in read_corrected(CORPORA / "pages.labels.jsonl", load_model()) if page.labelled.is_ad
    ]


@pytest.fixture(scope="module")
def runs(base, ads, tmp_path_factory):
    return {method: recorded_run(base, ads, method, tmp_path_factory.mktemp(method)) for method in ESTIMATORS}


def recorded_run(base, ads, method, folder):
    module, name = ESTIMATORS[method]
    kind, fit_stage, estimators, tasks = getattr(module, name), methods.METHODS[method], [], []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, name, lambda **options: estimators.append(kind(**options)) or estimators[-1])
        patch.setitem(methods.METHODS, method, lambda task: tasks.append(task) or fit_stage(task))
        adapt_to(base, ads, (), Recipe(method=method, rounds=1)).save(folder / "model.npz")
    return Run(folder / "model.npz", *estimators, *tasks)


def long_page_scores(run):
    """The feature rows of a page of several blocks, and the saved stage's scores for them."""
    stage = load_model(run.path).sentences
    html = "".join(page.html for page in read_pages(CORPORA / "pages/health"))
    rows = read(
        Page(html=html.replace("</html>", "").replace("</body>", "")), load_model().design
    ).sentence_rows
    assert rows.count > 128
    return matrix([rows], stage.keys), stage.view_scores(rows).sum(axis=1)


def test_an_okcda_model_scores_as_its_estimator_does(runs):
    X, scores = long_page_scores(runs["okcda"])
    np.testing.assert_allclose(scores, runs["okcda"].estimator.decision_function(X), atol=2e-3)


def test_every_kind_of_kernel_is_scored_as_the_estimator_does(runs, tmp_path):
    """A fit may give a kernel no weight, which would hide a fault in it."""
    run = runs["okcda"]
    model, weights = load_model(run.path), np.array([0.1, 0.2, 0.3, 0.4, 0.05])
    model.with_stages({"sentences": replace(model.sentences, kernel_weights=weights)}).save(
        tmp_path / "mixed.npz"
    )
    X, scores = long_page_scores(run._replace(path=tmp_path / "mixed.npz"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(run.estimator, "kernel_weights_", weights)
        np.testing.assert_allclose(scores, run.estimator.decision_function(X), atol=5e-3)


def test_an_lsm_model_scores_as_its_estimator_does_beside_the_kept_weights(runs):
    _, lsm, task = runs["lsm"]
    X, scores = long_page_scores(runs["lsm"])
    old = X @ task.start.weights.astype(np.float32).T + task.start.bias
    new = lsm.decision_function(task.extended(X))
    np.testing.assert_allclose(scores, KEPT * old + (1 - KEPT) * new - CAUTION, atol=5e-3)
    assert lsm.mismatch_.max() > 0  # it compared the domains


def test_the_fits_keep_within_their_limits(runs):
    assert runs["lsm"].estimator.n_singular * len(runs["lsm"].task.start.keys) <= lsm_stage.MOST_NUMBERS
    assert runs["okcda"].estimator.support_vectors_.shape[0] <= okcda_stage.MOST_ROWS


@each_method
def test_the_model_finds_the_duties(method, runs, corrected):
    model = load_model(runs[method].path)
    found, wanted = (
        {
            duty
            for page in corrected
            for duty in extraction_of(page.labelled.page, m, features=page.features).job.duty
        }
        for m in (model, load_model())
    )
    assert len(found & wanted) > 0.8 * len(found | wanted)


@each_method
def test_extracting_needs_numpy_alone(method, runs):
    script = (
        "import sys, jobextract; job = jobextract.extract(sys.stdin.read(), model=sys.argv[1]);"
        "assert job.duty and not {'scipy', 'sklearn'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, runs[method].path], input=PAGE.read_bytes(), check=True)


@each_method
def test_the_file_holds_numbers_and_no_words(method, runs):
    with np.load(runs[method].path, allow_pickle=False) as file:
        assert {file[name].dtype.kind for name in file} <= set("fiu")
        content = b"".join(file[name].tobytes() for name in file).lower()
    assert b"reconcil" in PAGE.read_bytes().lower()
    assert b"reconcil" not in content


@each_method
def test_the_same_input_gives_the_same_bytes(method, runs, base, ads, tmp_path):
    assert recorded_run(base, ads, method, tmp_path).path.read_bytes() == runs[method].path.read_bytes()


@each_method
def test_the_model_adapts_again_to_corrections_alone(method, runs, corrected):
    again = adapt_to(load_model(runs[method].path), (), corrected[:2], Recipe(method=method))
    assert [step["method"] for step in again.about["adapted_on"]] == [method, method]
    assert extraction_of(corrected[0].labelled.page, again).job.duty


def test_kernel_weights_that_do_not_fit_their_kernels_are_refused(runs, tmp_path):
    with np.load(runs["okcda"].path) as file:
        np.savez(tmp_path / "bad.npz", **{**file, "sentences.kernel_weights": np.ones(2)})
    with pytest.raises(JobExtractError, match="damaged"):
        load_model(tmp_path / "bad.npz")


def test_okcda_draws_the_hard_rows_and_keeps_the_total_weight():
    margins = np.repeat([0.0, 2.0], [200, 9800])
    rows = Sample(sparse.csr_array(margins[:, None]), np.ones((len(margins), 1)), np.ones(len(margins)))
    drawn = okcda_stage.telling_rows(rows, Linear(np.array([0]), np.ones((1, 1)), np.zeros(1)), seed=0)
    assert len(drawn.weights) == okcda_stage.MOST_ROWS
    assert (drawn.X.toarray() == 0).sum() == 200
    assert drawn.weights.sum() == pytest.approx(len(margins), rel=0.15)
