"""Correcting one page in a browser."""

import base64
import json
import re
import zlib
from dataclasses import asdict
from typing import Annotated, Literal

import pytest

from jobextract import record
from jobextract.review import document

expect = pytest.importorskip("playwright.sync_api").expect

AD = "senior-accountant.html"
IS_UNCOVERED = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const topmost = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return right <= innerWidth && element.contains(topmost);
}"""
HIDDEN_WHEN_FOCUSED = f"""() => [...document.querySelectorAll("#job button:enabled")]
  .filter((button) => button.checkVisibility() && (button.focus(), !({IS_UNCOVERED})(button)))
  .map((button) => button.textContent)"""


def test_choosing_a_value_shows_where_it_came_from(reviewer, report, job):
    reviewer.open(report, AD)
    value = reviewer.tab.get_by_role("group", name="Salary").locator(".value")
    value.click()
    source = reviewer.tab.get_by_role("option", selected=True)
    expect(source.locator("mark[data-field=salary]")).to_have_text(job["salary"])
    expect(source.locator(".tags")).to_contain_text("Salary")
    expect(value).to_contain_text("% confident")


def test_relabelling_by_keyboard_with_undo(reviewer, report, job):
    reviewer.open(report, AD)
    reviewer.line(job["duty"][0]).click()
    reviewer.press("Shift+ArrowDown", "a", "ArrowDown", "n", "ArrowDown", "b", "u", "Enter")
    expect(reviewer.tab.locator("#job-source")).not_to_contain_text(AD)
    [label] = reviewer.download()
    assert label["duty"] == job["duty"][3:]
    assert label["education"][:2] == label["experience"][:2] == job["duty"][:2]
    assert label["benefit"] == job["benefit"]


def test_relabelling_by_mouse_reaches_outside_the_ad(reviewer, report, job):
    tab = reviewer.tab
    reviewer.open(report, AD)
    reviewer.line(job["duty"][0]).evaluate("line => line.scrollIntoView({block: 'center'})")
    reviewer.line(job["duty"][0]).drag_to(reviewer.line(job["duty"][1]), source_position={"x": 160, "y": 10})
    reviewer.tab.locator("#palette [data-field=requirement]").click()
    in_ad = tab.locator(".fragment").count()
    tab.locator(".gap").first.click()
    assert tab.locator(".fragment").count() > in_ad
    outside = tab.locator(".outside .words").last
    outside.click()
    tab.locator("#palette [data-field=benefit]").click()
    reviewer.line(job["duty"][2]).dblclick(position={"x": 150, "y": 10})
    tab.locator("#palette [data-field=company]").click()
    reviewer.check()
    [label] = reviewer.download()
    assert label["requirement"][:2] == job["duty"][:2]
    assert label["benefit"][-1] == outside.text_content()
    assert label["company"] == job["duty"][2].split()[:1]


def test_a_value_from_embedded_data_shows_its_text_and_its_line(reviewer, report):
    reviewer.open(report, AD)
    reviewer.field("Closing date").locator(".value").click()
    expect(reviewer.tab.locator(".origin")).to_contain_text("embedded data says “2026-10-30”")
    expect(reviewer.tab.get_by_role("option", selected=True)).to_have_count(0)

    # Which of two equal sources the model prefers is its own affair, so the report is told.
    reviewer.tab.goto(embedded(report, "post_date").as_uri())
    reviewer.go_to(AD)
    reviewer.field("Post date").locator(".value").click()
    expect(reviewer.tab.locator(".origin")).to_contain_text("embedded data says “2026-09-14”")
    expect(reviewer.tab.get_by_role("option", selected=True)).to_contain_text("Posted September 14, 2026")


def embedded(report, field):
    """A copy of the report in which the ad's field comes from embedded data."""
    lines = report.read_text("utf-8").split("\n")
    at = next(at for at, line in enumerate(lines) if line.startswith('{"source"') and AD in line)
    packed = re.search('"detail":"([^"]+)"', lines[at])[1]
    detail = json.loads(zlib.decompress(base64.b64decode(packed)))
    detail["grounds"][field][0] |= {"origin": "embedded", "fragment": -1, "xpath": "/html/head/script"}
    lines[at] = lines[at].replace(
        packed, base64.b64encode(zlib.compress(json.dumps(detail).encode())).decode()
    )
    copy = report.with_name("embedded.html")
    copy.write_text("\n".join(lines), "utf-8")
    return copy


