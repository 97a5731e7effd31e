"""Which page a label belongs to. A page is known by its content, so it may be moved or renamed."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator

from jobextract.errors import PageError
from jobextract.labels.files import Labelled
from jobextract.segment import segment
from jobextract.sources import Page

STRAYS_NAMED = 3


def page_id(page: Page) -> str:
    """Label files and browsers keep this, so it must never change. A table's row goes by its cells."""
    content = [list(page.columns.items())] if page.columns else [page.html, page.url, page.saved_date]
    return hashlib.sha256(json.dumps(content, default=str).encode()).hexdigest()[:20]


class LabelFinder:
    """Finds each page's label. Of two for one page, the later counts."""

    def __init__(self, labels: Iterable[Labelled]) -> None:
        self._by_id: dict[str, Labelled] = {}
        self._by_source: dict[str | None, Labelled] = {}
        self._by_wording: dict[str, list[Labelled]] = {}
        for labelled in labels:
            self._by_id[_id_of(labelled)] = self._by_source[labelled.page.source] = labelled
            # Its markup may be a stripped copy, as the first release wrote it: only the words are the same.
            if "html" in labelled.label and not labelled.review and (wording := _wording(labelled.page)):
                self._by_wording.setdefault(wording, []).append(labelled)
        self._unmet = dict(self._by_id)
        self._pages_met = 0

    def find(self, page: Page) -> Labelled | None:
        found = None if page.error else self._by_id.get(page_id(page)) or self._by_words(page)
        if found:
            self._unmet.pop(_id_of(found), None)
            self._pages_met += 1
        return found

    def notices(self) -> Iterator[str]:
        yield f"Pages that follow their label: {self._pages_met:,}."
        if self._unmet:
            names = [labelled.page.source or "a page without a name" for labelled in self._unmet.values()]
            shown = ", ".join(names[:STRAYS_NAMED]) + (", ..." if len(names) > STRAYS_NAMED else "")
            yield f"Labels left out, as no input is their page: {len(names):,} ({shown})."

    def _by_words(self, page: Page) -> Labelled | None:
        same_source = self._by_source.get(page.source)
        if not (self._by_wording or same_source):
            return None
        wording = _wording(page)
        alike = self._by_wording.get(wording, [])
        namesakes = [labelled for labelled in alike if _name(labelled.page) == _name(page)]
        # Rows with one description may differ in their other cells.
        if candidates := namesakes or ([] if page.columns else alike):
            return same_source if same_source in candidates else candidates[-1]
        return same_source if same_source and _wording(same_source.page) == wording else None


def _id_of(labelled: Labelled) -> str:
    return labelled.review.get("page") or page_id(labelled.page)


def _name(page: Page) -> str:
    return re.split(r"[/\\]", page.source or "")[-1]


def _wording(page: Page) -> str:
    """The page's text, however it is cut into lines."""
    try:
        return re.sub(r"\W+", "", "".join([fragment.text for fragment in segment(page.html).fragments]))
    except PageError:
        return ""
