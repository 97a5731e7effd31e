"""Pages as the two first stages see them: their scores, and where those put each ad."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from jobextract.labeler.features.bounds import Bounds, Mask, totals
from jobextract.labeler.features.fragment_table import FragmentTable
from jobextract.labeler.features.hashing import Floats, Ints
from jobextract.labeler.features.page import Stack
from jobextract.labeler.features.signature import PHRASE
from jobextract.labeler.mentions.mention import MentionType
from jobextract.labeler.stages.linear import first_guess

_BEFORE_BODY, _BODY_AND_BEFORE = 0.05, 0.97  # shares of the list sentences; the rest are strays
_ONE_SENTENCE = 0.6
_LATE_TITLE = 3  # fragments into the body, past which a line is unlikely to be the headline


class Outline(NamedTuple):
    """Indices of a page's fragments."""

    title: int
    body_start: int
    body_end: int


class Survey:
    """What the choosers and the verdict start from. Views are of shape (rows, views, outputs)."""

    def __init__(self, stack: Stack, sentence_views: Floats, mention_views: Floats) -> None:
        self.stack = stack
        self.in_field = first_guess(sentence_views)  # (fragments, list outputs)
        self.mention_views = mention_views
        self.scores: Floats = mention_views.sum(axis=1)
        # For each page, an index among the stack's fragments.
        self.body_starts, self.body_ends = bodies(self.in_field[:, -1], stack.layout.pages)
        self.titles = self._headlines()

    def score(self, output: str) -> Floats:
        """Each mention's score for one of the first stage's outputs."""
        return self.scores[:, self.stack.design.mention_column(output)]

    @cached_property
    def outlines(self) -> list[Outline]:
        in_pages = np.array([self.titles, self.body_starts, self.body_ends]) - self.stack.layout.pages.starts
        return list(map(Outline, *in_pages.tolist()))

    @cached_property
    def past_title(self) -> Ints:
        """For each fragment, how many it comes after its page's title; below 0 before it."""
        return self._past(self.titles)

    @cached_property
    def past_body_start(self) -> Ints:
        return self._past(self.body_starts)

    @cached_property
    def past_body_end(self) -> Ints:
        return self._past(self.body_ends)

    @cached_property
    def joined_to_body(self) -> Ints:
        """For each fragment, the depth of the smallest element that holds it and the middle of the ad."""
        return joined_depths(self.stack.layout, self._past((self.body_starts + self.body_ends) // 2))

    @cached_property
    def in_body(self) -> Mask:
        """For each fragment, whether it lies in the element that holds the ad's body."""
        joined = self.joined_to_body
        least = np.minimum(joined[self.body_starts], joined[self.body_ends])
        return joined >= self.stack.layout.pages.spread(least)

    @cached_property
    def in_region(self) -> Mask:
        """The same for the element that holds the title too: the ad's own region of the page."""
        joined = self.joined_to_body
        return self.in_body | (joined >= self.stack.layout.pages.spread(joined[self.titles]))

    def _past(self, landmarks: Ints) -> Ints:
        pages = self.stack.layout.pages
        return np.asarray(pages.rows - pages.spread(landmarks))

    def _headlines(self) -> Ints:
        """The line that most likely gives the title. Prose and the <title> vouch for it, but are not it."""
        traits = self.stack.traits
        [lines] = (traits.is_on_line & (traits.kind == MentionType.NAME)).nonzero()
        pages, fragment = traits.pages.among(lines), traits.fragment[lines]
        merit = self.score("title") + 0.5 * self.score("title" + PHRASE).clip(-1, 0.5)
        best_of_group = np.full(len(merit), -np.inf)
        np.maximum.at(best_of_group, traits.group, merit.astype(float))
        is_late = fragment > pages.spread(self.body_starts) + _LATE_TITLE
        ranked = pages.ranked(merit[lines] + best_of_group[traits.group[lines]] - is_late)
        titles, has_lines = self.body_starts.copy(), pages.sizes > 0
        titles[has_lines] = fragment[ranked[pages.starts[has_lines]]]
        return titles


def joined_depths(layout: FragmentTable, past_centre: Ints) -> Ints:
    """For each fragment, the depth of the smallest element that holds both it and its page's centre."""
    with_previous, deepest = layout.shared_depth, layout.shared_depth.max() + 1
    with_next = np.concatenate([with_previous[1:], [deepest]])
    after = layout.pages.running_minima(np.where(past_centre > 0, with_previous, deepest))
    before = layout.pages.running_minima(np.where(past_centre < 0, with_next, deepest), backwards=True)
    return np.asarray(np.minimum(before, after))


def bodies(in_list: Floats, pages: Bounds) -> tuple[Ints, Ints]:
    """The first and the last fragment of each page's lists; without any, the page's last."""
    running = totals(in_list * (in_list > 0.5))
    mass, whole = running[1:] - running[pages.start], running[pages.ends] - running[pages.starts]
    bounds = np.minimum(_ONE_SENTENCE, _BEFORE_BODY * whole + 1e-6), _BODY_AND_BEFORE * whole
    start, end = (
        np.where(whole > 0, pages.starts + pages.sums(mass < pages.spread(bound)), pages.ends - 1)
        for bound in bounds
    )
    return start, end
