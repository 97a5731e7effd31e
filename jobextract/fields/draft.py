"""A record as it is being filled in, with the evidence for each value."""

from collections.abc import Callable
from functools import cache, wraps
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from jobextract.labeler.batching import Batches
from jobextract.labeler.scores import Choice, PageScores
from jobextract.options import Options
from jobextract.record import FIELDS, Evidence, Origin
from jobextract.segment.dom import Element
from jobextract.segment.fragments import xpath_of
from jobextract.sources import Page

Result = TypeVar("Result")


class Basis(NamedTuple):
    """What a value rests on."""

    origin: Origin
    confidence: float
    element: Element | None = None
    fragment: int = -1

    @classmethod
    def of(cls, choice: Choice) -> "Basis":
        mention = choice.mention
        origin: Origin = "labeler" if mention.fragment >= 0 else "embedded"
        return cls(origin, choice.confidence, mention.element, mention.fragment)

    def through_rule(self, reliability: float) -> "Basis":
        return Basis("rule", self.confidence * reliability, self.element, self.fragment)


Ground = tuple[str, object, Basis]  # a key, its value or one of its items, and what that rests on

# The verdict comes first, and the keys that stand before it in the record come last.
_EVIDENCE_ORDER = {
    key: (place - list(FIELDS).index("is_job")) % len(FIELDS) for place, key in enumerate(FIELDS)
}


class Draft:
    """A key is worked out when it is first asked for, so a record costs only what its keys need."""

    def __init__(
        self, page: Page, scores: PageScores, options: Options, batches: Batches | None = None
    ) -> None:
        self.page, self.scores, self.options, self.batches = page, scores, options, batches
        self.features, self.document = scores.page, scores.page.document
        self.values: dict[str, Any] = {}
        self.shared: dict[object, Any] = {}  # see `once_a_page`
        self._grounds: dict[str, list[tuple[object, Basis]]] = {}
        self._begun: set[str | None] = {None}

    def get(self, key: str) -> Any:
        """The key's value, or None."""
        maker = FIELDS[key].made_by
        if maker not in self._begun:
            self._begun.add(maker)
            _function("given.make")(self, maker, _function(maker))
        return self.values.get(key)

    def put(self, key: str, value: object, basis: Basis, **derived: object) -> None:
        """Fill in a value and those that follow from it, unless it is missing or too doubtful."""
        if value not in (None, "", ()) and basis.confidence >= self.options.min_confidence:
            self.state(key, value, basis)
            self.values.update(derived)

    def state(self, key: str, value: object, basis: Basis) -> None:
        """Fill in a value however doubtful it is."""
        self.values[key] = value
        self._grounds.setdefault(key, []).append((value, basis))

    def put_list(self, key: str, items: list[tuple[str, Basis]]) -> None:
        self.values[key] = tuple([text for text, _ in items])
        self._grounds.setdefault(key, []).extend(items)

    def withdraw(self, key: str) -> None:
        """Take back a value, for one that the input states."""
        self.values.pop(key, None)
        self._grounds.pop(key, None)

    def bases(self, key: str) -> list[Basis]:
        """What the key's value, or each of its items, rests on."""
        self.get(key)
        return [basis for _, basis in self._grounds.get(key, ())]

    def grounds(self) -> list[Ground]:
        keys = sorted(self._grounds, key=_EVIDENCE_ORDER.__getitem__)
        return [(key, value, basis) for key in keys for value, basis in self._grounds[key]]


def once_a_page(function: Callable[[Draft], Result]) -> Callable[[Draft], Result]:
    """For a result that several fields need."""

    @wraps(function)
    def remembered(draft: Draft) -> Result:
        if function not in draft.shared:
            draft.shared[function] = function(draft)
        result: Result = draft.shared[function]
        return result

    return remembered


def evidence_of(grounds: list[Ground]) -> tuple[Evidence, ...]:
    return tuple(
        Evidence(
            field=key,
            value=_as_text(value),
            origin=basis.origin,
            confidence=round(basis.confidence, 3),
            xpath=None if basis.element is None else xpath_of(basis.element),
        )
        for key, value, basis in grounds
    )


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return ", ".join(value) if isinstance(value, tuple) else str(value)


@cache
def _function(name: str) -> Callable[..., None]:
    module, _, function = name.partition(".")
    found: Callable[..., None] = getattr(import_module(f"jobextract.fields.{module}"), function)
    return found
