"""A page as the two first stages see it: their scores, and where those put the ad."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jobextract.labeler.features.hashing import Floats, Ints
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.features.signature import PHRASE
from jobextract.labeler.mentions.mention import MentionType, Source
from jobextract.labeler.stages.linear import first_guess

_BEFORE_BODY, _BODY_AND_BEFORE = 0.05, 0.97  # shares of the list sentences; the rest are strays
_ONE_SENTENCE = 0.6
_LATE_TITLE = 3  # fragments into the body, past which a line is unlikely to be the headline


@dataclass(slots=True)
class Outline:
    """Indices of fragments."""

    title: int
    body_start: int
    body_end: int


class Survey:
    """What the choosers and the verdict start from. Views are of shape (rows, views, outputs)."""

    def __init__(self, page: PageFeatures, sentence_views: Floats, mention_views: Floats) -> None:
        self.page = page
        self.in_field = first_guess(sentence_views)  # (fragments, list outputs)
        self.mention_views = mention_views
        self.scores: Floats = mention_views.sum(axis=1)
        start, end = _body(self.in_field[:, -1])
        self.ad = Outline(self._headline(start), start, end)

    def score(self, output: str) -> Floats:
        """Each mention's score for one of the first stage's outputs."""
        return self.scores[:, self.page.design.mention_column(output)]

    @cached_property
    def joined_to_body(self) -> Ints:
        """For each fragment, the depth of the smallest element that holds it and the middle of the ad."""
        return joined_depths(self.page.layout.shared_depth, (self.ad.body_start + self.ad.body_end) // 2)

    @cached_property
    def in_body(self) -> Ints:
        """For each fragment, whether it lies in the element that holds the ad's body."""
        joined = self.joined_to_body
        return np.asarray(joined >= min(joined[self.ad.body_start], joined[self.ad.body_end]))

    @cached_property
    def in_region(self) -> Ints:
        """The same for the element that holds the title too: the ad's own region of the page."""
        return np.asarray(self.in_body | (self.joined_to_body >= self.joined_to_body[self.ad.title]))

    def _headline(self, body_start: int) -> int:
        """The line that most likely gives the title. Prose and the <title> vouch for it, but are not it."""
        traits = self.page.traits
        is_line = (traits.source >= Source.LINE) & (traits.source <= Source.PART)
        lines = np.flatnonzero(is_line & (traits.kind == MentionType.NAME))
        if not len(lines):
            return body_start
        merit = self.score("title") + 0.5 * self.score("title" + PHRASE).clip(-1, 0.5)
        best_of_group = np.full(len(merit), -np.inf)
        np.maximum.at(best_of_group, traits.group, merit)
        is_late = traits.fragment[lines] > body_start + _LATE_TITLE
        best = (merit[lines] + best_of_group[traits.group[lines]] - is_late).argmax()
        return int(traits.fragment[lines[best]])


def joined_depths(shared_depth: Ints, centre: int) -> Ints:
    """For each fragment, the depth of the smallest element that holds both it and the centre."""
    after = np.minimum.accumulate(shared_depth[centre + 1 :])
    before = np.minimum.accumulate(shared_depth[centre:0:-1])[::-1]
    return np.concatenate([before, [shared_depth.max() + 1], after])


def _body(in_list: Floats) -> tuple[int, int]:
    mass = (in_list * (in_list > 0.5)).cumsum()
    if not mass[-1]:
        return len(in_list) - 1, len(in_list) - 1
    bounds = [min(_ONE_SENTENCE, _BEFORE_BODY * mass[-1] + 1e-6), _BODY_AND_BEFORE * mass[-1]]
    start, end = np.searchsorted(mass, bounds).tolist()
    return start, end
