"""Train the occupation stages that labelled ads teach: two voters, and the network that weighs all five."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from jobextract.labeler.features.hashing import Ints
from jobextract.labeler.features.signature import Signature
from jobextract.labeler.model import Model
from jobextract.labeler.profile.ad import Ads, AdText
from jobextract.labeler.profile.batch import AdBatch
from jobextract.labeler.profile.of_occupations import OCCUPATION_BLOCKS, TEXT_BLOCKS, GroupShortlist
from jobextract.labeler.profile.of_titles import TITLE_BLOCKS
from jobextract.labeler.profile.stages import RARITIES
from jobextract.labeler.stages.tables import Lookup, Votes
from jobextract.learning.profile.cases import Case, employers_of
from jobextract.learning.profile.second_stages import fit_second_stage
from jobextract.learning.profile.voting import fit_centroids, fit_votes, matrix_of, shared_keys
from jobextract.values.occupations import unit_groups

Codes = Mapping[str, float]  # unit groups, each with its share of a row's weight

BY_TITLE = Signature(("unit groups",), ("title@1",))
BY_TEXT = Signature(("unit groups",), ("rare stems@1",))
OCCUPATION = Signature(("unit group", "sub-major group"), ("votes@1", "shares of the vote@1", "rank@1"))
SECOND_CODE = 0.55  # the weight of a label's further codes, beside 1 for its first
GROUPS_A_KEY, TITLE_RATE, TITLE_EPOCHS = 32, 0.6, 3
STEMS_A_GROUP = 300
COSINE_SCALE = 20.0  # makes the cosines about as wide as the title voters' logits
TITLE_OWNERS = 2  # a word of a title is kept if this many sources have it
UNITS, PASSES, MEMBERS = 32, 15, 3  # of the network


@dataclass(frozen=True)
class BareTitles:
    """Coded titles, with voters that were fitted without them. They teach the network to judge by title."""

    titles: Sequence[str]
    codes: Sequence[Codes]
    voters: Mapping[str, Votes]


def code_matrix(codes: Sequence[Codes]) -> sparse.csr_array:
    columns = {code: column for column, code in enumerate(unit_groups())}
    cells = [(row, columns[code], share) for row, own in enumerate(codes) for code, share in own.items()]
    rows, groups, shares = zip(*cells, strict=True)
    return sparse.csr_array((np.array(shares, np.float32), (rows, groups)), shape=(len(codes), len(columns)))


def title_matrix(titles: Sequence[str]) -> sparse.csr_array:
    return matrix_of([TITLE_BLOCKS.rows(BY_TITLE.blocks, len(titles), titles)])


def text_matrix(ads: Sequence[AdText], rarities: Lookup) -> sparse.csr_array:
    return matrix_of([TEXT_BLOCKS.rows(BY_TEXT.blocks, len(ads), (Ads(ads), rarities))])


def title_voter(X: sparse.csr_array, Y: sparse.csr_array, least: float = 0.0) -> Votes:
    return fit_votes(X, Y, rate=TITLE_RATE, epochs=TITLE_EPOCHS, most=GROUPS_A_KEY, least=least)


def text_voter(X: sparse.csr_array, Y: sparse.csr_array) -> Votes:
    return fit_centroids(X, Y, most=STEMS_A_GROUP, scale=COSINE_SCALE)


def with_occupations(model: Model, cases: Sequence[Case], bare: Sequence[BareTitles] = ()) -> Model:
    """`model` must have the voters and the table that are learned from public data."""
    codes = [_shares(case.labelled.label["occupation"]) for case in cases]
    Y, parts = code_matrix(codes), np.array([case.part for case in cases])
    titles = shared_keys(title_matrix([case.ad.title for case in cases]), employers_of(cases), TITLE_OWNERS)
    texts = text_matrix([case.ad for case in cases], model.stages[RARITIES])

    def voters(rows: Ints) -> dict[str, Votes]:
        by_text = text_voter(texts[rows], Y[rows])
        by_text = replace(
            by_text, bias=np.log1p(Y[rows].sum(axis=0)).astype(np.float32)
        )  # how common each is
        return {"title votes.ads": title_voter(titles[rows], Y[rows]), "text votes.ads": by_text}

    own = voters(np.arange(len(cases)))
    model = model.with_stages(own, {"title votes.ads": BY_TITLE, "text votes.ads": BY_TEXT})
    seen: list[tuple[GroupShortlist, Sequence[Codes]]] = []
    for part in set(parts.tolist()):
        held_out, blind = np.flatnonzero(parts == part).tolist(), voters(np.flatnonzero(parts != part))
        ads = [cases[row].ad for row in held_out]
        shortlist = _shortlist([*ads, *(AdText(ad.title) for ad in ads)], model, blind)
        seen.append((shortlist, [codes[row] for row in held_out] * 2))
    seen += [
        (_shortlist([*map(AdText, some.titles)], model, some.voters), some.codes)
        for some in bare
        if some.titles
    ]

    inputs = np.concatenate([OCCUPATION_BLOCKS.inputs(OCCUPATION.blocks, shortlist) for shortlist, _ in seen])
    targets = np.array([target for shortlist, right in seen for target in _targets(shortlist, right)])
    network = fit_second_stage(np.concatenate(inputs), targets, units=UNITS, passes=PASSES, members=MEMBERS)
    widths = OCCUPATION_BLOCKS.widths(OCCUPATION.blocks, seen[0][0])
    return model.with_stages({"occupation": network}, {"occupation": replace(OCCUPATION, widths=widths)})


def _shares(codes: Sequence[str]) -> Codes:
    weights = {code: SECOND_CODE if place else 1.0 for place, code in enumerate(dict.fromkeys(codes))}
    return {code: weight / sum(weights.values()) for code, weight in weights.items()}


def _shortlist(ads: Sequence[AdText], model: Model, voters: Mapping[str, Votes]) -> GroupShortlist:
    """With `voters` in place of the model's own."""
    batch = AdBatch(model)
    for ad in ads:
        batch.add(ad)
    return batch.group_shortlist(model.with_stages(voters))


def _targets(shortlist: GroupShortlist, codes: Sequence[Codes]) -> Iterator[tuple[bool, bool]]:
    for groups, right in zip(shortlist.groups.tolist(), codes, strict=True):
        wider = {code[:2] for code in right}
        yield from ((code in right, code[:2] in wider) for code in map(unit_groups().__getitem__, groups))
