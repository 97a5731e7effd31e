"""Keep the single values of the user's pages that no correction speaks of.

A correction should carry over to the pages laid out like its own. What it does to other layouts is chance.
"""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from jobextract.fields.singles import choose_all
from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.model import CHOOSER, Model
from jobextract.labeler.scores import PageScores
from jobextract.learning.adapting.amending import amend
from jobextract.learning.examples import Example
from jobextract.pipeline import read
from jobextract.sources import Page

MOST_BYSTANDERS = 500  # each is extracted twice more
SAME_LAYOUT = 0.5  # the share of their tags and class names that two pages have in common
REACH = 0.5  # little further than the page itself


@dataclass(frozen=True, slots=True)
class PackedPage:
    """A page in about a sixth of the memory."""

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
    rows: dict[str, list[tuple[Floats, list[bool]]]] = {}
    for page in islice(pages, MOST_BYSTANDERS):
        features = read(page.unpacked(), model.design)
        own = _layout(features)
        if any(len(own & other) >= SAME_LAYOUT * len(own | other) for other in layouts):
            continue
        scores = PageScores(features, model)
        now = {field: choice.mention.key for field, choice in choose_all(scores).items()}
        for field, choice in choose_all(PageScores(features, before)).items():
            is_old = [other.mention.key == choice.mention.key for other in scores.unranked_choices(field)]
            if (
                now.get(field) != choice.mention.key
                and any(is_old)
                and (shortlist := scores.shortlist(field))
            ):
                rows.setdefault(CHOOSER + field, []).append((scores.chooser_inputs(shortlist), is_old))
    stages = {}
    for name, found in rows.items():
        inputs, targets = (np.concatenate(parts) for parts in zip(*found, strict=True))
        stages[name] = amend(
            model.stages[name], inputs, targets[:, None] * 1.0, np.ones(len(targets), bool), REACH
        )
    return model.with_stages(stages)


def _layout(features: PageFeatures) -> set[str]:
    return {
        name for fragment in features.document.fragments for name in (fragment.tag, *fragment.scope.names)
    }
