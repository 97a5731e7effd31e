"""Which fragments are the ad, as against the site around it."""

from jobextract.segment import Fragment, Zone

_SITE = Zone.MENU | Zone.FOOTER | Zone.DIALOG | Zone.RELATED | Zone.CONTROL


def ad_extent(fragments: list[Fragment], title: int, listed: list[int]) -> list[int]:
    """From the title to the end of the element that holds the list fields' sentences."""
    first, last = (min(listed), max(listed)) if listed else (title, len(fragments) - 1)
    body_depth = min(
        (f.shared_depth for f in fragments[first + 1 : last + 1]), default=fragments[last].depth - 1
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
