"""The rows of a Parquet file."""

from collections.abc import Iterator
from typing import IO

import pyarrow
from pyarrow.parquet import ParquetFile

from jobextract.errors import PageError
from jobextract.sources.limits import MAX_PAGE_SIZE, MB, UnpackBudget, too_large
from jobextract.sources.page import Row
from jobextract.sources.tables.cells import plain_row


def parquet_rows(file: IO[bytes], budget: UnpackBudget) -> Iterator[Row]:
    """One row is decoded at a time: the file does not tell its rows' sizes, so a batch could be huge."""
    try:
        table = ParquetFile(file, buffer_size=MB, pre_buffer=False)
        for group in range(table.num_row_groups):
            budget.spend(table.metadata.row_group(group).total_byte_size)
            for batch in table.iter_batches(batch_size=1, row_groups=[group], use_threads=False):
                if batch.nbytes > MAX_PAGE_SIZE and not _has_dictionary(batch):
                    yield too_large("row", MAX_PAGE_SIZE)
                else:
                    yield plain_row(zip(batch.schema.names, map(_cell, batch.columns), strict=True))
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        raise PageError(f"the Parquet file is damaged or cut short ({str(error).strip()[:200]})") from error


def _has_dictionary(batch: pyarrow.RecordBatch) -> bool:
    """Its size then counts the values of all rows."""
    return any(map(pyarrow.types.is_dictionary, batch.schema.types))


def _cell(column: pyarrow.Array) -> object:
    if pyarrow.types.is_timestamp(column.type):  # Python has no nanoseconds
        column = column.cast(pyarrow.timestamp("us", column.type.tz), safe=False)
    try:
        return column[0].as_py()
    except (OverflowError, ValueError):  # a day beyond the year 9999
        return None
