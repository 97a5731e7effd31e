"""`jobextract evaluate`: a model's accuracy on labelled pages."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from jobextract.cli.options import ModelFile
from jobextract.cli.train import LabelFiles


def evaluate(
    labels: LabelFiles,
    model: ModelFile = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as one JSON object.")] = False,
) -> None:
    """Score a model against labelled pages, field by field.

    The figures mean something only for pages that the model was not trained or adapted on with labels.

    \b
    Example:
      jobextract evaluate corpora/pages.labels.jsonl
    """
    from jobextract.learning.evaluate import evaluate as evaluate_model

    result = evaluate_model(labels, model=model)
    if as_json:
        typer.echo(json.dumps(asdict(result)))
        return
    typer.echo(f"{'field':<17} precision  recall     F1  labelled")
    for name, score in result.fields.items():
        typer.echo(
            f"{name:<17} {score.precision:9.3f} {score.recall:7.3f} {score.f1:6.3f} {score.labelled:9}"
        )
    typer.echo(f"{result.pages} pages: core F1 {result.core_f1:.3f}, list F1 {result.list_f1:.3f}")
