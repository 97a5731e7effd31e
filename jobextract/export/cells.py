"""Values as text that stays text, whatever program shows it."""

import json
import math
import re
from datetime import date, time

# Control characters drive a terminal, and halves of surrogate pairs cannot be encoded.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# JSON escapes the C0 controls itself. Some readers also end a line at U+2028.
UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029]")
MAX_EXCEL_CELL = 32_767


def printable(text: str) -> str:
    """Text without control characters, but for tabs and line feeds."""
    return UNPRINTABLE.sub("", text)


def json_text(value: object) -> str:
    """Strict JSON: a NaN or an infinity, as pandas leaves in a kept column, is null."""
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, default=_as_text)
    except ValueError:
        finite = json.loads(json.dumps(value, default=_as_text), parse_constant=lambda _: None)
        text = json.dumps(finite, ensure_ascii=False)
    return UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def cell_text(value: object) -> str:
    """A value as one cell. A list of texts has an item a line, and anything more nested is JSON."""
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return ""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = "\n".join(value)
    return printable(json_text(value) if isinstance(value, int | float | list | dict) else _as_text(value))


def _as_text(value: object) -> str:
    """A kept column of a workbook or a Parquet file may hold dates, decimals and more."""
    return value.isoformat() if isinstance(value, date | time) else str(value)


def fit_excel_cell(text: str) -> str:
    """The text, cut with an ellipsis if it is longer than Excel allows. Excel counts in UTF-16."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * MAX_EXCEL_CELL:
        return text
    return units[: 2 * (MAX_EXCEL_CELL - 1)].decode("utf-16-le", errors="ignore") + "…"
