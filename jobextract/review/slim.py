"""A page without what extraction never reads, small enough to travel in a report and in its labels."""

from dataclasses import fields, is_dataclass
from typing import Any

from lxml import etree

from jobextract.segment import Document, segment
from jobextract.segment.dom import Element, parse
from jobextract.segment.markup import LONGEST_ATTRIBUTE, NAMING_ATTRIBUTES, read_style

READ_ATTRIBUTES = NAMING_ATTRIBUTES | frozenset(
    """hidden href lang alt type rel name property content datetime itemscope itemtype typeof
    shadowrootmode""".split()
)
_LONGEST_IMAGE_ATTRIBUTE = 500  # enough to tell a logo by, and too little to hold the image


def slim_html(html: str, document: Document) -> str:
    """Lean markup that segments into the same `document` as `html` did: at worst, `html` itself."""
    for keep_scripts in (False, True):  # some pages hold their ad in a script's state
        lean = _stripped(html, keep_scripts=keep_scripts)
        if _alike(segment(lean), document):
            return lean
    return html


def _alike(one: Any, other: Any) -> bool:
    """Whether two documents, or parts of them, are equal but for the trees that they point into."""
    if one == other:
        return True
    if etree.iselement(one) and etree.iselement(other):
        return bool(one.tag == other.tag)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_alike, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return _alike(list(one.items()), list(other.items()))
    if is_dataclass(one) and type(one) is type(other):
        names = (part.name for part in fields(one))
        return all(_alike(getattr(one, name), getattr(other, name)) for name in names)
    return False


def _stripped(html: str, *, keep_scripts: bool) -> str:
    root = parse(html)
    if root is None:
        return ""
    # Emptied rather than removed, since an element parts the text on either side of it.
    for element in list(root.iter("style", "svg", "script")):
        is_json_ld = "ld+json" in element.get("type", "").lower()
        if element.tag != "script" or not (keep_scripts or is_json_ld):
            element.clear(keep_tail=True)
    for element in root.iter(etree.Element):
        kept = _read_attributes(element)
        if kept != element.items():
            element.attrib.clear()
            try:
                element.attrib.update(kept)
            except ValueError:  # lxml parses control characters and odd names that it refuses to set
                return html
    return str(etree.tostring(root, method="html", encoding="unicode"))


def _read_attributes(element: Element) -> list[tuple[str, str]]:
    attributes = element.items()
    if element.tag == "img" and "logo" in " ".join(element.values()).lower():
        return [(name, value[:_LONGEST_IMAGE_ATTRIBUTE]) for name, value in attributes]
    return [
        # Only that a link is one matters, not where it leads.
        (name, "#" if name == "href" and element.get("rel") != "canonical" else value)
        for name, value in attributes
        if name in READ_ATTRIBUTES or (name == "style" and read_style(value[:LONGEST_ATTRIBUTE]))
    ]
