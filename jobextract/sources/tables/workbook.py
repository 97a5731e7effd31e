"""The rows of an XLSX workbook, a sheet at a time."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import IO, Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from jobextract.errors import PageError
from jobextract.sources.columns import Columns
from jobextract.sources.limits import UnpackBudget
from jobextract.sources.page import Row
from jobextract.sources.streams import BLANK
from jobextract.sources.tables.cells import plain_row
from jobextract.sources.tables.header import HEADER_SEARCH_LINES, find_header

MAX_ROWS = 1 << 20  # a sheet's own limit; openpyxl would count up to any row that a file names


def sheets(
    file: IO[bytes], columns: Columns, budget: UnpackBudget, pass_over: Callable[[str], None]
) -> Iterator[tuple[str, Iterator[Row]]]:
    """The name and the rows of each sheet that holds ads."""
    with _reading(), ZipFile(file) as archive:
        size = sum(info.file_size for info in archive.infolist())
    budget.spend(size)
    with _reading():
        book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    others: dict[str, PageError] = {}
    has_ads = False
    with closing(book):
        for sheet in book.worksheets:
            lines = _lines(sheet)
            top = list(islice(lines, HEADER_SEARCH_LINES))
            try:
                position, _, header = find_header(({0: _names(line)} for line in top), columns)
            except PageError as error:
                others |= {sheet.title: error} if top else {}
                continue
            has_ads = True
            data = (line for line in chain(top[position + 1 :], lines) if _names(line) != header)
            padded = (chain(line, [None] * len(header)) for line in data)
            yield sheet.title, (plain_row(zip(header, line, strict=False)) for line in padded)
    if others and not has_ads:
        raise next(iter(others.values()))
    for name in others:
        pass_over(f"the sheet '{name}', which has no columns of ads")


def _lines(sheet: Any) -> Iterator[list[object]]:
    """The rows that are not empty."""
    sheet.reset_dimensions()  # some programs misstate them
    rows = islice(sheet.iter_rows(values_only=True), MAX_ROWS)
    while True:
        with _reading():
            line = next((row for row in rows if any(_names(row))), None)
        if line is None:
            return
        # A carriage return is stored as _x000D_.
        yield [unescape(cell).replace("\r\n", "\n") if isinstance(cell, str) else cell for cell in line]


def _names(line: list[object]) -> list[str]:
    return ["" if cell is None else str(cell).strip(BLANK) for cell in line]


@contextmanager
def _reading() -> Iterator[None]:
    """openpyxl warns of styles that it drops, and lets through whatever a damaged part raises."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        raise PageError(f"the workbook is damaged or cut short ({error})") from error
