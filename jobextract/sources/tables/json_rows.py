"""The rows of JSON Lines and JSON files. Lines and arrays are read a row at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TextIO

from jobextract.errors import PageError
from jobextract.sources.columns import Columns
from jobextract.sources.limits import MAX_JSON_SIZE, MAX_JSON_VALUES, MAX_PAGE_SIZE, MB, too_large
from jobextract.sources.page import Row
from jobextract.sources.streams import BLANK, UNDECODED_BYTE, wrong_encoding
from jobextract.sources.tables.json_shapes import COLLECTIONS, rows_in, rows_of_arrays

ARRAY_START = re.compile(r'\s*+\[\s*+(?:[{\[\]"]|$)')  # but not a log's "[INFO]" or "[2026-03-09 ...]"
WRAPPED_ARRAY = re.compile(rf'"(?:{"|".join(COLLECTIONS)})"\s*+:\s*+(?=\[\s*+\{{)', re.IGNORECASE)
BETWEEN_ROWS = re.compile(r"[\s,]*+")
REMARKS = ("#", "//", "```")
_json = json.JSONDecoder(strict=False)


def json_rows(text: TextIO, columns: Columns) -> Iterator[Row]:
    line = text.readline(MAX_PAGE_SIZE + 1)
    while line and (not line.strip(BLANK) or line.startswith(REMARKS)):
        line = text.readline(MAX_PAGE_SIZE + 1)
    if ARRAY_START.match(line):
        return _spread_rows(line, text, columns)
    if line.lstrip().startswith("{"):
        ending = line.rstrip(BLANK)[-2:]
        is_open = ending.endswith(("{", "[", ",", ":")) and ending != "},"
        if not line.endswith("\n"):  # the file's only line, or a very long one
            return _spread_rows(line, text, columns)
        if is_open:
            following = text.readline(MAX_PAGE_SIZE + 1)
            if ending.endswith("[") or not following.startswith('{"'):
                return _spread_rows(line + following, text, columns)
            cut_short = PageError("the row is not valid JSON: it is cut short")
            return chain([cut_short], _json_lines(following, text, columns))
    return _json_lines(line, text, columns)


def _json_lines(line: str, text: TextIO, columns: Columns) -> Iterator[Row]:
    while line:
        if len(line) > MAX_PAGE_SIZE:
            yield too_large("row", MAX_PAGE_SIZE)
            while line and not line.endswith("\n"):
                line = text.readline(MAX_PAGE_SIZE)
        elif (content := line.strip(BLANK + ",\x1e")) and not content.startswith(REMARKS):
            try:
                yield from _as_rows(_json.decode(content), content, columns)
            except (ValueError, RecursionError) as error:
                yield _bad_json(error)
        line = text.readline(MAX_PAGE_SIZE + 1)


def _spread_rows(buffer: str, text: TextIO, columns: Columns) -> Iterator[Row]:
    return rows_of_arrays(_spread_values(buffer, text, columns), columns)


def _spread_values(buffer: str, text: TextIO, columns: Columns) -> Iterator[Row | list[object]]:
    """Values that do not keep to one a line. With no line to start afresh at, damage ends the table."""
    position, is_in_array = 0, False
    fault: PageError | None = None  # of a wrapper, to report after the rows that can be saved from it
    while True:
        gap = BETWEEN_ROWS.match(buffer, position)
        start = gap.end() if gap else position
        if buffer.startswith("]" if is_in_array else "[", start):
            position, is_in_array = start + 1, not is_in_array
            if fault and not is_in_array:
                yield fault
                return
            continue
        try:
            value, position = _json.raw_decode(buffer, start)
        except (ValueError, RecursionError) as error:
            buffer, position = buffer[start:], 0
            is_row = is_in_array and not WRAPPED_ARRAY.search(buffer, 0, MB)
            limit = MAX_PAGE_SIZE if is_row else MAX_JSON_SIZE
            more = text.read(min(max(len(buffer), 1 << 16), max(limit + 1 - len(buffer), 0)))
            buffer += more
            excess = _excess(buffer, "row" if is_row else "JSON object", limit)
            if more and not excess:
                continue
            if not buffer.strip(BLANK + "`;"):
                if is_in_array:
                    yield PageError("the file is cut short: its list of rows is never closed")
                return
            cause = excess or _bad_json(error)
            if fault or not (wrapped := WRAPPED_ARRAY.search(buffer)):
                yield cause
                return
            position, is_in_array = wrapped.end(), False
            fault = PageError(f"only the first list of rows was read, as {cause}")
        else:
            is_cells = isinstance(value, list) and not any(isinstance(item, dict) for item in value)
            yield from [value] if is_cells else _as_rows(value, buffer[start:position], columns)


def _excess(value: str, name: str, limit: int) -> PageError | None:
    if sum(map(value.count, "{[")) > MAX_JSON_VALUES:
        return PageError(f"the {name} holds more than the limit of {MAX_JSON_VALUES:,} objects and arrays")
    return too_large(name, limit) if len(value) > limit else None


def _as_rows(value: object, spelled: str, columns: Columns) -> Iterable[Row]:
    if not isinstance(value, dict | list):
        return [PageError("the row is not a JSON object")]
    rows = rows_in(value, columns)
    if UNDECODED_BYTE.search(spelled):
        return [
            wrong_encoding()
            if UNDECODED_BYTE.search(json.dumps(row, ensure_ascii=False, default=str))
            else row
            for row in rows
        ]
    return rows


def _bad_json(error: Exception) -> PageError:
    cause = error.msg if isinstance(error, json.JSONDecodeError) else "it is nested too deeply or too long"
    return PageError(f"the row is not valid JSON: {cause}")
