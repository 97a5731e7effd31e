"""An Excel workbook with real numbers, dates and booleans."""

import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, BinaryIO

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from jobextract.export.cells import cell_text, fit_excel_cell
from jobextract.export.columns import Column, Row
from jobextract.export.writer import Writer
from jobextract.sources.own_exports import PRODUCER

MAX_SHEET_ROWS = 1_048_576
FIRST_DAY = "1900-03-01"  # Excel has no year before 1900, and takes that one for a leap year
WIDTHS = {"text": 24, "number": 12, "boolean": 10, "date": 12, "list": 50, "evidence": 50}


class XlsxWriter(Writer):
    """Rows wait in a temporary folder, which keeps memory flat. A full sheet continues on another."""

    def __init__(self, file: BinaryIO, columns: Sequence[Column]) -> None:
        super().__init__(file, columns)
        self._scratch = tempfile.TemporaryDirectory(prefix="jobextract-", ignore_cleanup_errors=True)
        self._path = Path(self._scratch.name, "jobs.xlsx")
        self._book = xlsxwriter.Workbook(self._path, {"constant_memory": True, "tmpdir": self._scratch.name})
        self._book.use_zip64()
        self._book.set_properties({"author": PRODUCER})
        self._bold = self._book.add_format({"bold": True})
        self._day = self._book.add_format({"num_format": "yyyy-mm-dd"})

    def begin(self) -> None:
        number = len(self._book.worksheets()) + 1
        self._sheet: Any = self._book.add_worksheet("Jobs" if number == 1 else f"Jobs {number}")
        self._sheet.freeze_panes(1, 0)
        for index, column in enumerate(self.columns):
            self._sheet.set_column(index, index, max(WIDTHS[column.type], len(column.name) + 4))
            self._sheet.write_string(0, index, cell_text(column.name), self._bold)
        self._rows = 1

    def write(self, row: Row) -> None:
        if self._rows == MAX_SHEET_ROWS:
            self._add_filter()
            self.begin()
        for index, column in enumerate(self.columns):
            self._write_cell(index, column, row[column.name])
        self._rows += 1

    def end(self) -> None:
        self._add_filter()
        try:
            self._book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps
        with self._path.open("rb") as finished:
            shutil.copyfileobj(finished, self.file)

    def release(self) -> None:
        for sheet in self._book.worksheets():
            with suppress(OSError):
                sheet.row_data_fh.close()
        self._scratch.cleanup()

    def _add_filter(self) -> None:
        self._sheet.autofilter(0, 0, self._rows - 1, len(self.columns) - 1)

    def _write_cell(self, index: int, column: Column, value: Any) -> None:
        sheet, place = self._sheet, (self._rows, index)
        if not (text := fit_excel_cell(cell_text(value))):
            return
        if column.type == "number":
            sheet.write_number(*place, value)
        elif column.type == "boolean":
            sheet.write_boolean(*place, value)
        elif column.type == "date" and value >= FIRST_DAY:
            sheet.write_datetime(*place, date.fromisoformat(value), self._day)
        elif text.startswith("<r>") and text.endswith("</r>"):
            # xlsxwriter would take this for its own XML, and copy it in unescaped.
            sheet.write_rich_string(*place, text[0], text[1], text[2:])
        else:
            sheet.write_string(*place, text)
