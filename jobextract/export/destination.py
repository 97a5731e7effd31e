"""Where an export goes: standard output, or a file that takes its name only when it is whole."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from jobextract.errors import JobExtractError


class Destination:
    """`path` is None for standard output. `partial` and `journal` are None unless it is a regular file."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.partial: Path | None = None
        self.journal: Path | None = None
        if path is None:
            return
        if path.is_dir():
            raise JobExtractError(f"{path} is a folder; -o takes the name of a file")
        if not path.parent.is_dir():
            raise JobExtractError(f"{path.parent}: no such folder")
        # Renaming onto a pipe, a device or /dev/stdout would replace it.
        if (path.is_file() or not path.exists()) and path.parent not in (Path("/dev"), Path("/dev/fd")):
            self.path = path = path.resolve() if path.is_symlink() else path
            self.partial = path.with_name(f"{path.name}.partial")
            self.journal = path.with_name(f"{path.name}.resume")

    def __str__(self) -> str:
        return str(self.path or "standard output")

    def owns(self, file: str) -> bool:
        """Whether the export writes to this file, which must then not be read as an input."""
        with suppress(OSError, ValueError):
            if self.path is None:
                return Path(file).is_file() and os.path.samestat(
                    Path(file).stat(), os.fstat(sys.stdout.fileno())
                )
            ours = (own for own in (self.path, self.partial, self.journal) if own and own.is_file())
            return any(own.samefile(file) for own in ours)
        return False

    @contextmanager
    def open(self, keep_bytes: int = 0) -> Iterator[BinaryIO]:
        """The file to write to. On leaving without an error, the partial file takes the real name."""
        if self.path is None:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif self.partial is None:
            with self.path.open("wb") as file:
                yield file
        else:
            with self.partial.open("r+b" if keep_bytes else "wb") as file:
                file.truncate(file.seek(keep_bytes))
                if self.path.exists():
                    with suppress(OSError):  # not every file system has permissions
                        shutil.copymode(self.path, self.partial)
                yield file
                file.flush()
                os.fsync(file.fileno())
            self.partial.replace(self.path)

    def discard_leftovers(self) -> None:
        for path in (self.partial, self.journal):
            if path:
                with suppress(OSError):
                    path.unlink()
