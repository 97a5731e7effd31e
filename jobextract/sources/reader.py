"""From the inputs that a user names to pages."""

import io
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from jobextract.errors import JobExtractWarning
from jobextract.sources import kinds
from jobextract.sources.columns import Columns
from jobextract.sources.dispatch import Dispatcher, Entry, reporting_errors
from jobextract.sources.folders import walk
from jobextract.sources.inputs import STANDARD_INPUT, Inputs, check_path, paths_or_table, printable
from jobextract.sources.limits import UnpackBudget
from jobextract.sources.notes import Notes
from jobextract.sources.page import Page, Row
from jobextract.sources.streams import Stream, check_encoding

__all__ = ["STANDARD_INPUT", "Inputs", "PageReader", "read_pages"]

TABLE_IN_MEMORY = "table"  # what its rows' sources start with
WORKING_SUFFIXES = (".partial", ".resume", ".lock")  # of the files beside an export that is being written


def read_pages(
    inputs: Inputs,
    *,
    text_column: str | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> Iterator[Page]:
    """The pages in files, folders, archives and tables, lazily and in order. "-" is standard input.

    An input that cannot be read is a page with an `error`. A missing path, an empty folder or an
    unknown encoding raises `JobExtractError` from this call, before anything is read. After the last page,
    each doubt about the reading, such as a guessed encoding, is a `JobExtractWarning`.
    """
    reader = PageReader(inputs, text_column=text_column, columns=columns, encoding=encoding)

    def pages() -> Iterator[Page]:
        yield from reader
        for doubt in reader.notes.doubts():
            warnings.warn(doubt, JobExtractWarning, stacklevel=2)

    return pages()


class PageReader:
    """`read_pages` as an object, for a caller that also reports on how the inputs were read.

    `columns` names the column for a key. Files for which `is_output` is true are left out of folders.
    """

    def __init__(
        self,
        inputs: Inputs,
        *,
        text_column: str | None = None,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        is_output: Callable[[str], bool] = lambda path: False,
    ) -> None:
        self.text_column = text_column
        self.columns = dict(columns or {})
        self.roles = Columns(columns, text_column)
        self.encoding = encoding
        self.notes = Notes()
        self._is_output = is_output
        self._dispatcher = Dispatcher(roles=self.roles, encoding=encoding, notes=self.notes)
        check_encoding(encoding)
        self.inputs, table = paths_or_table(inputs)
        for path in self.inputs:
            check_path(path)
        self._rows: Iterator[Row] | None = None
        if table is not None:
            from jobextract.sources.tables.in_memory import rows_of

            self._rows = rows_of(table, self.roles)

    def __iter__(self) -> Iterator[Page]:
        if self._rows is not None:
            yield from self._dispatcher.pages_of(self._rows, TABLE_IN_MEMORY)
        for path, is_named in self._files():
            entry = Entry(source=printable(path), name=path, is_named=is_named, budget=UnpackBudget())
            for page in reporting_errors(entry, self._read_file(path, entry)):
                if page.guessed_encoding:
                    self.notes.guessed_encoding(page.source, page.guessed_encoding)
                yield page

    def pages_in(self, data: bytes) -> Iterator[Page]:
        """The pages in the content of a file without a name."""
        entry = Entry(source="", name="", is_named=True, budget=UnpackBudget())
        return reporting_errors(entry, self._dispatcher.read(Stream(io.BytesIO(data)), entry))

    def notices(self) -> Iterator[str]:
        """What a user should know of the inputs read so far, a line each."""
        return self.notes.lines()

    def expected_count(self) -> int | None:
        """About how many pages there are, or None if a table or an archive would have to be read to tell."""
        count = 0
        for path, is_named in self._files():
            kind = kinds.kind_by_name(kinds.unpacked_name(path))
            if not is_named and self._is_output(path):
                continue
            if kind in kinds.SINGLE_PAGE_KINDS:
                count += 1
            elif kind or is_named:
                return None
        return count or None

    def _files(self) -> Iterator[tuple[str, bool]]:
        for given in self.inputs:
            if given != STANDARD_INPUT and Path(given).is_dir():
                yield from ((path, False) for path in walk(given))
            else:
                yield given, True

    def _read_file(self, path: str, entry: Entry) -> Iterator[Page]:
        if path == STANDARD_INPUT:
            yield from self._dispatcher.read(Stream(sys.stdin.buffer, entry.budget.earn), entry)
            return
        if not entry.is_named and self._is_earlier_output(path):
            self.notes.earlier_exports += not path.endswith(WORKING_SUFFIXES)
            return
        with Path(path).open("rb") as file:
            if file.seekable():
                entry.budget.earn(os.fstat(file.fileno()).st_size)
                yield from self._dispatcher.read(Stream(file), replace(entry, path=Path(path)))
            else:
                yield from self._dispatcher.read(Stream(file, entry.budget.earn), entry)

    def _is_earlier_output(self, path: str) -> bool:
        from jobextract.sources.own_exports import is_own_export

        could_be = kinds.kind_by_name(path) in kinds.TABLE_KINDS or path.endswith(kinds.JSON_SUFFIXES)
        return self._is_output(path) or (could_be and is_own_export(Path(path)))
