"""Labelled pages as targets for the labeler's rows."""

import re
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from jobextract.errors import JobExtractError, PageError
from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.features.signature import Design
from jobextract.labeler.mentions.mention import MENTION_TYPES, Mention, Source, name_key
from jobextract.labels.files import Labelled
from jobextract.learning import agreement
from jobextract.learning.alignment import matches, words
from jobextract.learning.design import todays_design
from jobextract.pipeline import read
from jobextract.record import SINGLE_FIELDS
from jobextract.values.places.grammar import place_share, split_places

UNKNOWN = np.nan  # a target that teaches nothing


@dataclass
class Example:
    labelled: Labelled
    features: PageFeatures
    weight: float = 1.0
    is_generated: bool = False

    @classmethod
    def of(cls, labelled: Labelled, design: Design | None = None) -> "Example":
        """`design` is that of the model that will learn from it; by default a new model's."""
        try:
            return cls(labelled, read(labelled.page, design or todays_design()))
        except PageError as error:
            raise JobExtractError(f"cannot read {labelled.page.source}: {error}") from error

    def under(self, design: Design) -> "Example":
        features = self.features.under(design)
        return self if features is self.features else replace(self, features=features)

    def weighted(self, weight: float) -> "Example":
        twin = copy(self)  # keeps the targets already worked out
        twin.weight = weight
        return twin

    @property
    def site(self) -> str:
        """Pages that share this are laid out alike."""
        return str(self.labelled.label.get("site") or self.employer)

    @cached_property
    def employer(self) -> str:
        """Pages that share this repeat the same names and boilerplate."""
        label = self.labelled.label
        return (
            name_key(label["company"][0])
            if label.get("company")
            else str(label.get("file") or len(self.labelled.page.html))
        )

    @cached_property
    def sentence_targets(self) -> Floats:
        """Of shape (fragments, list fields + 1): 1, 0 or UNKNOWN. The last column is for any field."""
        tokens = [words(fragment.text) for fragment in self.features.document.fragments]
        columns = [
            matches(tokens, self.labelled.label.get(field, []))
            if self.labelled.knows(field)
            else [UNKNOWN] * len(tokens)
            for field in self.features.design.list_fields
        ]
        targets = np.array(columns, np.float32).T
        return np.column_stack([targets, np.where((targets == 1).any(axis=1), 1, targets.max(axis=1))])

    @cached_property
    def mention_targets(self) -> Floats:
        """Of shape (mentions, single fields): 1, 0 or UNKNOWN."""
        mentions = self.features.mentions
        targets = np.full((len(mentions), len(SINGLE_FIELDS)), UNKNOWN, np.float32)
        for column, field in enumerate(SINGLE_FIELDS):
            if self.labelled.knows(field):
                rows = [row for row, mention in enumerate(mentions) if mention.kind == MENTION_TYPES[field]]
                targets[rows, column] = [self.target(field, mentions[row]) for row in rows]
        for field in ("title", "location"):
            _drop_parts_of_fuller_values(targets[:, SINGLE_FIELDS.index(field)], mentions)
        if self.is_generated:
            self._spare_other_spellings(targets)
        return targets

    def _spare_other_spellings(self, targets: Floats) -> None:
        """A publisher's ad may name its company or place in prose, in ways that the label lacks."""
        for field in ("company", "location"):
            column = targets[:, SINGLE_FIELDS.index(field)]
            own = _words_of(self.labelled.label.get("published", {}).get(field, ""))
            for row in np.flatnonzero(column == 0).tolist():
                text, source = self.features.mentions[row].text, self.features.mentions[row].source
                if source >= Source.PROSE and (text.isupper() or not own.isdisjoint(_words_of(text))):
                    column[row] = UNKNOWN

    def target(self, field: str, mention: Mention) -> float:
        if mention.kind != MENTION_TYPES[field] or not self.labelled.knows(field):
            return UNKNOWN
        gold = self.labelled.label.get(field)
        if not gold:
            return 0
        if mention.salary:
            amounts = (mention.salary.min, mention.salary.max)
            return all(map(agreement.same_amount, amounts, (gold.get("min"), gold.get("max"))))
        if mention.date:
            days = {str(mention.date.day(country)) for country in ("US", "GB")}
            stated = gold.get("text", "")  # which may have a weekday or a time beside the date
            is_part = re.search(rf"(?<!\d){re.escape(mention.text)}(?!\d)", stated) is not None
            return gold.get("iso") in days or is_part or agreement.same_date_text(mention.text, stated)
        if field == "location":
            return _place_target(mention.text, gold)
        return (agreement.same_title if field == "title" else agreement.same_company)(mention.text, gold)


def _drop_parts_of_fuller_values(targets: Floats, mentions: list[Mention]) -> None:
    """Labels also accept "Austin" for "Austin, TX", but the fuller spelling is the one to learn."""
    right = {index: mentions[index] for index in np.flatnonzero(targets == 1).tolist()}
    for index, mention in right.items():
        alongside = (other.key for other in right.values() if other.fragment == mention.fragment >= 0)
        if any(mention.key in key and mention.key != key for key in alongside):
            targets[index] = 0


@lru_cache(maxsize=4096)
def _words_of(text: str) -> frozenset[str]:
    return frozenset(words(text))


def _place_target(text: str, accepted: list[str]) -> float:
    known = _words_of(" ".join(accepted))
    if known.isdisjoint(_words_of(text)):
        return 0
    first = next(iter(split_places(text)), text)
    if not (agreement.same_place(first, accepted) or text in accepted):
        return 0
    # "Leeds · Full time" would pass for Leeds, but is no value to learn from.
    strays = _words_of(text) - known - {"or", "and"}
    # Nor is "Apple Prague, Czechia", where a name runs into the town.
    town = words(first.partition(",")[0])
    is_run_into = bool(town) and town[0] in strays and town[-1] not in strays
    return 1 if not strays or (place_share(text) > 0.7 and not is_run_into) else 0
