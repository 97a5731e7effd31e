import itertools
import os
import socket
from contextlib import closing

import pytest

from jobextract.batch.many import WORTH_WORKERS_PAGES, extract_pages
from jobextract.batch.workers import WORKER_DIED
from jobextract.errors import JobExtractError
from jobextract.record import Job
from jobextract.sources import Page


@pytest.fixture
def extract():
    """Nested, so that it travels to workers by value."""

    def extract(page):
        if page.html == "die":
            os._exit(1)
        if page.html == "raise":
            raise KeyError("oops")
        return Job(source=page.source, job_id=str(os.getpid()), title=os.environ.get("OPENBLAS_NUM_THREADS"))

    return extract


def pages(count, **special):
    kinds = {index: kind for kind, indexes in special.items() for index in indexes}
    return [Page(source=str(n), html=kinds.get(n, ""), columns={"n": n}) for n in range(count)]


def errors(results):
    return {int(job.source): job.error for _, job in results if job.error}


def test_workers_keep_the_order_and_use_one_thread_each(extract):
    results = list(extract_pages(pages(300), extract, jobs=2))
    assert [(page.columns["n"], job.source) for page, job in results] == [(n, str(n)) for n in range(300)]
    assert str(os.getpid()) not in {job.job_id for _, job in results}
    assert {job.title for _, job in results} == {"1"}


@pytest.mark.parametrize(("count", "in_this_process"), [(5, True), (WORTH_WORKERS_PAGES + 5, False)])
def test_workers_start_only_for_a_big_batch(extract, monkeypatch, count, in_this_process):
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)
    results = extract_pages(pages(count), extract, jobs=None)
    assert [job.job_id == str(os.getpid()) for _, job in results] == [in_this_process] * count


def test_workers_read_only_a_little_ahead(extract):
    counter = itertools.count()
    with closing(extract_pages((Page(source=str(n)) for n in counter), extract, jobs=2)) as results:
        next(results)
    assert next(counter) < 300


def test_a_fault_on_one_page_costs_that_page(extract):
    found = errors(extract_pages(pages(3, **{"raise": [1]}), extract))
    assert found == {1: "jobextract failed on this page (KeyError: 'oops')"}


def test_a_dying_worker_costs_only_the_page_that_killed_it(extract):
    results = list(extract_pages(pages(400, die=[40, 399]), extract, jobs=2))
    assert [job.source for _, job in results] == [str(n) for n in range(400)]
    assert errors(results) == {40: WORKER_DIED, 399: WORKER_DIED}


def test_workers_that_cannot_start_end_the_run():
    class DiesOnArrival:
        def __reduce__(self):
            return os._exit, (1,)

    with pytest.raises(JobExtractError, match="die as they start"):
        list(extract_pages(pages(3), DiesOnArrival(), jobs=2))


def test_a_dying_cluster_worker_costs_only_the_page_that_killed_it(extract):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with distributed.LocalCluster(1, 1, scheduler_kwargs={"allowed_failures": 0}, **options) as cluster:
        results = list(extract_pages(pages(70, die=[40]), extract, scheduler=cluster.scheduler_address))
        assert not [name for name in cluster.scheduler.worker_plugins if name.startswith("jobextract")]
    assert [job.source for _, job in results] == [str(n) for n in range(70)]
    assert errors(results) == {40: WORKER_DIED}


def test_a_cluster_that_cannot_take_the_job_says_what_it_needs():
    distributed = pytest.importorskip("distributed")

    class NotInstalledThere:
        def __reduce__(self):
            return __import__, ("jobextract_missing",)

    options = {
        "processes": False,
        "protocol": "tcp://",
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "silence_logs": 50,
    }
    with (
        distributed.LocalCluster(1, 1, **options) as cluster,
        pytest.raises(JobExtractError, match="installed"),
    ):
        list(extract_pages(pages(1), NotInstalledThere(), scheduler=cluster.scheduler_address))


def test_a_scheduler_that_does_not_answer_is_named(extract, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("jobextract.batch.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        with pytest.raises(JobExtractError, match=f"no Dask scheduler answers at {address}"):
            list(extract_pages(pages(1), extract, scheduler=address))
