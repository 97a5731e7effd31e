import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from jobextract.cli import app

ROOT = Path(__file__).parents[2]
QUIET_FLAGS = """--disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync""".split()
DESK_SAMPLES = """accounting/senior-accountant.html accounting/payroll-specialist.html
    logistics/forklift-operator.html health/staff-nurse.html other/expired-ad.html""".split()
REPEATED = "<p>Our ovens are older than our office.</p>"
_BAKING = "Duties:\n- Mix and shape the loaves\n\nRequirements:\n- Two years of baking experience"
TABLE = f"""title,company,location,date_posted,salary,description
Night Baker,Crumb & Co,"Leeds, UK",2026-03-03,£13.50 an hour,"{_BAKING}"
Night Baker,Crumb & Co,"York, UK",2026-03-04,,"{_BAKING}"
"""
FILL_AND_SAVE = """(form, inputs) => {
  for (const [name, value] of inputs) {
    const control = form.querySelector(`[name=${name}], [type=checkbox][value=${name}]`);
    control[typeof value === "boolean" ? "checked" : "value"] = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
  form.querySelector("[type=submit]").click();
}"""
# Gives the box of the selected words.
SELECT_WORDS = """(element, words) => {
  const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode() && !nodes.currentNode.data.includes(words));
  const [node, start] = [nodes.currentNode, nodes.currentNode.data.indexOf(words)];
  getSelection().setBaseAndExtent(node, start, node, start + words.length);
  return getSelection().getRangeAt(0).getBoundingClientRect().toJSON();
}"""


@pytest.fixture(scope="session")
def samples():
    return ROOT / "corpora" / "pages"


@pytest.fixture(scope="session")
def real_pages():
    folder = ROOT.parent / "shared" / "data" / "pages"
    if not folder.is_dir():
        pytest.skip("the real pages in ../shared/data are not here")
    return folder


@pytest.fixture(scope="session")
def run():
    def run(*arguments, expect=0, stdin=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        assert result.exit_code == expect, result.output
        return result

    return run


@pytest.fixture(scope="session")
def desk(samples, tmp_path_factory):
    """Four ads, a table of two, an expired ad and a file that cannot be read."""
    folder = tmp_path_factory.mktemp("review") / "pages"
    folder.mkdir()
    for name in DESK_SAMPLES:
        shutil.copy(samples / name, folder)
    ad = folder / "senior-accountant.html"
    again = "<p>Tarnwick Foods welcomes"
    ad.write_text(ad.read_text("utf-8").replace(again, f"{REPEATED}<h2>Last</h2>{REPEATED}{again}"), "utf-8")
    (folder / "table.csv").write_text(TABLE, "utf-8")
    (folder / "empty.html").touch()
    return folder


@pytest.fixture(scope="session")
def report(run, desk):
    run("review", desk, "-o", desk.parent / "report.html", expect=1)
    return desk.parent / "report.html"


@pytest.fixture(scope="session")
def records(run, desk):
    """What `extract` gives for the desk, by file name."""
    lines = run("extract", desk, "--format", "jsonl", expect=1).stdout.splitlines()
    return {Path(record["source"]).name: record for record in map(json.loads, lines)}


@pytest.fixture(scope="session")
def job(records):
    return records["senior-accountant.html"]


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("there is no chromium on PATH")
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)


@pytest.fixture(scope="session")
def window(browser):
    """One tab serves every test: a new one costs more than most tests do."""
    context = browser.new_context(offline=True, has_touch=True)
    context.set_default_timeout(15_000)
    return context.new_page()


@pytest.fixture
def reviewer(window, tmp_path):
    """A person with no earlier work. A script error or a breach of the page's policy fails the test."""
    window.set_viewport_size({"width": 1250, "height": 700})
    reviewer = Reviewer(window, tmp_path)
    yield reviewer
    window.evaluate("localStorage.clear(), sessionStorage.clear()")
    assert reviewer.errors == []


@pytest.fixture
def another(window, tmp_path):
    """Opens a further tab of the same browser."""
    reviewers = []

    def another():
        reviewers.append(Reviewer(window.context.new_page(), tmp_path))
        return reviewers[-1]

    yield another
    for reviewer in reviewers:
        reviewer.tab.close()
        assert reviewer.errors == []


class Reviewer:
    def __init__(self, tab, folder):
        self.tab = tab
        self.labels_file = None
        self.errors = []
        self._downloads = folder / "downloads"
        tab.on("pageerror", lambda error: self.errors.append(error))
        tab.on("console", lambda message: message.type == "error" and self.errors.append(message.text))

    def open(self, report, file=None):
        self.tab.goto(report.as_uri())
        if file:
            self.go_to(file)

    def go_to(self, file):
        self.row(file).dispatch_event("click")
        self.tab.locator("#job:visible #job-source", has_text=file).wait_for()

    def row(self, text):
        return self.tab.locator("#rows tr", has_text=text)

    def line(self, text):
        return self.tab.locator(".fragment", has_text=text).first

    def field(self, name):
        return self.tab.locator(f'.field[aria-label="{name}"]')

    def button(self, name):
        return self.tab.locator(f'button:text-is("{name}"), button[aria-label="{name}"]').locator(
            "visible=true"
        )

    def press(self, *keys):
        for key in keys:
            self.tab.keyboard.press(key)

    def focused(self, selector):
        return self.tab.locator(f"{selector}:focus")

    def select_words(self, line, words):
        """As a finger does: the selection changes, and no mouse button is pressed."""
        return self.line(line).locator(".words").evaluate(SELECT_WORDS, words)

    def edit(self, field, **inputs):
        """Each input gets a text, a choice or a tick."""
        self.button(f"Edit {field}").dispatch_event("click")
        self.tab.locator("#editor[open] form").evaluate(FILL_AND_SAVE, list(map(list, inputs.items())))

    def check(self):
        self.tab.locator("#checked").check()

    def check_all(self):
        self.tab.locator("#start").click()
        for _ in range(self.tab.locator("#rows tr:not([data-kind=failed])").count()):
            self.tab.locator("#job:visible #checked:not(:checked)").wait_for()
            self.press("Enter")
        self.tab.locator("#job").wait_for(state="hidden")

    def load(self, path):
        with self.tab.expect_file_chooser() as chooser:
            self.button("Load labels").click()
        chooser.value.set_files(path)
        self.tab.locator("#toast", has_text="oaded").wait_for()
        return self.tab.locator("#toast").text_content()

    def download(self):
        self.labels_file = self._saved("Download labels")
        return [json.loads(line) for line in self.labels_file.read_bytes().splitlines()]

    def csv(self, button="Download CSV"):
        return self._saved(button).read_bytes()

    def cells(self, file):
        rows = csv.DictReader(io.StringIO(self.csv().decode(), newline=""))
        return next(row for row in rows if row["source"].endswith(file))

    def _saved(self, button):
        with self.tab.expect_download() as pending:
            self.button(button).dispatch_event("click")
        path = self._downloads / pending.value.suggested_filename
        pending.value.save_as(path)
        return path
