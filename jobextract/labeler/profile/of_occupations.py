"""What the occupation stages see: the ad's words, and then each likely group's votes from five sources."""

from functools import cache
from math import log1p, sqrt

import numpy as np

from jobextract.labeler.features.blocks import DenseBlocks, HashedBlocks
from jobextract.labeler.features.hashing import Floats, Ints, RowBuilder
from jobextract.labeler.profile.tokens import Tokens
from jobextract.labeler.stages.tables import Lookup
from jobextract.values.occupations import unit_groups

SHORTLIST = 16  # unit groups that the network weighs
# The stages that vote, each with the weight of its scores in drawing up the shortlist.
TITLE_VOTERS = {"title votes.taxonomies": 0.5, "title votes.board": 0.3, "title votes.ads": 0.3}
TEXT_VOTERS = {"text votes.taxonomies": 0.6, "text votes.ads": 0.4}
_POOLING = np.array([*TITLE_VOTERS.values(), *TEXT_VOTERS.values()], np.float32)
TELLING_STEMS = 80  # the commoner ones vote for nearly every group, and only cost time
_FLOOR = 0.01  # under a share, before its logarithm is taken

TEXT_BLOCKS = HashedBlocks[tuple[Tokens, Lookup]]()


@TEXT_BLOCKS.block("rare stems@1")
def _rare_stems(rows: RowBuilder, seen: tuple[Tokens, Lookup]) -> None:
    """TF-IDF of the most telling stems, of length 1. The last sentence is the title, which counts twice."""
    tokens, rarities = seen
    stems, counts = tokens.stem_counts
    counts = counts + np.bincount(stems.searchsorted(tokens.stem[tokens.breaks[-2] :]), minlength=len(stems))
    values = (1 + np.log(counts)) * rarities(stems)[:, 0]
    kept = (-values).argsort(kind="stable")[: min(TELLING_STEMS, np.count_nonzero(values))]
    values = values[kept]
    rows.add(0, "stem", np.zeros(len(kept), np.int32), stems[kept], values / (sqrt(values @ values) or 1))


@cache
def _hierarchy() -> tuple[Ints, Ints, Floats]:
    """Each unit group's major and sub-major group, as columns of a matrix that sums over their members."""
    major = np.array([int(code[0]) for code in unit_groups()])
    sub_major = 10 + np.unique([int(code[:2]) for code in unit_groups()], return_inverse=True)[1]
    columns = np.eye(sub_major.max() + 1, dtype=np.float32)
    return major, sub_major, columns[major] + columns[sub_major]


class GroupShortlist:
    """The likeliest unit groups by `votes`, which has the shape (voters, unit groups).

    `levels` holds the odds of each seniority, and `stems` counts those of the ad's that the voters know.
    """

    def __init__(self, votes: Floats, levels: Floats, stems: int, words: int) -> None:
        self.votes, self.levels, self.stems, self.words = votes.astype(np.float32), levels, stems, words
        self.groups = (-_POOLING @ self.votes).argpartition(SHORTLIST)[:SHORTLIST]
        self.best = self.votes.max(axis=1, keepdims=True)


OCCUPATION_BLOCKS = DenseBlocks[GroupShortlist]()


@OCCUPATION_BLOCKS.block("votes@1")
def _votes(seen: GroupShortlist) -> Floats:
    own = seen.votes[:, seen.groups]
    return np.concatenate([own, own - seen.best]).T / 3


@OCCUPATION_BLOCKS.block("shares of the vote@1")
def _shares(seen: GroupShortlist) -> Floats:
    """The group's share of each vote, and that of the wider groups that hold it."""
    major, sub_major, members = _hierarchy()
    shares = np.exp(seen.votes - seen.best)
    shares /= shares.sum(axis=1, keepdims=True)
    wider = shares @ members
    columns = shares[:, seen.groups], wider[:, major[seen.groups]], wider[:, sub_major[seen.groups]]
    return np.asarray(np.log(np.concatenate(columns).T + _FLOOR) / 3)


@OCCUPATION_BLOCKS.block("rank@1")
def _rank(seen: GroupShortlist) -> Floats:
    """The major group beside the ad's seniority, which tells a sales manager from a sales representative."""
    major, _, members = _hierarchy()
    size = log1p(seen.stems) / 3, log1p(seen.words) / 3  # far apart in another language
    page = np.array([*seen.levels.tolist(), *size])[None].repeat(SHORTLIST, axis=0)
    is_manager = major[seen.groups, None] == 1
    return np.concatenate([members[seen.groups, :10], page, is_manager * seen.levels], axis=1)
