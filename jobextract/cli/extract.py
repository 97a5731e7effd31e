"""`jobextract extract`."""

import os
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from jobextract.batch.export import Export
from jobextract.batch.extractor import ONE_BLAS_THREAD, Extractor
from jobextract.batch.summary import counted
from jobextract.cli.messages import progress, say
from jobextract.cli.options import (
    AsOf,
    AssumeAds,
    Column,
    Encoding,
    Inputs,
    Jobs,
    Labels,
    MinConfidence,
    ModelFile,
    TextColumn,
    named_columns,
    refuse_labels_as_input,
)
from jobextract.export.columns import choose_columns, displaced_keys, needed_keys
from jobextract.export.destination import Destination
from jobextract.export.formats import Format, choose_writer
from jobextract.export.jsonld import JsonLdWriter, posting_columns
from jobextract.sources.reader import PageReader

EXIT_SOME_FAILED = 1
EXIT_INTERRUPTED = 130

Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write here; the extension gives the format.")
]
OutputFormat = Annotated[
    Format | None,
    Option(
        "--format", case_sensitive=False, help="By default a readable view on a terminal, and CSV in a pipe."
    ),
]
Excel = Annotated[bool, Option("--excel", help="Write CSV that Excel opens with its accents intact.")]
Fields = Annotated[
    list[str] | None,
    Option("--fields", metavar="A,B", help="Only these fields of the record, in this order."),
]
Keep = Annotated[
    list[str] | None,
    Option("--keep", metavar="A,B", help="Columns of an input table to carry to the output."),
]
WithText = Annotated[
    bool, Option("--with-text", help="Add 'text': the whole ad, without the site around it.")
]
Explain = Annotated[
    bool, Option("--explain", help="Add 'evidence': each value's origin, confidence and XPath.")
]
Dedupe = Annotated[bool, Option("--dedupe", help="Keep only the first copy of each ad.")]
Resume = Annotated[bool, Option("--resume", help="Finish a CSV or JSON export that was cut short.")]
Scheduler = Annotated[str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")]


def extract(
    inputs: Inputs,
    output: Output = None,
    output_format: OutputFormat = None,
    excel: Excel = False,
    fields: Fields = None,
    keep: Keep = None,
    with_text: WithText = False,
    explain: Explain = False,
    dedupe: Dedupe = False,
    assume_ads: AssumeAds = False,
    labels: Labels = None,
    model: ModelFile = None,
    as_of: AsOf = None,
    min_confidence: MinConfidence = 0.0,
    text_column: TextColumn = None,
    column: Column = None,
    encoding: Encoding = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    resume: Resume = False,
) -> None:
    """Extract one record from each page.

    Exits with 1 if some inputs could not be read. Each of those has a record with an 'error'.

    \b
    Examples:
      jobextract extract saved-pages/ -o jobs.csv
      jobextract extract jobspy.csv --keep site --dedupe -o jobs.xlsx
    """
    if "numpy" not in sys.modules:
        os.environ.update(ONE_BLAS_THREAD)
    refuse_labels_as_input(inputs, "extract")
    path = None if output == Path("-") else output
    on_terminal = sys.stdout.isatty()
    destination = Destination(path)
    writer = choose_writer(output_format, path, excel=excel, on_terminal=on_terminal)
    wanted, kept = _names(fields), _names(keep)
    if writer is JsonLdWriter:
        columns = posting_columns(wanted, kept, with_text=with_text, explain=explain)
    else:
        columns = choose_columns(wanted, kept, with_text=with_text, explain=explain)
    for key in displaced_keys(wanted, kept):
        say(f"The kept column '{key}' keeps its name, so jobextract's own '{key}' is left out.")
    names = {chosen.name for chosen in columns}
    export = Export(
        reader=PageReader(
            inputs,
            text_column=text_column,
            columns=named_columns(column),
            encoding=encoding,
            is_output=destination.owns,
        ),
        extractor=Extractor(
            model=model,
            as_of=as_of,
            with_text="text" in names,
            explain="evidence" in names,
            min_confidence=min_confidence,
            assume_ads=assume_ads,
            keys=needed_keys(columns, also=["fingerprint"] * dedupe),
        ),
        writer=writer,
        columns=columns,
        destination=destination,
        dedupe=dedupe,
        resume=resume,
        jobs=jobs,
        scheduler=scheduler,
        other_inputs=[*filter(None, [model]), *(labels or ())],
    )
    if labels:
        from jobextract.batch.corrections import Corrections

        export.corrections = Corrections(labels, export.extractor)
    _run(export, with_bar=sys.stderr.isatty() and (path is not None or not on_terminal))


def _run(export: Export, *, with_bar: bool) -> None:
    bar = progress("Extracting", export.reader.expected_count()) if with_bar else nullcontext(lambda: None)
    try:
        with bar as advance:
            export.run(advance)
    except KeyboardInterrupt:
        say(export.with_resume_advice(f"Stopped after {counted(export.summary.pages, 'page')}") + ".")
        raise typer.Exit(EXIT_INTERRUPTED) from None
    for line in export.report():
        say(line)
    if export.summary.statuses["failed"]:
        raise typer.Exit(EXIT_SOME_FAILED)


def _names(options: list[str] | None) -> list[str]:
    """The names in an option that may be repeated, each time with a list separated by commas."""
    return [name.strip() for option in options or () for name in option.split(",") if name.strip()]
