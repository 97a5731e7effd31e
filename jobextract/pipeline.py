"""The stages joined: a page goes in, and its record comes out."""

import os
import re
from collections import deque
from collections.abc import Generator, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice
from typing import Any

from jobextract.errors import JobExtractError, PageError
from jobextract.fields.draft import Basis, Draft, Ground, evidence_of
from jobextract.fields.extent import ad_fragments, ad_text
from jobextract.fields.identity import page_url
from jobextract.fields.profile import join_batch
from jobextract.labeler.batch import PageBatch
from jobextract.labeler.batching import Batches
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.features.signature import Design
from jobextract.labeler.model import Model, as_model
from jobextract.labeler.scores import PageScores, StageNeededError, Unscored
from jobextract.options import DEFAULTS, Options
from jobextract.record import FIELDS, RECORD_KEYS, Job
from jobextract.segment import Fragment, segment
from jobextract.sources import Page, page_from_bytes, page_from_text, read_pages
from jobextract.sources.kinds import HEAD_BYTES, is_more_than_a_page
from jobextract.sources.reader import PageReader

KEYS_OF_ANY_PAGE = (
    "language",
    "closed",
)  # the other keys that are made are left blank for a page that is no ad
_ADDRESS = re.compile(r"https?://\S+|[^\n<]{1,500}\.(?:m?html?|txt)", re.IGNORECASE)


@dataclass(slots=True)
class Extraction:
    """A page's record, with what it was made from."""

    job: Job
    draft: Draft | None = None  # None for a page without text
    grounds: list[Ground] = field(default_factory=list)

    @property
    def scored(self) -> PageScores | None:
        return self.draft.scores if self.draft else None

    @property
    def fragments(self) -> list[Fragment]:
        return self.draft.document.fragments if self.draft else []

    @property
    def ad(self) -> list[Fragment]:
        """The fragments without the site around them."""
        return ad_fragments(self.draft) if self.draft and self.job.is_job else []

    def fragment_labels(self) -> list[dict[str, float]]:
        """For each fragment, the labeler's fields that it gave a value to, with their confidence."""
        labels: list[dict[str, float]] = [{} for _ in self.fragments]
        for key, _, basis in self.grounds:
            name = key.removesuffix("_text")
            if basis.fragment >= 0 and FIELDS[name].learned:
                labels[basis.fragment][name] = basis.confidence
        return labels

    def list_odds(self) -> list[float]:
        """For each fragment, the probability that it belongs to some list field."""
        return list(self.scored.lists[:, -1].tolist()) if self.scored else []


def read(page: Page, design: Design) -> PageFeatures:
    """The page cut into fragments, ready for a model. Raises PageError if it cannot be read."""
    if page.error:
        raise PageError(page.error)
    document = segment(page.html)
    url = page.url if page.is_url_given else page_url(document) or page.url
    return PageFeatures(document, url, design)


def extraction_of(
    page: Page, model: Model, options: Options = DEFAULTS, *, features: PageFeatures | None = None
) -> Extraction:
    """Extract a page's record. `features` saves segmenting again where one page meets several models."""
    return next(filter(None, extraction_steps(page, model, options, features)))


def extraction_steps(
    page: Page,
    model: Model,
    options: Options,
    features: PageFeatures | None = None,
    batches: Batches | None = None,
) -> Iterator[Extraction | None]:
    """The same with a pause, None, before each key, so that several pages can take turns."""
    try:
        features = features or read(page, model.design)
    except PageError as error:
        failed = Job(source=page.source, url=page.url, saved_date=page.saved_date, error=str(error))
        yield Extraction(failed)
        return
    values: dict[str, Any] = {"source": page.source, "url": features.url, "saved_date": page.saved_date}
    draft, ad = None, []
    if features.document.fragments:
        draft = yield from _drafting(page, features, model, options, batches)
        ad = ad_fragments(draft) if draft.get("is_job") and options.with_text else []
        values |= draft.values
        grounds = draft.grounds()
    else:
        values["is_job"] = options.assume_ads
        grounds = [("is_job", options.assume_ads, Basis("labeler", 1.0))]
    text = ad_text(ad) if options.with_text else None
    job = Job(**values, text=text, evidence=evidence_of(grounds) if options.explain else None)
    yield Extraction(job, draft, grounds)


