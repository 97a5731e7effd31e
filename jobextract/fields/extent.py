"""Which fragments are the ad, as against the site around it."""

from typing import NamedTuple

from jobextract.fields.draft import Draft, once_a_page
from jobextract.fields.lists import unadapted_items
from jobextract.fields.singles import chosen
from jobextract.segment import Fragment, Zone

_SITE = Zone.MENU | Zone.FOOTER | Zone.DIALOG | Zone.RELATED | Zone.CONTROL
FACTS_AFTER_BODY = 25  # fragments; a sidebar of facts often follows the ad in the markup


class Extent(NamedTuple):
    """Indices of fragments. Adapting to unlabelled ads moves neither, nor so the values read from them."""

    ad: list[int]
    listed: list[int]  # the sentences of the list fields


@once_a_page
def extent_of(draft: Draft) -> Extent:
    listed = [index for indices in unadapted_items(draft).values() for index in indices]
    return Extent(_ad_indices(draft.document.fragments, _headline(draft), listed), listed)


def ad_fragments(draft: Draft) -> list[Fragment]:
    return [draft.document.fragments[index] for index in extent_of(draft).ad]


def _headline(draft: Draft) -> int:
    """The line that gives the title above the ad's body. Pages repeat it in prose and at the foot."""
    is_given = any(basis.origin == "embedded" and basis.confidence == 1 for basis in draft.bases("title"))
    title, ad = None if is_given else chosen(draft).get("title"), draft.scores.outline
    lines = [m.fragment for m in title.spellings if m.is_on_line] if title else []
    return next((line for line in lines if line <= ad.body_start), min(ad.title, ad.body_start))


def _ad_indices(fragments: list[Fragment], title: int, listed: list[int]) -> list[int]:
    """From the title to the end of the element that holds the list fields' sentences."""
    first, last = (min(listed), max(listed)) if listed else (title, len(fragments) - 1)
    body_depth = min(
        [f.shared_depth for f in fragments[first + 1 : last + 1]], default=fragments[last].depth - 1
    )
    end = last + 1
    while end < len(fragments) and fragments[end].shared_depth >= body_depth:
        end += 1
    start = min(title, first)
    keep = set(listed) | {title}
    return [
        index
        for index in range(start, max(end, title + 1))
        if index in keep or not fragments[index].zones & _SITE
    ]


def ad_text(fragments: list[Fragment]) -> str:
    """The fragments as plain text, a line of the page to a line."""
    pieces = []
    for before, fragment in zip([None, *fragments], fragments, strict=False):
        pieces += [" " if before and before.line == fragment.line else "\n", fragment.text]
    return "".join(pieces[1:])
