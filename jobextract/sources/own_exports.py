"""Telling a file that `extract` wrote from a user's table of ads."""

import csv
import json
import os
from contextlib import suppress
from pathlib import Path

from jobextract.patterns import on_first_use
from jobextract.record import FIELDS
from jobextract.sources.kinds import HEAD_BYTES, FileKind

PRODUCER = "jobextract"  # written into the formats that have a place for it
_PARQUET_FOOTER_END = 65_536  # bytes, among which the file's own metadata lies
_TELLING_KEYS = ("is_job", "post_date_text", "salary_annual_min", "salary_pro_rata")

_RECORD_START = on_first_use(
    rb"(?:\xef\xbb\xbf)?source,url,job_id,saved_date,language,is_job,"
    rb'|\{"source": .*, "saved_date": .*, "language": .*, "is_job": '
    rb'|\{"@context": .*"sdPublisher": \{"@type": "Organization", "name": "%b"\}' % PRODUCER.encode()
)


def is_own_export(path: Path) -> bool:
    """A CSV or JSON Lines export of a few chosen fields bears no sign of us, and is not recognised."""
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
        if head.startswith(b"PAR1"):
            file.seek(max(file.seek(0, os.SEEK_END) - _PARQUET_FOOTER_END, 0))
            return b"\x18\x0a%b\x18" % PRODUCER.encode() in file.read()  # a key, as Thrift writes it
    return _is_own_workbook(path) if head.startswith(b"PK") else bool(_RECORD_START.match(head))


def looks_like_an_export(kind: FileKind | None, head: bytes) -> bool:
    """Whether a table has the record's keys and no ad to read: too weak a sign to overwrite it by."""
    first = head.decode("utf-8-sig", "replace").partition("\n")[0].strip()
    names: set[str] = set()
    with suppress(csv.Error, ValueError, RecursionError):
        if kind is FileKind.CSV:
            names = set(next(csv.reader([first]), []))
        elif kind is FileKind.JSON and first.startswith("{"):
            names = set(json.loads(first))
    has_only_ours = bool(names) and names <= FIELDS.keys() - {"text"}
    has_ours = "source" in names and not names.isdisjoint(_TELLING_KEYS)
    return has_only_ours or has_ours or bool(_RECORD_START.match(head))


def _is_own_workbook(path: Path) -> bool:
    from zipfile import BadZipFile, ZipFile

    with suppress(BadZipFile, KeyError), ZipFile(path) as book, book.open("docProps/core.xml") as properties:
        return f"<dc:creator>{PRODUCER}<".encode() in properties.read(HEAD_BYTES)
    return False
