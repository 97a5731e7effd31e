"""From the paths that a user names to pages: each file goes to the reader for its kind.

A reader is imported when its kind is first met, which keeps the start quick for a single page.
"""

import io
import os
import sys
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import IO

from jobextract.errors import JobExtractError, PageError
from jobextract.extras import require_extra
from jobextract.sources import kinds
from jobextract.sources.folders import walk
from jobextract.sources.kinds import HEAD_BYTES, FileKind
from jobextract.sources.limits import MAX_ARCHIVE_DEPTH, MAX_FILE_BYTES, MB, UnpackBudget
from jobextract.sources.page import Page
from jobextract.sources.single import check_is_text, read_mhtml, read_single
from jobextract.sources.streams import Gunzipped, Stream, check_encoding, decode, open_text

STANDARD_INPUT = "-"
StrPath = str | os.PathLike[str]


def read_pages(
    inputs: StrPath | Iterable[StrPath],
    *,
    text_column: str | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> Iterator[Page]:
    """The pages in files, folders, archives and tables, lazily and in order. "-" is standard input.

    An input that cannot be read is a page with an `error`. A missing path, an empty folder or an
    unknown encoding raises `JobExtractError` from this call, before anything is read.
    """
    return iter(PageReader(inputs, text_column=text_column, columns=columns, encoding=encoding))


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
    """`read_pages` as an object, for a caller that also reports on what was passed over.

    Files for which `is_output` is true are left out of folders.
    """

    def __init__(
        self,
        inputs: StrPath | Iterable[StrPath],
        *,
        text_column: str | None = None,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        is_output: Callable[[str], bool] = lambda path: False,
    ) -> None:
        self.inputs = [
            os.fspath(path) for path in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)
        ]
        self.text_column = text_column
        self.columns = dict(columns or {})
        self.encoding = encoding
        self.skipped: Counter[str] = Counter()  # files of other kinds, by their suffix
        self.unclear_dates: dict[str, str] = {}  # for a table, its first date that can be read both ways
        self._is_output = is_output
        check_encoding(encoding)
        for path in self.inputs:
            _check_input(path)

    def __iter__(self) -> Iterator[Page]:
        for path, is_named in self._files():
            entry = _Entry(source=_printable(path), name=path, is_named=is_named, budget=UnpackBudget())
            yield from _reporting_errors(entry, self._read_file(path, entry))

    def notices(self) -> Iterator[str]:
        """What a user should know of the inputs read so far, a line each."""
        if skipped := self.skipped:
            suffixes = ", ".join(suffix or "no extension" for suffix, _ in skipped.most_common(5))
            files = "1 file" if skipped.total() == 1 else f"{skipped.total():,} files"
            yield f"Passed over {files} of other kinds ({suffixes})."
        for table, day in islice(self.unclear_dates.items(), 5):
            yield (
                f"{table}: nothing shows whether dates such as {day} have the day or the month first, "
                "so each follows its job's country. Write them as YYYY-MM-DD to be sure."
            )

    def expected_count(self) -> int | None:
        """About how many pages there are, or None if a table or an archive would have to be read to tell."""
        count = 0
        for path, is_named in self._files():
            kind = kinds.kind_by_name(kinds.unpacked_name(path))
            if kind in kinds.SINGLE_PAGE_KINDS:
                count += 1
            elif kind or is_named:
                return None
        return count or None

    def _files(self) -> Iterator[tuple[str, bool]]:
        for given in self.inputs:
            if given != STANDARD_INPUT and Path(given).is_dir():
                yield from ((path, False) for path in walk(given) if not self._is_output(path))
            else:
                yield given, True

    def _read_file(self, path: str, entry: _Entry) -> Iterator[Page]:
        if path == STANDARD_INPUT:
            yield from self._read(Stream(sys.stdin.buffer, entry.budget.earn), entry)
            return
        with Path(path).open("rb") as file:
            if file.seekable():
                entry.budget.earn(os.fstat(file.fileno()).st_size)
                yield from self._read(Stream(file), replace(entry, path=Path(path)))
            else:
                yield from self._read(Stream(file, entry.budget.earn), entry)

    def _read(self, stream: Stream, entry: _Entry) -> Iterator[Page]:
        match kind := self._kind(stream.head(HEAD_BYTES), entry):
            case None:
                self.skipped[_printable(kinds.suffix_of(entry.name)[:12])] += 1
            case FileKind.HTML | FileKind.TEXT:
                yield read_single(stream, entry.source, self.encoding, is_html=kind is FileKind.HTML)
            case FileKind.MHTML:
                yield read_mhtml(stream, entry.source, self.encoding)
            case FileKind.CSV | FileKind.JSON:
                yield from _at_least_one(self._read_table(kind, stream, entry), "table has no rows")
            case FileKind.GZIP:
                yield from self._read_gzip(stream, entry)
            case FileKind.ZIP | FileKind.TAR | FileKind.WARC:
                pages = self._read_archive(kind, stream, entry)
                yield from _at_least_one(pages, "archive holds no pages") if entry.is_named else pages

    def _kind(self, head: bytes, entry: _Entry) -> FileKind | None:
        """What to read a file as, or None to pass it over. Its bytes count for more than its name."""
        by_name = kinds.kind_by_name(entry.name)
        if by_name is None and not entry.is_named and not kinds.starts_like_a_page(head):
            return None
        if not entry.is_named and kinds.REPORT_SIGNATURE in head:  # our own review page, left among the ads
            return None
        if advice := kinds.NOT_READ.get(kinds.suffix_of(entry.name)):
            raise PageError(advice)
        if by_signature := kinds.kind_by_signature(head):
            return by_signature
        if by_name is FileKind.HTML or kinds.starts_like_a_page(head):
            return FileKind.HTML
        if not head:
            raise PageError("the file is empty")
        if by_name in (FileKind.ZIP, FileKind.TAR, FileKind.WARC, FileKind.MHTML):
            return by_name
        start = decode(head, self.encoding)
        check_is_text(start)
        if by_name in (FileKind.CSV, FileKind.JSON):
            return by_name
        from jobextract.sources.tables import JSON_START, starts_like_csv

        if JSON_START.match(start) or kinds.suffix_of(entry.name) == ".json":
            return FileKind.JSON
        return FileKind.CSV if starts_like_csv(start, self.text_column) else FileKind.TEXT

    def _read_table(self, kind: FileKind, stream: Stream, entry: _Entry) -> Iterator[Page]:
        from jobextract.sources.rows import pages_of_rows
        from jobextract.sources.tables import csv_rows, json_rows

        def note_unclear_date(day: str) -> None:
            self.unclear_dates.setdefault(entry.source, day)

        text = open_text(stream, self.encoding)
        try:
            rows = csv_rows(text, self.text_column) if kind is FileKind.CSV else json_rows(text)
            yield from pages_of_rows(rows, entry.source, self.text_column, note_unclear_date)
        except UnicodeError as error:
            raise PageError("the file is cut short, or needs another --encoding") from error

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
            require_extra("warc")
            from jobextract.sources.warc import read_warc

            yield from read_warc(stream, entry.source, self.encoding, entry.budget)
            return
        from jobextract.sources.archives import tar_members, zip_members

        with io.BytesIO() if kind is FileKind.TAR else _seekable(stream, entry) as file:
            members = tar_members(stream, _tar_lookup(entry)) if kind is FileKind.TAR else zip_members(file)
            for name, open_member in members:
                source = f"{entry.source}!{_printable(name)}"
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


def _check_input(path: str) -> None:
    if path == STANDARD_INPUT:
        return
    if path.lower().startswith(("http://", "https://")):
        raise JobExtractError(f"{path}: pages are never fetched; save the page and name the file")
    try:
        os.stat(path)  # noqa: PTH116 (pathlib would take an empty string for the current folder)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise JobExtractError(f"{_printable(path)}: no such file or folder") from error
    except OSError as error:
        raise JobExtractError(f"{_printable(path)[:200]}: {error.strerror}") from error
    if Path(path).is_dir() and not any(walk(path)):
        raise JobExtractError(f"{_printable(path)}: the folder holds no pages")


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
    """A zip archive keeps its index at the end, so one that is not a file on disk is held in memory."""
    if entry.path and entry.depth == 0:
        return entry.path.open("rb")
    data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // MB
        raise PageError(
            f"a zip archive in a pipe or in another archive may have {limit} MB; name it as a file"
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


def _printable(name: str) -> str:
    """A file name that any output can hold, even if it is not valid in the file system's encoding."""
    return name.encode(errors="surrogateescape").decode(errors="backslashreplace")
