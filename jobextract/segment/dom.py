"""Parse a page and read its text as lines: what a browser would show between two breaks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from lxml import etree

from jobextract.errors import PageError
from jobextract.patterns import on_first_use
from jobextract.segment.crowded_tags import refuse_crowded_tags
from jobextract.segment.markup import (
    BLOCK_TAGS,
    ENDS_UNCLOSED,
    LONGEST_ATTRIBUTE,
    NAMES,
    NAMING_ATTRIBUTES,
    TAG_ZONES,
    TEXTLESS_TAGS,
    Zone,
    read_style,
)

Element: TypeAlias = etree._Element

MAX_PIECES = 20_000
MAX_CHARACTERS = 1_000_000
TOO_MANY_PIECES = f"the page has more than {MAX_PIECES:,} pieces of text"
_SHADOW_ROOT = frozenset({"shadowrootmode", "shadowroot", "shadowmode"})  # the last is MHTML's
# For a tag: the zones that it opens, those that it may inherit, and whether its attributes are read. The
# classes of <html> and <body> describe the page, as in "has-sidebar".
_TAGS = {
    tag: (TAG_ZONES.get(tag, 0), ~ENDS_UNCLOSED.get(tag, 0), tag not in ("html", "body"))
    for tag in (*TAG_ZONES, *ENDS_UNCLOSED, "html", "body")
}
_OTHER_TAG = (0, ~0, True)
_LINK, _HIDDEN, _PREFORMATTED = Zone.LINK, Zone.HIDDEN, Zone.PREFORMATTED  # a global is the faster to read
_ENDING = 6_000  # bytes
_TITLE_REACH = 100_000  # characters
_DOCUMENT_END = re.compile(rb"</(?:html|body|HTML|BODY|Html|Body)\s{0,9}>")  # IGNORECASE is far slower
_OPEN_TITLE = re.compile(r"<(?:title|TITLE)>[^<]*")
_TITLE_END = re.compile(r"</title", re.IGNORECASE)
# A newline in the source is a break where a blank line or a bullet follows it.
_TYPED_BREAK = on_first_use(r"(?<=\S)[ \t\r]{0,9}\n(?:\r?\n(?=\S)|(?=[ \t]{0,9}(?:[-*–]|\d{1,2}[.)]) ))")
_ENDS_DATE = on_first_use(r"(?<!\d)(?:19|20)\d\d(?:-\d\d-\d\d)?$")
_OPENS_DATE = on_first_use(r"(?:\d\d?|\d{4})[-/.]\d\d?[-/.]\d|\d\d?\.? \w+\.? \d{4}")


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
    text: str
    scope: Scope  # of its first text
    depth: int
    shared_depth: int  # of the deepest element that also holds the line before
    runs: list[tuple[str, Scope]] | None = None  # its text nodes that are not blank, if it has several


def parse(html: str) -> Element | None:
    """The page's tree, or None if it has no element or text at all."""
    if (title := _OPEN_TITLE.search(html, 0, _TITLE_REACH)) and not _TITLE_END.search(html, title.end()):
        html = f"{html[: title.end()]}</title>{html[title.end() :]}"  # or it would swallow the page
    page = html.encode("utf-8", "replace")
    if 0 in page:  # browsers drop it from text; libxml2 would put U+FFFD in its place
        page = page.replace(b"\0", b"")
    refuse_crowded_tags(page)
    # Browsers show text after </body> as part of the body, and libxml2 does not. Few pages have that tag
    # anywhere but near their end, so the rest is searched only when the tree shows the need.
    end = max(page.rfind(b"<", 0, -_ENDING), 0)
    root = _tree(page[:end] + _DOCUMENT_END.sub(b"", page[end:]))
    if end and (root is None or _ends_early(root)):
        return _tree(_DOCUMENT_END.sub(b"", page))
    return root


