"""Where a JSON value keeps its ads: as itself, in lists under an API's wrapper, or column by column."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from jobextract import languages
from jobextract.errors import PageError
from jobextract.sources.columns import Columns, column_key, role_of
from jobextract.sources.page import Row
from jobextract.sources.tables.cells import MAX_NESTING, plain_row, text_cells
from jobextract.sources.tables.facts import is_job_posting

Json = dict[str, Any]

COLLECTIONS = languages.words("files.collections")
WRAPPER_KEYS = {"title", "text", "url", "job_id", "saved_date"}  # what a feed may say of itself
MAX_WRAPPING = 8
OBJECTS_TRIED = 20  # of a list, to tell whether it holds ads
NOT_AN_OBJECT = "the row is not a JSON object"


def rows_in(value: Json | list[Any], columns: Columns) -> list[Row]:
    """The ads in a value. One without any stands for itself, so that its error can name its columns."""
    if found := _ads(value, columns, MAX_WRAPPING):
        return found
    return [PageError(NOT_AN_OBJECT)] if isinstance(value, list) else [value] if value else []


def rows_of_arrays(values: Iterable[Row | list[object]], columns: Columns) -> Iterator[Row]:
    """Rows as they are, and arrays of cells under the first of them that is a header."""
    header: list[str] = []
    for value in values:
        if not isinstance(value, list):
            yield value
        elif header:
            yield plain_row(zip(header, [*value, *[None] * len(header)], strict=False))
        elif columns.hold_ads(columns.by_key(names := list(map(str, value)))):
            header = names
        elif value:
            yield PageError(NOT_AN_OBJECT)


def _ads(value: object, columns: Columns, levels: int) -> list[Row]:
    if not levels or not value:
        return []
    if isinstance(value, list):
        return _ads_in_list(value, columns, levels)
    if not isinstance(value, dict):
        return []
    if is_job_posting(value):
        return [value]
    if rows := _by_columns(value, columns):
        return rows
    keys = _keys(value, columns)
    found = _ads_within(value, keys, columns, levels)
    if not found:
        if keys.keys() <= WRAPPER_KEYS and any(value.get(name) == [] for name in COLLECTIONS):
            return [PageError("its list of ads is empty")] if levels == MAX_WRAPPING else []
        is_ad = columns.hold_ads(keys) or _has_nested_text(value, columns)
        return [value] if is_ad else []
    if len(found) == 1 and isinstance(only := found[0], dict) and _holds(value, only, MAX_NESTING):
        whole, inner = (columns.by_key(text_cells(row)).keys() for row in (value, only))
        if whole > inner:  # as {"job": {...}, "company": {...}}
            return [value]
    saved = {name: value[name] for name in keys.get("saved_date", ())[:1]}
    return [row | saved | row if isinstance(row, dict) else row for row in found] if saved else found


def _ads_within(value: Json, keys: dict[str, list[str]], columns: Columns, levels: int) -> list[Row]:
    could_be_ad = columns.hold_ads(keys)
    found: list[Row] = []
    earlier: set[str] = set()
    for name, inner in value.items():
        rows = _ads(inner, columns, levels - 1)
        if rows and column_key(name) not in COLLECTIONS:
            # An ad has lists of its own, such as sections or similar jobs, but they say less than it does.
            is_part = could_be_ad and (isinstance(inner, dict) or not _says_more(rows, keys, columns))
            if is_part or (rows[0] is inner and role_of(name)):  # the latter as "company", with a description
                continue
        if isinstance(inner, list) and found:  # "new_jobs" repeats some of "jobs"
            earlier = earlier or set(map(_spelled, found))
            rows = [row for row in rows if _spelled(row) not in earlier]
            earlier.update(map(_spelled, rows))
        found += rows
    return found


def _ads_in_list(items: list[Any], columns: Columns, levels: int) -> list[Row]:
    if isinstance(items[0], list) and all(isinstance(cell, str) for cell in items[0]):
        is_header = columns.hold_ads(columns.by_key(items[0]))
        return list(rows_of_arrays((item for item in items if isinstance(item, list)), columns)) * is_header
    found = [_ads(item, columns, levels - 1) for item in items]
    if postings := [row for rows in found for row in rows if isinstance(row, dict) and is_job_posting(row)]:
        return _linked(postings, items)
    if sum(map(bool, found)) * 2 <= len(items):  # a list of something else, or of mostly empty groups
        return [row for rows in found for row in rows]
    return [row for item, rows in zip(items, found, strict=True) for row in rows or _odd_one(item)]


def _odd_one(item: object) -> list[Row]:
    """An object among ads that is none stays, to be reported, unless it is an empty group of them."""
    return [item] if isinstance(item, dict) and item and [] not in item.values() else []


def _linked(postings: list[Json], graph: list[Any]) -> list[Row]:
    """A graph may describe the employer once and point to it by id."""
    named = {str(node["@id"]): node for node in graph if isinstance(node, dict) and "@id" in node}
    return [
        {
            key: named.get(str(item["@id"]), item)
            if isinstance(item, dict) and list(item) == ["@id"]
            else item
            for key, item in posting.items()
        }
        for posting in postings
    ]


def _keys(value: Json, columns: Columns) -> dict[str, list[str]]:
    return columns.by_key(name for name, cell in value.items() if not isinstance(cell, dict | list))


def _holds(value: object, part: Json, levels: int) -> bool:
    """Whether only objects, and no lists, lie between the two."""
    inner = value.values() if levels and isinstance(value, dict) else ()
    return value is part or any(_holds(item, part, levels - 1) for item in inner)


def _has_nested_text(value: Json, columns: Columns) -> bool:
    """As in `{"description": {"text": ...}}`."""
    return "text" in columns.by_key(name for name, cell in value.items() if isinstance(cell, dict) and cell)


def _says_more(rows: list[Row], keys: dict[str, list[str]], columns: Columns) -> bool:
    held = (_keys(row, columns) for row in rows[:OBJECTS_TRIED] if isinstance(row, dict))
    return any(len(inner) > len(keys) and ("text" in inner or "text" not in keys) for inner in held)


def _spelled(row: Row) -> str:
    return json.dumps(row, sort_keys=True, default=str)


def _by_columns(value: Json, columns: Columns) -> list[Row]:
    """The rows of what pandas, Polars and R write: `{"title": [...]}`, `{"title": {"0": ...}}` or "split"."""
    names, data = value.get("columns"), value.get("data", value.get("rows"))
    if isinstance(names, list) and isinstance(data, list) and all(isinstance(row, list) for row in data):
        return _ads_in_list([list(map(str, names)), *data], columns, 1)
    kinds = {type(column) for column in value.values()}
    if kinds not in ({list}, {dict}) or not columns.hold_ads(keys := columns.by_key(value)):
        return []
    main = value[(keys.get("text") or keys["title"])[0]]
    if any(isinstance(cell, dict | list) for cell in (main.values() if kinds == {dict} else main)):
        return []
    if kinds == {list}:
        if any(len(column) != len(main) for column in value.values()):  # one ad, as Scrapy writes it
            return []
        return [dict(zip(value, cells, strict=True)) for cells in zip(*value.values(), strict=True)]
    index = dict.fromkeys(label for column in value.values() for label in column)
    # Objects that share no index, or have columns' names for one, are the parts of one ad.
    if len(index) > 2 * len(main) or all(map(role_of, main)):
        return []
    return [{name: column.get(label) for name, column in value.items()} for label in index]
