"""`jobextract review`: a page on which to check and correct what was extracted."""

from pathlib import Path
from typing import Annotated

import typer

from jobextract.batch.summary import FAILURES_SHOWN, counted
from jobextract.cli.extract import EXIT_SOME_FAILED
from jobextract.cli.messages import progress, say
from jobextract.cli.options import AsOf, Encoding, Inputs, ModelFile, TextColumn
from jobextract.cli.outputs import check_report_output
from jobextract.export.destination import Destination
from jobextract.options import Options
from jobextract.sources.reader import PageReader


def review(
    inputs: Inputs,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="REPORT.html", help="The page to write.")],
    model: ModelFile = None,
    as_of: AsOf = None,
    text_column: TextColumn = None,
    encoding: Encoding = None,
) -> None:
    """Write a page on which to check and correct the records.

    It is one file that opens in a browser, with no server and no network. Its "Download labels"
    gives the pages you checked to evaluate, train and adapt. Of more than 2,000 pages it holds the
    least certain. Exits with 1 if some inputs could not be read.

    \b
    Example:
      jobextract review saved-pages/ -o report.html
      jobextract adapt saved-pages/ --labels report.labels.jsonl -o mine.npz
    """
    from jobextract.labeler.model import load_model
    from jobextract.pipeline import extraction_of
    from jobextract.review.document import write_report
    from jobextract.review.report import Report

    destination = Destination(None if output == Path("-") else output)
    reader = PageReader(inputs, text_column=text_column, encoding=encoding, is_output=destination.owns)
    check_report_output(destination, [*inputs, model])
    loaded, report, failed = load_model(model), Report(as_of), 0
    with destination.open() as file, progress("Reading", reader.expected_count()) as advance:
        for page in reader:
            extraction = extraction_of(page, loaded, Options(as_of=as_of))
            report.add(page, extraction)
            if error := extraction.job.error:
                failed += 1
                if failed <= FAILURES_SHOWN:
                    say(f"{page.source}: {error}")
            advance()
        write_report(report, output.stem if destination.path else "report", file)
    held = counted(report.pages_read, "page")
    if len(report) < report.pages_read:
        held = f"the {len(report):,} least certain of {held}, which is all that a report holds"
    say(f"Wrote {destination} with {held}. Open it in a browser.")
    if failed:
        say(f"{counted(failed, 'page')} could not be read.")
        raise typer.Exit(EXIT_SOME_FAILED)
