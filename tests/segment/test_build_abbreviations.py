import runpy
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts" / "build_abbreviations.py"
TOWNS = ["Hull", "Leeds", "York", "Bath", "Derby"]


@pytest.fixture(scope="module")
def learn():
    return runpy.run_path(str(SCRIPT))["learn"]


def ads(*lines, towns=TOWNS):
    """An employer a town, each with its own wording of the lines."""
    filler = "we are a small and friendly firm that has served the people of the town for many years " * 3
    return {town: [filler, *(line.format(town) for line in lines)] for town in towns}


def test_a_stop_inside_sentences_or_before_names_marks_an_abbreviation(learn):
    lines = ["Drive to {} approx. twice a week", "Report to Dr. {} daily", "Join the {} team. Meet us"]
    assert learn(ads(*lines)) == {"approx": False, "dr": False}


def test_one_that_also_ends_lines_is_closing(learn):
    assert learn(ads("{} Inc. is hiring", "Work for {} Inc.")) == {"inc": True}


def test_a_short_word_that_ends_sentences_is_none(learn):
    assert learn(ads("Work in {} on AI. Learn fast", "Bring {} to AI.")) == {}


def test_it_takes_several_employers_in_their_own_words(learn):
    assert learn(ads("Drive to {} approx. twice a week", towns=TOWNS[:2])) == {}
    assert learn(ads("This board replies in approx. two days")) == {}
