"""The data that a page's application starts from, in the forms in which frameworks write it."""

import binascii
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any
from urllib.parse import unquote

from lxml import etree

from jobextract.patterns import on_first_use
from jobextract.segment.dom import Element
from jobextract.segment.loose_json import STRING, first_json, json_objects, script_object, script_string

_SHORTEST_STATE = 150  # characters
_LONGEST_NAME = 100
_MOST_STARTS = 12  # in one script
_MOST_PARTS = 12
_DEEPEST = 40  # levels of a state that refers to its own parts
_OPENS_JSON = on_first_use(r"\s*+[\[{]\s*+[\[{\"\d]")
# Minified code is full of objects, so one with bare keys is read only near a script's start or another state.
_BARE_REACH = 1000  # characters
_BARE_START = on_first_use(r"\{(?=\s{0,99}'?[\w$]{1,40}'?\s?:)")
_JSON_START = on_first_use(r"\{(?=\s{0,99}\")")
_STRING_START = on_first_use(r"\((?:(?<=JSON\.parse\()|(?<=URIComponent\()|(?<=atob\())\s{0,9}(?=[\"'`])")
_STRING = on_first_use(STRING, re.DOTALL)
_LONG_ATTRIBUTES = etree.XPath(f"descendant::*/@*[string-length() > {_SHORTEST_STATE}]")
# Next.js sends rows in pieces. A row is "id:JSON", or "id:Tlength,text" for a long text that "$id" refers to.
_STREAMED_PIECE = on_first_use(rf"\.push\(\[1,\s?({STRING})", re.DOTALL)
_STREAMED_ROW = on_first_use(rb"([0-9a-f]{1,8}):(?:T([0-9a-f]{1,8}),|([^\n]*))|[^\n]*\n")
_ANGULAR_ESCAPES = {"&q;": '"', "&s;": "'", "&l;": "<", "&g;": ">", "&a;": "&"}


def states(root: Element) -> Iterator[tuple[Any, Element]]:
    """Each JSON value in the page's scripts and attributes, with the element that holds it."""
    pieces: list[tuple[str, Element]] = []
    for script in root.iter("script", "textarea"):
        code = script.text or ""
        if "__next_f" in code[:_SHORTEST_STATE]:
            pieces += [(script_string(piece), script) for piece in _STREAMED_PIECE.findall(code)]
        elif len(code) > _SHORTEST_STATE and "ld+json" not in script.get("type", "").lower():
            yield from ((state, script) for state in _in_script(code))
    if pieces:
        yield _streamed("".join(text for text, _ in pieces)), pieces[0][1]
    for attribute in _LONG_ATTRIBUTES(root):
        if attribute.startswith(("{", "[", "%7B", "eyJ")):
            holder, state = attribute.getparent(), decoded(attribute) or script_object(attribute, 0)[0]
            yield _untagged(state, _DEEPEST) if holder.tag == "astro-island" else state, holder


def decoded(text: str) -> Any:
    """The JSON in a text, which may be percent-encoded or in base 64; None for any other text."""
    if text.startswith(("%7B", "%5B")):
        text = unquote(text)
    elif text.startswith("eyJ"):
        try:
            text = binascii.a2b_base64(text).decode()
        except ValueError:
            return None
    elif text.startswith("{&q;"):
        text = re.sub("&[qslga];", lambda escape: _ANGULAR_ESCAPES[escape[0]], text)
    return first_json(text) if _OPENS_JSON.match(text) else None


def _in_script(code: str) -> Iterator[Any]:
    if (whole := decoded(code.lstrip())) is not None:
        yield _unflattened(whole) if _is_flattened(whole) else whole
        return
    for start in islice(_STRING_START.finditer(code), _MOST_STARTS):
        if literal := _STRING.match(code, start.end()):
            yield decoded(script_string(literal[0]))
    position, next_json = 0, _JSON_START.search(code)
    for _ in range(_MOST_STARTS):
        if next_json and next_json.start() < position:
            next_json = _JSON_START.search(code, position)
        reach = min(position + _BARE_REACH, next_json.start() if next_json else len(code))
        opening = _BARE_START.search(code, position, reach) or next_json
        if opening is None:
            return
        state, position = script_object(code, opening.start())
        yield state


def _streamed(stream: str) -> list[Any]:
    data = stream.encode("utf-8", "replace")  # a text's length is in bytes
    rows: dict[str, Any] = {}
    position = 0
    while row := _STREAMED_ROW.match(data, position):
        name, length, json_text = row.groups()
        position = row.end() + int(length or b"0", 16)
        if length:
            rows[name.decode()] = data[row.end() : position].decode("utf-8", "replace")
        elif name and b"{" in json_text:
            rows[name.decode()] = first_json(json_text.decode("utf-8", "replace"))
    texts = {f"${name}": text for name, text in rows.items() if isinstance(text, str)}
    for item in json_objects(list(rows.values())) if texts else ():
        item.update(
            {key: texts[text] for key, text in item.items() if isinstance(text, str) and text in texts}
        )
    return list(rows.values())


def _is_flattened(state: Any) -> bool:
    """Nuxt lists every value once, and its objects hold the values' places in that list."""
    if not isinstance(state, list):
        return False
    first = next((item for item in islice(state, 2) if isinstance(item, dict)), None)
    return first is not None and bool(first) and all(type(value) is int for value in first.values())


def _unflattened(values: list[Any]) -> list[Any]:
    """Each of its objects, with the names of its own parts filled in: enough to hold a job."""

    def value_at(place: Any, levels: int) -> Any:
        value = values[place] if type(place) is int and 0 <= place < len(values) else None
        if isinstance(value, dict):
            parts = islice(value.items(), _MOST_PARTS if levels else 0)
            return {key: value_at(inner, 0) for key, inner in parts}
        if isinstance(value, list):
            return [value_at(inner, levels - 1) for inner in value[: _MOST_PARTS if levels > 1 else 0]]
        return value if levels or len(str(value)) <= _LONGEST_NAME else None

    objects = (item for item in values if isinstance(item, dict))
    return [{key: value_at(place, 2) for key, place in item.items()} for item in objects]


def _untagged(value: Any, levels: int) -> Any:
    """Astro writes each value as [kind, value]."""
    if not levels:
        return None
    if isinstance(value, dict):
        return {key: _untagged(item, levels - 1) for key, item in value.items()}
    if isinstance(value, list):
        is_tagged = len(value) == 2 and type(value[0]) is int
        return (
            _untagged(value[1], levels - 1) if is_tagged else [_untagged(item, levels - 1) for item in value]
        )
    return value
