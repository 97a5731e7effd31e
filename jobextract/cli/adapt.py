"""`jobextract adapt`: fit a model to a user's own pages."""

import shlex
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from jobextract.cli.messages import progress, say
from jobextract.cli.options import Column, Encoding, TextColumn, named_columns
from jobextract.cli.outputs import check_model_output, spare_base_model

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
Method = Annotated[
    str,
    Option("--method", metavar="NAME", help="lrsc or lsm; or lrsc-kernel or okcda, which extract slowly."),
]
Seed = Annotated[
    int, Option("--seed", metavar="N", min=0, help="The same input and seed give the same model.")
]


def adapt(
    output: Output,
    inputs: Pages = None,
    model: Base = None,
    labels: Labels = None,
    method: Method = "lrsc",
    seed: Seed = 0,
    text_column: TextColumn = None,
    encoding: Encoding = None,
    column: Column = None,
) -> None:
    """Teach the model a new industry from unlabelled ads, or your corrections.

    Unlabelled ads change the five lists, and the values read from those, and nothing else.

    \b
    Examples:
      jobextract adapt nursing/ -o nursing.npz
      jobextract adapt nursing/ --labels checked.labels.jsonl -o nursing.npz
      jobextract extract nursing/ --model nursing.npz -o jobs.csv
    """
    from jobextract.labeler.model import load_model
    from jobextract.learning.adapting import adapt_to, check_enough, read_corrected
    from jobextract.learning.adapting.account import account
    from jobextract.learning.adapting.intake import Intake
    from jobextract.learning.adapting.methods import check_method
    from jobextract.learning.adapting.recipe import Recipe
    from jobextract.sources.reader import PageReader

    check_method(method)
    check_model_output(output, [*(inputs or ()), *(labels or ())])
    base = load_model(model)
    corrected = read_corrected(labels or (), base)
    reader = PageReader(
        inputs or (), text_column=text_column, columns=named_columns(column), encoding=encoding
    )
    with progress("Reading", reader.expected_count()) as advance:
        intake = Intake.of(reader, base, corrected=corrected, seed=seed, advance=advance)
    check_enough(intake)
    for line in (f"Learning from {intake.describe()}.", *reader.notices()):
        say(line)
    adapted = adapt_to(base, intake.ads, corrected, Recipe(method=method, seed=seed))
    spare_base_model(output, model)
    adapted.save(output)
    for line in account(base, adapted, intake.ads, corrected):
        say(line)
    say(f"Wrote {output}. Use it with: jobextract extract INPUT --model {shlex.quote(str(output))}")
