"""When an extracted value counts as the labelled one. Training and evaluation share these tests."""

import re
from collections.abc import Sequence

from jobextract.labeler.mentions.phrases import LEGAL_FORMS
from jobextract.learning.alignment import words

_PLACE_SEPARATOR = re.compile(r"[,;|/()•·\n]|\s(?:[-–]|or|and)\s|\b\d{4,6}\b")
_DATE_CAPTIONS = frozenset("posted reposted published updated active date on ago job".split())
_COMPANY_FILLERS = LEGAL_FORMS | {"as", "the"}


def same_title(found: str, accepted: Sequence[str]) -> bool:
    return _letters(found) in map(_letters, accepted)


def same_company(found: str, accepted: Sequence[str]) -> bool:
    return _letters(found, _COMPANY_FILLERS) in (_letters(name, _COMPANY_FILLERS) for name in accepted)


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
