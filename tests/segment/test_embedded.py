import base64
import html
import json
from urllib.parse import quote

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
        script(POSTING[:-1] + ', "@value": 1}'),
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
        script('{"@id": "#org", "name": "Elm Care"}')
        + script('{"@type": "JobPosting", "title": "Ward Clerk", "hiringOrganization": "#org"}'),
        script(
            '[{"@id": "#a", "name": {"@value": "Elm Care"}, "parent": {"@id": "#a"}}, {"@type": "JobPosting",'
            '"schema:title": [{"@value": "Ward Clerk"}], "hiringOrganization": [{"@type":"X", "@id": "#a"}]}]'
        ),
        '<div typeof="schema:JobPosting"><h1 property="schema:title">Ward Clerk</h1>'
        '<p property="hiringOrganization" typeof="Organization"><b property="name">Elm Care</b> Co</p></div>',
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


def texts_of(page):
    return [fragment.text for fragment in segment(page).fragments]


def posting(**properties):
    return script(json.dumps({"@type": "JobPosting", "title": "Ward Clerk", **properties}))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\\n"])
def test_newlines_beside_a_few_tags_are_breaks(newline):
    description = newline.join(["<b>Duties</b>", "File letters", "Book beds"])
    assert texts_of(posting(description=description)) == ["Duties", "File letters", "Book beds"]


@pytest.mark.parametrize("description", ["Join us.", None])
def test_further_properties_are_read_however_short_the_description(description):
    page = posting(description=description, responsibilities=["File letters", "Book beds"])
    assert texts_of(page)[-3:] == ["Responsibilities", "File letters", "Book beds"]


@pytest.mark.parametrize(
    ("headline", "is_kept"),
    [("Night Porter", False), ("Ward Clerk (nights)", True), ("Careers", True), ("Elm Care", True)],
)
def test_a_posting_for_another_job_is_dropped(headline, is_kept):
    points = "<li>Move the beds about</li>" * 4
    data = posting(description=DESCRIPTION, hiringOrganization="Elm Care")
    page = f"<title>{headline} | Elm</title>{data}<h1>{headline}</h1><ul>{points}"
    assert (segment(page).posting is not None) == is_kept


JOB = {"jobTitle": "Ward Clerk", "location": {"label": "Hull"}, "content": DESCRIPTION}
STATE = json.dumps({"app": {"job": JOB}})
ROWS = f'1:I[7]\n2:T{len(DESCRIPTION):x},{DESCRIPTION}3:["$",{json.dumps(JOB | {"content": "$2"})}]\n'
SCRIPTS = [
    STATE,
    f"window.__STATE__ = {STATE};",
    f"start(JSON.parse({json.dumps(STATE)}))",
    f"start(JSON.parse('{STATE}'))",
    f'start(JSON.parse(decodeURIComponent("{quote(STATE)}")))',
    f"start(atob('{base64.b64encode(STATE.encode()).decode()}'))",
    json.dumps({"cache": STATE}),
    STATE.replace('"', "&q;"),
    f"x={{job:{{jobTitle:'Ward Clerk',id:a,up:!0,at:new Date(1),location:'Hull',content:`{DESCRIPTION}`,}}}}",
    json.dumps(
        [
            {"job": 1},
            {"jobTitle": 2, "location": 3, "content": 5},
            "Ward Clerk",
            {"label": 4},
            "Hull",
            DESCRIPTION,
        ]
    ),
]
STATES = [
    *(f"<script>{code}</script>" for code in SCRIPTS),
    "".join(
        f"<script>self.__next_f.push([1,{json.dumps(part)}])</script>" for part in (ROWS[:50], ROWS[50:])
    ),
    f'<div data-props="{html.escape(STATE)}"></div>',
    f'<astro-island props="{html.escape(json.dumps({key: [0, JOB[key]] for key in JOB}))}"></astro-island>',
]


@pytest.mark.parametrize("page", STATES, ids=range(len(STATES)))
def test_an_ad_is_found_in_an_applications_state(page):
    assert segment(page).posting.text("jobLocation") == "Hull"
    assert "Experience of a busy reception desk" in texts_of(page)


@pytest.mark.parametrize(
    ("keys", "mode"),
    [({"isRemote": True}, "TELECOMMUTE"), ({"isRemote": True, "workplace_type": "Hybrid"}, "Hybrid")],
)
def test_a_named_work_mode_beats_a_flag(keys, mode):
    assert segment(f"<script>{json.dumps(JOB | keys)}</script>").posting.text("jobLocationType") == mode
