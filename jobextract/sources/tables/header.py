"""The header of a CSV file or a worksheet, which may stand below a title and notes."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from jobextract.errors import PageError
from jobextract.sources.columns import Columns

Reading = TypeVar("Reading")

HEADER_SEARCH_LINES = 30
HEADER_GUESS_LINES = 5  # where no name or known column vouches for a table


def find_header(
    lines: Iterable[dict[Reading, Sequence[str]]], columns: Columns
) -> tuple[int, Reading, Sequence[str]]:
    """The line that names the most known columns, which of its readings does, and the names.

    Raises PageError, with the likeliest names, if none is the header of a table of ads.
    """
    best, best_score, widest = None, 0, 0
    likeliest: list[str] = []
    for position, readings in enumerate(lines):
        filled = {reading: list(filter(None, cells)) for reading, cells in readings.items()}
        for reading, names in filled.items():
            keys = columns.by_key(names)
            # Under a wider line, a lone "Description" is a heading inside a cell.
            if columns.hold_ads(keys) and (len(names) > 1 or widest <= 1) and len(keys) > best_score:
                best, best_score = (position, reading, readings[reading]), len(keys)
        widest = max(widest, *map(len, filled.values()))
        if position < HEADER_GUESS_LINES:
            likeliest = max([likeliest, *filled.values()], key=len)
    if best is None:
        raise PageError(columns.complaint(likeliest))
    return best
