"""Sift a user's pages: keep each job ad once, and count what is left out."""

import hashlib
import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from jobextract.batch.summary import counted
from jobextract.errors import PageError
from jobextract.labeler.features.fragment_table import FragmentTable
from jobextract.labeler.features.hashing import Ints, Rows
from jobextract.labeler.features.of_context import Context
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.mentions.glossary import tokens
from jobextract.labeler.mentions.mention import name_key
from jobextract.labeler.model import Model
from jobextract.labeler.scores import PageScores
from jobextract.learning.adapting.bystanders import PackedPage
from jobextract.learning.examples import Example
from jobextract.options import Options
from jobextract.pipeline import Extraction, extraction_of, read
from jobextract.record import LIST_FIELDS, Job
from jobextract.sources import Page

MOST_ADS = 5000  # more teach nothing further, so a random sample of this size bounds the memory

# Why a page is left out, as said of one and of several.
UNREADABLE = ("that cannot be read", "that cannot be read")
NOT_AD = ("that is not a job ad", "that are not job ads")
REPEAT = ("repeat", "repeats")
SURPLUS = ("more than needed, at random", "more than needed, at random")
_NEEDED = Options(keys=("company", "location", "language", *LIST_FIELDS))
_PLAIN_WORD = re.compile(r"[^\W\d_]{2,30}")


def plain_words(text: str) -> list[str]:
    return _PLAIN_WORD.findall(text.lower())


@dataclass(frozen=True, slots=True)
class Ad:
    """What adapting needs of a page, without its parsed tree."""

    employer: str
    language: str | None
    names: str  # of its employer and its places
    texts: list[str]
    rows: Rows
    layout: FragmentTable
    is_own: NDArray[np.bool_]  # for each fragment, whether it is the ad's, and not the site's around it
    own_lists: Ints  # for each own fragment, where its run of like fragments starts
    page: PackedPage | None = None  # kept only beside corrections, which must not spoil it

    @classmethod
    def of(cls, scores: PageScores, extraction: Extraction, employer: str) -> "Ad":
        job, layout = extraction.job, scores.page.layout
        own = set(map(id, extraction.ad or extraction.fragments))
        texts = [fragment.text for fragment in extraction.fragments]
        is_own = np.array([id(fragment) in own for fragment in extraction.fragments])
        run_starts, _ = Context(scores.sentence_views, layout).run
        names = " ".join([job.company or "", *job.locations])
        rows = scores.page.sentence_rows
        return cls(employer, job.language, names, texts, rows, layout, is_own, run_starts[is_own])

    def own_texts(self) -> list[str]:
        return [self.texts[index] for index in np.flatnonzero(self.is_own)]


@dataclass(frozen=True)
class Intake:
    ads: list[Ad]  # the unlabelled ones
    corrected: Sequence[Example]
    left_out: Counter[tuple[str, str]]
    first_error: str | None

    @classmethod
    def of(
        cls,
        pages: Iterable[Page],
        model: Model,
        *,
        corrected: Sequence[Example] = (),
        seed: int = 0,
        most: int = MOST_ADS,
        advance: Callable[[], None] = lambda: None,
    ) -> "Intake":
        """A page that is also among the `corrected` ones counts once, as corrected."""
        labelled = {
            _identity(
                extraction_of(page.labelled.page, model, _NEEDED, features=page.features).job, page.features
            )
            for page in corrected
        }
        sample, seen, first_error = _Reservoir(most, seed), set(), None
        left_out: Counter[tuple[str, str]] = Counter()
        for page in pages:
            advance()
            try:
                features = read(page, model.design)
            except PageError as error:
                left_out[UNREADABLE] += 1
                first_error = first_error or f"{page.source}: {error}"
                continue
            extraction = extraction_of(page, model, _NEEDED, features=features)
            job = extraction.job
            identity = _identity(job, features)
            if identity in labelled:
                continue
            if not (job.is_job and extraction.scored):
                left_out[NOT_AD] += 1
            elif identity in seen:
                left_out[REPEAT] += 1
            else:
                seen.add(identity)
                ad = Ad.of(extraction.scored, extraction, name_key(job.company or "") or identity)
                sample.offer(replace(ad, page=PackedPage.of(page)) if corrected else ad)
        left_out[SURPLUS] = len(seen) - len(sample.ads)
        return cls(sample.ads, corrected, +left_out, first_error)

    def describe(self) -> str:
        """Such as "212 job ads and 3 corrected pages (left out: 2 repeats)"."""
        kept = [counted(len(self.ads), "job ad")] if self.ads or not self.corrected else []
        if self.corrected:
            kept.append(counted(len(self.corrected), "corrected page"))
        reasons = ", ".join(counted(number, *reason) for reason, number in self.left_out.items())
        if self.first_error:
            reasons += f"; {self.first_error}"
        return " and ".join(kept) + (f" (left out: {reasons})" if reasons else "")


class _Reservoir:
    """An even sample of at most `size` ads from a stream of unknown length."""

    def __init__(self, size: int, seed: int) -> None:
        self._size = size
        self.ads: list[Ad] = []
        self._random = random.Random(seed)
        self._offered = 0

    def offer(self, ad: Ad) -> None:
        self._offered += 1
        if len(self.ads) < self._size:
            self.ads.append(ad)
        elif (place := self._random.randrange(self._offered)) < self._size:
            self.ads[place] = ad


def _identity(job: Job, features: PageFeatures) -> str:
    """What copies of an ad share. One text posted for ten towns teaches no more than one of them."""
    text = " ".join(sentence for field in LIST_FIELDS for sentence in getattr(job, field))
    return hashlib.blake2b(" ".join(tokens(text or features.lower_text)).encode(errors="replace")).hexdigest()
