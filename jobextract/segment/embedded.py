"""What a page states for machines: JobPosting data as JSON-LD or microdata, and its meta tags."""

import html
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from lxml import etree

from jobextract.segment.dom import Element

Json = dict[str, Any]

_JSON_START = re.compile(r"(?<!CDATA)\[\s*[{\"]|\{\s*\"")
# What templates leave in JSON that they write by hand: a trailing comma, or a backslash that escapes nothing.
_SLIP = re.compile(r"(\\[\"\\/bfnrtu])|\\|,(?=\s{0,200}[}\]])")
_DECODER = json.JSONDecoder(strict=False)  # descriptions often hold raw newlines
_MICRODATA_POSTINGS = etree.XPath("//*[@itemtype][contains(@itemtype, 'JobPosting')]")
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
        return next(iter(self.texts(*path)), None)


@dataclass(slots=True)
class Embedded:
    postings: list[Posting] = field(default_factory=list)
    # By lower-case name: meta tags, and "title", "canonical" and "lang".
    meta: dict[str, tuple[str, Element]] = field(default_factory=dict)
    logos: list[tuple[str, Element]] = field(default_factory=list)  # their alt text
    scripts: list[Element] = field(default_factory=list)  # other than JSON-LD

    def meta_text(self, name: str) -> str:
        return self.meta[name][0] if name in self.meta else ""


def unescaped(text: str) -> str:
    """Plain text without its character references; publishers often escape it twice."""
    return html.unescape(html.unescape(text))


def clean(text: str) -> str:
    """Embedded text as a reader would see it."""
    return " ".join(unescaped(text).encode("utf-8", "replace").decode().split())


def read_embedded(root: Element, *, has_microdata: bool) -> Embedded:
    """`has_microdata` is False where the page's text rules it out, which saves a search of the tree."""
    found = Embedded()
    found.meta["lang"] = (root.get("lang", ""), root)
    for element in root.iter("script", "meta", "title", "link", "img"):
        tag = element.tag
        if tag == "script":
            if "ld+json" in element.get("type", "").lower():
                found.postings += [Posting(data, element) for data in _json_ld_postings(element.text or "")]
            elif element.text:
                found.scripts.append(element)
        elif tag == "img":
            alt = element.get("alt")
            if alt and len(found.logos) < _MOST_LOGOS and "logo" in " ".join(element.values())[:500].lower():
                found.logos.append((clean(alt), element))
        else:
            name, content = _meta_entry(element)
            if name and content and name not in found.meta:
                found.meta[name] = (clean(content[:_LONGEST_VALUE]), element)
    scopes = _MICRODATA_POSTINGS(root)[:_MOST_MICRODATA_POSTINGS] if has_microdata else []
    found.postings += [Posting(_microdata(scope, _DEEPEST_ITEM), scope) for scope in scopes]
    return found


def _meta_entry(element: Element) -> tuple[str | None, str | None]:
    if element.tag == "title":
        return ("title", element.text) if next(element.iterancestors("svg"), None) is None else (None, None)
    if element.tag == "link":
        return ("canonical", element.get("href")) if element.get("rel") == "canonical" else (None, None)
    name = element.get("property") or element.get("name") or element.get("itemprop") or ""
    return name.lower(), element.get("content")


def first_json(script: str) -> Any:
    """The first JSON value in a script, whatever is wrapped around it; None if it is broken."""
    start = _JSON_START.search(script)
    if start is None:
        return None
    text = script[start.start() :]
    for _ in range(2):
        try:
            return _DECODER.raw_decode(text)[0]
        except (ValueError, RecursionError):
            text = _SLIP.sub(r"\1", text)
    return None


def json_objects(value: Any) -> Iterator[Json]:
    """Every object in a JSON value, in the order written."""
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, dict):
            yield item
            pending += reversed(item.values())
        elif isinstance(item, list):
            pending += reversed(item)


def _json_ld_postings(script: str) -> list[Json]:
    if "jobposting" not in script.lower():
        return []
    objects = list(json_objects(first_json(script)))
    postings = [item for item in objects if "jobposting" in str(item.get("@type")).lower()]
    # A graph may describe the employer once and point to it by id.
    named = {item["@id"]: item for item in objects if isinstance(item.get("@id"), str) and len(item) > 1}
    for posting in postings:
        for key, value in posting.items():
            if isinstance(value, dict) and list(value) == ["@id"]:
                posting[key] = named.get(str(value["@id"]), value)
    return postings


def _microdata(scope: Element, levels: int) -> Json:
    item: Json = {}
    pending = list(reversed(scope))
    while pending:
        element = pending.pop()
        names = element.get("itemprop", "").split()
        nested = element.get("itemscope") is not None
        if names and names != ["description"]:  # the description is visible text already
            inner = _microdata(element, levels - 1) if nested and levels else None
            value = inner or element.get("content") or element.get("datetime") or _short_text(element)
            for name in names:
                item.setdefault(name, []).append(value)
        if not nested:
            pending += reversed(element)
    return item


def _short_text(element: Element) -> str:
    if next(islice(element.iter(), _MOST_ELEMENTS_IN_VALUE, None), None) is not None:
        return ""
    return "".join(element.itertext())[:_LONGEST_VALUE]
