"""JobPostings in JSON-LD as plain objects, however the graph is written."""

from typing import Any

from jobextract.patterns import on_first_use
from jobextract.segment.loose_json import Json, json_objects

_PREFIX = on_first_use(r"(?:schema|sdo|s):|https?://(?:www\.)?schema\.org/")
_LINKED = on_first_use(
    r""""(?:@(?:id|value|list|set)"|(?:schema|sdo|s):|https?:[^" ]{1,99}"\s*:"""
    r"""|(?:hiringOrganization|jobLocation)"\s*:[\s\[]*"[^" ]*[#:])"""
)
_WRAPPERS = ("@value", "@list", "@set")
# Here a bare text may be an id. Elsewhere, as in `url`, it is only text that equals one.
_LINKS = frozenset("hiringOrganization jobLocation address baseSalary applicantLocationRequirements".split())
_DEEPEST = 6  # levels; a graph may have cycles
_MOST_LINKED_VALUES = 20_000  # and so may repeat its nodes without end


def without_prefix(name: str) -> str:
    """A property's name as schema.org spells it: "schema:title" is "title"."""
    return _PREFIX.sub("", name) if ":" in name else name


def is_linked(json_ld: str) -> bool:
    """Whether a script may need `Graph` to make it plain."""
    return bool(_LINKED.search(json_ld))


def is_posting(item: Json) -> bool:
    return "jobposting" in str(item.get("@type") or item.get("type")).lower()


class Graph:
    """All of a page's JSON-LD: one script may describe the employer, and another point to it by id."""

    def __init__(self, documents: list[Any]) -> None:
        self._nodes: dict[str, Json] = {}
        self._values_left = _MOST_LINKED_VALUES
        for item in json_objects(documents):
            if isinstance(name := item.get("@id"), str) and not is_posting(item):
                self._nodes.setdefault(name, {}).update(item)

    def plain(self, value: Any, levels: int = _DEEPEST, *, is_link: bool = False) -> Any:
        """The value with its references followed, and without `@value` wrappers or prefixes."""
        self._values_left -= 1
        if is_link and isinstance(value, str) and value in self._nodes and _is_address(value):
            value = {"@id": value}
        if not levels or not isinstance(value, list | dict):
            return value
        if isinstance(value, list):
            return [self.plain(item, levels - isinstance(item, list), is_link=is_link) for item in value]
        if (wrapper := next(filter(value.__contains__, _WRAPPERS), None)) and not is_posting(value):
            return self.plain(value[wrapper], levels - 1, is_link=is_link)
        if isinstance(name := value.get("@id"), str) and self._values_left > 0 and not is_posting(value):
            value = self._nodes.get(name, {}) | value
        named = ((without_prefix(key), item) for key, item in value.items())
        return {key: self.plain(item, levels - 1, is_link=key in _LINKS) for key, item in named}


def _is_address(text: str) -> bool:
    return "#" in text or ":" in text
