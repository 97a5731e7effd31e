"""What the stage for `preferred` sees of each sentence that asks for something: its cues and its headings."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from jobextract.labeler.features.blocks import HashedBlocks
from jobextract.labeler.features.hashing import RowBuilder
from jobextract.labeler.profile.ad import Sentence
from jobextract.labeler.profile.tokens import add_names
from jobextract.values.terms.preference import CUES, LONGEST_ASK, is_preferred_section
from jobextract.values.words import plain_words

_NEAR = 6  # words before a cue in which a comma or an "and" may confine it to a part of the sentence

ASK_BLOCKS = HashedBlocks[Sequence[Sentence]]()


@lru_cache(maxsize=256)
def _words(text: str) -> list[str]:
    return plain_words(text[:LONGEST_ASK])


@lru_cache(maxsize=256)
def _of_heading(heading: str) -> list[str]:
    words = _words(heading)
    kinds = sorted({*CUES.meanings(words)} | ({"weak"} if is_preferred_section(heading) else set()))
    rules = [f"{kinds}", *(f"{kind} {copy}" for kind in kinds for copy in "ab")]  # twice, to weigh more
    return [*rules, *dict.fromkeys(words), *map(" ".join, pairwise(words))]


def _of_cues(words: list[str]) -> list[str]:
    cues = list(CUES.find(words))
    names = [f"{sorted({kind for kind, _, _ in cues})}"]
    for kind, start, end in cues:
        before, after = words[:start], words[end:]
        is_last = not any(map(str.isalnum, after))
        names += [
            " ".join(words[start:end]),
            f"{kind} at {(start > 1) + (start > 4) + (start > 12)} {is_last}",
            f"{kind} in brackets {before.count('(') > before.count(')')}",
            f"{kind} in a clause {';' in words} {',' in before[-_NEAR:]} {'-' in before}",
            f"{kind} after {before[-1:]}",
            f"{kind} before {after[:1]}",
        ]
    return names


@ASK_BLOCKS.block("headings@1")
def _headings(rows: RowBuilder, asks: Sequence[Sentence]) -> None:
    add_names(rows, "ask heading", [_of_heading(ask.heading) for ask in asks], 0.7)
    add_names(rows, "outer heading", [_of_heading(ask.outer_heading)[:1] for ask in asks], 0.7)


@ASK_BLOCKS.block("cues@1")
def _cues(rows: RowBuilder, asks: Sequence[Sentence]) -> None:
    add_names(rows, "cue", [_of_cues(_words(ask.text)) for ask in asks], 1.2)


@ASK_BLOCKS.block("ends@1")
def _ends(rows: RowBuilder, asks: Sequence[Sentence]) -> None:
    """Wishes that the table of cues lacks mostly open or close the sentence."""
    ends = [[*words[:3], *words[-4:]] for words in (_words(ask.text) for ask in asks)]
    add_names(rows, "ask end", ends, 0.5)
