"""Which columns an export has, of what type, and a record's values for them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from jobextract.errors import JobExtractError
from jobextract.record import FIELDS, RECORD_KEYS, Job, ValueType
from jobextract.sources.columns import column_key

Row = dict[str, Any]  # values in JSON's types, by column name

CLASH_PREFIX = "input_"
# The first release let a kept column have these names, so there it is our key that gives way.
YIELDING_KEYS = RECORD_KEYS[RECORD_KEYS.index("error") + 1 :]


class Column(NamedTuple):
    name: str
    type: ValueType = "text"
    carried_from: str | None = None  # the column of an input table that this one repeats


def choose_columns(
    fields: Sequence[str] = (), keep: Sequence[str] = (), *, with_text: bool = False, explain: bool = False
) -> list[Column]:
    """The record's `fields`, then the input's columns in `keep`.

    By default there are all fields, and those that the first release lacked come last, so that none moves.
    """
    keys = [_record_key(field) for field in fields] or list(RECORD_KEYS)
    keys += ["text"] * with_text + ["evidence"] * explain
    displaced = displaced_keys(fields, keep)
    columns = {key: Column(key, FIELDS[key].type) for key in keys if key not in displaced}
    for wanted in dict.fromkeys(keep):
        name = wanted
        while name in columns or (name.lower() in FIELDS and name.lower() not in YIELDING_KEYS):
            name = CLASH_PREFIX + name
        columns[name] = Column(name, carried_from=wanted)
    later = () if fields else YIELDING_KEYS
    return sorted(columns.values(), key=lambda column: column.name in later and not column.carried_from)


def displaced_keys(fields: Sequence[str], keep: Sequence[str]) -> list[str]:
    """The keys among `fields` (all by default) that are left out, because a kept column has their name."""
    asked = {_record_key(field) for field in fields} or set(RECORD_KEYS)
    kept = {name.lower() for name in keep}
    return [key for key in YIELDING_KEYS if key in asked and key in kept]


def needed_keys(columns: Sequence[Column], also: Sequence[str] = ()) -> tuple[str, ...] | None:
    """The keys that must be worked out to fill `columns`. None is all of them, which `evidence` covers."""
    keys = {column.name for column in columns if not column.carried_from} | set(also)
    return None if "evidence" in keys else tuple(key for key in RECORD_KEYS if key in keys)


def row_of(job: Job, cells: Mapping[str, object], columns: Sequence[Column]) -> Row:
    """The values of `columns`, from a record and the cells of the table row that it came from."""
    record = job.to_dict()
    for column in columns:
        if column.carried_from:
            name = find_cell(column.carried_from, cells)
            record[column.name] = None if name is None else cells[name]
    return {column.name: record.get(column.name) for column in columns}


def find_cell(wanted: str, cells: Mapping[str, object]) -> str | None:
    """The row's own spelling of a column's name."""
    if wanted in cells:
        return wanted
    return next((name for name in cells if column_key(name) == column_key(wanted)), None)


def _record_key(field: str) -> str:
    key = field.lower().replace("-", "_")
    if key in FIELDS:
        return key
    from difflib import get_close_matches

    close = get_close_matches(key, FIELDS, n=1)
    hint = f"did you mean '{close[0]}'?" if close else f"choose from {', '.join(FIELDS)}"
    raise JobExtractError(f"there is no field '{field}'; {hint}")
