"""When an extracted value counts as the labelled one. Training and evaluation share these tests."""

import re
from collections.abc import Sequence
from functools import lru_cache

from jobextract.labeler.mentions.phrases import LEGAL_FORMS
from jobextract.learning.alignment import words

_PLACE_SEPARATOR = re.compile(r"[,;|/()•·\n]|\s(?:[-–]|or|and)\s|\b\d{4,6}\b")
_DATE_CAPTIONS = frozenset("posted reposted published updated active date on ago job".split())
_COMPANY_FILLERS = LEGAL_FORMS | {"as", "the"}
MOST_EXTRA_WORDS = 2  # by which a phrase may be longer or shorter than a skill, and still name it


def same_title(found: str, accepted: Sequence[str]) -> bool:
    return _letters(found) in map(_letters, accepted)


def same_company(found: str, accepted: Sequence[str]) -> bool:
    return _letters(found, _COMPANY_FILLERS) in (_letters(name, _COMPANY_FILLERS) for name in accepted)


@lru_cache(maxsize=4096)
def _letters(name: str, ignored: frozenset[str] = frozenset()) -> str:
    return "".join(word for word in words(name.replace(".", "").replace("/", "")) if word not in ignored)


def same_place(found: str, accepted: Sequence[str]) -> bool:
    """A town agrees with its full address, and a country alone does not."""
    mine = _levels(found)
    return bool(mine) and any(
        theirs
        and (theirs[0] == mine[0] or set(theirs) <= set(mine) or set(words(place)) == set(words(found)))
        for place, theirs in zip(accepted, map(_levels, accepted), strict=True)
    )


def _levels(place: str) -> list[str]:
    return [" ".join(tokens) for piece in _PLACE_SEPARATOR.split(place) if (tokens := words(piece))]


def same_amount(found: float | None, labelled: float | None) -> bool:
    return found == labelled if found is None or labelled is None else abs(found - labelled) <= 0.0101


def same_date_text(found: str, labelled: str) -> bool:
    mine, theirs = (
        [word for word in words(text) if word not in _DATE_CAPTIONS] for text in (found, labelled)
    )
    return mine == theirs


def skill_tally(given: Sequence[str], labelled: Sequence[str]) -> tuple[int, int, int, int]:
    """Pairs, skills given, pairs, skills labelled. In a pair, one has all the other's words."""
    mine, theirs = _word_sets(given), _word_sets(labelled)
    nested = [
        (len(a ^ b), i, j) for i, a in enumerate(mine) for j, b in enumerate(theirs) if a <= b or b <= a
    ]
    pairs: dict[int, int] = {}
    for extra_words, own, other in sorted(nested):
        if extra_words <= MOST_EXTRA_WORDS and own not in pairs and other not in pairs.values():
            pairs[own] = other
    return len(pairs), len(mine), len(pairs), len(theirs)


def _word_sets(skills: Sequence[str]) -> list[frozenset[str]]:
    split = (re.findall(r"[\w+#]+", skill.casefold()) for skill in skills)
    return list(dict.fromkeys(frozenset(word.removesuffix("s") for word in own) for own in split if own))
