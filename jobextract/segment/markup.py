"""What tags, class names and styles say about an element, by conventions that hold across sites."""

import re
from functools import lru_cache
from typing import Final

from jobextract.patterns import on_first_use


class Zone:
    """Bit flags for what encloses a piece of text. Plain integers: `enum.IntFlag` is far slower."""

    BOLD: Final = 1 << 0
    LINK: Final = 1 << 1
    ITEM: Final = 1 << 2
    CELL: Final = 1 << 3
    HEADING: Final = 1 << 4
    LABEL: Final = 1 << 5
    CONTROL: Final = 1 << 6
    MENU: Final = 1 << 7
    HEADER: Final = 1 << 8
    FOOTER: Final = 1 << 9
    ASIDE: Final = 1 << 10
    FORM: Final = 1 << 11
    DIALOG: Final = 1 << 12
    RELATED: Final = 1 << 13
    MAIN: Final = 1 << 14
    DESCRIPTION: Final = 1 << 15
    EMBEDDED: Final = 1 << 16
    HIDDEN: Final = 1 << 17
    PREFORMATTED: Final = 1 << 18
    COUNT: Final = 19
    CONTENT_COUNT: Final = 16  # the later ones say how the text was stored, which no label depends on

    # The site around the ad.
    CHROME: Final = MENU | HEADER | FOOTER | ASIDE | FORM | DIALOG | RELATED


HEADING_TAGS = frozenset("h1 h2 h3 h4 h5 h6".split())
BLOCK_TAGS = HEADING_TAGS | frozenset(
    """address article aside blockquote body button caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form header hgroup hr html legend li main menu nav ol p pre section summary table
    tbody td tfoot th thead tr ul br""".split()
)
# Not `head`: a stray tag in it can leave the whole page there.
TEXTLESS_TAGS = frozenset(
    """audio canvas datalist iframe link map math meta noembed noframes object option script select style svg
    template textarea title video""".split()
)

TAG_ZONES = {
    **dict.fromkeys(HEADING_TAGS, Zone.HEADING),
    **dict.fromkeys(("b", "strong", "u"), Zone.BOLD),
    **dict.fromkeys(("dt", "th", "label", "legend", "summary"), Zone.LABEL),
    **dict.fromkeys(("main", "article"), Zone.MAIN),
    **dict.fromkeys(("del", "s", "strike"), Zone.HIDDEN),  # what is struck out no longer holds
    "aside": Zone.ASIDE,
    "button": Zone.CONTROL,
    "dialog": Zone.DIALOG,
    "footer": Zone.FOOTER,
    "form": Zone.FORM,
    "header": Zone.HEADER,
    "li": Zone.ITEM,
    "nav": Zone.MENU,
    "noscript": Zone.HIDDEN,
    "pre": Zone.PREFORMATTED,
    "td": Zone.CELL,
}
# A list inside a heading or a link means that one of those was never closed.
ENDS_UNCLOSED = {
    "p": Zone.HEADING,
    "table": Zone.HEADING,
    **dict.fromkeys(("ul", "ol"), Zone.HEADING | Zone.LINK | Zone.BOLD),
}
NAME_ZONES = {
    **dict.fromkeys("nav navbar navigation menu submenu breadcrumb breadcrumbs dropdown".split(), Zone.MENU),
    **dict.fromkeys("footer contentinfo copyright".split(), Zone.FOOTER),
    **dict.fromkeys("sidebar complementary".split(), Zone.ASIDE),
    **dict.fromkeys("cookie cookies consent modal dialog popup gdpr".split(), Zone.DIALOG),
    **dict.fromkeys("similar related recommended recommendations suggested viewed".split(), Zone.RELATED),
    **dict.fromkeys("description desc jobdescription".split(), Zone.DESCRIPTION),
}
# Classes that CSS frameworks hide or strike out with, unless another shows the element on wider screens.
HIDING_CLASSES = frozenset(
    """hidden d-none is-hidden ng-hide sf-hidden line-through text-decoration-line-through strikethrough
    strike-through strike strikeout""".split()
)
_SHOWN_WHEN_WIDE = on_first_use(r"\b(?:sm|md|lg|xl)[:-]!?(?:block|flex|grid|inline|table)")
_NAME_WORD = re.compile(r"[A-Za-z](?:(?<=[a-z])[a-z]{2,19}|(?<=[A-Z])(?:[a-z]{3,20}|[A-Z]{2,19}(?![a-z])))")
_STYLE_ZONES = (
    (re.compile(r"(?<![\w-])(?:display: ?none|visibility: ?hidden)|line-through"), Zone.HIDDEN),
    (re.compile(r"font-weight: ?(?:bold|[6-9]00)"), Zone.BOLD),
    (re.compile(r"white-space: ?pre"), Zone.PREFORMATTED),
)
NAMING_ATTRIBUTES = frozenset(
    """class id role itemprop data-testid data-test data-test-id data-qa data-cy data-ui data-automation
    data-automation-id""".split()
)
LONGEST_ATTRIBUTE = 300
_MOST_NAMES = 8_000
_TELLING_WORDS = frozenset([*NAME_ZONES, *_NAME_WORD.findall(" ".join(HIDING_CLASSES))])


class _Names(dict[str, tuple[tuple[str, ...], int]]):
    """For a class, id or like attribute, its words and the zones that they open."""

    def __missing__(self, name: str) -> tuple[tuple[str, ...], int]:
        if len(name) > LONGEST_ATTRIBUTE:
            return self[name[:LONGEST_ATTRIBUTE]]
        found = _NAME_WORD.findall(name)
        if not name.islower():
            found = [word.lower() for word in found]
        words = tuple(dict.fromkeys(found) if len(found) > 1 else found)
        zones = 0
        if not _TELLING_WORDS.isdisjoint(words):
            for word in words:
                zones |= NAME_ZONES.get(word, 0)
            if not HIDING_CLASSES.isdisjoint(name.split()) and not _SHOWN_WHEN_WIDE.search(name):
                zones |= Zone.HIDDEN
        if len(self) >= _MOST_NAMES:
            self.clear()
        self[name] = read = words, zones
        return read


NAMES = _Names()


@lru_cache(maxsize=2_000)
def read_style(style: str) -> int:
    """The zones that an inline style opens."""
    style = " ".join(style.lower().replace(" :", ":").split())
    return sum(zone for pattern, zone in _STYLE_ZONES if pattern.search(style))
