"""Refuse a tag with thousands of attributes: libxml2 takes the square of their number to build it."""

import re

from lxml import etree

from jobextract.errors import PageError

MAX_ATTRIBUTES = 5_000
_STRIDE = 8_192  # bytes; so many different names cover two of these
_VALUES_IN_A_ROW = re.compile(rb"""(?:=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]++)\s*+[^\s=>]++\s*+){60}""")
_MANY_NAMES = re.compile(rb"""<[a-zA-Z][^\s>]*+(?:\s++(?:"[^"]*+"|[^\s>"])++){1000}""")


def refuse_crowded_tags(page: bytes) -> None:
    """Sampling spares nearly every page the count, which takes a parse of its own."""
    tag = -1
    for start in range(_STRIDE, len(page), _STRIDE):
        before, tag = tag, max(tag, page.rfind(b"<", start - _STRIDE, start))
        value = page.find(b"=", start, start + _STRIDE)
        if (value > 0 and _VALUES_IN_A_ROW.match(page, value, value + _STRIDE)) or (
            tag == before and start - tag <= 2 * _STRIDE and _MANY_NAMES.match(page, tag)
        ):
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
