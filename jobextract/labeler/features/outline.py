"""Where the ad stands among a page's fragments, by the first stage's scores."""

from dataclasses import dataclass

import numpy as np

from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.features.of_mentions import MentionTable
from jobextract.labeler.mentions.mention import MentionType, Source
from jobextract.record import SINGLE_FIELDS


@dataclass(slots=True)
class Outline:
    """Indices of fragments."""

    title: int
    body_start: int
    body_end: int


def outline(traits: MentionTable, in_body: Floats, mention_scores: Floats) -> Outline:
    """`in_body` is each fragment's chance of being in some list field."""
    mass = (in_body * (in_body > 0.5)).cumsum()
    start, end = np.searchsorted(mass, [min(0.6, 0.05 * mass[-1] + 1e-6), 0.97 * mass[-1]]).tolist()
    if not mass[-1]:
        start = end = len(in_body) - 1
    return Outline(_headline(traits, mention_scores, start), start, end)


def _headline(traits: MentionTable, scores: Floats, body_start: int) -> int:
    """The line that most likely gives the title: prose and the <title> vouch for a line, but are not it."""
    lines = np.flatnonzero(
        (traits.source >= Source.LINE) & (traits.source <= Source.PART) & (traits.kind == MentionType.NAME)
    )
    if not len(lines):
        return body_start
    merit = scores[:, 0] + 0.5 * scores[:, len(SINGLE_FIELDS)].clip(-1, 0.5)
    best_of_group = np.full(len(merit), -np.inf)
    np.maximum.at(best_of_group, traits.group, merit)
    is_late = traits.fragment[lines] > body_start + 3
    return int(traits.fragment[lines[(merit[lines] + best_of_group[traits.group[lines]] - is_late).argmax()]])
