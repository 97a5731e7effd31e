import itertools

import pytest

from jobextract.batch import chunks as chunking
from jobextract.batch.extractor import Extractor, extract_chunk
from jobextract.batch.many import extract_pages
from jobextract.errors import JobExtractError
from jobextract.record import Job
from jobextract.sources import Page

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
