import textwrap

import lxml.html
import pytest

from jobextract.sources import page_from_text


def rendered(text):
    return page_from_text(text).html.replace("\n", "")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Clerk\nLeeds\r\n\r\nNights\rDays", "<p>Clerk</p><p>Leeds</p><p>Nights</p><p>Days</p>"),
        ("# Clerk\n### Duties ##", "<h1>Clerk</h1><h3>Duties</h3>"),
        ("## Skills in C#", "<h2>Skills in C#</h2>"),
        ("#hiring", "<p>#hiring</p>"),
        ("Clerk\n=====\nDuties\n------", "<h1>Clerk</h1><h2>Duties</h2>"),
        ("We file.\n---\nApply", "<p>We file.</p><p>Apply</p>"),
        ("- a\n\n* b\n•c\n\\- d\n1. e\nb) f", "<ul>" + "".join(f"<li>{c}</li>" for c in "abcdef") + "</ul>"),
        ("•\nFile returns", "<ul><li>File returns</li></ul>"),
        ("-5 degrees in the store", "<p>-5 degrees in the store</p>"),
        ("2.5 years in audit", "<p>2.5 years in audit</p>"),
        (">3 years in audit", "<p>&gt;3 years in audit</p>"),
        ("**Pay: **£12 *an hour*", "<p><b>Pay: </b>£12 <i>an hour</i></p>"),
        ("Use month_end_close, 2 * 3 * 4", "<p>Use month_end_close, 2 * 3 * 4</p>"),
        ("Full\\-time, 3\\+ years \\*not\\* more", "<p>Full-time, 3+ years &#42;not&#42; more</p>"),
        ("See [our site](https://x.example/a_(b)) ![logo](l.png)", "<p>See <a>our site</a> </p>"),
        ("| Pay | £12 |\n|---|---|", "<table><tr><td>Pay</td><td>£12</td></tr></table>"),
        ("R&D &amp; <Company name>", "<p>R&amp;D &amp; &lt;Company name&gt;</p>"),
        ("Say <script>alert(1)</script>", "<p>Say &lt;script&gt;alert(1)&lt;/script&gt;</p>"),
        ("<b>Duties</b><br />- File<br>Apply", "<p><b>Duties</b></p><ul><li>File</li></ul><p>Apply</p>"),
    ],
)
def test_text_is_rendered(text, html):
    assert rendered(text) == html


@pytest.mark.parametrize(
    "html", ["<p>One</p>", " <!DOCTYPE html>x", "About us<p>One</p><ul><li>Two</li></ul>"]
)
def test_html_is_left_alone(html):
    assert page_from_text(html).html == html


@pytest.mark.parametrize("width", [50, 72, 100])
def test_hard_wrapped_text_is_rejoined(width):
    pieces = [
        "You will keep the purchase ledger for our two depots, match the invoices against delivery notes "
        "and prepare a weekly payment run for the Finance Manager in Leeds to approve before it is sent.",
        "Chase the suppliers for missing credit notes, and settle any disputed amounts with the buyers "
        "well before the month is closed and the figures go to the board.",
        "Answer the telephone.",
    ]
    text = textwrap.fill(pieces[0], width) + "\n\n"
    text += "\n".join(
        textwrap.fill(item, width, initial_indent="- ", subsequent_indent="  ") for item in pieces[1:]
    )
    assert lxml.html.fromstring(rendered(text)).xpath("//p/text() | //li/text()") == pieces


def test_text_past_the_limit_is_refused():
    assert "100,000 lines" in page_from_text("a\r" * 100_001).error


def test_lines_of_like_length_that_are_complete_stay_apart():
    lines = [
        "Keep the purchase ledger for both of the depots",
        "Match every invoice against its delivery note",
        "Prepare the weekly payment run for the manager",
    ]
    assert rendered("\n".join(lines)) == "".join(f"<p>{line}</p>" for line in lines)
