import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from jobextract import load_model
from jobextract.adaptation import GapTest
from jobextract.cli import app
from jobextract.learning.adapting.gap import WIDE_GAP, Gap, measure_gap
from jobextract.learning.adapting.intake import Intake
from jobextract.sources import read_pages

PAGES = Path(__file__).parents[2] / "corpora" / "pages"


@pytest.fixture(scope="module")
def ads():
    return Intake.of(read_pages(PAGES), load_model()).ads


def test_a_set_is_no_distance_from_itself(ads):
    gap = measure_gap(ads[:10], ads[:10])
    assert (gap.mmd.statistic, gap.stein.statistic) == pytest.approx((0, 0), abs=1e-6)
    assert min(gap.mmd.p_value, gap.stein.p_value) > 0.9
    assert gap.words_of_a == gap.words_of_b == []


def test_halves_of_one_mixture_differ_by_chance(ads):
    assert "Chance could explain" in measure_gap(ads[::2], ads[1::2]).verdict


def test_a_planted_vocabulary_is_found(ads):
    planted = [replace(ad, texts=[f"{text} quenel brindle" for text in ad.texts]) for ad in ads[1::2]]
    gap = measure_gap(ads[::2], planted)
    assert max(gap.mmd.p_value, gap.stein.p_value) == 0.005
    assert set(gap.words_of_b[:2]) == {"quenel", "brindle"}
    assert "worth adapting" in gap.verdict


def test_a_real_but_narrow_gap_is_not_worth_adapting():
    narrow = GapTest(WIDE_GAP / 2, 0.005)
    assert "gain little" in Gap(narrow, narrow, WIDE_GAP / 2, [], []).verdict


def test_the_command_gives_both_measures_and_the_words():
    result = CliRunner().invoke(app, ["gap", str(PAGES / "accounting"), str(PAGES / "health")])
    mmd, stein, of_a, of_b, verdict = result.stdout.splitlines()
    assert mmd.startswith("MMD") and "(p = " in mmd and "(p = " in stein
    assert "accounting" in of_a and "patient" in of_b
    assert "adapting" in verdict


def test_one_input_is_measured_against_the_given_model(tmp_path):
    def shares(*options):
        result = CliRunner().invoke(app, ["gap", str(PAGES), *options])
        assert result.exit_code == 0
        return [float(share) for share in re.findall(r": ([\d.]+)%", result.stdout)], result.stdout

    shipped = load_model()
    stage = shipped.sentences
    forgetful = replace(stage, keys=np.where(stage.keys % 2, stage.keys, 0))
    shipped.with_stages({"sentences": forgetful}).save(tmp_path / "forgetful.npz")
    (known, near), (unknown, far) = shares(), shares("--model", str(tmp_path / "forgetful.npz"))
    assert known[1] < known[0] < unknown[1] < unknown[0]
    assert "gain little" in near and "More ads" in near
    assert "worth adapting" in far and "Terms that set these ads apart" in far


def test_too_few_ads_name_their_side():
    result = CliRunner().invoke(app, ["gap", str(PAGES / "health"), str(PAGES / "other")])
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"{PAGES / 'other'} has" in result.stderr
