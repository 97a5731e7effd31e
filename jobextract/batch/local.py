"""Worker processes on this machine."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import Any

from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

from jobextract.batch.extractor import ONE_BLAS_THREAD, Extract, collect_garbage_rarely, extract_chunk
from jobextract.batch.workers import Pending
from jobextract.errors import JobExtractError
from jobextract.record import Job
from jobextract.sources import Page

WORKER_ENVIRONMENT = ONE_BLAS_THREAD | {"PYTHONFAULTHANDLER": ""}  # a crash is told in the page's record

_extract: Extract  # set in each worker as it starts


class LocalWorkers:
    """joblib's process pool, which unlike the standard one needs no `__main__` guard in a script."""

    def __init__(self, extract: Extract, count: int) -> None:
        self._extract = extract
        self._count = count
        self._start()

    def count(self) -> int:
        return self._count

    def submit(self, pages: list[Page]) -> Pending:
        try:
            future = self._pool.submit(_extract_chunk, pages)
        except BrokenProcessPool:
            return lambda: None
        return lambda: _result(future)

    def recover(self) -> None:
        self.close()
        if _result(self._start()) is None:
            raise JobExtractError("worker processes die as they start; try --jobs 1")

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)

    def _start(self) -> Any:
        """Start the workers, and give the future of an empty chunk that shows them to be alive."""
        try:
            self._pool = ProcessPoolExecutor(
                self._count,
                initializer=_prepare,
                initargs=(self._extract, os.getpid()),
                env=WORKER_ENVIRONMENT,
            )
            with _interrupts_held():
                return self._pool.submit(_extract_chunk, [])
        except (OSError, NotImplementedError) as error:
            raise JobExtractError(f"worker processes cannot be started ({error}); try --jobs 1") from error


def _result(future: Any) -> list[Job] | None:
    try:
        return list(future.result())
    except BrokenProcessPool:
        return None


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Processes started in here inherit a blocked Ctrl-C, so it cannot hit them while they import."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # left to the pool, starting it would lift the block
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)


def _prepare(extract: Extract, parent: int) -> None:
    global _extract
    _extract = extract
    collect_garbage_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C for all
    if os.name == "posix":
        threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    """A parent that is killed outright cannot stop its workers."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _extract_chunk(pages: list[Page]) -> list[Job]:
    return extract_chunk(_extract, pages)
