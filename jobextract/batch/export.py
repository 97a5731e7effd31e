"""One run from inputs to a table: extract, drop repeats, write, and keep count."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from jobextract import __version__
from jobextract.batch.extractor import Extractor
from jobextract.batch.journal import Journal, Mismatch, checksum_of
from jobextract.batch.many import extract_pages
from jobextract.batch.summary import Outcome, Status, Summary, counted, filled_fields, status_of
from jobextract.errors import JobExtractError
from jobextract.export.columns import Column, find_cell, row_of
from jobextract.export.destination import Destination
from jobextract.export.formats import can_resume
from jobextract.export.guard import has_columns, protect_inputs
from jobextract.export.writer import Writer
from jobextract.record import Job
from jobextract.sources import Page
from jobextract.sources.own_exports import is_own_export
from jobextract.sources.reader import PageReader

if TYPE_CHECKING:
    from jobextract.batch.corrections import Corrections


@dataclass(kw_only=True)
class Export:
    reader: PageReader
    extractor: Extractor
    writer: type[Writer]
    columns: Sequence[Column]
    destination: Destination
    dedupe: bool = False
    resume: bool = False
    jobs: int | None = None
    scheduler: str | None = None
    corrections: "Corrections | None" = None
    other_inputs: Sequence[Path] = ()  # the model and label files

    summary: Summary = field(default_factory=Summary, init=False)
    _seen: set[str] = field(default_factory=set, init=False)  # fingerprints
    _unmet: list[str] = field(default_factory=list, init=False)  # columns to keep that no row has had
    _damage: str | None = field(default=None, init=False)  # to the files of the run that was resumed

    def run(self, on_page: Callable[[], None] = lambda: None) -> None:
        """Write every page's row. If this is cut short, `is_resumable` says whether the work is kept."""
        self._check()
        self._unmet = [column.carried_from for column in self.columns if column.carried_from]
        pages = iter(self.reader)
        try:
            with self.destination.open(resumable=self._can_resume) as file:
                journal = self._journal(file)
                if journal and self.resume:
                    self._skip_finished(pages, journal, on_page)
                self._write(pages, file, journal, on_page)
        except Mismatch as cause:
            advice = "leave out --resume to start again"
            raise JobExtractError(f"cannot resume {self.destination.partial}: {cause}; {advice}") from None
        except BrokenPipeError:
            raise
        except OSError as error:
            failure = f"cannot write to {self.destination}: {error.strerror or error}"
            raise JobExtractError(self.with_resume_advice(failure)) from error
        except JobExtractError as error:
            raise JobExtractError(self.with_resume_advice(str(error))) from error

    @property
    def is_resumable(self) -> bool:
        return self.summary.pages > 0 and self._can_resume

    def with_resume_advice(self, cause: str) -> str:
        return f"{cause}; run again with --resume to finish" if self.is_resumable else cause

    def report(self) -> Iterator[str]:
        """The closing summary, line by line."""
        keys = [column.name for column in self.columns if not column.carried_from]
        yield from self.summary.lines(keys, with_repeats=self.dedupe)
        yield from self.reader.notices()
        yield from self.corrections.notices() if self.corrections else ()
        if self._damage:
            yield f"{self._damage}, so extraction began again at page {self.summary.resumed + 1:,}."
        for name in self._unmet:
            yield f"No input has a column '{name}' to keep, so it is empty."
        rows = sum(count for status, count in self.summary.statuses.items() if self._gets_a_row(status))
        if left_out := self.summary.pages - self.summary.statuses["repeat"] - rows:
            yield f"Left out {counted(left_out, 'page')} without a job ad, as a JobPosting is always one."
        if self.destination.path:
            yield f"Wrote {counted(rows, 'row')} to {self.destination}."

    @property
    def _can_resume(self) -> bool:
        return can_resume(self.writer) and self.destination.partial is not None

    def _check(self) -> None:
        if self.resume and not self._can_resume:
            raise JobExtractError("--resume needs -o with a CSV, JSON Lines or JSON-LD file")
        if self.scheduler and self.jobs:
            raise JobExtractError("--jobs counts local processes, and does not go with --scheduler")
        protect_inputs(self.destination, [*self.reader.inputs, *self.other_inputs], self._is_earlier_export)
        self.extractor.check()

    def _is_earlier_export(self, path: Path) -> bool:
        """A few chosen fields bear no sign of us. Unless they hold an ad's text, the same ones are ours."""
        could_be_ads = "text" in self.reader.roles.by_key(column.name for column in self.columns)
        return is_own_export(path) or (not could_be_ads and has_columns(path, self.writer, self.columns))

    def _gets_a_row(self, status: Status) -> bool:
        return status == "ad" if self.writer.takes_only_ads else status != "repeat"

    def _journal(self, file: BinaryIO) -> Journal | None:
        if not (self.destination.journal and self._can_resume):
            return None
        model = self.extractor.model
        stat = Path(model).stat() if isinstance(model, str | Path) else None
        options = {
            "version of jobextract": __version__,
            "format": self.writer.__name__,
            "choice of columns": [column.name for column in self.columns],
            "--model": stat and (stat.st_size, stat.st_mtime_ns),
            "--as-of": self.extractor.as_of,
            "--min-confidence": self.extractor.min_confidence,
            "--assume-ads": self.extractor.assume_ads,
            "--column": sorted(self.reader.columns.items()),
            "--text-column": self.reader.text_column,
            "--encoding": self.reader.encoding,
            "--dedupe": self.dedupe,
            "--labels": self.corrections and self.corrections.digest,
        }
        return Journal(self.destination.journal, file, {name: str(value) for name, value in options.items()})

    def _skip_finished(self, pages: Iterator[Page], journal: Journal, on_page: Callable[[], None]) -> None:
        for outcome in journal.replay():
            page = next(pages, None)
            if page is None or checksum_of(page) != outcome.checksum:
                raise Mismatch(f"the inputs differ from the earlier run's at {outcome.source}")
            if self.corrections:
                self.corrections.pass_over(page)
            self._count(page, outcome)
            on_page()
        self.summary.resumed, self._damage = self.summary.pages, journal.damage

    def _write(
        self, pages: Iterator[Page], file: BinaryIO, journal: Journal | None, on_page: Callable[[], None]
    ) -> None:
        with ExitStack() as stack:
            results = extract_pages(pages, self.extractor, jobs=self.jobs, scheduler=self.scheduler)
            stack.enter_context(closing(results))
            if journal:
                stack.enter_context(journal.recording())
            writer = self.writer(file, self.columns)
            stack.callback(writer.release)
            for page, extracted in results:
                corrected = self.corrections and self.corrections.correct(page, extracted)
                job = corrected or extracted
                if not self.summary.pages:
                    writer.begin()
                outcome = self._outcome(page, job, is_labelled=bool(corrected))
                if self._gets_a_row(outcome.status):
                    writer.write(row_of(job, page.columns, self.columns))
                    file.flush()
                if journal:
                    journal.record(outcome)
                self._count(page, outcome)
                on_page()
            if not self.summary.pages:
                raise JobExtractError("the inputs hold no file of a kind that is read")
            writer.end()

    def _outcome(self, page: Page, job: Job, *, is_labelled: bool) -> Outcome:
        """A labelled page is never a repeat: its corrections would be lost."""
        mark = job.fingerprint if self.dedupe and job.is_job else None
        return Outcome(
            source=page.source,
            checksum=checksum_of(page) if self._can_resume else None,
            status="repeat" if mark in self._seen and not is_labelled else status_of(job),
            filled=filled_fields(job),
            error=job.error,
            fingerprint=mark,
        )

    def _count(self, page: Page, outcome: Outcome) -> None:
        self.summary.add(outcome)
        if outcome.fingerprint:
            self._seen.add(outcome.fingerprint)
        self._unmet = [name for name in self._unmet if not find_cell(name, page.columns)]
