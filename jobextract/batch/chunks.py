"""Pages in the small groups that are extracted together."""

import time
from collections.abc import Iterable, Iterator

from jobextract.sources import Page

CHUNK_PAGES = 32
CHUNK_CHARACTERS = 4_000_000  # about as many saved pages; a third of that is 8% slower
CHUNK_SECONDS = 0.25  # spent on reading, so that records keep pace with a source that trickles


def chunks(pages: Iterable[Page]) -> Iterator[list[Page]]:
    """If reading raises an error, the pages before it still come first."""
    chunk, characters, begun = [], 0, time.monotonic()
    try:
        for page in pages:
            chunk.append(page)
            characters += weight(page)
            is_full = len(chunk) == CHUNK_PAGES or characters >= CHUNK_CHARACTERS
            if is_full or time.monotonic() - begun > CHUNK_SECONDS:
                yield chunk
                chunk, characters, begun = [], 0, time.monotonic()
    except Exception:
        if chunk:
            yield chunk
        raise
    if chunk:
        yield chunk


def weight(page: Page) -> int:
    """About how many characters a page holds in memory. A row's other cells may dwarf its ad."""
    return len(page.html) + sum(len(cell) for cell in page.columns.values() if isinstance(cell, str))
