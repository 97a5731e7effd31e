"""What the seniority stage sees: the title, its words of rank, and what the ad says of level and staff."""

from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from jobextract import languages
from jobextract.labeler.features.blocks import HashedBlocks
from jobextract.labeler.features.hashing import RowBuilder
from jobextract.labeler.profile.ad import Ads, AdText
from jobextract.labeler.profile.of_titles import title_words
from jobextract.labeler.profile.tokens import add_names, lemma, words_of

_TEXT_WEIGHT = 2.0  # the length of the row of the ad's words, beside 1 for each word of the title
_SHORTEST_ENDING = 6  # letters of a word of rank that may end a compound, as in "Teamleiter"

SENIORITY_BLOCKS = HashedBlocks[Ads]()


@cache
def _ranks() -> dict[str, str]:
    tables = languages.meanings("seniority.titles")
    return {
        " ".join(map(lemma, words_of(entry))): rank for rank, entries in tables.items() for entry in entries
    }


@cache
def _statements() -> list[tuple[str, str]]:
    return [
        (text, kind) for kind, texts in languages.meanings("seniority.statements").items() for text in texts
    ]


@lru_cache(maxsize=4096)
def _rank_of(word: str) -> str | None:
    ranks = _ranks()
    endings = (word[start:] for start in range(3, len(word) - _SHORTEST_ENDING + 1))
    return ranks.get(word) or next((ranks[end] for end in endings if end in ranks), None)


def _ranks_in(words: list[str]) -> list[str]:
    """The kinds of rank that some words name. A pair, such as "staff nurse", overrules its words."""
    found = [_rank_of(word) for word in words]
    for place, pair in enumerate(pairwise(words)):
        if rank := _ranks().get(" ".join(pair)):
            found[place : place + 2] = rank, None
    return sorted(set(filter(None, found)))


@SENIORITY_BLOCKS.block("title words@1")
def _title_words(rows: RowBuilder, ads: Ads) -> None:
    titles = (title_words(ad.title) for ad in ads.each)
    names = [[*head, *tail, *map(" ".join, pairwise(["^", *head, "$"]))] for head, tail in titles]
    add_names(rows, "title word", names, 0.6)


def _of_ranks(ad: AdText) -> list[str]:
    head, tail = map(_ranks_in, title_words(ad.title))
    ranks = sorted({*head, *tail})
    text = ad.text.lower().replace("-", " ")
    stated = sorted({kind for statement, kind in _statements() if statement in text})
    names = [*ranks, *(f"head {rank}" for rank in head), f"all {ranks}"]
    return names + [f"says {kind} {beside}" for kind in stated for beside in ("", ranks)]


@SENIORITY_BLOCKS.block("ranks@1")
def _rank_words(rows: RowBuilder, ads: Ads) -> None:
    add_names(rows, "rank", [*map(_of_ranks, ads.each)], 1.5)


@SENIORITY_BLOCKS.block("ad words@1")
def _ad_words(rows: RowBuilder, ads: Ads) -> None:
    ad, stems, _, _ = ads.stem_counts
    rows.add(0, "ad word", ad, stems, (_TEXT_WEIGHT / np.sqrt(np.bincount(ad)))[ad])
