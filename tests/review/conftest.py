import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from jobextract.cli import app

ROOT = Path(__file__).parents[2]
QUIET_FLAGS = """--disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync""".split()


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
def sample_report(run, samples, tmp_path_factory):
    """The sample pages, and one file that cannot be read."""
    folder = tmp_path_factory.mktemp("review")
    (folder / "empty.html").touch()
    run("review", samples, folder / "empty.html", "-o", folder / "samples.html", expect=1)
    return folder / "samples.html"


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("there is no chromium on PATH")
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)


@pytest.fixture
def reviewer(browser, tmp_path):
    """A person at a fresh browser. A script error or a breach of the page's policy fails the test."""
    context = browser.new_context(viewport={"width": 1400, "height": 900}, offline=True)
    tab = context.new_page()
    errors = []
    tab.on("pageerror", errors.append)
    tab.on("console", lambda message: message.type == "error" and errors.append(message.text))
    yield Reviewer(tab, tmp_path)
    context.close()
    assert errors == []


class Reviewer:
    def __init__(self, tab, folder):
        self.tab = tab
        self.labels_file = None
        self._downloads = folder / "downloads"

    def open(self, report, file=None):
        self.tab.goto(report.as_uri())
        if file:
            self.row(file).click()
            self.tab.locator("#job-source", has_text=file).wait_for()

    def row(self, text):
        return self.tab.locator("#rows tr", has_text=text)

    def line(self, text):
        return self.tab.locator(".fragment", has_text=text).first

    def button(self, name):
        return self.tab.get_by_role("button", name=name, exact=True)

    def press(self, *keys):
        for key in keys:
            self.tab.keyboard.press(key)

    def edit(self, field, **inputs):
        self.button(f"Edit {field}").click()
        for name, text in inputs.items():
            self.tab.locator(f"#editor [name={name}]").fill(text)
        self.button("Save").click()

    def check(self):
        self.tab.get_by_role("checkbox", name="Checked").check()

    def check_all(self):
        """Without opening each page, which the other tests cover."""
        self.tab.evaluate(
            """() => {
              const { about, pages } = JSON.parse(document.getElementById("data").textContent);
              pages.forEach((page, index) => page.error ||
                localStorage.setItem(`jobextract-review:${about.id}:${index}`, '{"checked":true}'));
            }"""
        )
        self.tab.reload()

    def download(self):
        with self.tab.expect_download() as pending:
            self.button("Download labels").click()
        self.labels_file = self._downloads / pending.value.suggested_filename
        pending.value.save_as(self.labels_file)
        return [json.loads(line) for line in self.labels_file.read_bytes().splitlines()]
