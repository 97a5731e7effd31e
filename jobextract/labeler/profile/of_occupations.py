"""What the occupation stages see: the ad's words, and then each likely group's votes from five sources."""

from functools import cache

import numpy as np

from jobextract.labeler.features.blocks import DenseBlocks, HashedBlocks
from jobextract.labeler.features.hashing import Floats, Ints, RowBuilder
from jobextract.labeler.profile.ad import Ads
from jobextract.labeler.stages.tables import Lookup
from jobextract.values.occupations import unit_groups

SHORTLIST = 16  # unit groups that the network weighs
# The stages that vote, each with the weight of its scores in drawing up the shortlist.
TITLE_VOTERS = {"title votes.taxonomies": 0.5, "title votes.board": 0.3, "title votes.ads": 0.3}
TEXT_VOTERS = {"text votes.taxonomies": 0.6, "text votes.ads": 0.4}
_POOLING = np.array([*TITLE_VOTERS.values(), *TEXT_VOTERS.values()], np.float32)
TELLING_STEMS = 80  # the commoner ones vote for nearly every group, and only cost time
_FLOOR = 0.01  # under a share, before its logarithm is taken

TEXT_BLOCKS = HashedBlocks[tuple[Ads, Lookup]]()


@TEXT_BLOCKS.block("rare stems@1")
def _rare_stems(rows: RowBuilder, seen: tuple[Ads, Lookup]) -> None:
    """TF-IDF of each ad's most telling stems, of length 1. The title counts twice."""
    ads, rarities = seen
    ad, stems, counts, in_title = ads.stem_counts
    values = (1 + np.log(counts + in_title)) * rarities(stems)[:, 0]
    ranked = np.lexsort((-values, ad))
    rank = np.arange(len(ad)) - ad.searchsorted(np.arange(len(ads.each)))[ad]
    kept = ranked[(rank < TELLING_STEMS) & (values[ranked] != 0)]
    ad, values = ad[kept], values[kept]
    rows.add(0, "stem", ad, stems[kept], values / np.sqrt(np.bincount(ad, values**2))[ad])


@cache
def _hierarchy() -> tuple[Ints, Ints, Floats]:
    """Each unit group's major and sub-major group, as columns of a matrix that sums over their members."""
    major = np.array([int(code[0]) for code in unit_groups()])
    sub_major = 10 + np.unique([int(code[:2]) for code in unit_groups()], return_inverse=True)[1]
    columns = np.eye(sub_major.max() + 1, dtype=np.float32)
    return major, sub_major, columns[major] + columns[sub_major]


class GroupShortlist:
    """Each ad's likeliest unit groups by `votes`, which has the shape (ads, voters, unit groups).

    `levels` holds the odds of each seniority, and `stems` counts those of each ad's that the voters know.
    """

    def __init__(self, votes: Floats, levels: Floats, stems: Ints, words: Ints) -> None:
        self.votes, self.levels, self.stems, self.words = votes, levels, stems, words
        self.ad = np.arange(len(votes))[:, None]
        self.groups = (-_POOLING @ votes).argpartition(SHORTLIST)[:, :SHORTLIST]
        self.best = votes.max(axis=2, keepdims=True)


OCCUPATION_BLOCKS = DenseBlocks[GroupShortlist]()  # each of shape (ads, SHORTLIST, columns)


@OCCUPATION_BLOCKS.block("votes@1")
def _votes(seen: GroupShortlist) -> Floats:
    own = seen.votes[seen.ad, :, seen.groups]
    return np.concatenate([own, own - seen.best.mT], axis=2) / 3


@OCCUPATION_BLOCKS.block("shares of the vote@1")
def _shares(seen: GroupShortlist) -> Floats:
    """The group's share of each vote, and that of the wider groups that hold it."""
    major, sub_major, members = _hierarchy()
    shares = np.exp(seen.votes - seen.best)
    shares /= shares.sum(axis=2, keepdims=True)
    wider, ad, groups = shares @ members, seen.ad, seen.groups
    columns = shares[ad, :, groups], wider[ad, :, major[groups]], wider[ad, :, sub_major[groups]]
    return np.asarray(np.log(np.concatenate(columns, axis=2) + _FLOOR) / 3)


@OCCUPATION_BLOCKS.block("rank@1")
def _rank(seen: GroupShortlist) -> Floats:
    """The major group beside the ad's seniority, which tells a sales manager from a sales representative."""
    major, _, members = _hierarchy()
    sizes = np.log1p([seen.stems, seen.words]).T / 3  # far apart in another language
    page = np.concatenate([seen.levels, sizes], axis=1)[:, None].repeat(SHORTLIST, axis=1)
    is_manager = major[seen.groups, None] == 1
    return np.concatenate([members[seen.groups, :10], page, is_manager * seen.levels[:, None]], axis=2)
