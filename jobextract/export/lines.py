"""CSV and JSON Lines: the formats that are whole after every row, and so can be resumed."""

import codecs
import csv
import io
import re
from collections.abc import Iterable

from jobextract.export.cells import cell_text, fit_excel_cell, json_text
from jobextract.export.columns import Row
from jobextract.export.writer import Writer

FORMULA = re.compile(r"\s*+(?:[=@]|[-+](?![\d.]++\Z))")  # a signed number is no formula


class JsonLinesWriter(Writer):
    def write(self, row: Row) -> None:
        self.file.write(json_text(row).encode(errors="replace") + b"\n")


class CsvWriter(Writer):
    line_end = "\n"

    def begin(self) -> None:
        self._write_line(column.name for column in self.columns)

    def write(self, row: Row) -> None:
        self._write_line(row.values())

    def _cell(self, value: object) -> str:
        text = cell_text(value)
        return "'" + text if FORMULA.match(text) else text

    def _write_line(self, values: Iterable[object]) -> None:
        line = io.StringIO()
        csv.writer(line, lineterminator=self.line_end).writerow(map(self._cell, values))
        self.file.write(line.getvalue().encode())


class ExcelCsvWriter(CsvWriter):
    """Excel takes a CSV file for UTF-8 only after a byte order mark, and spills a long cell into new rows."""

    line_end = "\r\n"

    def begin(self) -> None:
        self.file.write(codecs.BOM_UTF8)
        super().begin()

    def _cell(self, value: object) -> str:
        return fit_excel_cell(super()._cell(value))
