"""Parse a page and read its text as lines: what a browser would show between two breaks."""

import re
from dataclasses import dataclass

from lxml import etree

from jobextract.errors import PageError
from jobextract.segment.markup import (
    BLOCK_TAGS,
    LONGEST_ATTRIBUTE,
    NAMING_ATTRIBUTES,
    TAG_ZONES,
    TEXTLESS_TAGS,
    Zone,
    read_name,
    read_style,
)

Element = etree._Element

MAX_PIECES = 50_000
TOO_MANY_PIECES = f"the page has more than {MAX_PIECES:,} pieces of text"
_DOCUMENT_END = re.compile(r"</(?:html|body)\s{0,9}>", re.IGNORECASE)
# A newline in the source is a break where a blank line or a bullet follows it.
_TYPED_BREAK = re.compile(r"(?<=\S)[ \t\r]{0,9}\n(?:\r?\n(?=\S)|(?=[ \t]{0,9}(?:[-*–]|\d{1,2}[.)]) ))")


@dataclass(slots=True)
class Scope:
    """An element, with what it inherits from its ancestors."""

    element: Element
    block: Element
    zones: int
    names: tuple[str, ...]  # words in the class and id of the nearest named element
    outer_names: tuple[str, ...]  # and of the named element around that one
    hidden_in: Element | None


@dataclass(slots=True)
class Line:
    runs: list[tuple[str, Scope]]  # its text nodes, the first never blank
    depth: int
    shared_depth: int  # of the deepest element that also holds the line before

    @property
    def text(self) -> str:
        return " ".join("".join([text for text, _ in self.runs]).split())


def parse(html: str) -> Element | None:
    """The page's tree, or None if it has no element or text at all."""
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True, collect_ids=False
    )
    # Browsers show text after </html>; libxml2 would leave it out of the tree.
    root = etree.fromstring(_DOCUMENT_END.sub("", html).encode("utf-8", "replace"), parser)
    if any("Excessive depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise PageError("the page's markup is nested more than 2,000 levels deep")
    return root


def read_lines(root: Element, zones: int = 0) -> list[Line]:
    """Every line below `root` in reading order, hidden ones too."""
    reader = _LineReader()
    scope = Scope(root, root, zones, (), (), None)
    outer: list[Scope] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = element.tag
        if event == "start":
            outer.append(scope)
            if tag in TEXTLESS_TAGS:
                walk.skip_subtree()
                continue
            scope = _enter(element, tag, scope)
            text = element.text
        else:
            scope = outer.pop()
            if len(outer) < reader.shallowest:
                reader.shallowest = len(outer)
            text = element.tail if outer else None
        if tag in BLOCK_TAGS:
            reader.runs = None
        if text and (reader.runs or not text.isspace()):
            reader.add(text, scope, len(outer))
    return reader.lines


def _enter(element: Element, tag: str, parent: Scope) -> Scope:
    zones = TAG_ZONES.get(tag, 0)
    names: tuple[str, ...] = ()
    for key, value in element.items():
        if key in NAMING_ATTRIBUTES:
            words, named_zones = read_name(value[:LONGEST_ATTRIBUTE])
            names += words
            zones |= named_zones
        elif key == "style":
            zones |= read_style(value[:LONGEST_ATTRIBUTE])
        elif key == "hidden":
            zones |= Zone.HIDDEN
    if tag in ("html", "body"):  # their classes describe the page, as in "has-sidebar"
        zones, names = 0, ()
    return Scope(
        element,
        element if tag in BLOCK_TAGS else parent.block,
        zones | parent.zones,
        names or parent.names,
        parent.names if names else parent.outer_names,
        element if zones & Zone.HIDDEN else parent.hidden_in,
    )


class _LineReader:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.runs: list[tuple[str, Scope]] | None = None  # of the open line
        self.shallowest = 0  # since the last text

    def add(self, text: str, scope: Scope, depth: int) -> None:
        if "\n" not in text:
            self._add_run(text, scope, depth)
            return
        first, *others = text.split("\n") if scope.zones & Zone.PREFORMATTED else _TYPED_BREAK.split(text)
        self._add_run(first, scope, depth)
        for other in others:
            self.runs = None
            self._add_run(other, scope, depth)

    def _add_run(self, text: str, scope: Scope, depth: int) -> None:
        if self.runs and scope.hidden_in is not self.runs[0][1].hidden_in:
            if scope.hidden_in is not None:
                return  # a hidden word in a visible sentence
            self.runs = None
        if self.runs:
            before, before_scope = self.runs[-1]
            if text and _styled_apart(before, before_scope, text, scope):
                text = " " + text
            self.runs.append((text, scope))
        elif text.strip():
            if len(self.lines) == MAX_PIECES:
                raise PageError(TOO_MANY_PIECES)
            self.runs = [(text, scope)]
            self.lines.append(Line(self.runs, depth, min(self.shallowest, depth)))
        self.shallowest = depth


def _styled_apart(before: str, before_scope: Scope, after: str, after_scope: Scope) -> bool:
    """Whether two touching inline elements are separate words, as in <b>Berlin</b><b>Full-time</b>."""
    last, first = before[-1:], after[0]
    return (
        (first.isupper() or first.isdigit() or first in "$£€")
        and (last.islower() or last in ":)" or (last.isalnum() and after[1:2].islower()))
        and before_scope is not after_scope
    )
