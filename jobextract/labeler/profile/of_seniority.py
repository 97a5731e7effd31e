"""What the seniority stage sees: the title, its words of rank, and what the ad says of level and staff."""

from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from jobextract import languages
from jobextract.labeler.features.blocks import HashedBlocks
from jobextract.labeler.features.hashing import RowBuilder
from jobextract.labeler.profile.ad import AdText
from jobextract.labeler.profile.of_titles import title_words
from jobextract.labeler.profile.tokens import crc, lemma, words_of

_TEXT_WEIGHT = 2.0  # the length of the row of the ad's words, beside 1 for each word of the title
_SHORTEST_ENDING = 6  # letters of a word of rank that may end a compound, as in "Teamleiter"

SENIORITY_BLOCKS = HashedBlocks[AdText]()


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


def _add(rows: RowBuilder, family: str, names: list[str], weight: float) -> None:
    rows.add(0, family, np.zeros(len(names), np.int32), np.array([*map(crc, names)], np.int64), weight)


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
def _title_words(rows: RowBuilder, ad: AdText) -> None:
    head, tail = title_words(ad.title)
    _add(rows, "title word", [*head, *tail, *map(" ".join, pairwise(["^", *head, "$"]))], 0.6)


@SENIORITY_BLOCKS.block("ranks@1")
def _rank_words(rows: RowBuilder, ad: AdText) -> None:
    head, tail = map(_ranks_in, title_words(ad.title))
    ranks = sorted({*head, *tail})
    text = ad.text.lower().replace("-", " ")
    stated = sorted({kind for statement, kind in _statements() if statement in text})
    names = [*ranks, *(f"head {rank}" for rank in head), f"all {ranks}"]
    names += [f"says {kind} {beside}" for kind in stated for beside in ("", ranks)]
    _add(rows, "rank", names, 1.5)


@SENIORITY_BLOCKS.block("ad words@1")
def _ad_words(rows: RowBuilder, ad: AdText) -> None:
    stems, _ = ad.tokens.stem_counts
    rows.add(0, "ad word", np.zeros(len(stems), np.int32), stems, _TEXT_WEIGHT / len(stems) ** 0.5)
