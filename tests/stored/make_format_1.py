"""How format-1's kinds, plain pages and evidence were made. Only release 0.1.0 can run this:

    PYTHONPATH=<its checkout>/src python tests/stored/make_format_1.py <a new folder>

To keep the files small, the networks are narrow and the kernels have few landmarks. All else is as released.
"""

import json
import sys
import tempfile
from functools import partial
from pathlib import Path

import jobextract
from jobextract.learning import networks, train_lists, train_singles
from jobextract.learning.adapting import methods, okcda_stage

CORPORA = Path(__file__).parents[2] / "corpora"
TRAINED = Path(__file__).parent / "format-1" / "model.npz"
LINES = (CORPORA / "pages.labels.jsonl").read_text(encoding="utf-8").splitlines()
LABELS = {Path(label["file"]).stem: label for label in map(json.loads, LINES)}
SINGLE_FIELDS = ("title", "company", "location", "salary", "post_date")
HEADINGS = {
    "duty": "Key Responsibilities",
    "education": "Education",
    "experience": "Experience",
    "requirement": "Requirements",
    "benefit": "What we offer",
}
FACTS = """<p class="company">Company: {company}</p>
<p class="location">Location: {location}</p>
<p class="salary">Salary: {salary}</p>
<p class="date">Posted: {post_date}</p>
"""
PROSE = """<p>{company} is looking for a {title} to join our team in {location} this year.</p>
<p>We pay {salary} plus a bonus.</p>
"""


def shrink():
    narrow = partial(networks.fit_network, units=8, members=1, penalty=0.3, steps=1500)
    train_lists.fit_network = lambda *rows, **_: narrow(*rows)
    train_singles._fit_small_network = narrow
    methods.LRSC = partial(methods.LRSC, n_landmarks=150)
    okcda_stage.MOST_ROWS = 300


def facts(name, place, salary, day):
    """A sample page's title and company, with a place, pay and day in their plainest spelling."""
    company = LABELS[name]["company"][0].partition(",")[0].title()
    return dict(zip(SINGLE_FIELDS, (LABELS[name]["title"][0], company, place, salary, day), strict=True))


def plain_page(name, stated, *, more=""):
    """A sample page's lists, in markup that leaves the segmenter nothing to decide."""
    lists = "".join(
        f"<h2>{heading}</h2>\n<ul>\n" + "".join(f"<li>{item}</li>\n" for item in items[:3]) + "</ul>\n"
        for field, heading in HEADINGS.items()
        if (items := [item for item in LABELS[name].get(field, []) if "." not in item[:-1]])
    )
    return (
        f'<!doctype html>\n<html lang="en">\n<title>{stated["title"]}</title>\n'
        '<nav><a href="/">Home</a></nav>\n'
        f"<main>\n<h1>{stated['title']}</h1>\n{FACTS.format(**stated)}{lists}{more}</main>\n"
        "<footer>All rights reserved</footer>\n</html>\n"
    )


def pages_and_corrections():
    """The corrections go against the pages' sense, so that every stage needs amending to obey them."""
    first = facts("senior-accountant", "Columbus, OH", "$78,000 - $92,000 per year", "2026-03-02")
    second = facts("forklift-operator", "Denver, CO", "$21 per hour", "2026-02-17")
    third = facts("public-health-nurse", "Sacramento, CA", "$6,100 per month", "2026-01-20")
    embedded = {
        "@context": "https://schema.org",
        "@type": "JobPosting",
        "title": first["title"],
        "hiringOrganization": {"@type": "Organization", "name": first["company"]},
        "datePosted": first["post_date"],
    }
    script = f'<script type="application/ld+json">{json.dumps(embedded)}</script>\n'
    pages = {
        "accountant": plain_page("senior-accountant", first, more=script),
        "forklift": plain_page(
            "forklift-operator", second, more=f"<h2>{third['title']}</h2>\n{FACTS.format(**third)}"
        ),
        "nurse": plain_page("public-health-nurse", third),
        "prose": plain_page("senior-accountant", first).replace(FACTS.format(**first), PROSE.format(**first)),
    }
    rivals = {field: [third[field]] for field in SINGLE_FIELDS[:3]}
    rivals |= {
        "salary": {"text": third["salary"], "min": 6100, "max": 6100, "currency": "USD", "period": "month"},
        "post_date": {"text": third["post_date"], "iso": third["post_date"]},
    }
    lists = {field: LABELS["senior-accountant"].get(field, []) for field in HEADINGS}
    lists |= {"duty": lists["duty"][1:], "benefit": [lists["duty"][0], *lists["benefit"]]}
    corrections = [
        {"html": pages["accountant"], "fields": list(lists), **lists},
        {"html": pages["forklift"], "fields": list(rivals), **rivals},
        {"html": pages["nurse"], "kind": "not_ad"},
    ]
    return pages, corrections


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def make_models(corrections, scratch):
    # Twice over, since `train` fits the single fields' stages only to 30 values of each.
    base = jobextract.train([CORPORA / "pages.labels.jsonl"] * 2)
    assert not base.about["trained_on"]["lists_only"]
    ads = (CORPORA / "training" / "english.labels.jsonl").read_text(encoding="utf-8").splitlines()[:30]
    target = write_lines(scratch / "ads.jsonl", [{"html": json.loads(ad)["html"]} for ad in ads])
    models = {method: jobextract.adapt(target, model=base, method=method) for method in methods.METHODS}
    labels = write_lines(scratch / "corrected.labels.jsonl", corrections)
    return models | {"corrected": jobextract.adapt(model=base, labels=labels)}


def evidence_of(pages, model):
    for name, html in pages.items():
        for found in jobextract.extract(html, model=model, explain=True).evidence:
            if found.field.removesuffix("_text") in (*SINGLE_FIELDS, *HEADINGS, "is_job"):
                yield {
                    "page": name,
                    "field": found.field,
                    "value": found.value,
                    "confidence": found.confidence,
                }


def main(folder):
    shrink()
    pages, corrections = pages_and_corrections()
    (folder / "plain").mkdir(parents=True)
    (folder / "kinds").mkdir()
    for name, html in pages.items():
        (folder / "plain" / f"{name}.html").write_text(html, encoding="utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        for kind, model in make_models(corrections, Path(scratch)).items():
            model.save(path := folder / "kinds" / f"{kind}.npz")
            write_lines(path.with_suffix(".evidence.jsonl"), evidence_of(pages, path))
    write_lines(folder / "model.evidence.jsonl", evidence_of(pages, TRAINED))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
