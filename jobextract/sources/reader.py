"""From the paths that a user names to pages: each file goes to the reader for its kind.

A reader is imported when its kind is first met, which keeps the start quick for a single page.
"""

import io
import os
import sys
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import IO

from jobextract.errors import JobExtractError, JobExtractWarning, PageError
from jobextract.extras import require_extra
from jobextract.sources import kinds
from jobextract.sources.columns import Columns
from jobextract.sources.folders import walk
from jobextract.sources.inputs import STANDARD_INPUT, Inputs, check_path, paths_or_table, printable
from jobextract.sources.kinds import HEAD_BYTES, FileKind
from jobextract.sources.limits import MAX_ARCHIVE_DEPTH, MAX_FILE_BYTES, MB, UnpackBudget, too_large
from jobextract.sources.notes import Notes
from jobextract.sources.page import Page, Row
from jobextract.sources.single import check_is_text, read_mhtml, read_single
from jobextract.sources.streams import Gunzipped, Stream, check_encoding, decode, open_text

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


@dataclass(frozen=True, slots=True, kw_only=True)
class _Entry:
    """A file on disk, or one within another."""

    source: str
    name: str  # what tells its kind: the source without a .gz that was already unpacked
    is_named: bool  # by the user, as opposed to found in a folder or an archive
    budget: UnpackBudget
    path: Path | None = None  # the file on disk, where it can be opened a second time
    depth: int = 0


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
            yield from self._pages_of(self._rows, TABLE_IN_MEMORY)
        for path, is_named in self._files():
            entry = _Entry(source=printable(path), name=path, is_named=is_named, budget=UnpackBudget())
            for page in _reporting_errors(entry, self._read_file(path, entry)):
                if page.guessed_encoding:
                    self.notes.guessed_encoding(page.source, page.guessed_encoding)
                yield page

    def pages_in(self, data: bytes) -> Iterator[Page]:
        """The pages in the content of a file without a name."""
        entry = _Entry(source="", name="", is_named=True, budget=UnpackBudget())
        return _reporting_errors(entry, self._read(Stream(io.BytesIO(data)), entry))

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

    def _read_file(self, path: str, entry: _Entry) -> Iterator[Page]:
        if path == STANDARD_INPUT:
            yield from self._read(Stream(sys.stdin.buffer, entry.budget.earn), entry)
            return
        if not entry.is_named and self._is_earlier_output(path):
            self.notes.earlier_exports += not path.endswith(WORKING_SUFFIXES)
            return
        with Path(path).open("rb") as file:
            if file.seekable():
                entry.budget.earn(os.fstat(file.fileno()).st_size)
                yield from self._read(Stream(file), replace(entry, path=Path(path)))
            else:
                yield from self._read(Stream(file, entry.budget.earn), entry)

    def _is_earlier_output(self, path: str) -> bool:
        from jobextract.sources.own_exports import is_own_export

        could_be = kinds.kind_by_name(path) in kinds.TABLE_KINDS or path.endswith(kinds.JSON_SUFFIXES)
        return self._is_output(path) or (could_be and is_own_export(Path(path)))

    def _read(self, stream: Stream, entry: _Entry) -> Iterator[Page]:
        kind = self._kind(stream.head(HEAD_BYTES), entry)
        if kind in kinds.NEEDS and not self._has_extra(kinds.NEEDS[kind], entry):
            return
        match kind:
            case FileKind.HTML | FileKind.TEXT:
                yield read_single(stream, entry.source, self.encoding, is_html=kind is FileKind.HTML)
            case FileKind.MHTML:
                yield read_mhtml(stream, entry.source, self.encoding)
            case FileKind.MAIL | FileKind.PDF | FileKind.DOCX:
                yield replace(self._read_document(kind, stream, entry), source=entry.source)
            case FileKind.CSV | FileKind.JSON:
                yield from _at_least_one(self._read_text_table(kind, stream, entry), "table has no rows")
            case FileKind.XLSX | FileKind.PARQUET:
                yield from _at_least_one(self._read_binary_table(kind, stream, entry), "table has no rows")
            case FileKind.GZIP:
                yield from self._read_gzip(stream, entry)
            case FileKind.ZIP | FileKind.TAR | FileKind.WARC:
                pages = self._read_archive(kind, stream, entry)
                yield from _at_least_one(pages, "archive holds no pages") if entry.is_named else pages

    def _kind(self, head: bytes, entry: _Entry) -> FileKind | None:
        """What to read a file as, or None to pass it over. Its bytes count for more than its name."""
        by_name, suffix = kinds.kind_by_name(entry.name), kinds.suffix_of(entry.name)
        if not entry.is_named and self._is_passed_over(by_name, suffix, head):
            return None
        if advice := kinds.refusal(entry.name, head):
            raise PageError(advice)
        if by_signature := kinds.kind_by_signature(head):
            return kinds.kind_of_zip(by_name, head) if by_signature is FileKind.ZIP else by_signature
        if by_name is FileKind.HTML or kinds.starts_like_a_page(head):
            return FileKind.HTML
        if not head:
            raise PageError("the file is empty")
        if by_name not in (None, FileKind.TEXT, FileKind.CSV, FileKind.JSON, FileKind.GZIP):
            return by_name
        start = decode(head, self.encoding).text
        check_is_text(start)
        if by_name is FileKind.JSON or kinds.JSON_START.match(start) or suffix in kinds.JSON_SUFFIXES:
            return FileKind.JSON
        from jobextract.sources.tables.delimited import starts_like_csv

        return (
            FileKind.CSV if by_name is FileKind.CSV or starts_like_csv(start, self.roles) else FileKind.TEXT
        )

    def _is_passed_over(self, by_name: FileKind | None, suffix: str, head: bytes) -> bool:
        """For a file that the user did not name."""
        from jobextract.sources.own_exports import looks_like_an_export

        if by_name in kinds.TABLE_KINDS and looks_like_an_export(by_name, head):
            self.notes.earlier_exports += 1
        elif (by_name is None and not kinds.starts_like_a_page(head)) or kinds.REPORT_SIGNATURE in head:
            self.notes.other_files[printable(suffix[:12])] += 1
        else:
            return False
        return True

    def _has_extra(self, need: str, entry: _Entry) -> bool:
        try:
            require_extra(need)
        except JobExtractError as error:
            if entry.is_named:
                raise
            self.notes.lacking_extras[str(error)] += 1
            return False
        return True

    def _read_document(self, kind: FileKind, stream: Stream, entry: _Entry) -> Page:
        data = stream.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise too_large("file", MAX_FILE_BYTES)
        if kind is FileKind.PDF:
            from jobextract.sources.pdf import read_pdf

            return read_pdf(data)
        if kind is FileKind.DOCX:
            from jobextract.sources.docx import read_docx

            return read_docx(data)
        from jobextract.sources.mail import read_mail

        def read_attachment(content: bytes, name: str) -> Page:
            attached = replace(entry, name=name, is_named=True, path=None, depth=_deeper(entry))
            return next(self._read(Stream(io.BytesIO(content)), attached), Page())

        return read_mail(data, self.encoding, read_attachment, partial(self.notes.unread_part, entry.source))

    def _read_text_table(self, kind: FileKind, stream: Stream, entry: _Entry) -> Iterator[Page]:
        from jobextract.sources.tables.delimited import csv_rows
        from jobextract.sources.tables.json_rows import json_rows

        text, is_guess = open_text(stream, self.encoding)
        if is_guess:
            self.notes.guessed_encoding(entry.source, text.encoding)
        is_clean = True
        try:
            rows = (csv_rows if kind is FileKind.CSV else json_rows)(text, self.roles)
            for page in self._pages_of(rows, entry.source):
                if self.encoding and is_clean and not (is_clean := "\ufffd" not in page.html):
                    self.notes.undecoded_bytes(page.source, self.encoding)
                yield page
        except UnicodeError as error:
            raise PageError("the file is cut short, or needs another --encoding") from error

    def _read_binary_table(self, kind: FileKind, stream: Stream, entry: _Entry) -> Iterator[Page]:
        with _seekable(stream, entry) as file:
            if kind is FileKind.PARQUET:
                from jobextract.sources.tables.parquet import parquet_rows

                yield from self._pages_of(parquet_rows(file, entry.budget), entry.source)
                return
            from jobextract.sources.tables.workbook import sheets

            pass_over = partial(self.notes.unread_part, entry.source)
            for place, (name, rows) in enumerate(sheets(file, self.roles, entry.budget, pass_over)):
                yield from self._pages_of(rows, f"{entry.source}!{name}" if place else entry.source)

    def _pages_of(self, rows: Iterable[Row], source: str) -> Iterator[Page]:
        from jobextract.sources.tables.rows import pages_of_rows

        return pages_of_rows(rows, source, self.roles, self.notes)

    def _read_gzip(self, stream: Stream, entry: _Entry) -> Iterator[Page]:
        """The pages up to any damage, and then an error. A single page cut short gives what it holds."""
        content = Gunzipped(stream)
        inner = replace(entry, name=kinds.unpacked_name(entry.name), depth=_deeper(entry))
        last_source = None
        try:
            for page in self._read(Stream(content, entry.budget.spend), inner):
                last_source = page.source
                yield page
        except PageError:
            if not content.is_damaged:  # else the damage is the cause to name
                raise
        if content.is_damaged and last_source != entry.source:
            raise PageError("the compressed file is damaged or cut short")

    def _read_archive(self, kind: FileKind, stream: Stream, entry: _Entry) -> Iterator[Page]:
        depth = _deeper(entry)
        if kind is FileKind.WARC:
            from jobextract.sources.warc import read_warc

            yield from read_warc(
                stream, entry.source, self.encoding, entry.budget, self.notes.pass_over_record
            )
            return
        from jobextract.sources.archives import tar_members, zip_members

        with io.BytesIO() if kind is FileKind.TAR else _seekable(stream, entry) as file:
            members = tar_members(stream, _tar_lookup(entry)) if kind is FileKind.TAR else zip_members(file)
            for name, open_member in members:
                source = f"{entry.source}!{printable(name)}"
                member = _Entry(source=source, name=name, is_named=False, budget=entry.budget, depth=depth)
                yield from _reporting_errors(member, self._read_member(open_member, member))

    def _read_member(self, open_member: Callable[[], IO[bytes]], entry: _Entry) -> Iterator[Page]:
        from tarfile import TarError
        from zipfile import BadZipFile

        try:
            with open_member() as file:
                yield from self._read(Stream(file, entry.budget.spend), entry)
        except (TarError, BadZipFile, NotImplementedError, ValueError, EOFError, zlib.error) as error:
            raise PageError(f"the archive is damaged or cut short ({error})") from error


