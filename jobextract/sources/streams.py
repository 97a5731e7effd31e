"""A stream whose start can be inspected, and the step from bytes to text."""

import gzip
import io
import zlib
from collections.abc import Callable
from typing import Any, Protocol

from w3lib.encoding import html_to_unicode, read_bom, resolve_encoding

from jobextract.errors import JobExtractError


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Stream(io.BufferedIOBase):
    """Bytes that can be looked at before they are read, even from a pipe or an archive.

    `meter` is told the size of every read from the underlying stream.
    """

    def __init__(self, raw: Readable, meter: Callable[[int], None] | None = None) -> None:
        self._raw = raw
        self._meter = meter
        self._ahead = b""

    def head(self, size: int) -> bytes:
        """The next `size` bytes, or all that are left, without consuming them."""
        if len(self._ahead) < size:
            self._ahead += self._fetch(size - len(self._ahead))
        return self._ahead[:size]

    def read(self, size: int | None = -1, /) -> bytes:
        if size is None or size < 0:
            raise ValueError("an input of unknown length is never read whole")
        data = self.head(size)
        self._ahead = self._ahead[size:]
        return data

    def read1(self, size: int = -1, /) -> bytes:
        return self.read(size)

    def readable(self) -> bool:
        return True

    def _fetch(self, size: int) -> bytes:
        data = self._raw.read(size)
        if self._meter:
            self._meter(len(data))
        return data


class Gunzipped:
    """What a gzip stream holds. It ends at any damage, so that all that comes before can be read."""

    def __init__(self, stream: Stream) -> None:
        self._file = gzip.GzipFile(fileobj=stream, mode="rb")
        self.is_damaged = False

    def read(self, size: int, /) -> bytes:
        data = bytearray()
        try:
            while (
                not self.is_damaged
                and len(data) < size
                and (piece := self._file.read1(min(size - len(data), 1 << 18)))
            ):
                data += piece
        except (EOFError, zlib.error, gzip.BadGzipFile):
            self.is_damaged = True
        return bytes(data)


def check_encoding(encoding: str | None) -> None:
    if encoding is not None and resolve_encoding(encoding) is None:
        raise JobExtractError(f"unknown encoding '{encoding}'; use a name such as utf-8 or windows-1252")


def decode(data: bytes, encoding: str | None, content_type: str | None = None) -> str:
    """Text as a browser would decode it. `encoding` overrides all but a byte order mark."""
    return html_to_unicode(f"charset={encoding}" if encoding else content_type, data)[1]


def open_text(stream: Stream, encoding: str | None) -> "io.TextIOWrapper[Any]":
    """A table of any length as text, in the encoding of its first lines.

    Bytes that do not fit that encoding become lone surrogates, so that only their row fails.
    """
    lines = stream.head(1 << 20).rpartition(b"\n")
    # A <meta charset> in a cell speaks of the page that was scraped, and not of this file.
    sample = (lines[0] or lines[2]).replace(b"<", b" ")
    codec = html_to_unicode(encoding and f"charset={encoding}", sample)[0]
    stream.read(len(read_bom(sample)[1] or b""))
    buffer: Any = stream
    return io.TextIOWrapper(buffer, codec, errors="surrogateescape")
