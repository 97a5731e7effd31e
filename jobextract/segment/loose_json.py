"""JSON as pages hold it: with slips, among other code, or as a JavaScript literal."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from jobextract.patterns import on_first_use

Json = dict[str, Any]

DECODER = json.JSONDecoder(strict=False)  # descriptions often hold raw newlines
STRING = r""""(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|`(?:[^`\\]++|\\.)*+`"""
_JSON_START = on_first_use(r"(?<!CDATA)\[\s*[{\"]|\{\s*\"")
# What templates leave in JSON that they write by hand: a trailing comma, or a backslash that escapes nothing.
_SLIP = on_first_use(r"(\\[\"\\/bfnrtu])|\\|,(?=\s{0,200}[}\]])")
_ESCAPE = on_first_use(r"\\(?:x([0-9a-fA-F]{2})|(.))|\"", re.DOTALL)
_TOKEN = on_first_use(
    rf"\s*+(?:({STRING})|([\[\]{{}}:,])|([^\s\[\]{{}}:,\"'`][^\[\]{{}}:,\"'`]*+))", re.DOTALL
)
_OPENS_WITH_KEY = on_first_use(r"\{\s*+\"")
_CONSTANT = on_first_use(r"true|false|-?(?:0|[1-9]\d*)(?:\.\d+)?")
_MINIFIED = {"!0": "true", "!1": "false"}


def first_json(script: str) -> Any:
    """The first JSON value in a script, whatever is wrapped around it; None if it is broken."""
    start = _JSON_START.search(script)
    if start is None:
        return None
    text = script[start.start() :]
    with suppress(ValueError, RecursionError):
        return DECODER.raw_decode(text)[0]
    with suppress(ValueError, RecursionError):
        return DECODER.raw_decode(_SLIP.sub(lambda slip: slip[1] or "", text))[0]
    return None


def json_objects(value: Any) -> Iterator[Json]:
    """Every object in a JSON value, in the order written."""
    pending = [value]
    while pending:
        item = pending.pop()
        if type(item) is dict:
            yield item
            pending += reversed(item.values())
        elif type(item) is list:
            pending += reversed(item)


def script_string(literal: str) -> str:
    """The text of a JavaScript string in any of its quotes."""
    try:
        return str(DECODER.decode(literal if literal[0] == '"' else _as_json_string(literal)))
    except ValueError:
        return literal[1:-1]


def script_object(code: str, start: int) -> tuple[Any, int]:
    """The object at `start`, or None, and where reading it ended. Its variables and calls are null."""
    if _OPENS_WITH_KEY.match(code, start):  # a failure costs a count of the lines before it
        with suppress(ValueError, RecursionError):
            return DECODER.raw_decode(code, start)
    tokens: list[str] = []
    depth, is_after_value = 0, False
    while token := _TOKEN.match(code, start):
        string, mark, bare = token.groups()
        start = token.end()
        if mark:
            tokens.append(mark)
            depth += (mark in "[{") - (mark in "]}")
        elif bare and bare.startswith(("function", "return ", "var ")) and not code.startswith(":", start):
            break  # code, not data
        elif is_after_value:  # the rest of an expression, such as `new Date("...")`
            tokens[-1] = _as_json_string(string) if string and tokens[-1] == "null" else tokens[-1]
        elif string:
            tokens.append(_as_json_string(string))
        elif code.startswith(":", start):
            tokens.append(json.dumps(bare.strip()))
        else:
            tokens.append(bare if _CONSTANT.fullmatch(bare.strip()) else _MINIFIED.get(bare, "null"))
        is_after_value = not mark
        if depth == 0:
            return first_json("".join(tokens)), start
    return None, start


def _as_json_string(literal: str) -> str:
    def escaped(match: re.Match[str]) -> str:
        if match[1]:
            return rf"\u00{match[1]}"
        return '\\"' if match[2] is None else match[0] if match[2] in '"\\/bfnrtu' else match[2]

    return f'"{_ESCAPE.sub(escaped, literal[1:-1])}"'
