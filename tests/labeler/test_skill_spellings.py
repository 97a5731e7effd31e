import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import jobextract
from jobextract.labeler.profile.ad import Ads, AdText, Sentence
from jobextract.labeler.profile.of_spans import Spans
from jobextract.labeler.profile.spelling import letters_of, pattern_of, spelled
from jobextract.labeler.profile.stages import SPELLINGS
from jobextract.labeler.profile.tokens import word_of


def spellings():
    return jobextract.load_model().having(SPELLINGS).stages[SPELLINGS]


@pytest.mark.parametrize(
    "names",
    [
        "Excel, MS Excel, Microsoft Excel, EXCEL, ms-excel",
        "Python, python, PYTHON",
        "Power BI, PowerBI, power bi",
        "Node.js, NodeJS, node js",
        "problem-solving, Problem Solving, problem–solving",
        "financial statements, Financial Statement",
        "forklift, Forklifts",
        "CI/CD, ci / cd",
        "driving licence, Driver’s License",
        "zorbaflow pipeline, ZorbaFlow Pipelines, ZORBAFLOW-pipeline",
    ],
)
def test_spellings_come_out_as_the_first(names):
    assert {spellings().usual(name) for name in names.split(", ")} == {names.partition(",")[0]}


@pytest.mark.parametrize("names", ["C, C++, C#", "Canva, canvas", "security, securities", "Java, JavaScript"])
def test_different_skills_stay_apart(names):
    assert [spellings().usual(name).lower() for name in names.split(", ")] == names.lower().split(", ")


@pytest.mark.parametrize(
    "spelling", ["Power BI", "policies", "organization", "ASP.NET", "Übersetzung", "R&D"]
)
def test_a_pattern_restores_a_spelling_and_holds_no_word(spelling):
    pattern = pattern_of(letters_of(spelling), spelling)
    assert spelled(letters_of(spelling), pattern) == spelling
    assert set(pattern) <= set("aA_ .iesz")


def test_used_spellings_can_be_sent_to_a_worker():
    assert spellings().usual("sql") == pickle.loads(pickle.dumps(spellings())).usual("sql") == "SQL"


def test_spans_keep_a_tools_marks_and_stop_at_punctuation():
    spans = Spans.of(
        Ads([AdText("Coder", [Sentence("C++, .NET (Node.js) and IT-security; C#", "requirement")])])
    )
    found = {spans.text(span) for span in range(len(spans.first))}
    assert found == {"C++", ".NET", "Node.js", "IT", "security", "IT-security", "C#"}


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(st.sampled_from("aZs1 .-/&'’+#_(\n\tßİのは語\u0301\ud800"), max_size=25))
def test_any_span_is_text_of_its_sentence_and_has_a_spelling(text):
    spans = Spans.of(Ads([AdText(text, [Sentence(text, "duty")])]))
    for span in range(len(spans.first)):
        assert spans.text(span) in text.replace("\n", " ")
        assert spellings().usual(spans.text(span))


@pytest.mark.parametrize(("piece", "word"), [(" SQL", "SQL"), (", Café", "Café"), (" を用", "用")])
def test_a_word_is_its_piece_without_marks_and_particles(piece, word):
    assert word_of(piece) == word
