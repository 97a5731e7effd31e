import html
import json

import pytest

from jobextract.segment import segment

POSTING = json.dumps(
    {"@type": "JobPosting", "title": "Ward Clerk", "hiringOrganization": {"name": "Elm Care"}}
)
DESCRIPTION = (
    "<h3>Responsibilities</h3><ul><li>File the discharge letters each morning</li></ul>"
    "<h3>Requirements</h3><ul><li>Experience of a busy reception desk</li></ul>"
)


def script(text):
    return f'<script type="application/ld+json">{text}</script>'


@pytest.mark.parametrize(
    "page",
    [
        script(POSTING),
        script(POSTING + ";"),
        script(f"//<![CDATA[\n{POSTING}\n//]]>"),
        script(f"<!-- {POSTING} -->"),
        script(f"[{POSTING}]"),
        script(POSTING[:-1] + ",}"),
        script(POSTING[:-1] + ', "description": "It\\\'s a raw\nnewline"}'),
        script('{"@type": "JobPosting", "title": "a "b" c"}') + script(POSTING),
        script(
            '{"@graph": [{"@id": "#org", "name": "Elm Care"},'
            '{"@type": ["JobPosting"], "title": "Ward Clerk", "hiringOrganization": {"@id": "#org"}}]}'
        ),
        '<div itemscope itemtype="https://schema.org/JobPosting"><h1 itemprop="title">Ward Clerk</h1>'
        '<p itemprop="hiringOrganization" itemscope><meta itemprop="name" content="Elm Care"></p></div>',
    ],
)
def test_a_posting_is_found_however_it_is_wrapped(page):
    posting = segment(page).posting
    assert (posting.text("title"), posting.text("hiringOrganization", "name")) == ("Ward Clerk", "Elm Care")


def test_among_several_postings_only_the_one_in_the_page_title_counts():
    scripts = script(POSTING.replace("Ward Clerk", "Porter")) + script(POSTING)
    assert segment(f"<title>Ward Clerk | Elm</title>{scripts}").posting.text("title") == "Ward Clerk"
    assert segment(f"<title>All jobs</title>{scripts}").posting is None


@pytest.mark.parametrize(
    "description",
    [
        DESCRIPTION,
        html.escape(DESCRIPTION),
        html.escape(html.escape(DESCRIPTION)),
        html.escape(DESCRIPTION) + "<br>",
        DESCRIPTION.replace("<", "&#60;").replace(">", "&#62;"),
    ],
)
def test_a_description_is_read_once_whether_or_not_the_page_shows_it(description):
    data = script(json.dumps({"@type": "JobPosting", "title": "Ward Clerk", "description": description}))
    for page in (data, data + DESCRIPTION):
        assert [f.text for f in segment(page).fragments].count("File the discharge letters each morning") == 1


STATE = json.dumps(
    {"app": {"job": {"jobTitle": "Ward Clerk", "location": {"label": "Hull"}, "content": DESCRIPTION}}}
)


@pytest.mark.parametrize(
    "code", [STATE, f"window.__STATE__ = {STATE};", f"start(JSON.parse({json.dumps(STATE)}))"]
)
def test_an_ad_is_found_in_script_state(code):
    document = segment(f"<div id=app></div><script>{code}</script>")
    assert document.posting.text("jobLocation") == "Hull"
    assert "Experience of a busy reception desk" in [fragment.text for fragment in document.fragments]
