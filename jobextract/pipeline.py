"""The stages joined: a page goes in, and its record comes out."""

import os
import re
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from typing import Any

from jobextract.errors import JobExtractError, PageError
from jobextract.fields.assemble import fill
from jobextract.fields.draft import Basis, Draft
from jobextract.fields.extent import ad_text
from jobextract.fields.identity import page_url
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.model import Model, as_model
from jobextract.labeler.scores import PageScores, label
from jobextract.record import LIST_FIELDS, SINGLE_FIELDS, Job
from jobextract.segment import Fragment, segment
from jobextract.sources import Page, page_from_bytes, page_from_text, read_pages
from jobextract.values.language import detect_language

JOB_THRESHOLD = 0.5
_ADDRESS = re.compile(r"https?://\S+|[^\n<]{1,500}\.(?:m?html?|txt)", re.IGNORECASE)


@dataclass(slots=True)
class Extraction:
    """A page's record, with what it was made from."""

    job: Job
    fragments: list[Fragment] = field(default_factory=list)
    scored: PageScores | None = None  # None for a page without text
    grounds: list[tuple[str, object, Basis]] = field(default_factory=list)  # key, value and what it rests on
    ad: list[Fragment] = field(default_factory=list)  # the fragments without the site around them

    def fragment_labels(self) -> list[dict[str, float]]:
        """For each fragment, the labeler's fields that it gave a value to, with their confidence."""
        labels: list[dict[str, float]] = [{} for _ in self.fragments]
        for key, _, basis in self.grounds:
            name = key.removesuffix("_text")
            if basis.fragment >= 0 and name in (*SINGLE_FIELDS, *LIST_FIELDS):
                labels[basis.fragment][name] = basis.confidence
        return labels

    def list_odds(self) -> list[float]:
        """For each fragment, the probability that it belongs to some list field."""
        return list(self.scored.lists[:, -1].tolist()) if self.scored else []


def read(page: Page) -> PageFeatures:
    """The page cut into fragments, ready for a model. Raises PageError if it cannot be read."""
    if page.error:
        raise PageError(page.error)
    document = segment(page.html)
    return PageFeatures(document, page_url(document) or page.url)


def extraction_of(
    page: Page,
    model: Model,
    *,
    as_of: date | None = None,
    with_text: bool = False,
    explain: bool = False,
    min_confidence: float = 0.0,
    features: PageFeatures | None = None,
) -> Extraction:
    """Extract a page's record. `reading` saves segmenting again where one page meets several models."""
    try:
        features = features or read(page)
    except PageError as error:
        return Extraction(Job(source=page.source, url=page.url, saved_date=page.saved_date, error=str(error)))
    document = features.document
    draft = Draft(min_confidence, {"source": page.source, "url": features.url, "saved_date": page.saved_date})
    scored, ad = None, []
    odds = 0.0
    if document.fragments:
        scored = label(features, model)
        odds = scored.is_job
        body = (
            slice(scored.outline.body_start, scored.outline.body_end + 1)
            if odds >= JOB_THRESHOLD
            else slice(None)
        )
        sample = " ".join([fragment.text for fragment in document.fragments[body]])
        draft.values["language"] = detect_language(sample, document.embedded.meta_text("lang") or None)
    is_job = draft.values["is_job"] = odds >= JOB_THRESHOLD
    draft.grounds.append(("is_job", str(is_job).lower(), Basis("labeler", odds if is_job else 1 - odds)))
    if scored and is_job:
        ad = fill(draft, features, scored, page.saved_date or as_of)
    job = Job(
        **draft.values,
        text=ad_text(ad) if with_text else None,
        evidence=draft.evidence() if explain else None,
    )
    return Extraction(job, document.fragments, scored, draft.grounds, ad)


def extract_page(
    page: Page,
    model: Model,
    *,
    as_of: date | None = None,
    with_text: bool = False,
    explain: bool = False,
    min_confidence: float = 0.0,
) -> Job:
    return extraction_of(
        page, model, as_of=as_of, with_text=with_text, explain=explain, min_confidence=min_confidence
    ).job


def extract(
    page: str | bytes | os.PathLike[str] | Any,
    *,
    model: Model | str | os.PathLike[str] | None = None,
    as_of: date | None = None,
    with_text: bool = False,
    explain: bool = False,
    min_confidence: float = 0.0,
) -> Job:
    """The record of one page, given as text, bytes, a `Path` or a BeautifulSoup tree.

    `model` is a model or its path, and by default the shipped one. Relative dates count from `as_of`
    unless the file records its own save day. A page that cannot be read gives a record with an `error`.
    """
    if as_of is not None and not isinstance(as_of, date):
        raise TypeError(f"as_of must be a datetime.date, not {type(as_of).__name__}")
    return extract_page(
        _as_page(page),
        as_model(model),
        as_of=as_of,
        with_text=with_text,
        explain=explain,
        min_confidence=min_confidence,
    )


def _as_page(page: object) -> Page:
    if isinstance(page, os.PathLike):
        pages = list(islice(read_pages([page]), 2))
        if len(pages) != 1:
            raise JobExtractError(f"{os.fspath(page)} does not hold exactly one page; use extract_many")
        return pages[0]
    if isinstance(page, bytes | bytearray | memoryview):
        return page_from_bytes(bytes(page))
    if isinstance(page, str) and _ADDRESS.fullmatch(page):
        raise JobExtractError(
            f"{page!r} is an address, not a page; pass the page's HTML, or a Path to its file"
        )
    if isinstance(page, str) or hasattr(page, "prettify"):  # BeautifulSoup, without importing it
        return page_from_text(str(page))
    raise TypeError(f"page must be str, bytes, Path or BeautifulSoup, not {type(page).__name__}")
