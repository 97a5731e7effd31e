"""A record as it is being filled in, with the evidence for each value."""

from dataclasses import dataclass, field
from typing import Any

from jobextract.labeler.scores import Choice
from jobextract.record import Evidence, Origin
from jobextract.segment.dom import Element
from jobextract.segment.fragments import xpath_of

# No labels exist for references and closing dates, so their confidence is a fixed, cautious guess.
CAPTIONED, STATED = 0.8, 0.85


@dataclass(frozen=True, slots=True)
class Basis:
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


@dataclass(slots=True)
class Draft:
    min_confidence: float = 0.0
    values: dict[str, Any] = field(default_factory=dict)
    grounds: list[tuple[str, object, Basis]] = field(default_factory=list)

    def put(self, key: str, value: object, basis: Basis, **derived: object) -> None:
        """Fill in a value and those that follow from it, unless it is missing or too doubtful."""
        if value not in (None, "", ()) and basis.confidence >= self.min_confidence:
            self.values.update({key: value, **derived})
            self.grounds.append((key, value, basis))

    def put_list(self, key: str, items: list[tuple[str, Basis]]) -> None:
        self.values[key] = tuple(text for text, _ in items)
        self.grounds += [(key, text, basis) for text, basis in items]

    def evidence(self) -> tuple[Evidence, ...]:
        return tuple(
            Evidence(
                field=key,
                value=", ".join(value) if isinstance(value, tuple) else str(value),
                origin=basis.origin,
                confidence=round(basis.confidence, 3),
                xpath=None if basis.element is None else xpath_of(basis.element),
            )
            for key, value, basis in self.grounds
        )
