"""The page in a browser, as a reviewer uses it."""

import html
import json

import pytest

import jobextract
from jobextract.labels.files import read_labels
from jobextract.review import report as limits

expect = pytest.importorskip("playwright.sync_api").expect

AD = "senior-accountant.html"


@pytest.fixture(scope="module")
def job(samples):
    return jobextract.extract(samples / "accounting" / AD)


def test_the_table_searches_sorts_and_filters(reviewer, sample_report, samples):
    tab, rows = reviewer.tab, reviewer.tab.locator("#rows tr")
    jobs = list(jobextract.extract_many([samples]))
    ads = [job for job in jobs if job.is_job]
    reviewer.open(sample_report)

    def column(name):
        return [text for text in rows.locator(f"[data-column={name}]").all_text_contents() if text != "–"]

    certainties = [int(text.rstrip("%")) for text in column("certainty")]
    assert len(certainties) == len(jobs)
    assert certainties == sorted(certainties)
    days = sorted(str(job.post_date) for job in ads if job.post_date)
    for expected in (days, days[::-1]):
        reviewer.button("Post date").click()
        assert column("post_date")[: len(days)] == expected

    unpaid = sum(not job.salary for job in ads)
    for control, count in {
        "#tiles [data-field=salary]": unpaid,
        "#filters >> text=Not a job ad": len(jobs) - len(ads),
        "text=Low confidence": sum(certainty < 85 for certainty in certainties),
        "text=Missing a field": sum(not (j.title and j.company and j.location and j.duty) for j in ads),
        "#filters >> text=Failed": 1,
    }.items():
        tab.click(control)
        expect(rows).to_have_count(count)
    expect(rows).to_contain_text("empty.html")

    tab.click("#filters >> text=All")
    tab.get_by_role("searchbox").fill("ACCOUNTANT.html sénior")
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text(AD)


def test_choosing_a_value_shows_where_it_came_from(reviewer, sample_report, job):
    reviewer.open(sample_report, AD)
    value = reviewer.tab.get_by_role("group", name="Salary").locator(".value")
    value.click()
    source = reviewer.tab.get_by_role("option", selected=True)
    expect(source.locator("mark[data-field=salary]")).to_have_text(job.salary)
    expect(source.locator(".tags")).to_contain_text("Salary")
    expect(value).to_contain_text("% confident")


def test_relabelling_by_keyboard_with_undo(reviewer, sample_report, job):
    reviewer.open(sample_report, AD)
    reviewer.line(job.duty[0]).click()
    reviewer.press("Shift+ArrowDown", "a", "ArrowDown", "n", "ArrowDown", "b", "u", "Enter")
    expect(reviewer.tab.locator("#job-source")).not_to_contain_text(AD)
    [label] = reviewer.download()
    assert label["duty"] == list(job.duty[3:])
    assert label["education"][:2] == label["experience"][:2] == list(job.duty[:2])
    assert label["benefit"] == list(job.benefit)


def test_relabelling_by_mouse_reaches_outside_the_ad(reviewer, sample_report, job):
    tab = reviewer.tab
    reviewer.open(sample_report, AD)
    reviewer.line(job.duty[0]).drag_to(reviewer.line(job.duty[1]), source_position={"x": 160, "y": 10})
    reviewer.button("Requirement").click()
    in_ad = tab.locator(".fragment").count()
    tab.locator(".gap").first.click()
    assert tab.locator(".fragment").count() > in_ad
    outside = tab.locator(".outside .words").last
    outside.click()
    reviewer.button("Benefit").click()
    reviewer.line(job.duty[2]).dblclick(position={"x": 150, "y": 10})
    reviewer.button("Company").click()
    reviewer.check()
    [label] = reviewer.download()
    assert label["requirement"][:2] == list(job.duty[:2])
    assert label["benefit"][-1] == outside.text_content()
    assert label["company"] == job.duty[2].split()[:1]


def test_edited_values_become_valid_labels(reviewer, sample_report):
    tab = reviewer.tab
    reviewer.open(sample_report, AD)
    for inputs, problem in [
        ({"min": "52.000"}, "plain number"),
        ({"min": "9", "max": "8"}, "below the lowest"),
        ({"min": "", "max": ""}, "Give an amount"),
        ({"currency": "$"}, "three letters"),
    ]:
        reviewer.edit("salary", **inputs)
        expect(tab.locator("#editor-problem")).to_contain_text(problem)
        reviewer.press("Escape")
    reviewer.edit("salary", text="up to 61k", min="", max="61,000", currency="eur")
    reviewer.edit("post date", text="", iso="2024-02-29")
    reviewer.edit("location", text="Leeds, UK; York")
    reviewer.edit("years of experience", years="0")
    reviewer.edit("company", text=" ")
    reviewer.check()
    reviewer.download()
    label = read_labels(reviewer.labels_file)[0].label
    assert label["salary"] == {"text": "up to 61k", "max": 61000, "currency": "EUR", "period": "year"}
    assert label["post_date"] == {"text": "2024-02-29", "iso": "2024-02-29"}
    assert label["location"] == ["Leeds, UK", "York"]
    assert label["experience_years"] == 0
    assert "company" not in label


