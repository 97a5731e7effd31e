"""The file beside a partial export that lets it be resumed.

Its first line holds the options of the run. Each further line holds a page's outcome and the length of
the export after that page. A kill may tear the last line of either file, so only what both confirm counts.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

from jobextract.batch.summary import Outcome
from jobextract.errors import JobExtractError


class Journal:
    def __init__(self, path: Path, export: Path, options: Mapping[str, str]) -> None:
        self._path = path
        self._export = export
        self._options = options
        self._confirmed_bytes = 0
        self.export_bytes = 0  # how much of the export `replay` has confirmed

    def replay(self) -> Iterator[Outcome]:
        """The outcomes of the pages that an earlier run finished, if it left any."""
        if not (self._path.is_file() and self._export.is_file()):
            return
        export_size = self._export.stat().st_size
        with self._path.open("rb") as file:
            entries = _whole_entries(file)
            earlier = next(entries, self._options)
            if changed := [name for name, value in self._options.items() if earlier.get(name) != value]:
                raise self.mismatch(f"the earlier run had another {changed[0]}")
            for entry in entries:
                if (end := entry.pop("end")) > export_size:
                    return
                self.export_bytes, self._confirmed_bytes = end, file.tell()
                yield Outcome(**entry)

    def mismatch(self, cause: str) -> JobExtractError:
        return JobExtractError(f"cannot resume {self._export}: {cause}; leave out --resume to start again")

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Drop whatever `replay` did not confirm, and take further outcomes."""
        with self._path.open("ab") as self._file:
            self._file.truncate(self._confirmed_bytes)
            if not self._confirmed_bytes:
                self._write(self._options)
            yield

    def record(self, outcome: Outcome, export_bytes: int) -> None:
        self._write(asdict(outcome) | {"end": export_bytes})

    def _write(self, entry: Mapping[str, object]) -> None:
        self._file.write(json.dumps(entry).encode() + b"\n")
        self._file.flush()


def _whole_entries(file: BinaryIO) -> Iterator[dict[str, Any]]:
    with suppress(ValueError):
        for line in file:
            if line.endswith(b"\n"):
                yield json.loads(line)
