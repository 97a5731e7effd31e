"""`jobextract adapt`: fit a model to a user's own pages."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from jobextract.cli.messages import say
from jobextract.cli.options import Encoding, TextColumn

Pages = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="INPUT",
        help="Unlabelled job ads, in any form that 'extract' reads. Optional with --labels.",
        show_default=False,
    ),
]
Output = Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The model file to write.")]
Base = Annotated[
    Path | None, Option("--model", metavar="BASE", help="The model to start from, if not the shipped one.")
]
Labels = Annotated[
    list[Path] | None,
    Option("--labels", metavar="NAME.labels.jsonl", help="Corrected pages, as 'review' downloads them."),
]
Seed = Annotated[
    int, Option("--seed", metavar="N", min=0, help="The same input and seed give the same model.")
]


def adapt(
    output: Output,
    inputs: Pages = None,
    model: Base = None,
    labels: Labels = None,
    seed: Seed = 0,
    text_column: TextColumn = None,
    encoding: Encoding = None,
) -> None:
    """Teach the model a new industry from unlabelled ads, or your corrections.

    \b
    Examples:
      jobextract adapt nursing/ -o nursing.npz
      jobextract adapt nursing/ --labels checked.labels.jsonl -o nursing.npz
      jobextract extract nursing/ --model nursing.npz -o jobs.csv
    """
    from jobextract.learning.adapting import adapt as adapt_model

    adapt_model(
        inputs or (), model=model, labels=labels or (), seed=seed, text_column=text_column, encoding=encoding
    ).save(output)
    say(f"Wrote {output}")
