"""The members of zip and tar archives, as streams. Nothing is unpacked onto disk."""

import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any, Self

from jobextract.errors import PageError
from jobextract.sources.folders import is_wanted_member
from jobextract.sources.limits import MB
from jobextract.sources.streams import Stream

# A member's path, and the call that opens it.
Member = tuple[str, Callable[[], IO[bytes]]]

ZIP_ENCRYPTED = 0x1
ZIP_UTF8_NAME = 0x800
# The standard library unpacks the other methods without a bound on memory, or not at all.
ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
MAX_PATH_LENGTH = 4096
TAR_END = bytes(tarfile.BLOCKSIZE)
TAR_NAME_RECORDS = (b"L", b"K", b"x", b"X", b"g")  # long names and PAX attributes


def zip_members(file: IO[bytes]) -> Iterator[Member]:
    """The wanted members, in the order in which a folder of them would be read."""
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise PageError("the zip archive is damaged or cut short") from error
    with archive:
        members = [(_zip_path(info), info) for info in archive.infolist()]
        paths = {path.lower() for path, _ in members}
        for path, info in sorted(members, key=lambda member: member[0].split("/")):
            if not path.endswith("/") and is_wanted_member(path, paths.__contains__):
                yield path, partial(_open_zip_member, archive, info)


def tar_members(stream: Stream, exists: Callable[[str], bool]) -> Iterator[Member]:
    """The wanted members in the order stored, which is the only one that a stream allows."""
    return (member for member in all_tar_members(stream) if is_wanted_member(member[0], exists))


def all_tar_members(stream: Stream) -> Iterator[Member]:
    file: Any = stream
    try:
        with tarfile.open(fileobj=file, mode="r|", tarinfo=_StrictTarInfo) as opened:
            archive: Any = opened
            while info := archive.next():
                archive.members.clear()  # tarfile would keep every header
                if info.isfile() and not info.issparse():
                    yield _tidy(info.name), partial(archive.extractfile, info)
    except tarfile.TarError as error:
        raise PageError(f"the tar archive is damaged or cut short ({error})") from error
    while stream.read(MB):  # gzip checks its sum only at the very end
        pass


class _StrictTarInfo(tarfile.TarInfo):
    """tarfile takes a damaged header for the archive's end, and reads an outsize name record whole."""

    @classmethod
    def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> Self:
        try:
            info = super().frombuf(buf, encoding, errors)
        except tarfile.HeaderError as error:
            if buf == TAR_END:
                raise
            raise tarfile.ReadError(error) from error
        if info.type in TAR_NAME_RECORDS and info.size > MB:
            raise tarfile.ReadError("outsize header")
        return info


def _zip_path(info: zipfile.ZipInfo) -> str:
    if info.flag_bits & ZIP_UTF8_NAME:
        return _tidy(info.filename)
    try:  # the zip tools of macOS and Linux write UTF-8 without saying so
        return _tidy(info.filename.encode("cp437").decode())
    except UnicodeError:
        return _tidy(info.filename)


def _tidy(path: str) -> str:
    return path[-MAX_PATH_LENGTH:].replace("\\", "/").removeprefix("./")


def _open_zip_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.flag_bits & ZIP_ENCRYPTED:
        raise PageError("the file is protected by a password; unpack the archive first")
    if info.compress_type not in ZIP_METHODS:
        raise PageError("the file is compressed by a method other than Deflate; unpack the archive first")
    return archive.open(info)
