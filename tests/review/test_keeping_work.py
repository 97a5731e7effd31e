"""A reviewer's work is never lost."""

import json
import shutil

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

AD = "senior-accountant.html"


def test_work_belongs_to_the_page_and_not_to_the_report(run, reviewer, report, desk, tmp_path):
    reviewer.open(report, AD)
    reviewer.edit("title", text="Baker")
    reviewer.check()
    reviewer.tab.reload()
    expect(reviewer.tab.locator("#job-title")).to_have_text("Baker")

    shutil.copy(desk / AD, tmp_path / "renamed.html")
    (tmp_path / AD).write_text((desk / AD).read_text("utf-8").replace("Tarnwick", "Ombrey"), "utf-8")
    run("review", tmp_path, "-o", tmp_path / "other.html")
    reviewer.open(tmp_path / "other.html")
    expect(reviewer.row("renamed.html")).to_contain_text("Baker")
    expect(reviewer.tab.locator("#tally")).to_contain_text("1 of 2 checked")


def test_undo_spares_the_work_of_another_tab(reviewer, another, report, job):
    first, second = job["benefit"][:2]
    reviewer.open(report, AD)
    reviewer.line(first).click()
    reviewer.press("d")
    other = another()
    other.open(report, AD)
    other.line(second).click()
    other.press("d")
    other.edit("title", text="Baker")
    other.check()
    expect(reviewer.tab.locator("#checked")).to_be_checked()
    reviewer.press("u")
    [label] = reviewer.download()
    assert (label["title"], label["review"]["checked"]) == (["Baker"], True)
    assert label["duty"] == [*job["duty"], second]
    assert label["benefit"] == [first, *job["benefit"][2:]]


def test_labels_load_back_and_later_work_wins(run, reviewer, report, desk, tmp_path):
    tab = reviewer.tab
    reviewer.open(report, AD)
    reviewer.edit("location", text="Lyon, France", region_code="FR-ARA")
    reviewer.check()
    reviewer.go_to("table.csv!2")
    reviewer.edit("company", text="Crust")
    shown, labels = reviewer.csv(), reviewer.download()
    tab.evaluate("localStorage.clear()")

    run("review", desk, "--labels", reviewer.labels_file, "-o", tmp_path / "again.html", expect=1)
    reviewer.open(tmp_path / "again.html")
    assert (reviewer.csv(), reviewer.download()) == (shown, labels)
    reviewer.open(report)
    assert reviewer.load(reviewer.labels_file) == "Loaded 2 labels."
    assert (reviewer.csv(), reviewer.download()) == (shown, labels)

    reviewer.go_to(AD)
    reviewer.edit("title", text="Baker")
    tab.reload()
    assert "Kept your later work on 1 page" in reviewer.load(reviewer.labels_file)
    reviewer.open(tmp_path / "again.html")
    expect(tab.locator("#toast")).to_contain_text("On 1 page, this browser's later work")
    expect(reviewer.row(AD)).to_contain_text("Baker")


@pytest.mark.parametrize("line", ["{", json.dumps({"file": AD, "duty": [7]})])
def test_a_faulty_label_file_loads_nothing(reviewer, report, tmp_path, line):
    path = tmp_path / "bad.labels.jsonl"
    path.write_text(json.dumps({"file": "staff-nurse.html", "title": "Baker"}) + f"\n{line}\n")
    reviewer.open(report)
    assert "Nothing was loaded: line 2" in reviewer.load(path)
    expect(reviewer.tab.locator("#tally")).to_contain_text("0 of 7")


FILL_STORAGE = """for (let size = 1 << 22, key = 0; size; key++) {
  try { localStorage.setItem(key, "x".repeat(size)) } catch { size >>= 1 }
}"""
DENY_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("", "SecurityError") }
})"""


@pytest.mark.parametrize(("script", "cause"), [(FILL_STORAGE, "is full"), (DENY_STORAGE, "is not available")])
def test_without_storage_the_page_says_so_and_still_works(another, report, script, cause):
    reviewer = another()
    reviewer.tab.add_init_script(script)
    reviewer.open(report, AD)
    reviewer.check()
    expect(reviewer.tab.locator("#warning")).to_contain_text(cause)
    assert len(reviewer.download()) == 1
    if script == FILL_STORAGE:
        reviewer.tab.evaluate("localStorage.clear()")
