"""`jobextract gap`: how far some ads are from what a model knows, or from other ads."""

from typing import Annotated

import typer

from jobextract.cli.messages import progress, say
from jobextract.cli.options import Column, Encoding, ModelFile, TextColumn, named_columns
from jobextract.export.cells import printable

Ads = Annotated[str, typer.Argument(metavar="INPUT", help="Job ads: a folder, an archive or a table.")]
Others = Annotated[
    str | None,
    typer.Argument(
        metavar="[INPUT_B]", help="New ads to compare with INPUT, which your model suits.", show_default=False
    ),
]


def gap(
    a: Ads,
    b: Others = None,
    text_column: TextColumn = None,
    encoding: Encoding = None,
    column: Column = None,
    model: ModelFile = None,
) -> None:
    """Measure how far ads are from what the model knows, and whether adapting is worth it.

    Two sets of ads are compared with each other. A small p-value means that chance does not explain the gap.

    \b
    Examples:
      jobextract gap corpora/pages/health
      jobextract gap corpora/pages/accounting corpora/pages/health
    """
    from jobextract.labeler.model import load_model
    from jobextract.learning.adapting.gap import MOST_COMPARED, check_comparable, measure_gap
    from jobextract.learning.adapting.intake import MOST_ADS, Intake
    from jobextract.learning.adapting.novelty import novelty_lines
    from jobextract.sources.reader import PageReader

    base, columns = load_model(model), named_columns(column)
    paths, most = ({"Ads": a}, MOST_ADS) if b is None else ({"A": a, "B": b}, MOST_COMPARED)
    readers = [
        PageReader(path, text_column=text_column, columns=columns, encoding=encoding)
        for path in paths.values()
    ]
    sides = []
    for (name, path), reader in zip(paths.items(), readers, strict=True):
        with progress(f"Reading {name}", reader.expected_count()) as advance:
            intake = Intake.of(reader, base, most=most, advance=advance)
        check_comparable(path, intake)
        for line in (f"{name}: {intake.describe()}", *reader.notices()):
            say(line)
        sides.append(intake.ads)
    for line in novelty_lines(sides[0], base) if b is None else measure_gap(*sides).lines():
        print(printable(line))
