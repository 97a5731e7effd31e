"""The rows of a CSV or TSV file, read one at a time however long it is."""

import csv
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import TextIO

from jobextract.errors import PageError
from jobextract.sources.columns import Columns
from jobextract.sources.limits import MAX_PAGE_SIZE, too_large
from jobextract.sources.page import Row
from jobextract.sources.streams import BLANK, UNDECODED_BYTE, wrong_encoding
from jobextract.sources.tables.cells import plain_row
from jobextract.sources.tables.header import HEADER_GUESS_LINES, HEADER_SEARCH_LINES, find_header

DELIMITERS = ",;\t|"
MAX_HEADER_LENGTH = 100_000
MOST_REREAD_LINES, REREADS_A_ROW = 200_000, 10


def csv_rows(text: TextIO, columns: Columns) -> Iterator[Row]:
    """The data rows. Lines above the header, empty rows and repeats of the header are passed over."""
    # The limit is the whole process's, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_PAGE_SIZE + 2))
    lines = _bounded_lines(text)
    top = list(islice(lines, HEADER_SEARCH_LINES))
    position, delimiter, header = find_header(map(_readings, top), columns)
    try:
        for cells in _records(chain(top[position + 1 :], lines), delimiter, len(header)):
            if isinstance(cells, PageError):
                yield cells
            elif any(stripped := [cell.strip(BLANK + "`") for cell in cells]) and stripped != header:
                yield _row(header, cells)
    except (csv.Error, PageError) as error:
        yield PageError(f"the rest of the table cannot be read: {error}")


def starts_like_csv(start: str, columns: Columns) -> bool:
    """Whether a text whose name does not call it a table has the header of one."""
    try:
        header = find_header(map(_readings, start.splitlines()[:HEADER_GUESS_LINES]), columns)[2]
    except PageError:
        return False
    keys = columns.by_key(header)
    # An ad may open with a Markdown table of its title, company and place.
    return "text" in columns.named or len(keys) >= (2 if "text" in keys else 3 if header[0] else len(header))


def _readings(line: str) -> dict[str, Sequence[str]]:
    line = line[:MAX_HEADER_LENGTH]
    return {delimiter: [cell.strip(BLANK) for cell in _cells(line, delimiter)] for delimiter in DELIMITERS}


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _records(lines: Iterator[str], delimiter: str, width: int) -> Iterator[list[str] | PageError]:
    again: deque[str] = deque()  # lines that a stray quote had swallowed
    taken: list[str] = []  # those of the present record
    size, has_ended = 0, False
    allowance = MOST_REREAD_LINES  # or a quote on each line would have the rest read again for each

    def feed() -> Iterator[str]:
        nonlocal size, has_ended
        while size <= MAX_PAGE_SIZE and (line := again.popleft() if again else next(lines, "")):
            size += len(line)
            taken.append(line)
            yield line
        has_ended = True  # the reader looks past a row's last line only from within quotes

    while cells := next(csv.reader(feed(), delimiter=delimiter, skipinitialspace=True), None) or taken:
        allowance += REREADS_A_ROW
        if allowance > 0 and len(taken) > 1 and _has_stray_quote(taken, delimiter, width, not has_ended):
            allowance -= len(taken)
            again.extendleft(reversed(taken[1:]))
            yield _with_literal_quote(taken[0], delimiter, width)
        elif size > MAX_PAGE_SIZE:  # with no telling where the next row starts, this ends the table
            raise too_large("row", MAX_PAGE_SIZE)
        elif not has_ended:
            yield cells
        elif delimiter == "\t" and taken[0].endswith("\n") and not "".join(taken[1:]).strip(BLANK):
            yield _with_literal_quote(taken[0], delimiter, width)
        else:
            yield PageError("a quote in this row is never closed, so the file is cut short or damaged")
        taken.clear()
        size, has_ended = 0, False


def _has_stray_quote(lines: list[str], delimiter: str, width: int, is_closed: bool) -> bool:
    """Whether the lines of one record are rows of their own, run together by a quote that is only text."""
    if width < 2 or len(_with_literal_quote(lines[0], delimiter, width)) != width:
        return False
    # The last may be the start of a row with several lines.
    later = [line for line in (lines[1:-1] if is_closed else lines[1:]) if line.strip(BLANK)] or lines[-1:]
    if any(len(_cells(line, delimiter)) != width for line in later[:3]):
        return False
    if delimiter == "\t" or not is_closed:
        return True
    try:  # prose may have just as many commas, but then its quotes pair up
        next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False


def _with_literal_quote(line: str, delimiter: str, width: int) -> list[str]:
    *before, rest = _cells(line.rstrip("\n"), delimiter)
    return [*before, *f'"{rest}'.split(delimiter, max(width - len(before) - 1, 0))]


def _row(header: Sequence[str], cells: list[str]) -> Row:
    if any(cell.strip(BLANK) for cell in cells[len(header) :]):
        return PageError(f"the row has {len(cells)} cells but the header has {len(header)}; check its quotes")
    if any(map(UNDECODED_BYTE.search, cells)):
        return wrong_encoding()
    return plain_row(zip(header, chain(cells, [""] * len(header)), strict=False))


def _bounded_lines(text: TextIO) -> Iterator[str]:
    while line := text.readline(MAX_PAGE_SIZE + 1):
        if len(line) > MAX_PAGE_SIZE:
            raise too_large("row", MAX_PAGE_SIZE)
        yield line
