"""`jobextract gap`: how far apart two sets of ads are."""

from typing import Annotated

import typer

from jobextract.cli.messages import progress, say
from jobextract.cli.options import Encoding, TextColumn
from jobextract.export.cells import printable

Known = Annotated[str, typer.Argument(metavar="INPUT_A", help="Ads that your model already suits.")]
New = Annotated[str, typer.Argument(metavar="INPUT_B", help="The new ads.")]


def gap(a: Known, b: New, text_column: TextColumn = None, encoding: Encoding = None) -> None:
    """Measure how far apart two sets of ads are, and whether adapting is worth it.

    Each set is a folder, an archive or a table. A small p-value means that chance does not explain the gap.

    \b
    Example:
      jobextract gap corpora/pages/accounting corpora/pages/health
    """
    from jobextract.labeler.model import load_model
    from jobextract.learning.adapting.gap import MOST_ADS, check_comparable, measure_gap
    from jobextract.learning.adapting.intake import Intake
    from jobextract.sources.reader import PageReader

    readers = [PageReader(path, text_column=text_column, encoding=encoding) for path in (a, b)]
    sides = []
    for name, path, reader in zip("AB", (a, b), readers, strict=True):
        with progress(f"Reading {name}", reader.expected_count()) as advance:
            intake = Intake.of(reader, load_model(), most=MOST_ADS, advance=advance)
        check_comparable(path, intake)
        say(f"{name}: {intake.describe()}")
        sides.append(intake.ads)
    for line in measure_gap(*sides).lines():
        print(printable(line))