def _reporting_errors(entry: _Entry, pages: Iterator[Page]) -> Iterator[Page]:
    """The pages up to a failure, and then a page that names its cause."""
    try:
        yield from pages
    except JobExtractError as error:
        yield Page(source=entry.source, error=str(error))
    except OSError as error:
        yield Page(source=entry.source, error=f"the file cannot be read: {error.strerror or error}")


def _at_least_one(pages: Iterator[Page], complaint: str) -> Iterator[Page]:
    if (first := next(pages, None)) is None:
        raise PageError(f"the {complaint}")
    yield first
    yield from pages


def _deeper(entry: _Entry) -> int:
    if entry.depth >= MAX_ARCHIVE_DEPTH:
        raise PageError(f"archives are nested more than the limit of {MAX_ARCHIVE_DEPTH} deep")
    return entry.depth + 1


def _seekable(stream: Stream, entry: _Entry) -> IO[bytes]:
    """Zip, XLSX and Parquet keep their index at the end, so unless on disk they are held in memory."""
    if entry.path and entry.depth == 0:
        return entry.path.open("rb")
    data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // MB
        raise PageError(
            f"this kind of file, in a pipe or in an archive, may have {limit} MB; name it as a file"
        )
    return io.BytesIO(data)


def _tar_lookup(entry: _Entry) -> Callable[[str], bool]:
    """A test of whether a tar archive holds a path, which reads the archive through when first asked."""
    from jobextract.sources.archives import all_tar_members

    if (path := entry.path) is None:
        return lambda name: True  # a pipe cannot be read twice, so a folder's name alone decides

    @cache
    def names() -> set[str]:
        found: set[str] = set()
        # The pass that reads the pages reports any damage.
        with path.open("rb") as file, suppress(PageError, OSError):
            budget = UnpackBudget()
            stream = Stream(file, budget.earn)
            stream = Stream(Gunzipped(stream), budget.spend) if entry.depth else stream
            found.update(name.lower() for name, _ in all_tar_members(stream))
        return found

    return lambda name: name in names()
