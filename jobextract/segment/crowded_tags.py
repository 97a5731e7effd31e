"""Refuse a tag with thousands of attributes: libxml2 takes the square of their number to build it."""

import re

from lxml import etree

from jobextract.errors import PageError

MAX_ATTRIBUTES = 10_000
_STRIDE = 20_000  # bytes; so many different names cover two of these
_REACH = 200  # from a sample to the next attribute
_VALUE = rb"""=\s*+(?:"[^"]{0,200}+"|'[^']{0,200}+'|[^\s>"']{1,200}+)"""
_VALUES_IN_A_ROW = re.compile(rb"(?:%b\s*+[\w:.-]++\s*+){60}" % _VALUE)
_MANY_NAMES = re.compile(rb"""<[a-zA-Z][\w-]*+(?:\s++[\w:.-]++(?:="[^"]{0,2000}+"|%b)?+){100}""" % _VALUE)


def refuse_crowded_tags(page: bytes) -> None:
    """Sampling spares nearly every page the count, which takes a parse of its own."""
    for start in range(_STRIDE, len(page), _STRIDE):
        value, tag = page.find(b"=", start, start + _REACH), page.rfind(b"<", start - _STRIDE, start)
        if (value > 0 and _VALUES_IN_A_ROW.match(page, value)) or (tag >= 0 and _MANY_NAMES.match(page, tag)):
            etree.fromstring(
                page, etree.HTMLParser(target=_AttributeCounter(), encoding="utf-8", huge_tree=True)
            )
            return


class _AttributeCounter:
    """A parser's target that builds no tree."""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(attributes) > MAX_ATTRIBUTES:
            raise PageError(f"the page has a tag with more than {MAX_ATTRIBUTES:,} attributes")

    def close(self) -> None:
        pass
