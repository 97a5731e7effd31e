"""Parse a page and read its text as lines: what a browser would show between two breaks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from lxml import etree

from jobextract.errors import PageError
from jobextract.segment.crowded_tags import refuse_crowded_tags
from jobextract.segment.markup import (
    BLOCK_TAGS,
    ENDS_UNCLOSED,
    LONGEST_ATTRIBUTE,
    NAMING_ATTRIBUTES,
    TAG_ZONES,
    TEXTLESS_TAGS,
    Zone,
    read_name,
    read_style,
)

Element: TypeAlias = etree._Element

MAX_PIECES = 20_000
MAX_CHARACTERS = 1_000_000
TOO_MANY_PIECES = f"the page has more than {MAX_PIECES:,} pieces of text"
_SHADOW_ROOT = frozenset({"shadowrootmode", "shadowroot", "shadowmode"})  # the last is MHTML's
_TITLE_REACH = 100_000  # characters
_DOCUMENT_END = re.compile(r"</(?:html|body|HTML|BODY|Html|Body)\s{0,9}>")  # IGNORECASE is far slower
_OPEN_TITLE = re.compile(r"<(?:title|TITLE)>[^<]*")
_TITLE_END = re.compile(r"</title", re.IGNORECASE)
# A newline in the source is a break where a blank line or a bullet follows it.
_TYPED_BREAK = re.compile(r"(?<=\S)[ \t\r]{0,9}\n(?:\r?\n(?=\S)|(?=[ \t]{0,9}(?:[-*–]|\d{1,2}[.)]) ))")


@dataclass(slots=True)
class Scope:
    """An element, with what it inherits from its ancestors."""

    element: Element
    block: Element
    zones: int
    names: tuple[str, ...]  # words in the class and id of the nearest named element
    hidden_in: Element | None


@dataclass(slots=True)
class Line:
    runs: list[tuple[str, Scope]]  # its text nodes, the first never blank
    depth: int
    shared_depth: int  # of the deepest element that also holds the line before
    text: str = ""


def parse(html: str) -> Element | None:
    """The page's tree, or None if it has no element or text at all."""
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True, collect_ids=False
    )
    html = html.replace("\0", "")  # as browsers do in text; libxml2 would put U+FFFD in its place
    if (title := _OPEN_TITLE.search(html, 0, _TITLE_REACH)) and not _TITLE_END.search(html, title.end()):
        html = f"{html[: title.end()]}</title>{html[title.end() :]}"  # or it would swallow the page
    # Browsers show text after </html>; libxml2 would leave it out of the tree.
    data = _DOCUMENT_END.sub("", html).encode("utf-8", "replace")
    refuse_crowded_tags(data)
    root = etree.fromstring(data, parser)
    if any("Excessive depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise PageError("the page's markup is nested more than 2,000 levels deep")
    return root


def open_inner_documents(root: Element) -> None:
    """Make plain elements of shadow roots and of frames saved inline, both of which a browser shows."""
    for element in list(root.iter("template", "iframe")):
        if not _SHADOW_ROOT.isdisjoint(element.keys()):
            element.tag = "span"
        elif (source := element.get("srcdoc")) and (inner := parse(source)) is not None:
            element.tag, element.text = "div", None
            element.extend(inner.iterfind("body"))


def read_lines(root: Element, zones: int = 0) -> list[Line]:
    """Every line below `root` in reading order, hidden ones too."""
    reader = _LineReader()
    scope, children = Scope(root, root, zones, (), None), iter((root,))
    # A loop, as pages nest deeper than Python recurses.
    outer: list[tuple[Element, Scope, Iterator[Element]]] = []
    while True:
        element = next(children, None)
        if element is None:
            if not outer:
                break
            element, scope, children = outer.pop()
            tag = element.tag
        elif (tag := element.tag) not in TEXTLESS_TAGS:
            text, has_children = element.text, len(element)
            if text or has_children:
                if tag in BLOCK_TAGS:
                    reader.runs = None
                inner = _enter(element, tag, scope)
                if text and (reader.runs or not text.isspace()):
                    reader.add(text, inner, len(outer) + 1)
                if has_children:
                    outer.append((element, scope, children))
                    scope, children = inner, iter(element)
                    continue
        if len(outer) < reader.shallowest:
            reader.shallowest = len(outer)
        if tag in BLOCK_TAGS:
            reader.runs = None
        tail = element.tail
        if tail and (reader.runs or not tail.isspace()):
            reader.add(tail, scope, len(outer))
    if (
        sum(len(text) for line in reader.lines for text, _ in line.runs if not text.isspace())
        > MAX_CHARACTERS
    ):
        raise PageError(f"the page has more than {MAX_CHARACTERS:,} characters of text")
    for line in reader.lines:
        runs = line.runs
        line.text = _squeezed(runs[0][0] if len(runs) == 1 else "".join([text for text, _ in runs]))
    return reader.lines


def _squeezed(text: str) -> str:
    text = text.strip()
    return text if text.isprintable() and "  " not in text else " ".join(text.split())


def _enter(element: Element, tag: str, parent: Scope) -> Scope:
    zones = TAG_ZONES.get(tag, 0)
    names: tuple[str, ...] = ()
    if tag != "body" and tag != "html":  # their classes describe the page, as in "has-sidebar"
        for key, value in element.items():
            if key in NAMING_ATTRIBUTES:
                words, named_zones = read_name(value[:LONGEST_ATTRIBUTE])
                names += words
                zones |= named_zones
            elif key == "href":
                zones |= Zone.LINK
            elif key == "style":
                zones |= read_style(value[:LONGEST_ATTRIBUTE])
            elif key == "hidden":
                zones |= Zone.HIDDEN
    return Scope(
        element,
        element if tag in BLOCK_TAGS else parent.block,
        zones | parent.zones & ~ENDS_UNCLOSED.get(tag, 0),
        names or parent.names,
        element if zones & Zone.HIDDEN else parent.hidden_in,
    )


class _LineReader:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.runs: list[tuple[str, Scope]] | None = None  # of the open line
        self.shallowest = 0  # since the last text

    def add(self, text: str, scope: Scope, depth: int) -> None:
        is_preformatted = scope.zones & Zone.PREFORMATTED
        if "\n" not in (text if is_preformatted else text.strip()):
            self._add_run(text, scope, depth)
            return
        first, *others = text.split("\n") if is_preformatted else _TYPED_BREAK.split(text)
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
