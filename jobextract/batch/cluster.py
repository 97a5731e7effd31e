"""The workers of a Dask cluster. Pages and the model are sent to them, so they need no shared disk."""

import logging
import pickle
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

import distributed

from jobextract import __version__
from jobextract.batch.extractor import Extract, extract_chunk
from jobextract.batch.workers import Pending
from jobextract.errors import JobExtractError
from jobextract.record import Job
from jobextract.sources import Page

CONNECT_SECONDS = 10
WORKER_WAIT_SECONDS = 60

dask: Any = distributed  # mostly without type hints


class ClusterWorkers:
    def __init__(self, extract: Extract, address: str) -> None:
        # The client logs a traceback for each failure that is raised here as one line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        self._address = address
        self._name = f"jobextract-{uuid.uuid4().hex}"
        try:
            self._client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise JobExtractError(f"no Dask scheduler answers at {address}") from error
        try:
            self.recover()
            self._install(extract)
        except BaseException:
            self._client.close()
            raise

    def count(self) -> int:
        return self._threads

    def submit(self, pages: list[Page]) -> Pending:
        with self._connected():
            # As bytes, or Dask would search every page for tasks and hash it.
            future = self._client.submit(_extract_chunk, self._name, pickle.dumps(pages), pure=False)
        return lambda: self._result(future)

    def recover(self) -> None:
        with self._connected():
            try:
                self._client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
            except TimeoutError as error:
                raise JobExtractError(f"the cluster at {self._address} has no workers") from error
            self._threads = max(sum(self._client.nthreads().values()), 1)

    def close(self) -> None:
        if self._client.status == "running":
            with suppress(OSError):
                self._client.unregister_worker_plugin(self._name)
        self._client.close()

    def _install(self, extract: Extract) -> None:
        advice = f"the scheduler and every worker need jobextract {__version__} installed"
        try:
            versions = set(self._client.run(_installed_version).values())
            if versions == {__version__}:
                self._client.register_plugin(_Holder(extract), name=self._name)
        except Exception as error:  # a remote import that fails comes back as any of several types
            raise JobExtractError(f"{advice} ({type(error).__name__}: {str(error)[:200]})") from error
        if versions != {__version__}:
            raise JobExtractError(f"{advice}; found {', '.join(sorted(versions))}")

    def _result(self, future: Any) -> list[Job] | None:
        with self._connected():
            while True:
                try:
                    jobs: list[Job] = pickle.loads(future.result(timeout=WORKER_WAIT_SECONDS))
                except dask.KilledWorker:
                    return None
                except TimeoutError:
                    self.recover()  # a slow chunk is waited for, but a cluster without workers is not
                else:
                    future.release()  # left to its destructor, this could swallow a Ctrl-C
                    return jobs

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except (CancelledError, OSError, dask.client.ClosedClientError) as error:
            raise JobExtractError(f"the connection to the scheduler at {self._address} was lost") from error


class _Holder(distributed.WorkerPlugin):
    """Dask gives a plugin to every worker once, also to one that joins or restarts later."""

    def __init__(self, extract: Extract) -> None:
        self.extract = extract


def _installed_version() -> str:
    return __version__


def _extract_chunk(plugin: str, pages: bytes) -> bytes:
    extract = dask.get_worker().plugins[plugin].extract
    return pickle.dumps(extract_chunk(extract, pickle.loads(pages)))
