"""A stream whose start can be inspected, and the step from bytes to text."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from w3lib.encoding import (
    html_body_declared_encoding,
    html_to_unicode,
    http_content_type_encoding,
    read_bom,
    resolve_encoding,
)

from jobextract.errors import JobExtractError, PageError

BLANK = " \t\n\ufeff\x1a\0"
UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
CHARSET_LABEL = re.compile(r"[\w-]+")
ENCODING_SAMPLE = 1 << 20
NOT_ASCII = bytes(range(128, 256))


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
    try:
        if encoding is not None and resolve_encoding(encoding) is None:
            b"text".decode(encoding, "replace")
    except (LookupError, ValueError):
        raise JobExtractError(
            f"unknown encoding '{encoding}'; use a name such as utf-8 or windows-1252"
        ) from None


class Decoded(NamedTuple):
    text: str
    codec: str
    is_guess: bool = False


def decode(data: bytes, encoding: str | None, content_type: str | None = None) -> Decoded:
    """Text as a browser would decode it. `encoding` overrides all but a byte order mark."""
    if encoding and (codec := _python_codec(encoding, data)):
        return Decoded(data.decode(codec, "replace"), codec)
    header = f"charset={encoding.strip()}" if encoding else content_type
    codec, text = html_to_unicode(header, data)
    is_sure = codec == "utf-8" or data.isascii() or read_bom(data)[0] or http_content_type_encoding(header)
    return Decoded(text, codec, not (is_sure or html_body_declared_encoding(data)))


def _python_codec(encoding: str, data: bytes) -> str | None:
    """The codec, if it is one that browsers lack and no byte order mark speaks against it."""
    if resolve_encoding(encoding) and CHARSET_LABEL.fullmatch(encoding.strip()):
        return None
    codec = resolve_encoding(encoding) or codecs.lookup(encoding).name
    return codec if codec.startswith("utf-32") or not read_bom(data)[0] else None


def open_text(stream: Stream, encoding: str | None) -> "tuple[io.TextIOWrapper[Any], bool]":
    """A table of any length as text, in the encoding of its first lines, and whether that is a guess.

    Unless the user named it, bytes that do not fit it become lone surrogates, so that their row can fail.
    """
    sample = stream.head(ENCODING_SAMPLE)
    if len(sample) == ENCODING_SAMPLE:  # it may end within a character
        sample = sample.rstrip(NOT_ASCII)
    # A <meta charset> in a cell speaks of the page that was scraped, and not of this file.
    sample = sample.replace(b"<", b" ")
    _, codec, is_guess = decode(sample, encoding)
    if not codec.startswith("utf-32"):  # which reads its own mark
        stream.read(len(read_bom(sample)[1] or b""))
    buffer: Any = stream
    return io.TextIOWrapper(buffer, codec, errors="replace" if encoding else "surrogateescape"), is_guess


def wrong_encoding() -> PageError:
    return PageError("the row is not in the encoding of the start of the file; name it with --encoding")
