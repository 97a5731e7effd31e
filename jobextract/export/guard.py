"""No command writes over what it was given to read."""

import io
import json
import os
import stat
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from jobextract.errors import JobExtractError
from jobextract.export.columns import Column
from jobextract.export.destination import Destination
from jobextract.export.lines import CsvWriter, JsonLinesWriter
from jobextract.export.writer import Writer
from jobextract.sources.folders import LABELS_NAME, walk
from jobextract.sources.reader import STANDARD_INPUT

LONGEST_FIRST_LINE = 10_000_000  # bytes


def protect_inputs(
    destination: Destination,
    inputs: Iterable[str | Path],
    is_earlier_output: Callable[[Path], bool] = lambda path: False,
) -> None:
    """Raise `JobExtractError` if writing would change one of these files, or a file in one of these folders.

    Files are compared by identity, so a link or another spelling hides nothing. Only a file for which
    `is_earlier_output` is true may be replaced within a folder.
    """
    folders = []
    for given in map(str, inputs):
        if given == STANDARD_INPUT:
            if _standard_input_comes_from(destination):
                raise JobExtractError(f"{destination} is both the standard input and the output")
        elif Path(given).is_dir():
            folders.append(given)
        elif destination.owns(given):
            raise JobExtractError(f"{given} is both an input and the output; give -o another name")
    path = destination.path
    if path and path.is_file() and LABELS_NAME.search(path.name) and not is_earlier_output(path):
        raise JobExtractError(f"{path} is a file of labels; give -o another name")
    if not destination.replaces_content() or (path and is_earlier_output(path)):
        return
    for file in (file for folder in folders for file in walk(folder)):
        if destination.replaces(file) and not is_earlier_output(Path(file)):
            raise JobExtractError(
                f"{file} is both an input and the output, as it lies in a folder that is read; "
                "give -o another name, or delete it if it is an earlier output"
            )


def has_columns(path: Path, writer: type[Writer], columns: Sequence[Column]) -> bool:
    """Whether a CSV or JSON Lines file has exactly the columns that this export would give it."""
    with path.open("rb") as file:
        first_line = file.readline(LONGEST_FIRST_LINE)
    if issubclass(writer, CsvWriter):
        header = io.BytesIO()
        writer(header, columns).begin()
        return first_line == header.getvalue()
    with suppress(ValueError, TypeError, RecursionError):
        return writer is JsonLinesWriter and list(json.loads(first_line)) == [c.name for c in columns]
    return False


def _standard_input_comes_from(destination: Destination) -> bool:
    with suppress(OSError, ValueError):
        status = os.fstat(sys.stdin.fileno())
        if stat.S_ISREG(status.st_mode):
            return destination.owns(sys.stdin.fileno())
        # A pipe has no identity, but `cat ads.csv |` starts as the file does.
        path, pipe = destination.path, sys.stdin.buffer
        if path and destination.replaces_content() and isinstance(pipe, io.BufferedReader):
            start = pipe.peek()
            with path.open("rb") as file:
                return bool(start) and file.read(len(start)) == start
    return False
