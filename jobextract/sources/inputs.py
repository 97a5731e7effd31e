"""What a caller may give as inputs, and the checks that can be made before anything is read."""

import os
import re
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any, Protocol

from jobextract.errors import JobExtractError
from jobextract.sources.folders import walk

STANDARD_INPUT = "-"
AD_TEXT = re.compile(r"\n.|<[a-zA-Z!/][^<>]*+>|^(?:[^\s/\\]++ ){5}(?!.*\.\w{2,8}$)|^(?:[^\s]++ ){25}")


class DataFrame(Protocol):
    """One of pandas or Polars."""

    @property
    def columns(self) -> Any: ...


StrPath = str | os.PathLike[str]
Inputs = StrPath | Iterable[StrPath] | DataFrame | Mapping[str, Any] | Iterable[Mapping[str, Any]]


def paths_or_table(inputs: Any) -> tuple[list[str], object]:
    """The paths, or else the table in memory. Its rows are not read yet."""
    if isinstance(inputs, str | os.PathLike):
        return [os.fspath(inputs)], None
    if isinstance(inputs, Mapping) or any(
        hasattr(type(inputs), name) for name in ("itertuples", "iter_rows")
    ):
        return [], inputs
    if hasattr(type(inputs), "collect"):
        raise JobExtractError("a lazy frame is not read; call its collect() first")
    items = iter(inputs)
    first = list(islice(items, 1))
    if first and isinstance(first[0], Mapping):
        return [], chain(first, items)
    return [_path(item) for item in chain(first, items)], None


def _path(item: object) -> str:
    if isinstance(item, str | os.PathLike):
        return str(os.fspath(item))
    raise TypeError(f"inputs must be paths, a DataFrame or mappings, and not {type(item).__name__}")


def check_path(path: str) -> None:
    if path == STANDARD_INPUT:
        return
    if path.lower().startswith(("http://", "https://")):
        raise JobExtractError(f"{path}: pages are never fetched; save the page and name the file")
    try:
        os.stat(path)  # noqa: PTH116 (pathlib would take an empty string for the current folder)
    except (OSError, ValueError) as error:
        if AD_TEXT.search(path):
            raise JobExtractError(
                f"{path[:40]!r}... is an ad's text, not a path. Pass text to extract(), as "
                "{'description': text} to extract_many(), or on standard input as -"
            ) from None
        is_missing = isinstance(error, FileNotFoundError | NotADirectoryError | ValueError)
        cause = "no such file or folder" if is_missing else getattr(error, "strerror", "")
        raise JobExtractError(f"{printable(path)[:1000]}: {cause}") from error
    if Path(path).is_dir() and not any(walk(path)):
        raise JobExtractError(f"{printable(path)}: the folder holds no pages")


def printable(name: str) -> str:
    """A file name that any output can hold, even if it is not valid in the file system's encoding."""
    return name.encode(errors="surrogateescape").decode(errors="backslashreplace")
