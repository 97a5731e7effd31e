import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from jobextract.errors import PageError
from jobextract.segment import Zone, segment

AD = (
    "<h2>Responsibilities</h2><p>Count stock.</p><h2>Requirements</h2><p>Experience and skills in retail.</p>"
)


def texts(html):
    return [fragment.text for fragment in segment(html).fragments]


def fragment_of(html, text):
    return next(fragment for fragment in segment(html).fragments if fragment.text == text)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>Pick with a <b>hand</b> <a href=x>scan</a>ner</p>", ["Pick with a hand scanner"]),
        ("<div>One<div>Two</div>Three</div>", ["One", "Two", "Three"]),
        ("One<br>Two<hr>Three", ["One", "Two", "Three"]),
        ("<p>A line that the\n   editor wrapped</p>", ["A line that the editor wrapped"]),
        ("<pre>One\nTwo</pre>", ["One", "Two"]),
        ("<div style='white-space: pre-line'>One\nTwo</div>", ["One", "Two"]),
        ("<div>Duties\n- Pick\n- Pack</div>", ["Duties", "Pick", "Pack"]),
        ("<span>Berlin</span><span>Full-time</span>", ["Berlin Full-time"]),
        ("<time>11.03.2025</time><time>vor 3 Tagen</time>", ["11.03.2025 vor 3 Tagen"]),
        ("<b>2025-03-11</b><b>2025-04-12</b>", ["2025-03-11 2025-04-12"]),
        ("<b>11 March 2025</b><b>12 April 2025</b>", ["11 March 2025 12 April 2025"]),
        ("(<time>11/03/2025</time>), $<b>2000</b><b>0</b>", ["(11/03/2025), $20000"]),
        ("<ul><li>One<li>Two</ul><p>Three<p>Four", ["One", "Two", "Three", "Four"]),
        ("<html><body>One</body></html><p>Two", ["One", "Two"]),
        ("<?xml version='1.0' encoding='latin-1'?><p>Zürich</p>", ["Zürich"]),
        ("<p>Soft\u00adware&nbsp;&amp;\u200b tools</p>", ["Software & tools"]),
        ("<p>One<script>two</script><style>p{}</style><!-- three --> four</p>", ["One four"]),
        ("<p>One</p><p hidden>Two</p><p style='DISPLAY : none'>Three</p><p class=d-none>Four</p>", ["One"]),
        ("<p>One <span hidden>secret </span>two</p>", ["One two"]),
        ("<p>One</p><p class='hidden md:block'>Two</p>", ["One", "Two"]),
        ("", []),
    ],
)
def test_what_cuts_and_what_stays_out(html, expected):
    assert texts(html) == expected


def test_a_hidden_part_stays_if_it_is_the_ad():
    found = texts(f"<h1>Clerk</h1><div hidden>{AD}</div><div hidden>Sign in to save this job</div>")
    assert "Count stock." in found
    assert "Sign in to save this job" not in found


@pytest.mark.parametrize(
    "html",
    [
        "<table><tr><th>Town</th><td>Hull</td></tr></table>",
        "<table><tr><td>Town</td><td>Hull</td></tr></table>",
        "<table><tr><th>Town</th><th>Hours</th></tr><tr><td>Hull</td><td>40</td></tr></table>",
        "<dl><dt>Town</dt><dd>Hull</dd></dl>",
        "<p>Town:<br>Hull</p>",
        "<p>Town: Hull</p>",
        "<p><b>Town</b> Hull</p>",
        "<p>Intro</p><div><div>Town</div><div>Hull</div></div>",
    ],
)
def test_a_value_knows_its_caption(html):
    assert [f.caption for f in segment(html).fragments if f.value == "Hull"] == ["Town"]


@pytest.mark.parametrize("title", ["Buchhalter:in", "Erzieher:innen gesucht", "Technische:r Zeichner:in"])
def test_a_gender_colon_ends_no_caption(title):
    assert [(f.caption, f.value) for f in segment(f"<h1>{title}</h1>").fragments] == [("", title)]


@pytest.mark.parametrize(
    "heading", ["<h3>Duties</h3>", "<p><b>Duties</b></p>", "<p>Duties:</p>", "<p>DUTIES</p>"]
)
def test_a_fragment_knows_its_section_and_place(heading):
    fragment = fragment_of(f"<div>{heading}<ul><li>Pick</li><li>Pack</li></ul></div>", "Pack")
    assert fragment.heading.rstrip(":").lower() == "duties"
    assert (fragment.tag, fragment.xpath) == ("li", "/html/body/div/ul/li[2]")


def test_other_jobs_are_marked_to_the_end_of_their_box():
    html = f"{AD}<div><h3>Similar jobs</h3><a href=1>Cook</a><p>Hull</p></div><p>Contact us</p>"
    assert [f.text for f in segment(html).fragments if f.zones & Zone.RELATED] == ["Cook", "Hull"]


def test_a_form_around_the_whole_page_marks_nothing():
    assert not any(fragment.zones & Zone.FORM for fragment in segment(f"<form>{AD}</form>").fragments)


def test_deep_nesting_is_read_up_to_the_limit_and_refused_past_it():
    assert texts("<font>" * 1900 + "<p>Pick orders") == ["Pick orders"]
    with pytest.raises(PageError, match="nested"):
        segment("<div>" * 3000 + "Pick orders")


@pytest.mark.parametrize("piece", ["<p>word</p>", "• word "])
def test_too_many_pieces_are_refused(piece):
    with pytest.raises(PageError, match="20,000 pieces"):
        segment(piece * 20_001)


WORDS = st.lists(
    st.sampled_from("stock count ward nurse ledger Zürich route audit".split()), min_size=1, max_size=4
)
TAGS = st.sampled_from("p div li ul td table b i span a h2 font section".split())
MARKUP = st.recursive(
    WORDS.map(lambda words: f" {' '.join(words)} "),
    lambda inner: st.one_of(
        st.lists(inner, max_size=4).map("".join),
        st.tuples(TAGS, inner).map(lambda pair: f"<{pair[0]}>{pair[1]}</{pair[0]}>"),
        st.tuples(TAGS, inner).map(lambda pair: f"<{pair[0]}>{pair[1]}<br>"),
    ),
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(MARKUP)
def test_no_visible_word_is_lost_doubled_or_moved(html):
    assert " ".join(texts(html)).split() == BeautifulSoup(html, "html.parser").get_text(" ").split()


@settings(derandomize=True, max_examples=100, deadline=None)
@given(WORDS, st.sampled_from("b i span a em font u".split()), st.integers(0, 40))
def test_inline_markup_never_cuts(words, tag, at):
    sentence = " ".join(words).lower()
    assert texts(f"<p>{sentence[:at]}<{tag}>{sentence[at:]}</{tag}></p>") == [sentence]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(st.sampled_from("<>/&;=\"' \n.•:abpli1\x00\ud800é"), max_size=80))
def test_any_text_gives_tidy_fragments(html):
    for text in texts(html):
        assert re.search(r"\w", text)
        assert text == " ".join(text.split())


def test_too_much_text_is_refused():
    with pytest.raises(PageError, match="1,000,000 characters"):
        segment("<p>" + "word " * 200_001)
