"""Which pages a report holds: all of them or, past its limits, the labelled and the least certain."""

import heapq
import json
from typing import TYPE_CHECKING

from jobextract.labels.files import Labelled
from jobextract.options import DEFAULTS, Options
from jobextract.review.certainty import certainty
from jobextract.review.entry import entry_of
from jobextract.sources import Page
from jobextract.sources.limits import MB

if TYPE_CHECKING:
    from jobextract.pipeline import Extraction

MAX_PAGES = 2_000
MAX_BYTES = 100 * MB

# Whether the page has a label, then its certainty and place in the input, negated: a heap drops its smallest.
Rank = tuple[bool, float, int]


class Report:
    """Takes any number of pages, in memory that the limits bound. `options` are as in their extraction."""

    def __init__(self, options: Options = DEFAULTS) -> None:
        self.pages_read = 0
        self._options = options
        self._heap: list[tuple[Rank, str]] = []
        self._bytes = 0
        self._last_dropped: Rank | None = None

    def __len__(self) -> int:
        return len(self._heap)

    def add(self, page: Page, extraction: "Extraction", labelled: Labelled | None = None) -> None:
        score = certainty(extraction)
        self.pages_read += 1
        rank = (labelled is not None, -score, -self.pages_read)
        if self._last_dropped is None or rank > self._last_dropped:
            entry = entry_of(page, extraction, self._options, labelled)
            entry |= {"certainty": round(score, 2), "place": self.pages_read}
            self._keep(rank, json.dumps(entry, separators=(",", ":")))

    def entries(self) -> list[str]:
        """Each page as JSON, least certain first."""
        return [entry for _, entry in sorted(self._heap, key=lambda held: held[0][1:], reverse=True)]

    def _keep(self, rank: Rank, entry: str) -> None:
        heapq.heappush(self._heap, (rank, entry))
        self._bytes += len(entry)
        while len(self._heap) > MAX_PAGES or self._bytes > MAX_BYTES:
            self._last_dropped, dropped = heapq.heappop(self._heap)
            self._bytes -= len(dropped)
