"""`jobextract train`: a new model from label files."""

from pathlib import Path
from typing import Annotated

import typer

from jobextract.cli.messages import say
from jobextract.cli.outputs import check_model_output

LabelFiles = Annotated[
    list[Path],
    typer.Argument(
        metavar="NAME.labels.jsonl", help="Label files. Their pages lie in the folder NAME beside them."
    ),
]


def train(
    labels: LabelFiles,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MODEL", help="The model file to write.")],
    unlabelled: Annotated[
        list[str] | None,
        typer.Option(
            metavar="INPUT", help="Unlabelled ads whose embedded data gives their title and company."
        ),
    ] = None,
) -> None:
    """Train a new model on labelled pages.

    This needs some hundreds of pages to match the shipped model. With fewer, teach that one instead
    with "adapt --labels".

    \b
    Example:
      jobextract train corpora/pages.labels.jsonl -o mine.npz
    """
    from jobextract.learning.train import train as train_model

    check_model_output(output, [*labels, *(unlabelled or ())])
    model = train_model(labels, unlabelled=unlabelled or ())
    model.save(output)
    say(f"Trained on {model.about['trained_on']['pages']} pages, and wrote {output}")
    if model.about["trained_on"]["lists_only"]:
        say("The labels were too few for the single fields, so those come from the shipped model.")
