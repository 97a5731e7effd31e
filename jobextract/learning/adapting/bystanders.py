"""Keep the single values of the user's pages that no correction speaks of.

A correction should carry over to the pages laid out like its own. What it does to other layouts is chance.
"""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from jobextract.fields.singles import choose_all
from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.model import CHOOSER, Model
from jobextract.labeler.scores import PageScores
from jobextract.learning.adapting.amending import amend
from jobextract.learning.examples import Example
from jobextract.pipeline import read
from jobextract.record import SINGLE_FIELDS
from jobextract.sources import Page

MOST_BYSTANDERS = 500  # each is extracted twice more
SAME_LAYOUT = 0.3  # the share of their tags and class names that two pages have in common
REACH = 0.5  # little further than the page itself


@dataclass(frozen=True, slots=True)
class PackedPage:
    """A page in a fraction of the memory."""

    markup: bytes
    url: str | None

    @classmethod
    def of(cls, page: Page) -> "PackedPage":
        return cls(zlib.compress(page.html.encode(errors="replace"), 1), page.url)

    def unpacked(self) -> Page:
        return Page(html=zlib.decompress(self.markup).decode(), url=self.url)


def spared(model: Model, before: Model, pages: Iterable[PackedPage], corrected: Sequence[Example]) -> Model:
    """`model`, giving the values that `before` gave on the pages that are unlike every corrected one."""
    layouts = [_layout(example.features) for example in corrected]
    others = (read(page.unpacked(), model.design) for page in islice(pages, MOST_BYSTANDERS))
    rows: dict[str, list[tuple[Floats, list[float], list[bool]]]] = {}
    for features in chain((example.features for example in corrected), others):
        own, scores = _layout(features), PageScores(features, model)
        is_alike = any(len(own & other) >= SAME_LAYOUT * len(own | other) for other in layouts)
        found = _values(scores)
        wanted = found if is_alike else _values(PageScores(features, before))
        for field in SINGLE_FIELDS:
            if scores.shortlist(field):  # the pages that are as wanted hold the stage in place
                targets = [
                    float(choice.mention.key == wanted.get(field))
                    for choice in scores.unranked_choices(field)
                ]
                wrong = [wanted.get(field) != found.get(field)] * len(targets)
                rows.setdefault(CHOOSER + field, []).append((scores.chooser_inputs(field), targets, wrong))
    stages = {}
    for name, parts in rows.items():
        inputs, all_targets, all_wrong = map(np.concatenate, zip(*parts, strict=True))
        stages[name] = amend(model.stages[name], inputs, all_targets[:, None], all_wrong, REACH)
    return model.with_stages(stages)


def _values(scores: PageScores) -> dict[str, str]:
    return {field: choice.mention.key for field, choice in choose_all(scores).items()}


def _layout(features: PageFeatures) -> set[str]:
    return {
        name for fragment in features.document.fragments for name in (fragment.tag, *fragment.scope.names)
    }
