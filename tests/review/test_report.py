"""The report as Python builds it, without a browser."""

import json
from dataclasses import replace

import numpy as np
import pytest

from jobextract.labeler.model import load_model
from jobextract.pipeline import extraction_of
from jobextract.record import LIST_FIELDS
from jobextract.review import report as limits
from jobextract.review.certainty import certainty
from jobextract.review.report import Report
from jobextract.review.slim import slim_html
from jobextract.segment import segment
from jobextract.sources import Page, read_pages


@pytest.fixture(scope="module")
def extracted(samples):
    model = load_model(None)
    return [(page, extraction_of(page, model)) for page in read_pages(samples / "accounting")]


@pytest.fixture
def ad(extracted):
    return next(
        extraction for page, extraction in extracted if page.source.endswith("senior-accountant.html")
    )


@pytest.mark.parametrize("field", ["title", "duty"])
def test_doubt_in_a_value_lowers_certainty(ad, field):
    grounds = [
        (key, value, basis._replace(confidence=basis.confidence / 2) if key == field else basis)
        for key, value, basis in ad.grounds
    ]
    assert 0 < certainty(replace(ad, grounds=grounds)) < certainty(ad) <= 1


def test_a_likely_sentence_left_out_lowers_certainty(ad, monkeypatch):
    before, odds = certainty(ad), ad.scored.lists.copy()
    odds[np.argmin(odds[:, -1]), LIST_FIELDS.index("duty")] = 0.3
    monkeypatch.setattr(ad.scored, "lists", odds)
    assert certainty(ad) < before


def test_an_unreadable_page_comes_last():
    assert certainty(extraction_of(Page(error="it is empty"), load_model(None))) == 1


def entries_of(extracted):
    report = Report()
    for page, extraction in extracted:
        report.add(page, extraction)
    assert report.pages_read == len(extracted)
    return report.entries()


def test_past_either_limit_the_least_certain_stay(extracted, monkeypatch):
    everything = entries_of(extracted)
    by_certainty = sorted(extracted, key=lambda pair: certainty(pair[1]))
    assert [json.loads(entry)["source"] for entry in everything] == [page.source for page, _ in by_certainty]
    monkeypatch.setattr(limits, "MAX_PAGES", 4)
    assert entries_of(extracted) == everything[:4]
    monkeypatch.setattr(limits, "MAX_BYTES", sum(map(len, everything[:3])) - 1)
    assert entries_of(extracted) == everything[:2]


def slimmed(html):
    return slim_html(html, segment(html))


def test_slimming_drops_only_what_is_never_read():
    lean = slimmed(
        """<html lang="en"><head><style>.BULK {}</style><script>BULK()</script>
        <link rel="canonical" href="https://jobs.example/1"><link rel="icon" href="BULK">
        <script type="application/ld+json">{"@type": "JobPosting", "title": "Baker"}</script></head>
        <body onload="BULK()"><svg><path d="BULK"/></svg><img src="data:image/png;base64,BULK">
        <img src="logo.png" alt="Crumb Ltd"><h1 class="job-title" style="color: BULK">Baker</h1>
        <p style="display: none">Old</p><a href="BULK">Apply</a>"""
    )
    assert "BULK" not in lean
    for kept in ("jobs.example/1", "JobPosting", "Crumb Ltd", "job-title", "display: none", 'lang="en"'):
        assert kept in lean


def test_slimming_keeps_an_ad_that_lives_in_a_script():
    text = "Your responsibilities are to bake the bread. Requirements: experience and knife skills. " * 2
    state = json.dumps({"job": {"title": "Baker", "description": text}})
    lean = slimmed(f"<style>.BULK {{}}</style><div id=app></div><script>window.state = {state}</script>")
    assert "BULK" not in lean
    assert "bake the bread" in segment(lean).fragments[0].text


def test_markup_that_cannot_be_rewritten_is_kept_whole():
    html = '<p class="a\x01b" onclick="go()">Bake bread</p>'
    assert segment(slimmed(html)).fragments[0].text == "Bake bread"


def test_the_same_input_gives_the_same_report(run, samples, tmp_path):
    """Even from inside the input folder."""
    (tmp_path / "ad.html").write_bytes((samples / "accounting/senior-accountant.html").read_bytes())
    report = tmp_path / "report.html"
    run("review", tmp_path, "-o", report)
    first = report.read_bytes()
    assert "with 1 page." in run("review", tmp_path, "-o", report).stderr
    assert report.read_bytes() == first


def test_a_saved_page_is_never_replaced(run, tmp_path):
    page = tmp_path / "ad.html"
    page.write_text("<h1>Baker</h1>")
    for given in (page, tmp_path):
        assert "is both an input and the output" in run("review", given, "-o", page, expect=2).stderr
    assert page.read_text() == "<h1>Baker</h1>"


def test_a_wrong_call_leaves_no_file(run, samples, tmp_path):
    result = run("review", samples, "-o", tmp_path / "r.html", "--model", tmp_path / "no.npz", expect=2)
    assert "no.npz" in result.stderr
    assert list(tmp_path.iterdir()) == []
