"""Records for a person to read: a block a page, with only the fields that are filled."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterator
from typing import Any

from jobextract.export.cells import cell_text
from jobextract.export.columns import Column, Row
from jobextract.export.writer import Writer
from jobextract.record import FIELDS

BOLD, DIM, RED = "1", "2", "31"
MAX_WIDTH = 120


class TerminalWriter(Writer):
    """Plain text and three styles. Importing rich would cost a single page more than extracting it."""

    def begin(self) -> None:
        self._label_width = max(len(column.name) for column in self.columns) + 2
        width = min(shutil.get_terminal_size().columns, MAX_WIDTH)
        self._text_width = max(width - self._label_width - 2, 20)
        self._has_styles = not os.environ.get("NO_COLOR") and os.environ.get("TERM", "dumb") != "dumb"

    def write(self, row: Row) -> None:
        lines = [self._styled(cell_text(row["source"]), BOLD)] if row.get("source") else []
        for column in self.columns:
            label = column.name
            for line in self._value_lines(column, row[column.name]):
                lines.append(f"  {self._styled(label.ljust(self._label_width), DIM)}{line}")
                label = ""
        self.file.write("\n".join([*lines, "\n"]).encode(sys.stdout.encoding or "utf-8", errors="replace"))

    def _value_lines(self, column: Column, value: Any) -> Iterator[str]:
        if value is None or column.name == "source":
            return
        if column.type == "boolean":
            yield "yes" if value else "no"
        elif column.type == "evidence":
            for item in value:
                yield from self._wrapped(f"{item['field']}: {item['value']}", bullet="- ")
                basis = f"  {item['origin']}, {item['confidence']:.2f}  {cell_text(item['xpath'])}"
                yield self._styled(basis.rstrip(), DIM)
        elif column.name in FIELDS and FIELDS[column.name].label == "pieces" and not column.carried_from:
            for item in value:
                yield from self._wrapped(item, bullet="- ")
        elif column.name == "error":
            yield from (self._styled(line, RED) for line in self._wrapped(value))
        elif column.name == "url":
            yield cell_text(value)  # unbroken, so that it can be opened
        else:
            yield from self._wrapped("; ".join(value) if column.type == "list" else value)

    def _wrapped(self, value: object, bullet: str = "") -> Iterator[str]:
        indent = " " * len(bullet)
        for line in cell_text(value).splitlines():
            yield from textwrap.wrap(
                line,
                self._text_width,
                initial_indent=bullet,
                subsequent_indent=indent,
                break_long_words=False,
            )

    def _styled(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self._has_styles else text