def test_words_dragged_out_of_the_text_or_selected_by_touch_are_heard(reviewer, report):
    tab = reviewer.tab
    reviewer.open(report, AD)
    box = reviewer.select_words("We are adding", "corporate team")
    reviewer.line("Run the five-day").click()
    middle = box["top"] + box["height"] / 2
    tab.mouse.move(box["left"], middle)
    tab.mouse.down()
    tab.mouse.move(box["right"], middle, steps=3)
    expect(tab.locator("#text-hint")).to_contain_text("corporate team")
    tab.mouse.move(400, 20)
    tab.mouse.up()
    reviewer.press("t")
    expect(tab.locator("#job-title")).to_have_text("corporate team")

    reviewer.select_words("soups and sauces", "soups and sauces")
    expect(tab.locator("#text-hint")).to_contain_text("soups and sauces")
    tab.locator("#palette [data-field=company]").tap()
    expect(reviewer.field("Company").locator("bdi")).to_have_text("soups and sauces")


def test_a_repeated_sentence_is_listed_once(reviewer, report):
    reviewer.open(report, AD)
    reviewer.press("w")
    copies = reviewer.tab.locator(".fragment", has_text="Our ovens are older")
    for copy in (copies.first, copies.last):
        copy.click()
        reviewer.press("b")
    expect(reviewer.tab.locator("#record li", has_text="Our ovens are older")).to_have_count(1)
    assert reviewer.cells(AD)["benefit"].count("Our ovens are older") == 1


def test_skills_are_marked_and_only_an_ask_is_preferred(reviewer, report, job):
    tab = reviewer.tab
    reviewer.open(report, AD)
    assert tab.locator("mark[data-field=skill]").count() >= len(job["skill"]) > 0
    reviewer.select_words("Explain margin", "monthly review")
    reviewer.press("i")
    expect(reviewer.line("Explain margin").locator("mark").last).to_have_text("monthly review")
    reviewer.press("o")
    expect(tab.locator("#toast")).to_contain_text("Only a line with")
    reviewer.line(job["preferred"][0]).click()
    reviewer.press("d")
    assert job["preferred"][0] not in reviewer.cells(AD)["preferred"]


def test_amounts_day_and_place_follow_their_text_or_save_warns(reviewer, report):
    problem = reviewer.tab.locator("#editor-problem")
    reviewer.open(report, AD)
    for field, inputs, warning in [
        ("salary", {"text": "$5,000 per month"}, "Give an amount"),
        ("salary", {"min": "52.000"}, "plain number"),
        ("salary", {"min": "9", "max": "8"}, "below the lowest"),
        ("salary", {"currency": "$"}, "three letters"),
        ("post date", {"text": "banana 5 2024"}, "no date"),
        ("post date", {"text": "31 February 2024"}, "no date"),
        ("location", {"region_code": "GB-ENG"}, "region's code"),
        ("occupation", {"text": "manager"}, "Choose one"),
    ]:
        reviewer.edit(field, **inputs)
        expect(problem).to_contain_text(warning)
        reviewer.press("Escape")
    expect(reviewer.tab.locator(".note.mine")).to_have_count(0)
    for field, inputs, meaning in [
        ("Salary", {"text": "$105,000 a year"}, "105,000 USD per year"),
        ("Salary", {"text": "$5,000 per month", "min": "5000", "max": "5000"}, "5,000 per month"),
        ("Post date", {"text": "5 January 2024"}, "2024-01-05"),
        ("Location", {"text": "Dayton, OH"}, "Dayton, US-OH"),
        ("Location", {"text": "Lyon, France"}, "Lyon"),
    ]:
        reviewer.edit(field.lower(), **inputs)
        expect(reviewer.field(field).locator(".quiet")).to_have_text(meaning)
    expect(reviewer.field("Country")).to_contain_text("France")


