"""The file beside a partial export that lets it be resumed.

Its first line holds the options of the run. Each further line holds a page's outcome, with the length and
the checksum of what the page added to the export. A line starts with the checksum of the journal so far.
A kill may tear the end of either file, and an editor or a disk any part, so only what both confirm counts.
"""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from jobextract.batch.summary import Outcome
from jobextract.sources import Page


class Mismatch(Exception):
    """The earlier run was of other inputs or options. The message says which."""


def checksum_of(page: Page) -> int:
    """Changes with anything that the page's row could depend on."""
    rest = ascii(replace(page, html="")).encode()
    return zlib.crc32(page.html.encode(errors="surrogatepass"), zlib.crc32(rest))


class Journal:
    """`export` is the partial export, open for reading and writing."""

    def __init__(self, path: Path, export: BinaryIO, options: Mapping[str, str]) -> None:
        self._path = path
        self._export = export
        self._options = options
        # How much of each file is confirmed, and the checksum of that much of the journal.
        self._journal_bytes = self._export_bytes = self._checksum = 0
        self.damage: str | None = None  # what ended `replay` early

    def replay(self) -> Iterator[Outcome]:
        """The outcomes of the pages that an earlier run finished, if it left any."""
        if not self._path.is_file():
            return
        with self._path.open("rb") as file:
            for line in file:
                content = line.partition(b" ")[2]
                checksum = zlib.crc32(content, self._checksum)
                if line != _line(checksum, content):
                    self.damage = f"{self._path} is damaged or cut short"
                    return
                entry, is_first = json.loads(content), not self._journal_bytes
                if is_first:
                    self._check_options(entry)
                else:
                    size, expected = entry.pop("added")
                    added = self._export.read(size)
                    if (len(added), zlib.crc32(added)) != (size, expected):
                        self.damage = f"{self._export.name} is damaged or cut short"
                        return
                    self._export_bytes += size
                self._journal_bytes, self._checksum = self._journal_bytes + len(line), checksum
                if not is_first:
                    yield Outcome(**entry)

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Drop whatever `replay` did not confirm, and take further outcomes."""
        self._export.truncate(self._export.seek(self._export_bytes))
        with self._path.open("ab") as self._file:
            self._file.truncate(self._journal_bytes)
            if not self._journal_bytes:
                self._write(self._options)
            yield

    def record(self, outcome: Outcome) -> None:
        """Note a page, whose row is whatever the export has gained since the last."""
        self._export.seek(self._export_bytes)
        added = self._export.read()
        self._export_bytes += len(added)
        self._write(outcome._asdict() | {"added": (len(added), zlib.crc32(added))})

    def _check_options(self, earlier: Mapping[str, str]) -> None:
        for name, value in self._options.items():
            if earlier.get(name) != value:
                raise Mismatch(f"the earlier run had another {name}")

    def _write(self, entry: Mapping[str, object]) -> None:
        content = json.dumps(entry).encode() + b"\n"
        self._checksum = zlib.crc32(content, self._checksum)
        self._file.write(_line(self._checksum, content))
        self._file.flush()


def _line(checksum: int, content: bytes) -> bytes:
    return b"%08x %b" % (checksum, content)
