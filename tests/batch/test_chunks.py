import itertools
from pathlib import Path

import pytest

from jobextract.batch import chunks as chunking
from jobextract.batch.extractor import Extractor, extract_chunk
from jobextract.batch.many import extract_pages
from jobextract.errors import JobExtractError
from jobextract.labeler.features import page as page_features
from jobextract.labeler.stages.linear import Linear
from jobextract.pipeline import read
from jobextract.record import Job
from jobextract.sources import Page, read_pages

AD = """<h1>{}</h1><p>Harbour Foods Ltd</p><p>Location: Leeds</p><p>Salary: £26,000 a year</p>
<h2>Duties</h2><ul><li>Order stock and keep the records.</li><li>Train new staff.</li></ul>
<h2>Requirements</h2><ul><li>Two years of experience in a kitchen.</li></ul>"""
PAGES = [
    Page(source="chef", html=AD.format("Sous Chef")),
    Page(source="empty"),
    Page(source="unread", error="cannot be opened"),
    Page(source="wall", html="<h1>Sign in</h1><p>Forgot your password?</p>"),
    Page(source="baker", html=AD.format("Head Baker")),
]
ROWS = [
    {"title": "Cook", "company": "Harbour Foods", "description": "Order stock and keep the records."},
    {"title": "Baker", "company": "Harbour Foods", "description": "Bake bread.\nSalary: £26,000 a year"},
]


class FailsMidway(Extractor):
    def steps(self, page, batches=None):
        for number, step in enumerate(super().steps(page, batches)):
            if page.source == "chef" and number == 3:
                raise KeyError("oops")
            yield step


def by_source(page):
    return Job(source=page.source)


def test_a_record_does_not_depend_on_the_pages_beside_it():
    extractor = Extractor(explain=True, with_text=True)
    together = extract_chunk(extractor, PAGES)
    assert together == [extractor(page) for page in PAGES]
    assert [job.title for job in together] == ["Sous Chef", None, None, None, "Head Baker"]


@pytest.mark.parametrize("keys", [None, ("title", "salary"), ("duty", "language")])
def test_nor_does_that_of_a_sample_page_or_a_row(keys):
    pages = [*read_pages(ROWS), *read_pages(Path(__file__).parents[2] / "corpora/pages"), *read_pages(ROWS)]
    extractor = Extractor(explain=True, keys=keys)
    together = extract_chunk(extractor, pages)
    assert together == [extractor(page) for page in pages]
    assert not any(job.error for job in together)


def test_a_row_whose_keys_need_no_stage_meets_none(monkeypatch):
    pages, extractor = list(read_pages(ROWS)), Extractor(keys=("title", "salary"))
    scored, view_scores = [], Linear.view_scores
    monkeypatch.setattr(Linear, "view_scores", lambda *a: scored.append(a[1].count) or view_scores(*a))
    extractor(pages[1])
    for_the_paid_row, scored[:] = scored.copy(), []
    jobs = extract_chunk(extractor, pages)
    assert [(job.title, job.salary_min) for job in jobs] == [("Cook", None), ("Baker", 26_000)]
    assert scored == for_the_paid_row != []


@pytest.mark.parametrize(
    "markup",
    [
        "<p>We pay $20 an hour.</p>",
        "<dl><dt>Salary</dt><dd>R12 000</dd></dl>",
        '<script type="application/ld+json">{"@type": "JobPosting", "baseSalary": 30000}</script>',
    ],
)
def test_the_quick_look_for_pay_misses_none(markup):
    page = Page(html=f"<h1>Cook</h1>{markup}")
    assert read(page, Extractor().loaded_model.design).has_amounts


def test_a_fault_in_a_shared_stage_costs_only_its_own_page(monkeypatch):
    sound, find_mentions = extract_chunk(Extractor(), PAGES[1:]), page_features.find_mentions

    def failing_on_the_chef(document):
        if document.fragments[0].text == "Sous Chef":
            raise KeyError("oops")
        return find_mentions(document)

    monkeypatch.setattr(page_features, "find_mentions", failing_on_the_chef)
    failed, *others = extract_chunk(Extractor(), PAGES)
    assert failed.error == "jobextract failed on this page (KeyError: 'oops')"
    assert others == sound


def test_a_fault_midway_costs_only_its_own_page():
    failed, *others = extract_chunk(FailsMidway(), PAGES)
    assert failed.error == "jobextract failed on this page (KeyError: 'oops')"
    assert others == extract_chunk(Extractor(), PAGES[1:])


def test_pages_read_before_an_error_get_their_records():
    def pages():
        yield from PAGES
        raise JobExtractError("the input broke off")

    results = extract_pages(pages(), by_source)
    assert [page for page, _ in itertools.islice(results, len(PAGES))] == PAGES
    with pytest.raises(JobExtractError, match="broke off"):
        next(results)


def test_records_keep_pace_with_a_slow_source(monkeypatch):
    monkeypatch.setattr(chunking.time, "monotonic", itertools.count().__next__)
    assert [len(chunk) for chunk in chunking.chunks(PAGES)] == [1] * len(PAGES)
