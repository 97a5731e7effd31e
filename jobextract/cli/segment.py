"""`jobextract segment`: show how a page was cut and labelled."""

from typing import Annotated

import typer

from jobextract.cli.messages import say
from jobextract.cli.options import Encoding, ModelFile, TextColumn
from jobextract.export.cells import cell_text


def segment(
    page: Annotated[str, typer.Argument(metavar="PAGE", help="A saved page, or - for standard input.")],
    model: ModelFile = None,
    text_column: TextColumn = None,
    encoding: Encoding = None,
) -> None:
    """List a page's fragments, with the label and confidence of each.

    The columns, parted by tabs, are label, confidence, tag and text. A fragment that belongs to no
    field has the label "-".

    \b
    Example:
      jobextract segment saved/nurse.html
    """
    from jobextract.labeler.model import load_model
    from jobextract.pipeline import extraction_of
    from jobextract.sources import read_pages

    loaded, failed = load_model(model), False
    for item in read_pages([page], text_column=text_column, encoding=encoding):
        extraction = extraction_of(item, loaded)
        if extraction.job.error:
            say(f"{item.source}: {extraction.job.error}")
            failed = True
        elif not extraction.job.is_job:
            say(f"{item.source}: not a job ad, so no fragment is labelled")
        for fragment, labels, doubt in zip(
            extraction.fragments, extraction.fragment_labels(), extraction.list_odds(), strict=True
        ):
            confidence = min(labels.values(), default=1 - doubt)
            typer.echo(
                f"{'+'.join(labels) or '-':<11}\t{confidence:.2f}\t{fragment.tag}\t{cell_text(fragment.text)}"
            )
    raise typer.Exit(int(failed))
