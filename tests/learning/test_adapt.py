"""Adapting to unlabelled ads, in an invented trade whose words no model can have met."""

import io
import random
import re
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse

import jobextract
from jobextract import JobExtractError, load_model
from jobextract.adaptation import LRSC
from jobextract.labeler.features.hashing import keys_of
from jobextract.labeler.features.of_sentences import WORD_FAMILY
from jobextract.labeler.model import UNADAPTED
from jobextract.learning.adapting import adapt_to, methods
from jobextract.learning.adapting.account import account
from jobextract.learning.adapting.intake import NOT_AD, REPEAT, SURPLUS, UNREADABLE, Intake
from jobextract.learning.adapting.lists import _mean_at_labelled_shares, own_odds
from jobextract.learning.adapting.novelty import Novelty
from jobextract.learning.adapting.recipe import Recipe
from jobextract.learning.adapting.terms import own_terms
from jobextract.learning.adapting.vocabulary import widened
from jobextract.learning.matrices import matrix
from jobextract.learning.sample import Sample
from jobextract.pipeline import extraction_of, read
from jobextract.record import LIST_FIELDS
from jobextract.sources import Page, read_pages

CORPORA = Path(__file__).parents[2] / "corpora"
READ_FROM_LISTS = (
    "education_level",
    "experience_years",
    "preferred",
    "skill",
    "seniority",
    "occupation",
    "occupation_name",
)
TASKS = "quenel brindle vossick marlot tessock drumble".split()
PERKS = "zefrin oolat pimbrel yarrick".split()


def invented_ad(number, employer=None):
    draw = random.Random(number)
    employer = employer or "".join(draw.choices("bcdfgklmnprstv", k=3)).title() + "orwick"

    def items(*texts):
        return "<ul>" + "".join(f"<li>{text}</li>" for text in texts) + "</ul>"

    verbs = ("Prepare", "Maintain", "Review", "Manage")
    duties = (f"{verb} the {' and '.join(draw.sample(TASKS, 2))}" for verb in verbs)
    perks = (f"{kind} {draw.choice(PERKS)}" for kind in ("Free", "Paid", "Generous"))
    return (
        f"<title>Yard Technician - {employer}</title><h1>Yard Technician</h1><p>Company: {employer}</p>"
        f"<p>Location: Leeds</p><h2>Responsibilities</h2>{items(*duties, f'Report to {employer} each week')}"
        f"<h2>Requirements</h2>{items('2 years of experience in a yard', 'Good communication skills')}"
        f"<h2>Benefits</h2>{items(*perks, 'Pension scheme')}"
    )


def word_keys(words):
    return keys_of(WORD_FAMILY, load_model().design.lexicon.words(words).word)


