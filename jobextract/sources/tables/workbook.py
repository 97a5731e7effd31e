"""The rows of an XLSX workbook, a sheet at a time."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain, islice, repeat
from typing import IO, Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from jobextract.errors import PageError
from jobextract.sources.columns import PAY_KEYS, Columns
from jobextract.sources.limits import UnpackBudget
from jobextract.sources.page import Row
from jobextract.sources.streams import BLANK
from jobextract.sources.tables.cells import plain_row
from jobextract.sources.tables.header import HEADER_SEARCH_LINES, find_header

MAX_ROWS = 1 << 20  # a sheet's own limit; openpyxl would count up to any row that a file names
# As in [$CHF-807] and "€"#,##0. A bare "$" stands for any local currency in the built-in formats.
FORMAT_CURRENCY = re.compile(r"\[\$([^\]-]{1,4})[\]-]|([£¥\u20a0-\u20c0])")

Line = Sequence[Any]  # of openpyxl's cells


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
            yield sheet.title, _rows(header, data, columns)
    if others and not has_ads:
        raise next(iter(others.values()))
    for name in others:
        pass_over(f"the sheet '{name}', which has no columns of ads")


def _rows(header: Sequence[str], lines: Iterable[Line], columns: Columns) -> Iterator[Row]:
    """A spreadsheet keeps a sum's currency in its format. Without a column for it, the row gets one."""
    keys = columns.by_key(header)
    has_currency = "salary_currency" in keys or "currency" in header
    pay = [] if has_currency else [header.index(name) for key in PAY_KEYS for name in keys.get(key, ())]
    for line in lines:
        row = plain_row(zip(header, chain(map(_value, line), repeat(None)), strict=False))
        signs = (_currency(line[place]) for place in pay if place < len(line))
        yield row | {"currency": sign} if (sign := next(filter(None, signs), None)) else row


def _currency(cell: Any) -> str | None:
    with _reading():
        found = isinstance(cell.value, int | float) and FORMAT_CURRENCY.search(cell.number_format)
    return (found[1] or found[2]) if found else None


def _lines(sheet: Any) -> Iterator[Line]:
    """The rows that are not empty."""
    sheet.reset_dimensions()  # some programs misstate them
    rows = islice(sheet.iter_rows(), MAX_ROWS)
    while True:
        with _reading():
            line = next((row for row in rows if any(_names(row))), None)
        if line is None:
            return
        yield line


def _value(cell: Any) -> object:
    # A carriage return is stored as _x000D_.
    return unescape(cell.value).replace("\r\n", "\n") if isinstance(cell.value, str) else cell.value


def _names(line: Line) -> list[str]:
    return ["" if cell.value is None else str(_value(cell)).strip(BLANK) for cell in line]


@contextmanager
def _reading() -> Iterator[None]:
    """openpyxl warns of styles that it drops, and lets through whatever a damaged part raises."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        raise PageError(f"the workbook is damaged or cut short ({error})") from error
