"""What the writers of all formats have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import BinaryIO

from jobextract.export.columns import Column, Row


class Writer(ABC):
    """Writes rows to a file as they arrive. A resumed export skips `begin`, and a failed one `end`."""

    takes_only_ads = False  # else a page that failed, or is no ad, has a row too

    def __init__(self, file: BinaryIO, columns: Sequence[Column]) -> None:
        self.file = file
        self.columns = columns

    def begin(self) -> None:  # noqa: B027 (optional)
        """Write what comes before the first row."""

    @abstractmethod
    def write(self, row: Row) -> None: ...

    def end(self) -> None:  # noqa: B027 (optional)
        """Write what comes after the last row."""

    def release(self) -> None:  # noqa: B027 (optional)
        """Free what the writer holds, whether or not the export got to its end."""
