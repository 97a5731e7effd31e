"""Which pages a report holds: all of them or, past its limits, the least certain."""

import heapq
import json
from datetime import date
from typing import TYPE_CHECKING

from jobextract.review.certainty import certainty
from jobextract.review.entry import entry_of
from jobextract.sources import Page
from jobextract.sources.limits import MB

if TYPE_CHECKING:
    from jobextract.pipeline import Extraction

MAX_PAGES = 2_000
MAX_BYTES = 100 * MB

Rank = tuple[float, int]  # certainty and place in the input, both negated: a heap gives up its smallest


class Report:
    """Takes any number of pages, in memory that the limits bound. `as_of` is as in their analysis."""

    def __init__(self, as_of: date | None = None) -> None:
        self.pages_read = 0
        self._as_of = as_of
        self._heap: list[tuple[Rank, str]] = []
        self._bytes = 0
        self._last_dropped: Rank | None = None

    def __len__(self) -> int:
        return len(self._heap)

    def add(self, page: Page, extraction: "Extraction") -> None:
        score = certainty(extraction)
        self.pages_read += 1
        rank = (-score, -self.pages_read)
        if self._last_dropped is None or rank > self._last_dropped:
            entry = entry_of(page, extraction, page.saved_date or self._as_of)
            self._keep(rank, json.dumps(entry | {"certainty": round(score, 2)}, separators=(",", ":")))

    def entries(self) -> list[str]:
        """Each page as JSON, least certain first."""
        return [entry for _, entry in sorted(self._heap, reverse=True)]

    def _keep(self, rank: Rank, entry: str) -> None:
        heapq.heappush(self._heap, (rank, entry))
        self._bytes += len(entry)
        while len(self._heap) > MAX_PAGES or self._bytes > MAX_BYTES:
            self._last_dropped, dropped = heapq.heappop(self._heap)
            self._bytes -= len(dropped)
