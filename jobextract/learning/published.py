"""Unlabelled ads whose publisher states their title, company and location as embedded data."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.mentions.in_embedded import posting_places
from jobextract.labeler.mentions.mention import name_key
from jobextract.segment import Zone

Role = Literal["heading", "item", "prose"]

_LEGAL_ENDING = re.compile(r"[ ,]+(?:pte|pty|private)\b.{0,12}$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class PublishedAd:
    title: str
    company: str
    location: str
    body: list[tuple[str, Role]]

    @property
    def site(self) -> str:
        return name_key(self.company or self.title)


def published_ads(pages: Iterable[PageFeatures]) -> Iterator[PublishedAd]:
    for features in pages:
        posting = features.document.posting
        title = posting.text("title") if posting else None
        if not posting or not title:
            continue
        company = posting.text("hiringOrganization", "name") or ""
        if company.isupper() and " " in company:  # as company registers print it, not as pages do
            company = _LEGAL_ENDING.sub("", company).title()
        body: list[tuple[str, Role]] = [
            (
                fragment.text,
                "heading" if fragment.is_heading else "item" if fragment.zones & Zone.ITEM else "prose",
            )
            for fragment in features.document.fragments
            if fragment.text != title and not fragment.zones & Zone.CHROME
        ]
        yield PublishedAd(title, company, next(iter(posting_places(posting)), ""), body)
