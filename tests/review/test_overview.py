"""The table, its filters, the tiles and the charts in a browser."""

import re
from collections import Counter

import pytest

from jobextract.review import report as limits

expect = pytest.importorskip("playwright.sync_api").expect

AD = "senior-accountant.html"


@pytest.fixture(scope="module")
def ads(records):
    return [record for record in records.values() if record["is_job"]]


def test_the_table_sorts_and_filters_and_a_reload_keeps_both(reviewer, report, ads):
    tab, rows = reviewer.tab, reviewer.tab.locator("#rows tr")
    reviewer.open(report)

    def column(name):
        return [text for text in rows.locator(f"[data-column={name}]").all_text_contents() if text.strip("–")]

    certainties = [int(text.rstrip("%")) for text in column("certainty")]
    assert len(certainties) == 7
    assert certainties == sorted(certainties)
    days = sorted(ad["post_date"] for ad in ads if ad["post_date"])
    for expected in (days, days[::-1]):
        tab.click("th[data-column=post_date] button")
        assert column("post_date") == expected
    for name, count in {
        "Not a job ad": 1,
        "Low confidence": sum(certainty < 85 for certainty in certainties),
        "Missing a field": sum(not all(map(ad.get, ("title", "company", "location", "duty"))) for ad in ads),
        "Failed": 1,
        "To check": 7,
    }.items():
        tab.click(f"#filters >> text={name}")
        expect(rows).to_have_count(count)
    tab.fill("#search", "baker")
    tab.reload()
    expect(tab.locator("#listed .chip")).to_have_text(["To check", "“baker”"])
    expect(tab.locator("#search")).to_have_value("baker")
    assert column("post_date") == ["2026-03-04", "2026-03-03"]


def test_search_finds_what_is_shown_and_names_the_filter_in_its_way(reviewer, report):
    tab, rows = reviewer.tab, reviewer.tab.locator("#rows tr")
    reviewer.open(report, AD)
    tab.get_by_label("A listing").check()
    for words, file in {"TÁRNWICK foods": AD, "2026-03-04": "table.csv!2"}.items():
        tab.fill("#search", words)
        expect(rows).to_have_text([re.compile(file)])
    tab.click("#filters >> text=Failed")
    expect(tab.locator("#listed")).to_contain_text(re.compile("No page matches.*Failed"))


def test_keys_lead_from_the_search_back_to_the_table(reviewer, report):
    reviewer.open(report)
    for key in ("Escape", "Enter", "ArrowDown"):
        reviewer.press("/")
        reviewer.focused("#search").fill("tarnwick")
        reviewer.press(key)
        expect(reviewer.focused("#rows a")).to_have_text("Senior Accountant")


def test_the_tiles_agree_with_the_list_and_with_extract(run, reviewer, tmp_path):
    """One ad of 201 lacks its pay, and half give a date that settles no day."""
    days, table = ("30+ days ago", "2025-03-03"), tmp_path / "ads.csv"
    rows = [f"Baker {n},{'£13 an hour' if n else ''},{days[n % 2]},Bake the bread." for n in range(201)]
    table.write_text("\n".join(["title,salary,date_posted,description", *rows]), "utf-8")
    summary = run("extract", table, "--assume-ads", "--fields", "salary,post_date").stderr
    run("review", table, "--assume-ads", "-o", tmp_path / "many.html")
    reviewer.open(tmp_path / "many.html")
    for field, (share, lacking) in {"salary": ("99%", 1), "post_date": ("50%", 101)}.items():
        assert re.search(f"{field} +{share}", summary)
        tile = reviewer.tab.locator(f"#tiles [data-field={field}]")
        expect(tile).to_contain_text(f"{share} {lacking} without")
        tile.click()
        expect(reviewer.tab.locator("#rows tr")).to_have_count(lacking)


def test_the_charts_count_the_ads_and_a_bar_filters_the_rest(reviewer, report, ads):
    tab, rows = reviewer.tab, reviewer.tab.locator("#rows tr")
    reviewer.open(report)
    paid = [ad for ad in ads if ad["salary_currency"] == "GBP" and ad["occupation"]]
    tab.get_by_label("Currency").select_option("GBP")
    resting = {
        "pay": paid,
        "skill": [ad for ad in ads if ad["skill"]],
        "month": [ad for ad in ads if ad["post_date"]],
        "region": [ad for ad in ads if ad["country"]],
        "work_mode": [ad for ad in ads if ad["work_mode"]],
        "education_level": [ad for ad in ads if ad["education_level"]],
    }
    for chart, own in resting.items():
        expect(tab.locator(f"[data-chart={chart}] footer")).to_contain_text(f"From {len(own)} of 6 ads")
    baker = next(ad for ad in paid if ad["title"] == "Night Baker")
    expect(tab.locator("[data-chart=pay] .bar", has_text=baker["occupation_name"])).to_contain_text(
        "28.1K 1 ad"
    )
    [(_, most)] = Counter(skill for ad in ads for skill in ad["skill"]).most_common(1)
    expect(tab.locator("[data-chart=skill] b").first).to_have_text(str(most))

    reviewer.button("Mar 2026: 2 ads").click()
    expect(rows).to_have_text([re.compile("Night Baker")] * 2)
    expect(tab.locator("[data-chart=region] footer")).to_contain_text("From 2 of 2 ads")
    assert reviewer.csv("Download these as CSV").count(b"table.csv!") == 2
    tab.click("[data-chart=pay] .bar")
    expect(rows).to_have_text([re.compile("Leeds")])
    reviewer.button("Remove filter: Mar 2026").click()
    expect(tab.locator("#listed .chip")).to_have_text([re.compile("paid in GBP")])


def test_a_report_past_its_limit_says_so(run, reviewer, samples, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", 2)
    pages = sorted((samples / "health").iterdir())[:3]
    assert "the 2 least certain of 3 pages" in run("review", *pages, "-o", tmp_path / "r.html").stderr
    reviewer.open(tmp_path / "r.html")
    expect(reviewer.tab.get_by_text("the 2 least certain of the 3 pages")).to_be_visible()