def _drafting(
    page: Page, features: PageFeatures, model: Model, options: Options, batches: Batches | None
) -> Generator[None, None, Draft]:
    # A batch runs a stage for all its pages, so one whose keys need none, as a table's row may, stays out.
    if batches and options.keys is not None and not options.with_text:
        with suppress(StageNeededError):
            return (yield from _filling(Draft(page, Unscored(features, model), options)))
    # A long page gains nothing from company, and a chunk of them, all under way, would fill the memory.
    if PageBatch.size_of(features) >= PageBatch.FULL:
        draft = Draft(page, PageScores(features, model), options)
        deque(_filling(draft), maxlen=0)
        return draft
    return (yield from _filling(Draft(page, PageScores(features, model, batches), options, batches)))


def _filling(draft: Draft) -> Generator[None, None, Draft]:
    yield
    is_job = draft.get("is_job")
    if is_job and draft.batches:
        yield
        join_batch(draft)
    for key in RECORD_KEYS if draft.options.keys is None else draft.options.keys:
        yield
        if is_job or key in KEYS_OF_ANY_PAGE:
            draft.get(key)
    return draft


def extract(
    page: str | bytes | os.PathLike[str] | Any,
    *,
    model: Model | str | os.PathLike[str] | None = None,
    as_of: date | None = None,
    with_text: bool = False,
    explain: bool = False,
    min_confidence: float = 0.0,
    url: str | None = None,
    assume_ads: bool = False,
) -> Job:
    """The record of one page, given as text, bytes, a `Path`, a BeautifulSoup tree or a table's row.

    `model` is a model or its path, and by default the shipped one. Relative dates count from `as_of`
    unless the file records its own save day. A page that cannot be read gives a record with an `error`.
    `url` is where the page came from. With `assume_ads`, it is taken for one job ad whatever it looks like.
    """
    if as_of is not None and not isinstance(as_of, date):
        raise TypeError(f"as_of must be a datetime.date, not {type(as_of).__name__}")
    options = Options(
        as_of=as_of,
        with_text=with_text,
        explain=explain,
        min_confidence=min_confidence,
        assume_ads=assume_ads,
    )
    given = replace(_as_page(page), url=str(url), is_url_given=True) if url else _as_page(page)
    return extraction_of(given, as_model(model), options).job


def _as_page(page: object) -> Page:
    if isinstance(page, os.PathLike):
        return _only(read_pages([page]), os.fspath(page))
    if isinstance(page, Mapping):
        return replace(_only(read_pages(page), "the mapping"), source=None)
    if isinstance(page, bytes | bytearray | memoryview):
        data = bytes(page)
        return _in_content(data, None) if is_more_than_a_page(data[:HEAD_BYTES]) else page_from_bytes(data)
    if isinstance(page, str) and _ADDRESS.fullmatch(page):
        raise JobExtractError(
            f"{page!r} is an address, not a page; pass the page's HTML, or a Path to its file"
        )
    if isinstance(page, str) or hasattr(page, "prettify"):  # BeautifulSoup, without importing it
        text = str(page)
        is_special = is_more_than_a_page(text[:HEAD_BYTES].encode(errors="replace"))
        return _in_content(text.encode(errors="replace"), "utf-8") if is_special else page_from_text(text)
    raise TypeError(f"page must be str, bytes, Path or BeautifulSoup, not {type(page).__name__}")


def _in_content(data: bytes, encoding: str | None) -> Page:
    return replace(_only(PageReader((), encoding=encoding).pages_in(data), "the input"), source=None)


def _only(pages: Iterator[Page], name: str) -> Page:
    match list(islice(pages, 2)):
        case [page]:
            return page
    raise JobExtractError(f"{name} does not hold exactly one page; use extract_many")
