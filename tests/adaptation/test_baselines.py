"""The benchmarks' baselines must be worthy rivals, or beating them would say nothing."""

import importlib
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture
def baselines(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    return importlib.import_module("benchmarks.papers.baselines")


@pytest.mark.parametrize(
    "name", ["SourceSVM", "TSVM", "KMM", "TCA", "PooledSVM", "FeatureReplication", "PlainMKL"]
)
def test_each_learns_labels_and_indicator_matrices(baselines, name, texts):
    for y in (texts.y, np.eye(3, dtype=int)[texts.y]):
        model = getattr(baselines, name)().fit(texts.X, y, texts.X)
        assert model.score(texts.X, y) > 0.8


def test_tsvm_gains_from_unlabelled_rows(baselines, texts):
    plain, transductive = (kind().fit(*texts[:3]) for kind in (baselines.SourceSVM, baselines.TSVM))
    assert transductive.score(*texts[2:]) > plain.score(*texts[2:]) + 0.1


def test_kmm_moves_the_source_mean_to_the_targets(baselines):
    rng = np.random.default_rng(0)
    X, X_target = rng.normal(size=(300, 1)), rng.normal(0.8, 0.5, size=(200, 1))
    weights = baselines.KMM().fit(X, X[:, 0] > 0, X_target).weights_
    assert np.average(X[:, 0], weights=weights) == pytest.approx(X_target.mean(), abs=0.05)


def test_tca_survives_a_drift(baselines, shifted):
    assert baselines.TCA().fit(*shifted[:3]).score(*shifted[2:]) > 0.8