@pytest.fixture(scope="module")
def base():
    """The shipped model with a small part of its sample, so that each fit is quick."""
    shipped = load_model()
    return replace(
        shipped, sample=Sample.unpack(shipped.sample, len(shipped.sentences.keys)).capped(0, 3000).pack()
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trade")
    for number in range(30):
        (folder / f"{number:02}.html").write_text(invented_ad(number))
    return folder


@pytest.fixture(scope="module")
def ads(base, folder):
    return Intake.of(read_pages(folder), base).ads


@pytest.fixture(scope="module")
def adapted(base, folder):
    return jobextract.adapt(folder, model=base)


def first_stage(model, text):
    rows = read(Page(html=f"<p>{text}</p>"), load_model().design).sentence_rows
    scores = model.sentences.view_scores(rows).sum(axis=1)[0]
    return dict(zip(("education", "experience", "duty", "requirement", "benefit"), scores, strict=False))


def test_sections_teach_the_new_words(base, adapted):
    for field, other, words in (("duty", "benefit", TASKS), ("benefit", "duty", PERKS)):
        before, after = (first_stage(model, " ".join(words)) for model in (base, adapted))
        assert after[field] - after[other] > before[field] - before[other] + 0.5


def trade_terms(base, pages):
    ads = Intake.of([Page(html=page) for page in pages], base).ads
    return own_terms(ads, own_odds(ads, base), base, most=30)


def test_only_terms_that_gained_weight_in_their_field_count_as_learned(base, ads):
    stage = widened(base.sentences, word_keys(TASKS))
    weights = stage.weights.copy()
    weights[2, np.isin(stage.keys, word_keys(TASKS[:2]))] += 0.5
    weights[4, np.isin(stage.keys, word_keys(TASKS[2:]))] += 0.5
    adapted = base.with_stages({"sentences": replace(stage, weights=weights)})
    terms = own_terms(ads, own_odds(ads, base), base, adapted, most=30)
    assert {field: set(texts) for field, texts in terms.items() if texts} == {"duty": set(TASKS[:2])}


def test_the_trades_terms_are_named_under_their_field_without_names_and_places(base):
    def further(number):
        duties = (
            f"Clean the grommet {'presses' if number % 3 else 'press'} in bay {number}",
            f"Manage the Ardwhistle depot in Shropshire with {number} NSW drivers",
            f"Prepare the {'hobnick' if number < 2 else 'orders'} for bay {number}",
        )
        return "".join(f"<li>{duty}</li>" for duty in duties)

    terms = trade_terms(base, [invented_ad(n).replace("<ul>", f"<ul>{further(n)}", 1) for n in range(30)])
    assert {*TASKS, "grommet presses"} <= set(terms["duty"])
    assert terms["benefit"]
    assert all(term.split()[-1] in PERKS for term in terms["benefit"])
    shown = set(" ".join(term for field in terms.values() for term in field).lower().split())
    assert not shown & {"ardwhistle", "shropshire", "nsw", "hobnick", "press", "the"}


def test_the_account_shows_sentences_that_changed_field(base, ads):
    bias = base.sentences.bias + np.array([0, 0, -9, 0, 0, 0], np.float32)
    blind = base.with_stages({"sentences": replace(base.sentences, bias=bias)})
    lines = list(account(blind, base, ads, ()))
    assert re.fullmatch(r"Sentences whose field changes: \d{3} of \d{3}, such as:", lines[-6])
    assert any(re.fullmatch(r"  \w+ -> duty: \w+ the \w+ and \w+", line) for line in lines[-5:])
    assert list(account(base, base, ads, ())) == [
        "Terms learned: none. One counts when 3 employers use it.",
        f"Sentences whose field changes: 0 of {sum(ad.is_own.sum() for ad in ads)}.",
    ]


def test_a_new_trade_is_far_until_the_model_has_adapted_to_it(base, adapted, ads):
    before, after = Novelty.of(ads, base), Novelty.of(ads, adapted)
    assert (before.verdict, after.verdict, after.learnable) == ("far", "near", 0)
    assert after.unknown == pytest.approx(before.unknown - before.learnable)


def test_unlabelled_ads_change_the_lists_and_nothing_else(base, adapted, tmp_path):
    """The adapted stage is turned upside down, so that whatever reads it must change."""
    stage = adapted.sentences
    adapted.with_stages({"sentences": replace(stage, weights=-stage.weights)}).save(tmp_path / "wild.npz")
    wild, changed = load_model(tmp_path / "wild.npz"), set()
    for page in read_pages(CORPORA / "pages"):
        old, new = (jobextract.extract(page.html, model=m, with_text=True).to_dict() for m in (base, wild))
        changed |= {key for key in old if old[key] != new[key]}
    assert set(LIST_FIELDS) <= changed <= {*LIST_FIELDS, *READ_FROM_LISTS}


def test_the_same_ads_do_not_count_twice(base, ads, adapted):
    again = adapt_to(adapted, ads, (), Recipe())
    np.testing.assert_array_equal(again.sentences.weights, adapted.sentences.weights)
    assert again.stages[UNADAPTED] is base.sentences


def test_the_model_gets_no_row_of_the_ads(base, adapted):
    assert adapted.sample == base.sample


def test_the_same_input_and_seed_give_the_same_bytes(base, folder, adapted, tmp_path):
    adapted.save(tmp_path / "first.npz")
    jobextract.adapt(folder, model=base).save(tmp_path / "again.npz")
    assert (tmp_path / "first.npz").read_bytes() == (tmp_path / "again.npz").read_bytes()


def test_an_adapted_model_adapts_again_and_remembers(adapted, tmp_path):
    adapted.save(tmp_path / "trade.npz")
    again = jobextract.adapt(CORPORA / "pages", model=tmp_path / "trade.npz")
    assert len(again.about["adapted_on"]) == 2
    scores = first_stage(again, " ".join(TASKS))
    assert max(scores, key=scores.get) == "duty"


def test_the_file_holds_no_words(adapted, tmp_path):
    adapted.save(tmp_path / "trade.npz")
    archives = zipfile.ZipFile(tmp_path / "trade.npz"), zipfile.ZipFile(io.BytesIO(adapted.sample))
    content = b"".join(archive.read(name) for archive in archives for name in archive.namelist()).lower()
    assert b"adapted_on" in content
    for word in (*TASKS, *PERKS, "orwick"):
        assert word.encode() not in content
        assert word.encode("utf-32-le") not in content


def test_one_employers_name_gets_no_weight_however_often_it_is_used(base):
    pages = [Page(html=invented_ad(number, "Thrupnall" if number < 20 else None)) for number in range(25)]
    model = adapt_to(base, Intake.of(pages, base).ads, (), Recipe(rounds=1))
    assert np.isin(word_keys(["thrupnall", "quenel"]), model.sentences.keys).tolist() == [False, True]


def test_adapting_keeps_the_accuracy_on_other_industries(folder):
    labels = CORPORA / "pages.labels.jsonl"
    after = jobextract.evaluate(labels, model=jobextract.adapt(folder))
    assert after.list_f1 > jobextract.evaluate(labels).list_f1 - 0.02


@pytest.mark.parametrize("part", ["subspace", "propagation", "evidence", "guesses"])
def test_each_part_shapes_the_default_model(base, ads, adapted, part):
    without = adapt_to(base, ads, (), Recipe(**{part: False}))
    assert np.abs(adapted.sentences.weights - without.sentences.weights).max() > 0.01


def test_with_every_part_off_the_model_keeps_its_weights(base, ads):
    nothing = Recipe(subspace=False, evidence=False, guesses=False, rounds=1)
    known, new = np.hsplit(adapt_to(base, ads, (), nothing).sentences.weights, [len(base.sentences.keys)])
    np.testing.assert_allclose(known, base.sentences.weights, atol=0.002)
    assert not new.any()


def test_a_kernel_model_scores_as_its_estimator_does_with_numpy_alone(base, ads, tmp_path, monkeypatch):
    fitted = []
    monkeypatch.setattr(
        methods, "LRSC", lambda **options: fitted.append(LRSC(n_landmarks=300, **options)) or fitted[-1]
    )
    adapt_to(base, ads, (), Recipe(method="lrsc-kernel", rounds=1)).save(tmp_path / "kernel.npz")
    stage = load_model(tmp_path / "kernel.npz").sentences
    rows = read(Page(html="".join(map(invented_ad, range(40, 50)))), load_model().design).sentence_rows
    assert rows.count > 128  # more than one block
    expected = fitted[-1].decision_function(matrix([rows], stage.keys))
    np.testing.assert_allclose(stage.view_scores(rows).sum(axis=1), expected, atol=2e-3)

    script = (
        "import sys, jobextract; job = jobextract.extract(sys.argv[1], model=sys.argv[2]);"
        "assert job.duty and not {'scipy', 'sklearn'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, invented_ad(1), tmp_path / "kernel.npz"], check=True)


def test_what_is_left_out_is_counted(base):
    pages = [Page(html=invented_ad(number)) for number in (0, 1, 2, 3, 0)]
    pages += [
        Page(source="empty.html", error="it is empty"),
        *read_pages(CORPORA / "pages/other/bot-wall.html"),
    ]
    assert not extraction_of(pages[-1], base).job.is_job
    intake = Intake.of(pages, base, most=3)
    assert len(intake.ads) == 3
    assert intake.left_out == {REPEAT: 1, UNREADABLE: 1, NOT_AD: 1, SURPLUS: 1}
    assert "empty.html: it is empty" in intake.describe()


def test_too_few_ads_are_refused(folder):
    with pytest.raises(JobExtractError, match=r"at least 20 different job ads.*found 1 job ad .*24 repeats"):
        jobextract.adapt([folder / "00.html"] * 25)


def test_a_damaged_sample_is_named(base, folder):
    with pytest.raises(JobExtractError, match="damaged"):
        jobextract.adapt(folder, model=replace(base, sample=base.sample[:999]))


def test_ads_that_only_list_one_field_more_often_leave_no_gap():
    one_of_each = np.array([[1.0, 0, 1], [0, 1, 1], [0, 0, 0]])
    labelled = Sample(sparse.eye_array(3, format="csr"), one_of_each, np.array([1.0, 1, 2]))
    drawn = [0, 0, 0, 0, 1, 2]
    mean = _mean_at_labelled_shares(labelled.X[drawn], one_of_each[drawn], labelled)
    np.testing.assert_allclose(mean.toarray(), [[0.25, 0.25, 0.5]])


def test_a_capped_sample_keeps_heavy_rows_and_about_the_total_weight():
    weights = np.r_[np.full(10, 50.0), np.ones(4000)]
    rows = Sample(sparse.csr_array(np.arange(4010.0)[:, None]), np.zeros((4010, 1)), weights).capped(1, 1000)
    assert set(range(10)) <= set(rows.X.toarray().ravel())
    assert (len(rows.weights), rows.weights.sum()) == (1000, pytest.approx(weights.sum(), rel=0.1))


def test_word_classes_take_endings_and_pairs_within_one_text():
    places, classes = load_model().design.lexicon.word_classes(
        load_model().design.lexicon.words(["Preparing quenel", "High school", "track", "record"])
    )
    found = {
        (place, load_model().design.lexicon.word_classes.names[number])
        for place, number in zip(places, classes, strict=True)
    }
    assert found == {(0, "action"), (2, "degree"), (3, "schooling")}
