"""A Parquet file with real numbers, dates, booleans and lists."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from jobextract import __version__
from jobextract.export.cells import cell_text, printable
from jobextract.export.columns import Column, Row
from jobextract.export.writer import Writer
from jobextract.record import ValueType
from jobextract.sources.own_exports import PRODUCER

# A group of rows waits in memory, and ends at either limit.
ROWS_PER_GROUP = 1000
BYTES_PER_GROUP = 4_000_000
EVIDENCE = pa.struct(
    {
        "field": pa.string(),
        "value": pa.string(),
        "origin": pa.string(),
        "confidence": pa.float64(),
        "xpath": pa.string(),
    }
)
ARROW_TYPES = {
    "text": pa.string(),
    "number": pa.float64(),
    "boolean": pa.bool_(),
    "date": pa.date32(),
    "list": pa.list_(pa.string()),
    "evidence": pa.list_(EVIDENCE),
}


class ParquetWriter(Writer):
    def __init__(self, file: BinaryIO, columns: Sequence[Column]) -> None:
        super().__init__(file, columns)
        self._schema = pa.schema(
            {column.name: ARROW_TYPES[column.type] for column in columns}, {PRODUCER: __version__}
        )
        self._writer = pq.ParquetWriter(file, self._schema, compression="zstd")
        self._group: list[Row] = []
        self._group_bytes = 0

    def write(self, row: Row) -> None:
        self._group.append({column.name: _typed(row[column.name], column.type) for column in self.columns})
        self._group_bytes += _size(self._group[-1])
        if len(self._group) == ROWS_PER_GROUP or self._group_bytes >= BYTES_PER_GROUP:
            self._write_group()

    def end(self) -> None:
        if self._group:
            self._write_group()
        self._writer.close()

    def release(self) -> None:
        with suppress(OSError):
            self._writer.close()

    def _write_group(self) -> None:
        self._writer.write_table(pa.Table.from_pylist(self._group, self._schema))
        self._group.clear()
        self._group_bytes = 0


def _size(value: object) -> int:
    """The bytes that a value holds in memory."""
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return sys.getsizeof(value) + sum(map(_size, inner))


def _typed(value: Any, type_: ValueType) -> object:
    if value is None:
        return None
    match type_:
        case "text":
            return cell_text(value)
        case "number":
            return float(value)
        case "date":
            return date.fromisoformat(value)
        case "list":
            return [printable(item) for item in value]
        case "evidence":
            return [item | {"value": printable(item["value"])} for item in value]
    return value
