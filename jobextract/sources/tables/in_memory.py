"""The rows of a DataFrame or of mappings. No library is imported: a frame is known by its methods."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from jobextract.errors import JobExtractError, PageError
from jobextract.sources.columns import Columns, column_key
from jobextract.sources.page import Row
from jobextract.sources.tables.cells import plain_row
from jobextract.sources.tables.json_shapes import rows_in


def rows_of(table: Any, columns: Columns) -> Iterator[Row]:
    """One row for each of the table's, so that the records line up with it."""
    if isinstance(table, Mapping):  # one row, or a list for each column
        return iter(rows_in(plain_row(table.items()), columns))
    if hasattr(type(table), "itertuples"):
        return _frame_rows(table.columns, table.itertuples(index=False, name=None), columns)
    if hasattr(type(table), "iter_rows"):
        return _frame_rows(table.columns, table.iter_rows(buffer_size=1), columns)
    return (
        plain_row(row.items()) if isinstance(row, Mapping) else PageError("the row is not a mapping")
        for row in table
    )


def _frame_rows(
    labels: Iterable[object], rows: Iterable[Iterable[object]], columns: Columns
) -> Iterator[Row]:
    names = list(map(str, labels))
    for name in filter(None, columns.named.values()):
        if not any(column_key(name.partition(".")[0]) == column_key(own.partition(".")[0]) for own in names):
            raise JobExtractError(f"there is no column '{name}' (columns: {', '.join(names)[:300]})")
    return (plain_row(zip(names, row, strict=True)) for row in rows)
