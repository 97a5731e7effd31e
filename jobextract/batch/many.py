"""Extraction of many pages, and the choice of where it runs."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from datetime import date
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from jobextract.batch.chunks import chunks, weight
from jobextract.batch.extractor import Extract, Extractor, extract_chunk
from jobextract.batch.workers import Workers, share_out
from jobextract.errors import JobExtractError
from jobextract.extras import require_extra
from jobextract.record import Job
from jobextract.sources import Page, read_pages
from jobextract.sources.inputs import Inputs

if TYPE_CHECKING:
    from jobextract.labeler.model import Model

# Starting workers takes about as long as extracting this many pages, or this much markup.
WORTH_WORKERS_PAGES = 300
WORTH_WORKERS_CHARACTERS = 20_000_000


def extract_many(
    inputs: Inputs,
    *,
    model: "Model | str | Path | None" = None,
    as_of: date | None = None,
    with_text: bool = False,
    explain: bool = False,
    min_confidence: float = 0.0,
    text_column: str | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    assume_ads: bool = False,
    jobs: int | None = 1,
) -> Iterator[Job]:
    """A record for every page in files, folders, archives and tables, lazily and in input order.

    `inputs` may also be a pandas or Polars DataFrame, or any iterable of mappings, with one record for each
    row. `columns` names the column for a key, as in `{"title": "Stelle"}`.

    The other options are those of `jobextract extract`. `model` is a model or its path, and by default the
    shipped one. `jobs` is the number of processes; None takes all cores if the batch is big enough.

    An input that cannot be read gives a record with an `error`. A missing path or a damaged model
    raises `JobExtractError` from this call.
    """
    if jobs is not None and jobs < 1:
        raise JobExtractError(f"jobs is {jobs}, but must be at least 1, or None for all cores")
    pages = read_pages(inputs, text_column=text_column, columns=columns, encoding=encoding)
    extractor = Extractor(
        model=model,
        as_of=as_of,
        with_text=with_text,
        explain=explain,
        min_confidence=min_confidence,
        assume_ads=assume_ads,
    )
    extractor.check()
    return (job for _, job in extract_pages(pages, extractor, jobs=jobs))


def extract_pages(
    pages: Iterable[Page], extract: Extract, *, jobs: int | None = 1, scheduler: str | None = None
) -> Generator[tuple[Page, Job], None, None]:
    """Each page with its record. Closing the generator stops the workers."""
    if jobs is None and scheduler is None:
        pages, jobs = _jobs_worth_starting(iter(pages))
    if jobs == 1 and scheduler is None:
        for chunk in chunks(pages):
            yield from zip(chunk, extract_chunk(extract, chunk), strict=True)
        return
    with closing(_start_workers(extract, jobs or 1, scheduler)) as workers:
        yield from share_out(pages, workers)


def _jobs_worth_starting(pages: Iterator[Page]) -> tuple[Iterable[Page], int]:
    """All the pages again, and the number of processes for them, judged by reading a little ahead."""
    ahead, characters = [], 0
    for page in pages:
        ahead.append(page)
        characters += weight(page)
        if len(ahead) >= WORTH_WORKERS_PAGES or characters >= WORTH_WORKERS_CHARACTERS:
            from joblib import cpu_count  # which heeds a container's quota

            return chain(iter(ahead), pages), cpu_count()  # the iterator frees the list once it is through
    return ahead, 1


def _start_workers(extract: Extract, jobs: int, scheduler: str | None) -> Workers:
    if scheduler is None:
        from jobextract.batch.local import LocalWorkers

        return LocalWorkers(extract, jobs)
    require_extra("cluster")
    from jobextract.batch.cluster import ClusterWorkers

    if isinstance(extract, Extractor):  # its path means nothing on another machine
        extract = replace(extract, model=extract.loaded_model)
    return ClusterWorkers(extract, scheduler)
