"""The output formats, and which writer a call asks for."""

from enum import StrEnum
from pathlib import Path

from jobextract.errors import JobExtractError
from jobextract.export.jsonld import JsonLdWriter
from jobextract.export.lines import CsvWriter, ExcelCsvWriter, JsonLinesWriter
from jobextract.export.terminal import TerminalWriter
from jobextract.export.writer import Writer
from jobextract.extras import require_extra


class Format(StrEnum):
    CSV = "csv"
    JSONL = "jsonl"
    JSONLD = "jsonld"
    XLSX = "xlsx"
    PARQUET = "parquet"


SUFFIXES = {f".{format_}": format_ for format_ in Format} | {".ndjson": Format.JSONL}


def choose_writer(
    format_: Format | None, path: Path | None, *, excel: bool, on_terminal: bool
) -> type[Writer]:
    """By `format_`, else by the extension of `path`, else a readable view on a terminal and CSV in a pipe."""
    if format_ is None and path is not None and path.suffix:
        format_ = SUFFIXES.get(path.suffix.lower())
        if format_ is None:
            known = ", ".join(f".{name}" for name in Format)
            raise JobExtractError(f"{path}: the extension names no format; use one of {known}, or --format")
    if excel and format_ not in (None, Format.CSV):
        raise JobExtractError(f"--excel is a kind of CSV, but the format is {format_}")
    if format_ in (Format.XLSX, Format.PARQUET):
        if path is None and on_terminal:
            raise JobExtractError(f"{format_} is not text; name a file with -o")
        return _binary_writer(format_)
    if excel:
        return ExcelCsvWriter
    if format_ is None and path is None and on_terminal:
        return TerminalWriter
    if format_ is Format.JSONLD:
        return JsonLdWriter
    return JsonLinesWriter if format_ is Format.JSONL else CsvWriter


def can_resume(writer: type[Writer]) -> bool:
    return issubclass(writer, CsvWriter | JsonLinesWriter | JsonLdWriter)


def _binary_writer(format_: Format) -> type[Writer]:
    require_extra(format_)
    if format_ is Format.XLSX:
        from jobextract.export.xlsx import XlsxWriter

        return XlsxWriter
    from jobextract.export.parquet import ParquetWriter

    return ParquetWriter
