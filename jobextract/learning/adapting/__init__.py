"""Fit a model to a user's own pages, with no corpus at hand."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from threadpoolctl import threadpool_limits

from jobextract.errors import JobExtractError
from jobextract.labeler.model import Model, as_model
from jobextract.labels.files import PathLike, read_labels
from jobextract.learning.adapting.corrections import with_corrections
from jobextract.learning.adapting.intake import Ad, Intake
from jobextract.learning.adapting.lists import adapt_lists
from jobextract.learning.adapting.methods import check_method
from jobextract.learning.adapting.recipe import Recipe
from jobextract.learning.examples import Example
from jobextract.sources import read_pages
from jobextract.sources.inputs import Inputs

FEWEST_ADS = 20


def adapt(
    inputs: Inputs = (),
    *,
    model: Model | PathLike | None = None,
    labels: PathLike | Iterable[PathLike] = (),
    method: str = Recipe.method,
    seed: int = 0,
    text_column: str | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> Model:
    """A model that is `model` (by default the shipped one) adapted to the unlabelled pages in `inputs`.

    `inputs` is what `extract_many` takes: paths, a DataFrame or mappings. `labels` names label files of
    corrected pages; with them, `inputs` may be empty. The same input and seed give the same model.
    Raises JobExtractError if there are too few job ads to learn from.
    """
    check_method(method)
    base = as_model(model)
    pages = read_pages(inputs, text_column=text_column, columns=columns, encoding=encoding)
    intake = Intake.of(pages, base, corrected=read_corrected(labels, base), seed=seed)
    check_enough(intake)
    return adapt_to(base, intake.ads, intake.corrected, Recipe(method=method, seed=seed))


def read_corrected(labels: PathLike | Iterable[PathLike], model: Model) -> list[Example]:
    """The labelled pages that hold text. Where one is labelled twice, the later label counts."""
    latest = {labelled.page.html: labelled for labelled in read_labels(labels)}
    examples = (Example.of(labelled, model.design) for labelled in latest.values())
    return [example for example in examples if example.features.document.fragments]


def check_enough(intake: Intake) -> None:
    if len(intake.ads) < FEWEST_ADS and not intake.corrected:
        raise JobExtractError(
            f"adapting needs at least {FEWEST_ADS} different job ads, or corrected pages; "
            f"found {intake.describe()}"
        )


def adapt_to(base: Model, ads: Sequence[Ad], corrected: Sequence[Example], recipe: Recipe) -> Model:
    """Adapt the list fields to all the pages, then make every stage agree with the corrected ones."""
    corrected = [example.under(base.design) for example in corrected]
    with threadpool_limits(1):  # sums in another order would give other bytes
        others = (ad.page for ad in ads if ad.page)
        model = with_corrections(adapt_lists(base, ads, corrected, recipe), corrected, others)
    step = {"ads": len(ads), "corrected_pages": len(corrected), "method": recipe.method, "seed": recipe.seed}
    return replace(model, about=base.about | {"adapted_on": [*base.about.get("adapted_on", []), step]})
