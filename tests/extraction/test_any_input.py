"""Whatever a page holds, extraction gives a record that can be written."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

import jobextract

KEYS = st.sampled_from(
    """title name description hiringOrganization jobLocation address addressLocality addressCountry baseSalary
    value minValue maxValue currency unitText datePosted validThrough identifier employmentType url skills
    jobLocationType @id""".split()
)
SCALARS = st.one_of(
    st.sampled_from(
        [None, True, "", " ", "Hull", "£9-10k", "2026-02-30", "0001-01-01", "<p>", "\ud800", "a\nb"]
    ),
    st.integers(),
    st.floats(),
)
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3)
)
AD = "<h1>Cook</h1><h2>Duties</h2><ul><li>Prepare the daily menu</li><li>Order stock from suppliers</li></ul>"
PIECES = st.sampled_from(
    """<h1> <p> <li> <td> <b> <br> </b> <title> </title> Location: Salary: Posted: at - | : , . © ( ) $ 0 12 k
    45,000 31/02/2026 days ago years Hull TX Remote Inc. About Careers İ ß 职""".split()
)


def check(html):
    job = jobextract.extract(html, explain=True, with_text=True)
    json.dumps(job.to_dict(), allow_nan=False, ensure_ascii=False).encode()
    assert job.error is None
    assert all(0 <= item.confidence <= 1 for item in job.evidence)
    assert job.location == next(iter(job.locations), None)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.dictionaries(KEYS, VALUES, max_size=6), st.booleans())
def test_any_job_posting(data, as_state):
    kind = "application/json" if as_state else "application/ld+json"
    script = f'<script type="{kind}">{json.dumps({"@type": "JobPosting", **data})}</script>'
    check(script if as_state else AD + script)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(PIECES, max_size=25).map(" ".join), st.booleans())
def test_any_jumble_of_markup_and_values(jumble, with_ad):
    check(f"<p>{jumble}{AD * with_ad}")