def _tree(page: bytes) -> Element | None:
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True, collect_ids=False
    )
    root = etree.fromstring(page, parser)
    if any("Excessive depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise PageError("the page's markup is nested more than 2,000 levels deep")
    return root


def _ends_early(root: Element) -> bool:
    body = root.find("body")
    if body is None or root.getnext() is not None or body.getnext() is not None:
        return True
    return bool(body.tail and not body.tail.isspace())


def open_inner_document(element: Element) -> None:
    """Make a plain element of a shadow root or of a frame saved inline, both of which a browser shows."""
    if not _SHADOW_ROOT.isdisjoint(element.keys()):
        element.tag = "span"
    elif (source := element.get("srcdoc")) and (inner := parse(source)) is not None:
        element.tag, element.text = "div", None
        element.extend(inner.iterfind("body"))


def read_lines(root: Element, zones: int = 0) -> list[Line]:
    """Every line below `root` in reading order, hidden ones too."""
    reader = _LineReader()
    add, depth = reader.add, 0
    scope, children = Scope(root, root, zones, (), None), iter((root,))
    # A loop, as pages nest deeper than Python recurses.
    outer: list[tuple[Element, bool, Scope, Iterator[Element]]] = []
    while True:
        for element in children:
            tag = element.tag
            if is_block := tag in BLOCK_TAGS:
                reader.line = None
            if is_block or tag not in TEXTLESS_TAGS:
                text = element.text
                if text and reader.line is None and text.isspace():
                    text = None
                if len(element):
                    outer.append((element, is_block, scope, children))
                    scope, children = _enter(element, tag, is_block, scope), iter(element)
                    depth += 1
                    if text:
                        add(text, scope, depth)
                    break
                if text:
                    add(text, _enter(element, tag, is_block, scope), depth + 1)
                    if depth < reader.shallowest:
                        reader.shallowest = depth
                    if is_block:
                        reader.line = None
            if (tail := element.tail) and (reader.line or not tail.isspace()):
                add(tail, scope, depth)
        else:
            if not outer:
                return reader.finished()
            element, is_block, scope, children = outer.pop()
            depth -= 1
            if depth < reader.shallowest:
                reader.shallowest = depth
            if is_block:
                reader.line = None
            if (tail := element.tail) and (reader.line or not tail.isspace()):
                add(tail, scope, depth)


def _enter(element: Element, tag: str, is_block: bool, parent: Scope) -> Scope:
    zones, inherited, is_named = _TAGS.get(tag, _OTHER_TAG)
    names: tuple[str, ...] = ()
    if is_named:
        for key, value in element.items():
            if key in NAMING_ATTRIBUTES:
                words, named_zones = NAMES[value]
                names += words
                zones |= named_zones
            elif key == "href":
                zones |= _LINK
            elif key == "style":
                zones |= read_style(value[:LONGEST_ATTRIBUTE])
            elif key == "hidden":
                zones |= _HIDDEN
    return Scope(
        element,
        element if is_block else parent.block,
        zones | parent.zones & inherited,
        names or parent.names,
        element if zones & _HIDDEN else parent.hidden_in,
    )


class _LineReader:
    __slots__ = ("characters", "is_spaced", "line", "lines", "shallowest")

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.line: Line | None = None  # the open one
        self.is_spaced = False  # whether white space follows its last run
        self.shallowest = 0  # since the last text
        self.characters = 0

    def add(self, text: str, scope: Scope, depth: int, may_break: bool = True) -> None:
        words = text.strip()
        if may_break and "\n" in (text if scope.zones & _PREFORMATTED else words):
            self._add_broken(text, scope, depth)
            return
        line = self.line
        if line and scope.hidden_in is not line.scope.hidden_in:
            if scope.hidden_in is not None:
                return  # a hidden word in a visible sentence
            line = self.line = None
        if not words:
            self.is_spaced = self.is_spaced or bool(text)
            self.shallowest = depth
            return
        self.characters += len(text)
        if "  " in words or not words.isprintable():
            words = " ".join(words.split())
        if line is None:
            if len(self.lines) == MAX_PIECES:
                raise PageError(TOO_MANY_PIECES)
            self.line = Line(words, scope, depth, self.shallowest if self.shallowest < depth else depth)
            self.lines.append(self.line)
        else:
            runs = line.runs = line.runs or [(line.text, line.scope)]
            is_apart = self.is_spaced or text[0].isspace() or _styled_apart(*runs[-1], text, scope)
            runs.append((" " + words if is_apart else words, scope))
        self.is_spaced = text[-1].isspace()
        self.shallowest = depth

    def _add_broken(self, text: str, scope: Scope, depth: int) -> None:
        first, *others = text.split("\n") if scope.zones & _PREFORMATTED else _TYPED_BREAK.split(text)
        self.add(first, scope, depth, may_break=False)
        for other in others:
            self.line = None
            self.add(other, scope, depth, may_break=False)

    def finished(self) -> list[Line]:
        if self.characters > MAX_CHARACTERS:
            raise PageError(f"the page has more than {MAX_CHARACTERS:,} characters of text")
        for line in self.lines:
            if line.runs:
                line.text = "".join([text for text, _ in line.runs])
        return self.lines


def _styled_apart(before: str, before_scope: Scope, after: str, after_scope: Scope) -> bool:
    """Whether two touching inline elements are separate words, as in <b>Berlin</b><b>Full-time</b>."""
    last, first = before[-1], after[0]
    if before_scope is after_scope:
        return False
    if last.isalnum() and first.isalnum() and "time" in (before_scope.element.tag, after_scope.element.tag):
        return True
    if last.isdigit() and first.isdigit() and _ENDS_DATE.search(before[-10:]) and _OPENS_DATE.match(after):
        return True
    return (first.isupper() or first.isdigit() or first in "$£€") and (
        last.islower() or last in ":)" or (last.isalnum() and after[1:2].islower())
    )
