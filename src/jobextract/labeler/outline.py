"""Where the ad stands among a page's fragments, by the first stage's scores."""

from dataclasses import dataclass

import numpy as np

from jobextract.labeler.hashing import Floats
from jobextract.labeler.mention import Kind, Source
from jobextract.labeler.mention_features import Traits
from jobextract.record import SINGLE_FIELDS


@dataclass(slots=True)
class Outline:
    """Indices of fragments."""

    title: int
    body_start: int
    body_end: int


def outline(traits: Traits, in_body: Floats, mention_scores: Floats) -> Outline:
    """`in_body` is each fragment's chance of being in some list field."""
    mass = (in_body * (in_body > 0.5)).cumsum()
    start, end = np.searchsorted(mass, [min(0.6, 0.05 * mass[-1] + 1e-6), 0.97 * mass[-1]]).tolist()
    if not mass[-1]:
        start = end = len(in_body) - 1
    shown = np.flatnonzero((traits.fragment >= 0) & (traits.kind == Kind.NAME))
    if not len(shown):
        return Outline(start, start, end)
    fragment, scores = traits.fragment[shown], mention_scores[shown]
    is_late, is_prose = fragment > start + 3, traits.source[shown] >= Source.PROSE
    merit = scores[:, 0] + 0.5 * scores[:, len(SINGLE_FIELDS)].clip(-1, 0.5) - 0.5 * is_late - 0.3 * is_prose
    return Outline(int(fragment[merit.argmax()]), start, end)
