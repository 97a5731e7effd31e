"""The work done on each page, in a form that can be sent to another process."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from jobextract.errors import JobExtractError, PageError
from jobextract.options import Options
from jobextract.record import Job
from jobextract.sources import Page

if TYPE_CHECKING:
    from jobextract.labeler.batching import Batches
    from jobextract.labeler.model import Model

Extract = Callable[[Page], Job]

# A page's matrices are too small to share out, so further BLAS threads only spin. Read as numpy loads.
ONE_BLAS_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)


def collect_garbage_rarely() -> None:
    """For a process of our own. A page makes thousands of objects and next to no cycles."""
    gc.set_threshold(50_000)


@dataclass(frozen=True, kw_only=True)
class Extractor(Options):
    """A model and what is asked of it. A model given by its path is loaded once in each process."""

    model: "Model | str | Path | None" = None

    def __call__(self, page: Page) -> Job:
        return next(filter(None, self.steps(page)))

    def steps(self, page: Page, batches: "Batches | None" = None) -> Iterator[Job | None]:
        """None at each pause in the work, and then the record."""
        # Imported on use, so that --help and a wrong call answer without loading numpy.
        from jobextract.pipeline import extraction_steps

        steps = extraction_steps(page, self.loaded_model, self, batches=batches)
        return (step.job if step else None for step in steps)

    def tasks(self, pages: Sequence[Page]) -> Iterator[Iterator[Job | None]]:
        """The steps of pages that take turns, and so can meet some stages together."""
        from jobextract.labeler.batching import Batches

        batches = Batches()
        return (self.steps(page, batches) for page in pages)

    def __getstate__(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)}  # not the loaded model

    def check(self) -> None:
        """Raise `JobExtractError` now for what would otherwise fail on every page."""
        if not 0 <= self.min_confidence <= 1:
            raise JobExtractError(f"the least confidence is {self.min_confidence}, but must be from 0 to 1")
        _ = self.loaded_model

    @cached_property
    def loaded_model(self) -> "Model":
        from jobextract.labeler.model import as_model

        return as_model(self.model)


def extract_chunk(extract: Extract, pages: Sequence[Page]) -> list[Job]:
    """The pages' records. A page shares nothing with the others but the order of the work."""
    done = _in_step(extract.tasks(pages)) if isinstance(extract, Extractor) else {}
    return [done.get(number) or extract_or_report(extract, page) for number, page in enumerate(pages)]


def _in_step(tasks: Iterable[Iterator[Job | None]]) -> dict[int, Job]:
    """The records, by number, of the tasks that do not fail. A failed page is to be tried alone.

    All take one step before any takes the next. The whole pipeline's code and weights overflow the
    processor's caches and one stage's do not, so this is a fifth or so faster than page after page.
    """
    running, done = dict(enumerate(tasks)), {}
    while running:
        for number in list(running):
            try:
                if job := next(running[number]):
                    done[number] = job
                    del running[number]
            except Exception:
                del running[number]
    return done


def extract_or_report(extract: Extract, page: Page) -> Job:
    """The page's record. A fault that one page brings out costs that page, and not the batch."""
    try:
        return extract(page)
    except PageError as error:
        return failed_job(page, str(error))
    except MemoryError:
        return failed_job(page, "there is not enough memory for this page")
    except Exception as error:
        return failed_job(page, f"jobextract failed on this page ({type(error).__name__}: {error})")


def failed_job(page: Page, error: str) -> Job:
    return Job(source=page.source, url=page.url, saved_date=page.saved_date, error=error)