def test_a_value_is_typed_and_saved_by_keyboard(reviewer, report):
    reviewer.open(report, AD)
    reviewer.button("Edit title").press("Enter")
    reviewer.tab.keyboard.type("Baker\n")
    expect(reviewer.tab.locator("#job-title")).to_have_text("Baker")
    expect(reviewer.focused("[aria-label='Edit title']")).to_have_count(1)


def test_a_double_click_checks_one_page(reviewer, report):
    reviewer.open(report, AD)
    reviewer.tab.locator("#check-and-next").dblclick(delay=150)
    expect(reviewer.tab.locator("#job-source")).not_to_contain_text(AD)
    expect(reviewer.tab.locator("#tally")).to_contain_text("1 of 7 checked")


def test_undo_takes_back_the_last_real_change_and_names_it(reviewer, report, job):
    toast = reviewer.tab.locator("#toast")
    reviewer.open(report, AD)
    reviewer.line(job["benefit"][0]).click()
    reviewer.press("d", "d", "u")
    expect(toast).to_have_text("Undid labelling 1 line as duty, on “Senior Accountant”.")
    expect(reviewer.line(job["benefit"][0]).locator(".tag")).to_have_text("Benefit")
    reviewer.check()
    reviewer.press("Escape")
    expect(reviewer.tab.locator("#job")).to_be_hidden()
    reviewer.press("u")
    expect(toast).to_have_text("Undid the check, on “Senior Accountant”.")
    reviewer.press("u")
    expect(toast).to_have_text("There is nothing to undo.")


def test_the_focus_stays_usable(reviewer, report, job):
    tab = reviewer.tab
    reviewer.open(report)
    tab.click("#filters >> text=To check")
    reviewer.go_to(AD)
    tab.locator("#record .value", has_text=job["duty"][0]).focus()
    reviewer.press("Delete")
    expect(reviewer.focused("#record .value")).to_have_text(job["duty"][1])
    reviewer.check()
    reviewer.press("Escape")
    expect(reviewer.row(AD)).to_have_count(0)
    expect(reviewer.focused("#rows a")).to_have_count(1)


def test_a_new_field_needs_no_script(run, reviewer, desk, tmp_path, monkeypatch):
    def described(name, annotation):
        return record._described(name, Annotated[annotation, record.Field("new.maker", "value")])

    new = [
        described("night_work", bool),
        described("shift", Literal["early", "late"]),
        described("posts", float),
    ]
    schema = document.schema()
    schema["fields"] += map(asdict, new)
    monkeypatch.setattr(document, "schema", lambda: schema)
    run("review", desk / AD, "-o", tmp_path / "new.html")
    reviewer.open(tmp_path / "new.html", AD)
    reviewer.edit("night work", work=True)
    reviewer.edit("shift", shift="late")
    reviewer.edit("posts", posts="3")
    [label] = reviewer.download()
    assert (label["night_work"], label["shift"], label["posts"]) == (True, "late", 3)
    assert reviewer.csv().endswith(b",true,late,3\n")


@pytest.mark.parametrize(("width", "height", "text"), [(640, 360, 100), (360, 640, 100), (360, 640, 200)])
def test_all_is_within_reach_at_200_percent_on_a_phone_and_in_large_text(
    reviewer, report, width, height, text
):
    tab = reviewer.tab
    tab.set_viewport_size({"width": width, "height": height})
    reviewer.open(report)
    tab.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    reviewer.row(AD).scroll_into_view_if_needed()
    expect(reviewer.row(AD).get_by_text("Tarnwick Foods")).to_be_in_viewport()
    reviewer.go_to(AD)
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    expect(tab.locator("#check-and-next")).to_be_in_viewport(ratio=1)
    assert tab.evaluate(HIDDEN_WHEN_FOCUSED) == []
    tab.locator("#text").focus()
    for key in ("End", "PageUp", "PageUp", "PageDown"):
        reviewer.press(key)
        assert tab.get_by_role("option", selected=True).evaluate(IS_UNCOVERED)
