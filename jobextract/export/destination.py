"""Where an export goes: standard output, or a file that takes its name only when it is whole."""

import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from jobextract.errors import JobExtractError
from jobextract.export.lock import open_locked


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

    def owns(self, file: str | int) -> bool:
        """Whether the export writes to this path or descriptor, which must then not be read as an input."""
        return self.replaces(file) or any(_is_same(own, file) for own in (self.partial, self.journal) if own)

    def replaces(self, file: str | int) -> bool:
        """Whether this is the file that will hold the finished output."""
        return _is_same(self._target, file)

    def replaces_content(self) -> bool:
        status = _regular_file(self._target)
        return status is not None and status.st_size > 0

    @property
    def _target(self) -> Path | int | None:
        with suppress(OSError, ValueError):  # a test's stand-in for standard output has no descriptor
            return self.path or sys.stdout.fileno()
        return None

    @contextmanager
    def open(self, *, resumable: bool = False) -> Iterator[BinaryIO]:
        """The file to write to. On leaving without an error, the partial file takes the real name.

        A `resumable` one comes with what an earlier run left in it, and outlives an error.
        """
        if self.path is None:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif self.partial is None or self.journal is None:
            with self.path.open("wb") as file:
                yield file
        else:
            with _staged(self.path, self.partial, self.journal, resumable=resumable) as file:
                yield file


@contextmanager
def _staged(path: Path, partial: Path, journal: Path, *, resumable: bool) -> Iterator[BinaryIO]:
    if (file := open_locked(partial)) is None:
        raise JobExtractError(
            f"another run is writing to {path}; wait for it to end, or give -o another name"
        )
    # The name changes while the lock is held, but Windows neither renames nor deletes a file that is open.
    let_go = file.close if sys.platform == "win32" else lambda: None
    with file:
        try:
            if not resumable:
                file.truncate(0)
            with suppress(OSError):  # there may be no such file, and not every file system has permissions
                partial.chmod(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)
            yield file
            file.flush()
            os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(path, partial)
            let_go()
            partial.replace(path)
        except BaseException:
            with suppress(OSError):
                if not (resumable and partial.stat().st_size):
                    journal.unlink(missing_ok=True)
                    let_go()
                    partial.unlink()
            raise
        # A run that starts just now loses no more than its chance to be resumed.
        with suppress(OSError):
            journal.unlink()


def _regular_file(file: Path | str | int | None) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        if file is not None and stat.S_ISREG((status := os.stat(file)).st_mode):  # noqa: PTH116 (descriptors)
            return status
    return None


def _is_same(ours: Path | int | None, file: str | int) -> bool:
    first = _regular_file(ours)
    second = first and _regular_file(file)
    return bool(first and second and os.path.samestat(first, second))
