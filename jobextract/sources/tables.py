"""The rows of CSV and JSON Lines tables, read one at a time however long the file is."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TextIO

from jobextract.errors import PageError
from jobextract.sources.columns import KNOWN_KEYS, column_key, description_keys, no_description_column
from jobextract.sources.limits import MAX_PAGE_SIZE, too_large
from jobextract.sources.page import Row

DELIMITERS = ",;\t|"
HEADER_SEARCH_LINES = 30
HEADER_GUESS_LINES = 5  # where no name or known column vouches for a table
MAX_HEADER_LENGTH = 100_000
UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
JSON_START = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"')
BETWEEN_JSON_ROWS = re.compile(r"[\s,\[\]]*+")
BLANK = " \t\n\ufeff\x1a\0"
REMARKS = ("#", "//", "```")
_json = json.JSONDecoder(strict=False)


def csv_rows(text: TextIO, text_column: str | None) -> Iterator[Row]:
    """The data rows. Lines above the header, empty rows and repeats of the header are passed over."""
    lines = _bounded_lines(text)
    top = list(islice(lines, HEADER_SEARCH_LINES))
    if not (found := _find_header(top, text_column)):
        shortlists = (
            _cells(line, delimiter) for line in top[:HEADER_GUESS_LINES] for delimiter in DELIMITERS
        )
        widest = max([[], *shortlists], key=len)
        raise PageError(no_description_column(text_column, filter(None, widest)))
    position, delimiter = found
    header = _cells(top[position], delimiter)
    ended, row_size = False, 0

    def data_lines() -> Iterator[str]:
        nonlocal ended, row_size
        for line in chain(top[position + 1 :], lines):
            row_size += len(line)
            if row_size > MAX_PAGE_SIZE:  # with no telling where the next row starts, this ends the table
                raise too_large("row", MAX_PAGE_SIZE)
            yield line
        ended = True

    # The limit is the whole process's, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_PAGE_SIZE))
    try:
        for cells in csv.reader(data_lines(), delimiter=delimiter, skipinitialspace=True):
            row_size = 0
            if ended:  # the reader looks past a row's last line only from within quotes
                yield PageError("a quote in this row is never closed, so the file is cut short or damaged")
            elif any(cell.strip(BLANK) for cell in cells) and [c.strip(BLANK) for c in cells] != header:
                yield _csv_row(header, cells)
    except (csv.Error, PageError) as error:
        yield PageError(f"the rest of the table cannot be read: {error}")


def starts_like_csv(start: str, text_column: str | None) -> bool:
    """Whether a text whose name does not call it a table has the header of one."""
    top = start.splitlines()[:HEADER_GUESS_LINES]
    if not (found := _find_header(top, text_column)):
        return False
    keys = {column_key(cell) for cell in _cells(top[found[0]], found[1])}
    return text_column is not None or len(keys & KNOWN_KEYS) >= 2


def _find_header(lines: list[str], text_column: str | None) -> tuple[int, str] | None:
    """The line and the delimiter that give a description column and the most other known ones."""
    wanted = set(description_keys(text_column))
    best, best_score = None, 0
    widest = 0
    for position, line in enumerate(lines):
        splits = {d: {column_key(cell) for cell in _cells(line, d) if cell} for d in DELIMITERS}
        for delimiter, keys in splits.items():
            # Under a wider line, a lone "Description" is a heading inside a cell.
            if keys & wanted and (len(keys) > 1 or widest <= 1):
                score = len(keys & (KNOWN_KEYS | wanted))
                if score > best_score:
                    best, best_score = (position, delimiter), score
        widest = max(widest, *map(len, splits.values()))
    return best


def _cells(line: str, delimiter: str) -> list[str]:
    row = next(csv.reader([line[:MAX_HEADER_LENGTH]], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip(BLANK) for cell in row]


def _csv_row(header: list[str], cells: list[str]) -> Row:
    if any(cell.strip(BLANK) for cell in cells[len(header) :]):
        return PageError(f"the row has {len(cells)} cells but the header has {len(header)}; check its quotes")
    if any(map(UNDECODED_BYTE.search, cells)):
        return _wrong_encoding()
    row: dict[str, object] = {}
    for name, cell in zip(header, chain(cells, [""] * len(header)), strict=False):
        row[name] = row.get(name) or cell  # of two columns with one name, the first that is filled
    return row


def _bounded_lines(text: TextIO) -> Iterator[str]:
    while line := text.readline(MAX_PAGE_SIZE + 1):
        if len(line) > MAX_PAGE_SIZE:
            raise too_large("row", MAX_PAGE_SIZE)
        yield line


def json_rows(text: TextIO) -> Iterator[Row]:
    """The objects of JSON Lines, or of a JSON array."""
    line = text.readline(MAX_PAGE_SIZE + 1)
    while line and (not line.strip(BLANK) or line.startswith(REMARKS)):
        line = text.readline(MAX_PAGE_SIZE + 1)
    if line.lstrip().startswith("[") or line.strip() == "{":
        return _spread_json_rows(line, text)
    return _json_lines(line, text)


def _json_lines(line: str, text: TextIO) -> Iterator[Row]:
    while line:
        if len(line) > MAX_PAGE_SIZE:
            yield too_large("row", MAX_PAGE_SIZE)
            while line and not line.endswith("\n"):
                line = text.readline(MAX_PAGE_SIZE)
        elif (content := line.strip(BLANK + ",")) and not content.startswith(REMARKS):
            try:
                yield from _as_rows(_json.decode(content), content)
            except (ValueError, RecursionError) as error:
                yield _bad_json(error)
        line = text.readline(MAX_PAGE_SIZE + 1)


def _spread_json_rows(buffer: str, text: TextIO) -> Iterator[Row]:
    """Objects that do not keep to one a line. With no line to start afresh at, damage ends the table."""
    position = 0
    while True:
        gap = BETWEEN_JSON_ROWS.match(buffer, position)
        start = gap.end() if gap else position
        try:
            value, position = _json.raw_decode(buffer, start)
        except (ValueError, RecursionError) as error:
            buffer, position = buffer[start:], 0
            more = text.read(max(len(buffer), 1 << 16)) if len(buffer) <= MAX_PAGE_SIZE else ""
            if not more:
                if buffer.strip(BLANK + "`"):
                    yield _bad_json(error)
                return
            buffer += more
        else:
            yield from _as_rows(value, buffer[start:position])


def _as_rows(value: object, spelled: str) -> Iterable[Row]:
    if UNDECODED_BYTE.search(spelled):
        return [_wrong_encoding()]
    if not isinstance(value, dict):
        return [PageError("the row is not a JSON object")]
    return [value] if value else []


def _bad_json(error: Exception) -> PageError:
    cause = error.msg if isinstance(error, json.JSONDecodeError) else "it is nested too deeply or too long"
    return PageError(f"the row is not valid JSON: {cause}")


def _wrong_encoding() -> PageError:
    return PageError("the row is not in the encoding of the start of the file; name it with --encoding")
