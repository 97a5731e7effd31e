"""What a caller may ask of an extraction."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, kw_only=True)
class Options:
    as_of: date | None = None  # what "3 days ago" counts from, unless the file records its own save day
    with_text: bool = False
    explain: bool = False
    min_confidence: float = 0.0
    assume_ads: bool = False
    keys: tuple[str, ...] | None = None  # only these are needed, so the stages behind the others may not run


DEFAULTS = Options()
