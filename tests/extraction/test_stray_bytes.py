"""NUL bytes, which interrupted downloads and database exports leave in a page, change nothing."""

from pathlib import Path

import pytest

import jobextract

PAGE = (Path(__file__).parents[2] / "corpora/pages/accounting/senior-accountant.html").read_bytes()


@pytest.mark.parametrize("before", [b"<html", b"<h1", b"Accountant", b"-end close", b"</li>", b"</html>"])
def test_a_nul_byte_does_not_change_the_record(before):
    assert before in PAGE
    job = jobextract.extract(PAGE.replace(before, b"\0" + before))
    assert job.title == "Senior Accountant"
    assert job == jobextract.extract(PAGE)
