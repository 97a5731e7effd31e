"""The arguments and options that several commands share."""

import shlex
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from jobextract.errors import JobExtractError
from jobextract.sources.folders import LABELS_NAME


def refuse_labels_as_input(inputs: list[str], command: str) -> None:
    """A label file would pass for a table of ads, and most of its corrections would be dropped."""
    for name in inputs:
        if LABELS_NAME.search(name.lower()):
            raise JobExtractError(
                f"{name} holds labels, not ads; use: jobextract {command} PAGES --labels {shlex.quote(name)}"
            )


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise typer.BadParameter(f"'{text}' is not a day as YYYY-MM-DD, such as 2025-03-31") from None


def named_columns(options: list[str] | None) -> dict[str, str]:
    """The column's name for each key in the values of --column."""
    columns: dict[str, str] = {}
    for option in options or ():
        key, equals, name = (part.strip() for part in option.partition("="))
        if not (key and equals):
            raise JobExtractError(f"--column {option}: write it as KEY=NAME, such as title=Stelle")
        if columns.setdefault(key, name) != name:
            raise JobExtractError(f"--column names both '{columns[key]}' and '{name}' for {key}")
    return columns


# Strings, because a record names its source as the user spelled it.
Inputs = Annotated[
    list[str],
    typer.Argument(
        metavar="INPUT",
        help="Pages (HTML, MHTML, text, PDF, DOCX, e-mail), tables (CSV, JSON, XLSX, Parquet), "
        "archives (gz, zip, tar, WARC), folders of these, or - for standard input.",
        show_default=False,
    ),
]
TextColumn = Annotated[
    str | None,
    typer.Option(
        "--text-column", metavar="NAME", help="The column of a table that holds the ad, if not 'description'."
    ),
]
Column = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="KEY=NAME",
        help="The column of a table that holds this key, as in title=Stelle. May be repeated.",
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="The inputs' encoding, for files that misstate theirs."),
]
ModelFile = Annotated[
    Path | None,
    typer.Option("--model", metavar="FILE", help="A trained or adapted model, in place of the shipped one."),
]
AsOf = Annotated[
    date | None,
    typer.Option(
        "--as-of",
        metavar="DAY",
        parser=_day,
        help="The day (YYYY-MM-DD) that '3 days ago' counts from, for pages that do not record their own.",
    ),
]
MinConfidence = Annotated[
    float,
    typer.Option(
        "--min-confidence",
        metavar="P",
        help="Leave blank the values whose confidence is below this (0 to 1).",
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", "-j", metavar="N", min=1, help="Processes to use. By default all cores, for a big batch."
    ),
]
AssumeAds = Annotated[bool, typer.Option("--assume-ads", help="Every page is one job ad: leave none blank.")]
Labels = Annotated[
    list[Path] | None,
    typer.Option(
        "--labels", metavar="NAME.labels.jsonl", help="Pages in this file come out as corrected there."
    ),
]
