"""Word on a page that its job is gone, or takes no more applications."""

import re
from collections.abc import Iterable

from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.features.survey import Outline
from jobextract.segment import Zone

_ABOVE, _BELOW = 40, 3  # fragments from the title
_NOT_THIS_JOB = Zone.RELATED | Zone.DIALOG | Zone.FOOTER | Zone.MENU | Zone.HIDDEN


def notices(page: PageFeatures, phrases: Iterable[str], conditions: re.Pattern[str]) -> list[int]:
    """The fragments that say one of the phrases outright: not as a question, nor under "until" or "if"."""
    found, text = [], page.notices
    for phrase in filter(text.__contains__, phrases):
        for index, fragment in enumerate(page.document.fragments):
            before, said, after = fragment.text.lower().partition(phrase)
            if said and not (fragment.zones & _NOT_THIS_JOB or "?" in after or conditions.search(before)):
                found.append(index)
    return found


def is_atop(found: list[int], page: PageFeatures, ad: Outline) -> bool:
    """Whether one of the notices stands atop a shown ad. Further down, CSS mostly hides such words."""
    is_shown = not page.document.fragments[ad.body_start].zones & Zone.EMBEDDED
    return is_shown and any(ad.title - _ABOVE <= index <= ad.title + _BELOW for index in found)
