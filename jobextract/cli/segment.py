"""`jobextract segment`: show how a page was cut and labelled."""

from typing import Annotated

import typer

from jobextract.cli.messages import say
from jobextract.cli.options import Column, Encoding, ModelFile, TextColumn, named_columns
from jobextract.export.cells import cell_text


def segment(
    page: Annotated[str, typer.Argument(metavar="PAGE", help="A saved page, or - for standard input.")],
    model: ModelFile = None,
    text_column: TextColumn = None,
    column: Column = None,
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
    from jobextract.sources.reader import PageReader

    loaded, failed = load_model(model), False
    reader = PageReader([page], text_column=text_column, columns=named_columns(column), encoding=encoding)
    for item in reader:
        extraction = extraction_of(item, loaded)
        if extraction.job.error:
            say(f"{item.source}: {extraction.job.error}")
            failed = True
        elif not extraction.job.is_job:
            say(f"{item.source}: not a job ad, so no fragment is labelled")
        basis = next((basis for key, _, basis in extraction.grounds if key == "title"), None)
        title, title_odds = (
            (extraction.job.title, basis.confidence) if basis and basis.fragment < 0 else (None, 0)
        )
        for fragment, labels, doubt in zip(
            extraction.fragments, extraction.fragment_labels(), extraction.list_odds(), strict=True
        ):
            if not labels and fragment.text == title:  # which a column or embedded data gave
                labels, title = {"title": title_odds}, None
            confidence = min(labels.values(), default=1 - doubt)
            typer.echo(
                f"{'+'.join(labels) or '-':<11}\t{confidence:.2f}\t{fragment.tag}\t{cell_text(fragment.text)}"
            )
    for line in reader.notices():
        say(line)
    raise typer.Exit(int(failed))
