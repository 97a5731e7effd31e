"""One file's pages: its kind is told from its name and its first bytes, and it goes to the reader for that.

A reader is imported when its kind is first met, which keeps the start quick for a single page.
"""

import io
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import IO

from jobextract.errors import JobExtractError, PageError
from jobextract.extras import require_extra
from jobextract.sources import kinds
from jobextract.sources.columns import Columns
from jobextract.sources.inputs import printable
from jobextract.sources.kinds import HEAD_BYTES, FileKind
from jobextract.sources.limits import MAX_ARCHIVE_DEPTH, MAX_FILE_BYTES, MB, UnpackBudget, too_large
from jobextract.sources.notes import Notes
from jobextract.sources.page import Page, Row
from jobextract.sources.single import check_is_text, read_mhtml, read_single
from jobextract.sources.streams import Gunzipped, Stream, decode, open_text


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """A file on disk, or one within another."""

    source: str
    name: str  # what tells its kind: the source without a .gz that was already unpacked
    is_named: bool  # by the user, as opposed to found in a folder or an archive
    budget: UnpackBudget
    path: Path | None = None  # the file on disk, where it can be opened a second time
    depth: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Dispatcher:
    roles: Columns
    encoding: str | None
    notes: Notes

    def read(self, stream: Stream, entry: Entry) -> Iterator[Page]:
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

    def _kind(self, head: bytes, entry: Entry) -> FileKind | None:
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

        if kinds.REPORT_SIGNATURE in head or (
            by_name in kinds.TABLE_KINDS and looks_like_an_export(by_name, head)
        ):
            self.notes.earlier_exports += 1
        elif by_name is None and not kinds.starts_like_a_page(head):
            self.notes.other_files[printable(suffix[:12])] += 1
        else:
            return False
        return True

    def _has_extra(self, need: str, entry: Entry) -> bool:
        try:
            require_extra(need)
        except JobExtractError as error:
            if entry.is_named:
                raise
            self.notes.lacking_extras[str(error)] += 1
            return False
        return True

    def _read_document(self, kind: FileKind, stream: Stream, entry: Entry) -> Page:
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
            return next(self.read(Stream(io.BytesIO(content)), attached), Page())

        return read_mail(data, self.encoding, read_attachment, partial(self.notes.unread_part, entry.source))

    def _read_text_table(self, kind: FileKind, stream: Stream, entry: Entry) -> Iterator[Page]:
        from jobextract.sources.tables.delimited import csv_rows
        from jobextract.sources.tables.json_rows import json_rows

        text, is_guess = open_text(stream, self.encoding)
        if is_guess:
            self.notes.guessed_encoding(entry.source, text.encoding)
        is_clean = True
        try:
            rows = (csv_rows if kind is FileKind.CSV else json_rows)(text, self.roles)
            for page in self.pages_of(rows, entry.source):
                if self.encoding and is_clean and not (is_clean := "\ufffd" not in page.html):
                    self.notes.undecoded_bytes(page.source, self.encoding)
                yield page
        except UnicodeError as error:
            raise PageError("the file is cut short, or needs another --encoding") from error

    def _read_binary_table(self, kind: FileKind, stream: Stream, entry: Entry) -> Iterator[Page]:
        with _seekable(stream, entry) as file:
            if kind is FileKind.PARQUET:
                from jobextract.sources.tables.parquet import parquet_rows

                yield from self.pages_of(parquet_rows(file, entry.budget), entry.source)
                return
            from jobextract.sources.tables.workbook import sheets

            pass_over = partial(self.notes.unread_part, entry.source)
            for place, (name, rows) in enumerate(sheets(file, self.roles, entry.budget, pass_over)):
                yield from self.pages_of(rows, f"{entry.source}!{name}" if place else entry.source)

    def pages_of(self, rows: Iterable[Row], source: str) -> Iterator[Page]:
        from jobextract.sources.tables.rows import pages_of_rows

        return pages_of_rows(rows, source, self.roles, self.notes)

    def _read_gzip(self, stream: Stream, entry: Entry) -> Iterator[Page]:
        """The pages up to any damage, and then an error. A single page cut short gives what it holds."""
        content = Gunzipped(stream)
        inner = replace(entry, name=kinds.unpacked_name(entry.name), depth=_deeper(entry))
        last_source = None
        try:
            for page in self.read(Stream(content, entry.budget.spend), inner):
                last_source = page.source
                yield page
        except PageError:
            if not content.is_damaged:  # else the damage is the cause to name
                raise
        if content.is_damaged and last_source != entry.source:
            raise PageError("the compressed file is damaged or cut short")

    def _read_archive(self, kind: FileKind, stream: Stream, entry: Entry) -> Iterator[Page]:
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
                member = Entry(source=source, name=name, is_named=False, budget=entry.budget, depth=depth)
                yield from reporting_errors(member, self._read_member(open_member, member))

    def _read_member(self, open_member: Callable[[], IO[bytes]], entry: Entry) -> Iterator[Page]:
        from tarfile import TarError
        from zipfile import BadZipFile

        try:
            with open_member() as file:
                yield from self.read(Stream(file, entry.budget.spend), entry)
        except (TarError, BadZipFile, NotImplementedError, ValueError, EOFError, zlib.error) as error:
            raise PageError(f"the archive is damaged or cut short ({error})") from error


def reporting_errors(entry: Entry, pages: Iterator[Page]) -> Iterator[Page]:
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


def _deeper(entry: Entry) -> int:
    if entry.depth >= MAX_ARCHIVE_DEPTH:
        raise PageError(f"archives are nested more than the limit of {MAX_ARCHIVE_DEPTH} deep")
    return entry.depth + 1


def _seekable(stream: Stream, entry: Entry) -> IO[bytes]:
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


def _tar_lookup(entry: Entry) -> Callable[[str], bool]:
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
