"""The pairs of labelled training data and unlabelled target. Every model is used from its saved file."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, permutations
from pathlib import Path
from typing import ClassVar

from benchmarks.industries import (
    ALL_INDUSTRIES,
    INDUSTRIES,
    ads_of,
    corpus,
    list_f1,
    through_file,
    trained,
    unlabelled,
)
from benchmarks.shared import DATA, WRITTEN_ADS
from jobextract import Model, load_model
from jobextract.labels.files import read_labels
from jobextract.learning.adapting import adapt_to
from jobextract.learning.adapting.intake import Ad, Intake
from jobextract.learning.adapting.recipe import Recipe
from jobextract.learning.examples import Example
from jobextract.learning.fitting import FOLDS
from jobextract.sources import Page, read_pages

DEFAULT = Recipe()
_models: dict[str, Model] = {}


@dataclass(eq=False)
class Trial:
    source: str
    target: str
    training: Callable[[], list[Example]]
    scored: list[Example]
    folder: ClassVar[Path | None] = None  # where the unadapted models are kept between runs

    @property
    def base(self) -> Model:
        if self.source not in _models:
            path = self.folder and self.folder / f"{self.source}.npz"
            _models[self.source] = load_model(path) if path and path.exists() else trained(self.training())
            if path and not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                _models[self.source].save(path)
        return _models[self.source]

    @cached_property
    def ads(self) -> list[Ad]:
        """The scored ads, without their labels."""
        return unlabelled(self.scored, self.base)

    def all_ads(self) -> list[Ad]:
        """The same, and every further unlabelled ad of their industry."""
        scored = (Page(html=example.labelled.page.html) for example in self.scored)
        return Intake.of(
            chain(scored, read_pages(DATA / "unlabelled" / f"{self.target}.jsonl.gz")), self.base
        ).ads

    def adapted(self, ads: list[Ad], recipe: Recipe = DEFAULT) -> Model:
        return through_file(adapt_to(self.base, ads, (), recipe))

    @cached_property
    def before(self) -> float:
        return list_f1(self.base, self.scored)

    def gain_from(self, ads: list[Ad], recipe: Recipe = DEFAULT) -> float:
        return list_f1(self.adapted(ads, recipe), self.scored) - self.before

    @cached_property
    def gain(self) -> float:
        return self.gain_from(self.ads)


@cache
def directions() -> list[Trial]:
    return [
        Trial(source, target, lambda source=source: ads_of(source), ads_of(target))
        for source, target in permutations(INDUSTRIES, 2)
    ]


@cache
def industries_left_out() -> list[Trial]:
    return [
        Trial(f"all but {name}", name, lambda name=name: _all_but("industry", name), ads_of(name))
        for name in ALL_INDUSTRIES
    ]


@cache
def sites_left_out() -> list[Trial]:
    written = list(map(Example.of, read_labels(WRITTEN_ADS)))
    return [
        Trial(
            f"all but fold {fold}",
            f"fold {fold}",
            lambda fold=fold: _all_but("fold", fold) + written,
            [page for page in corpus("pages") if page.labelled.label["fold"] == fold],
        )
        for fold in range(FOLDS)
    ]


def _all_but(key: str, value: object) -> list[Example]:
    return [page for page in corpus("ads") + corpus("pages") if page.labelled.label.get(key) != value]
