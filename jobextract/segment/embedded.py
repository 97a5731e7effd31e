"""What a page states for machines: JobPosting data as JSON-LD, microdata or RDFa, and its meta tags."""

import html
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from lxml import etree

from jobextract.segment.dom import Element, open_inner_document
from jobextract.segment.linked_data import Graph, is_linked, is_posting, without_prefix
from jobextract.segment.loose_json import Json, first_json, json_objects


class _Syntax(NamedTuple):
    """A way to mark properties with attributes."""

    postings: etree.XPath
    names: str
    opens_item: str


_MICRODATA = _Syntax(etree.XPath("//@itemtype[contains(., 'JobPosting')]/.."), "itemprop", "itemscope")
_RDFA = _Syntax(etree.XPath("//@typeof[contains(., 'JobPosting')]/.."), "property", "typeof")
_DEEPEST_ITEM = 4
_MOST_MICRODATA_POSTINGS = 5
_MOST_LOGOS = 6
_MOST_ELEMENTS_IN_VALUE = 30
_LONGEST_VALUE = 2000  # characters


@dataclass(slots=True)
class Posting:
    """A schema.org JobPosting, and the element that holds it."""

    data: Json
    element: Element

    def all(self, *path: str) -> list[Any]:
        """The values at a path of keys. Any step may be a list, and a bare value stands for its `name`."""
        if path and path[0] not in self.data:
            return []
        values: list[Any] = [self.data]
        for key in path:
            found = [
                item.get(key) if isinstance(item, dict) else item if key == "name" else None
                for item in values
            ]
            values = [item for value in found for item in (value if isinstance(value, list) else [value])]
        return [value for value in values if value is not None]

    def texts(self, *path: str) -> list[str]:
        plain = (value for value in self.all(*path) if isinstance(value, str | int | float))
        return [text for value in plain if (text := clean(str(value)))]

    def text(self, *path: str) -> str | None:
        if len(path) == 1 and isinstance(value := self.data.get(path[0], ""), str):
            return clean(value) or None
        return next(iter(self.texts(*path)), None)


@dataclass(slots=True)
class Embedded:
    postings: list[Posting] = field(default_factory=list)
    # By lower-case name: meta tags, and "title", "canonical" and "lang".
    meta: dict[str, tuple[str, Element]] = field(default_factory=dict)
    logos: list[tuple[str, Element]] = field(default_factory=list)  # their alt text

    def meta_text(self, name: str) -> str:
        return self.meta[name][0] if name in self.meta else ""


def unescaped(text: str) -> str:
    """Plain text without its character references; publishers often escape it twice."""
    return html.unescape(html.unescape(text))


def clean(text: str) -> str:
    """Embedded text as a reader would see it."""
    if "&" not in text and "  " not in text and text.isprintable():
        return text.strip()
    return " ".join(unescaped(text).encode("utf-8", "replace").decode().split())


def read_embedded(root: Element, page: str) -> Embedded:
    """`page` is the text that `root` was parsed from. The same pass opens the page's inner documents."""
    found = Embedded()
    found.meta["lang"] = (root.get("lang", ""), root)
    json_ld = []
    for element in list(root.iter("script", "meta", "title", "link", "img", "template", "iframe")):
        tag = element.tag
        if tag == "script":
            if "ld+json" in element.get("type", "").lower():
                json_ld.append((element.text or "", element))
        elif tag == "img":
            alt = len(found.logos) < _MOST_LOGOS and element.get("alt")
            if alt and "logo" in " ".join(element.values())[:500].lower():
                found.logos.append((clean(alt), element))
        elif tag == "template" or tag == "iframe":
            open_inner_document(element)
        else:
            name, content = _meta_entry(element)
            if name and content and name not in found.meta:
                found.meta[name] = (clean(content[:_LONGEST_VALUE]), element)
    found.postings = _json_ld_postings(json_ld)
    # Counting in the text saves most pages two searches of the tree.
    is_marked_up = page.count("JobPosting") > sum(text.count("JobPosting") for text, _ in json_ld)
    for syntax in (_MICRODATA, _RDFA) if is_marked_up else ():
        scopes = syntax.postings(root)[:_MOST_MICRODATA_POSTINGS]
        found.postings += [Posting(_marked_up(scope, syntax, _DEEPEST_ITEM), scope) for scope in scopes]
    return found


def _meta_entry(element: Element) -> tuple[str | None, str | None]:
    if element.tag == "title":
        return ("title", element.text) if next(element.iterancestors("svg"), None) is None else (None, None)
    if element.tag == "link":
        return ("canonical", element.get("href")) if element.get("rel") == "canonical" else (None, None)
    name = element.get("property") or element.get("name") or element.get("itemprop") or ""
    return name.lower(), element.get("content")


def _json_ld_postings(scripts: list[tuple[str, Element]]) -> list[Posting]:
    stating = [(text, script) for text, script in scripts if "jobposting" in text.lower()]
    postings = [
        Posting(item, script)
        for text, script in stating
        for item in json_objects(first_json(text))
        if is_posting(item) and not item.keys() <= {"@id", "@type"}
    ]
    if not any(is_linked(text) for text, _ in stating):
        return postings
    graph = Graph([first_json(text) for text, _ in scripts])
    return [Posting(graph.plain(posting.data), posting.element) for posting in postings]


def _marked_up(scope: Element, syntax: _Syntax, levels: int) -> Json:
    """The properties that the elements within `scope` are marked with."""
    item: Json = {}
    pending = list(reversed(scope))
    while pending:
        element = pending.pop()
        names = list(map(without_prefix, element.get(syntax.names, "").split()))
        nested = element.get(syntax.opens_item) is not None
        content = element.get("content") or element.get("datetime")
        if names and (content or names != ["description"]):  # else it is visible text already
            inner = _marked_up(element, syntax, levels - 1) if nested and levels else None
            value = inner or content or _short_text(element)
            for name in names:
                item.setdefault(name, []).append(value)
        if not nested:
            pending += reversed(element)
    return item


def _short_text(element: Element) -> str:
    if next(islice(element.iter(), _MOST_ELEMENTS_IN_VALUE, None), None) is not None:
        return ""
    return "".join(element.itertext())[:_LONGEST_VALUE]
