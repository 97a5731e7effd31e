"""Join a report's data with the markup, styles and scripts in page/ into one file that needs nothing else."""

import base64
import hashlib
import json
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import BinaryIO

from jobextract.review.report import Report
from jobextract.review.schema import schema
from jobextract.sources.kinds import HEAD_BYTES, REPORT_SIGNATURE

STYLES = ("base.css", "table.css", "charts.css", "record.css", "job.css")
# They share one scope, and each uses only those before it.
SCRIPTS = tuple(
    f"{name}.js"
    for name in """dom report fields lines storage work labels csv listing table charts overview
    places forms editor loading selection text palette record job main""".split()
)


def write_report(report: Report, name: str, file: BinaryIO) -> None:
    """`name` heads the page and names its label file. The same name and pages give the same bytes."""
    style, script = ("\n".join(map(_source, names)) for names in (STYLES, SCRIPTS))
    parts = {"style": style, "script": script, "style_hash": _hash(style), "script_hash": _hash(script)}
    before, after = (Template(half).substitute(parts) for half in _source("page.html").split("$data"))
    file.write(before.encode())
    for piece in _data(report, name):
        file.write(piece.replace("<", "\\u003c").encode())  # so that no text can close the script element
    file.write(after.encode())


def is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return REPORT_SIGNATURE in file.read(HEAD_BYTES)


def _data(report: Report, name: str) -> Iterator[str]:
    about = {"name": name, "pagesRead": report.pages_read}
    yield f'{{"about":{json.dumps(about)},"schema":{json.dumps(schema())},"pages":['
    for index, entry in enumerate(report.entries()):
        yield f"{',' if index else ''}\n{entry}"
    yield "]}"


def _source(name: str) -> str:
    return (files(__package__) / "page" / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
