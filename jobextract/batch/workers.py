"""Pages shared out among workers, with results in input order and a bounded number in flight.

`joblib.Parallel` would give up the whole batch when one worker dies, and lets results pile up
behind a slow reader, so this drives the executors directly.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Protocol

from jobextract.batch.chunks import chunks
from jobextract.batch.extractor import failed_job
from jobextract.record import Job
from jobextract.sources import Page

CHUNKS_PER_WORKER = 3  # enough that no worker idles behind one slow chunk
MAX_CHUNKS_IN_FLIGHT = 64
WORKER_DIED = "the worker process died on this page, perhaps for lack of memory"

# Waits for the records of a chunk. Gives None if a worker died before it was done.
Pending = Callable[[], list[Job] | None]


class Workers(Protocol):
    def count(self) -> int: ...

    def submit(self, pages: list[Page]) -> Pending: ...

    def recover(self) -> None:
        """Be ready for more work after a death, or raise `JobExtractError`."""

    def close(self) -> None: ...


def share_out(pages: Iterable[Page], workers: Workers) -> Iterator[tuple[Page, Job]]:
    in_flight: deque[tuple[list[Page], Pending]] = deque()
    for chunk in chunks(pages):
        in_flight.append((chunk, _submit(chunk, workers)))
        while len(in_flight) >= min(CHUNKS_PER_WORKER * workers.count(), MAX_CHUNKS_IN_FLIGHT):
            yield from _collect(in_flight, workers)
    while in_flight:
        yield from _collect(in_flight, workers)


def _submit(chunk: list[Page], workers: Workers) -> Pending:
    return workers.submit([replace(page, columns={}) for page in chunk])  # carried columns stay here


def _collect(in_flight: deque[tuple[list[Page], Pending]], workers: Workers) -> Iterator[tuple[Page, Job]]:
    """The oldest chunk's records or, after a death, those of every chunk in flight."""
    chunk, pending = in_flight.popleft()
    if (jobs := pending()) is not None:
        yield from zip(chunk, jobs, strict=True)
        return
    # Once nothing else is running, a second death can be blamed on the one page that was.
    settled = [(chunk, None), *((later, pending()) for later, pending in in_flight)]
    in_flight.clear()
    workers.recover()
    for chunk, jobs in settled:
        yield from zip(chunk, jobs or (_alone(page, workers) for page in chunk), strict=True)


def _alone(page: Page, workers: Workers) -> Job:
    if jobs := _submit([page], workers)():
        return jobs[0]
    workers.recover()
    return failed_job(page, WORKER_DIED)
