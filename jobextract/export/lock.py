"""A file that only one run can hold. The system ends the lock with the process, however that ends."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

_HELD = (errno.EAGAIN, errno.EACCES)
_WINDOWS_LOCKED_BYTE = 2**31 - 2  # a lock there bars readers too, so it lies past the data of most files


def open_locked(path: Path) -> BinaryIO | None:
    """The file, made if need be and with its content intact, or None if another run holds it."""
    file = open(path, "r+b", opener=lambda name, flags: os.open(name, flags | os.O_CREAT, 0o666))  # noqa: SIM115
    # Its last holder may have renamed the file between our opening it and our locking it.
    with suppress(FileNotFoundError):
        if _lock(file.fileno()) and os.path.samestat(os.fstat(file.fileno()), path.stat()):
            return file
    file.close()
    return None


def _lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(descriptor, _WINDOWS_LOCKED_BYTE, os.SEEK_SET)
            try:
                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            finally:
                os.lseek(descriptor, 0, os.SEEK_SET)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return error.errno not in _HELD  # a file system without locks must still take an export
    return True
