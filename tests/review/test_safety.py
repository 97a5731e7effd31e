"""An ad's text stays text in the report."""

import html
import json

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

AD = "senior-accountant.html"


def test_a_hostile_page_runs_nothing_and_loads_nothing(run, another, samples, tmp_path):
    reviewer = another()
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
    tab.evaluate("localStorage.clear()")


def test_the_policy_refuses_markup_and_requests(browser, report):
    """The second line of defence, should the page's own code ever slip."""
    with browser.new_context(offline=True) as context:
        tab = context.new_page()
        tab.goto(report.as_uri())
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
