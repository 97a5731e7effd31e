"""`jobextract review`: a page on which to check and correct what was extracted."""

from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from jobextract.batch.summary import FAILURES_SHOWN, counted
from jobextract.cli.extract import EXIT_SOME_FAILED
from jobextract.cli.messages import progress, say
from jobextract.cli.options import (
    AsOf,
    AssumeAds,
    Column,
    Encoding,
    Inputs,
    Labels,
    ModelFile,
    TextColumn,
    named_columns,
    refuse_labels_as_input,
)
from jobextract.cli.outputs import check_report_output, spare_saved_page
from jobextract.export.destination import Destination
from jobextract.options import Options
from jobextract.sources.reader import PageReader


def review(
    inputs: Inputs,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="REPORT.html", help="The page to write.")],
    labels: Labels = None,
    assume_ads: AssumeAds = False,
    model: ModelFile = None,
    as_of: AsOf = None,
    text_column: TextColumn = None,
    column: Column = None,
    encoding: Encoding = None,
) -> None:
    """Write a page on which to check and correct the records.

    It is one file that opens in a browser, with no server and no network. It gives the corrected
    records as CSV, and your work as labels. Of more than 2,000 pages it holds the least certain.
    Exits with 1 if some inputs could not be read.

    \b
    Examples:
      jobextract review saved-pages/ -o report.html
      jobextract review saved-pages/ --labels report.labels.jsonl -o report.html
    """
    from jobextract.labeler.model import load_model
    from jobextract.labels.files import read_labels
    from jobextract.labels.matching import LabelFinder
    from jobextract.pipeline import extraction_of
    from jobextract.review.document import write_report
    from jobextract.review.report import Report

    refuse_labels_as_input(inputs, "review")
    destination = Destination(None if output == Path("-") else output)
    reader = PageReader(
        inputs,
        text_column=text_column,
        columns=named_columns(column),
        encoding=encoding,
        is_output=destination.owns,
    )
    check_report_output(destination, [*inputs, model, *(labels or ())])
    options, finder = Options(as_of=as_of, assume_ads=assume_ads), LabelFinder(read_labels(labels or ()))
    loaded, report, failed = load_model(model), Report(options), 0
    with destination.open() as file, progress("Reading", reader.expected_count()) as advance:
        for page in reader:
            extraction = extraction_of(page, loaded, options)
            report.add(page, extraction, finder.find(page))
            if error := extraction.job.error:
                failed += 1
                if failed <= FAILURES_SHOWN:
                    say(f"{page.source}: {error}")
            advance()
        write_report(report, output.stem if destination.path else "report", file)
        spare_saved_page(destination)
    for line in chain(reader.notices(), finder.notices() if labels else ()):
        say(line)
    held = counted(report.pages_read, "page")
    if len(report) < report.pages_read:
        held = f"the {len(report):,} least certain of {held}, which is all that a report holds"
    say(f"Wrote {destination} with {held}. Open it in a browser.")
    if failed:
        say(f"{counted(failed, 'page')} could not be read.")
        raise typer.Exit(EXIT_SOME_FAILED)
