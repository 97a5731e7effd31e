"""Labelled ads as the profile's stages read them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from jobextract.fields.profile import profile_of
from jobextract.labeler.features.hashing import Ints
from jobextract.labeler.model import Model
from jobextract.labeler.profile.ad import READ_FIELDS, Ads, AdText, sentences_of
from jobextract.labeler.profile.of_spans import Spans
from jobextract.labeler.profile.spelling import skill_key
from jobextract.labeler.profile.tokens import crc
from jobextract.labels.files import Labelled
from jobextract.learning.alignment import matches, words
from jobextract.learning.examples import Example
from jobextract.options import Options
from jobextract.pipeline import extraction_of

PARTS = 4  # a second stage trains on scores from first stages that each lacked one part of the employers


@dataclass
class Case:
    labelled: Labelled
    ad: AdText
    employer: str

    @classmethod
    def as_extracted(cls, example: Example, model: Model) -> "Case":
        """With the title and the sentences that `model` finds."""
        options = Options(assume_ads=True, keys=())
        draft = extraction_of(example.labelled.page, model, options, features=example.features).draft
        return cls(example.labelled, profile_of(draft).ad if draft else AdText(""), example.employer)

    @classmethod
    def as_labelled(cls, example: Example, model: Model) -> "Case":
        """With the labelled title and sentences. `model` finds those that the label leaves unknown."""
        case, labelled = cls.as_extracted(example, model), example.labelled
        fragments, listed = example.features.document.fragments, {}
        for field in READ_FIELDS:
            if labelled.knows(field):
                column = example.sentence_targets[:, example.features.design.list_fields.index(field)]
                by_text = {fragments[index].text: index for index in np.flatnonzero(column == 1).tolist()}
                listed[field] = dict.fromkeys(by_text.values(), 1.0)
            else:
                listed[field] = {s.fragment: s.odds for s in case.ad.sentences if s.field == field}
        title = next(iter(labelled.label.get("title", ())), case.ad.title)
        return replace(case, ad=AdText(title, sentences_of(fragments, listed), case.ad.text))

    def teaches(self, field: str) -> bool:
        """Every job has an occupation, so a label without one has not said."""
        return bool(self.labelled.label.get(field)) if field == "occupation" else self.labelled.knows(field)

    @property
    def part(self) -> int:
        return crc(self.employer) % PARTS

    @cached_property
    def alone(self) -> Ads:
        return Ads([self.ad])

    @cached_property
    def spans(self) -> Spans:
        return Spans.of(self.alone)

    @cached_property
    def is_skill(self) -> NDArray[np.bool_]:
        """For each span."""
        skills = {*map(skill_key, self.labelled.label.get("skill", ()))}
        _, firsts, phrase = np.unique(self.spans.phrase, return_index=True, return_inverse=True)
        return np.array([skill_key(self.spans.text(span)) in skills for span in firsts], bool)[phrase]

    @cached_property
    def is_preferred(self) -> NDArray[np.bool_]:
        """For each ask."""
        pieces = self.labelled.label.get("preferred", [])
        return np.array(matches([words(ask.text) for ask in self.ad.asks], pieces), bool)


def employers_of(cases: Sequence[Case]) -> Ints:
    return np.unique([case.employer for case in cases], return_inverse=True)[1]