def test_a_page_can_change_its_kind_either_way(reviewer, sample_report):
    reviewer.open(sample_report, AD)
    reviewer.tab.get_by_label("A listing").check()
    reviewer.check()
    reviewer.row("Not a job ad").first.click()
    expect(reviewer.tab.get_by_label("Not an ad")).to_be_checked()
    reviewer.tab.get_by_label("One job ad").check()
    reviewer.edit("title", text="Baker")
    reviewer.check()
    labels = {label["kind"]: label for label in reviewer.download()}
    assert labels["ad"]["title"] == ["Baker"]
    assert labels["listing"].keys() <= {"file", "kind", "url", "saved_date", "html"}


def test_work_survives_a_reload_and_stays_with_its_report(run, reviewer, sample_report, samples, tmp_path):
    reviewer.open(sample_report, AD)
    reviewer.edit("title", text="Baker")
    reviewer.check()
    reviewer.tab.reload()
    expect(reviewer.tab.locator("#job-title")).to_have_text("Baker")
    expect(reviewer.row(AD)).to_contain_text("Checked")
    reviewer.check_all()

    namesake = tmp_path / sample_report.name
    run("review", samples / "accounting" / AD, "-o", namesake)
    reviewer.open(namesake)
    expect(reviewer.tab.locator("#tally")).to_contain_text("0 of 1 checked")


FILL_STORAGE = """for (let size = 1 << 22, key = 0; size; key++) {
  try { localStorage.setItem(key, "x".repeat(size)) } catch { size >>= 1 }
}"""
DENY_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("", "SecurityError") }
})"""


@pytest.mark.parametrize(("script", "cause"), [(FILL_STORAGE, "is full"), (DENY_STORAGE, "is not available")])
def test_without_storage_the_page_says_so_and_still_works(reviewer, sample_report, script, cause):
    reviewer.tab.add_init_script(script)
    reviewer.open(sample_report, AD)
    reviewer.check()
    expect(reviewer.tab.locator("#warning")).to_contain_text(cause)
    assert len(reviewer.download()) == 1


def test_a_hostile_page_runs_nothing_and_loads_nothing(run, reviewer, samples, tmp_path):
    tab, report = reviewer.tab, tmp_path / "$data <b>.html"
    attack = (
        "</script><!--<script>document.title='owned'</script><img src=x.png onerror=document.title='owned'>"
    )
    posting = json.dumps({"@type": "JobPosting", "title": attack}).replace("<", "\\u003c")
    live = f"""<li>{html.escape(attack)}</li><script type="application/ld+json">{posting}</script>
        <script src="x.js"></script><iframe src="x.html"></iframe>
        <img src="x.png" onerror="document.title='owned'">"""
    page = tmp_path / "<img src=x.png>.html"
    page.write_text(
        (samples / "accounting" / AD).read_text("utf-8").replace("</h1>", f"</h1>{live}"), "utf-8"
    )
    run("review", page, "-o", report)
    requests = []
    tab.on("request", lambda request: requests.append(request.url))

    reviewer.open(report, page.name)
    tab.get_by_label("Whole page").check()
    reviewer.line("onerror").click()
    reviewer.press("d")
    reviewer.edit("title", text=attack)
    reviewer.check()
    expect(tab.locator("#job-title")).to_have_text(attack)
    assert reviewer.download()[0]["title"] == [attack]
    assert tab.title() == "$data <b> · jobextract review"
    assert tab.locator("img, iframe, script[src]").count() == 0
    assert len(requests) == 1


def test_the_policy_refuses_markup_and_requests(browser, sample_report):
    """The second line of defence, should the page's own code ever slip."""
    with browser.new_context(offline=True) as context:
        tab = context.new_page()
        tab.goto(sample_report.as_uri())
        refused = tab.evaluate(
            """() => new Promise((resolve) => {
              const seen = new Set();
              addEventListener("securitypolicyviolation", (event) => {
                if (seen.add(event.effectiveDirective).size === 2) resolve([...seen].sort());
              });
              setTimeout(() => resolve([...seen]), 10000);
              try { document.body.innerHTML = "<b>" } catch {}
              new Image().src = "x.png";
            })"""
        )
    assert refused == ["img-src", "require-trusted-types-for"]


def test_a_report_past_its_limit_says_so(run, reviewer, samples, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", 2)
    pages = sorted((samples / "health").iterdir())[:3]
    assert "the 2 least certain of 3 pages" in run("review", *pages, "-o", tmp_path / "r.html").stderr
    reviewer.open(tmp_path / "r.html")
    expect(reviewer.tab.get_by_text("the 2 least certain of the 3 pages")).to_be_visible()


def test_a_narrow_screen_needs_no_sideways_scrolling(reviewer, sample_report):
    reviewer.tab.set_viewport_size({"width": 360, "height": 700})
    for file in (None, AD):
        reviewer.open(sample_report, file)
        assert reviewer.tab.evaluate("document.documentElement.scrollWidth") <= 360
    expect(reviewer.button("Check and go on")).to_be_in_viewport()
