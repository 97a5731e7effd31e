"""Sift a user's pages: keep each job ad once, and count what is left out."""

import hashlib
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from jobextract.batch.summary import counted
from jobextract.errors import PageError
from jobextract.labeler.hashing import Rows, tokens
from jobextract.labeler.mentions import name_key
from jobextract.labeler.model import Model
from jobextract.labeler.reading import Reading
from jobextract.labeler.sentence_features import Layout
from jobextract.learning.examples import Example
from jobextract.pipeline import analyse, read
from jobextract.record import LIST_FIELDS, Job
from jobextract.sources import Page

MOST_ADS = 5000  # more teach nothing further, so a random sample of this size bounds the memory

# Why a page is left out, as said of one and of several.
UNREADABLE = ("that cannot be read", "that cannot be read")
NOT_AD = ("that is not a job ad", "that are not job ads")
REPEAT = ("repeat", "repeats")
SURPLUS = (f"beyond a random sample of {MOST_ADS:,}",) * 2


@dataclass(frozen=True, slots=True)
class Ad:
    """What adapting needs of a page, without its parsed tree."""

    employer: str
    texts: list[str]
    rows: Rows
    layout: Layout

    @classmethod
    def of(cls, reading: Reading, employer: str) -> "Ad":
        texts = [fragment.text for fragment in reading.document.fragments]
        return cls(employer, texts, reading.sentence_rows, reading.layout)


@dataclass(frozen=True)
class Intake:
    ads: list[Ad]  # the unlabelled ones
    corrected: Sequence[Example]
    left_out: Counter[tuple[str, str]]
    first_error: str | None

    @classmethod
    def of(
        cls, pages: Iterable[Page], model: Model, *, corrected: Sequence[Example] = (), seed: int = 0
    ) -> "Intake":
        """A page that is also among the `corrected` ones counts once, as corrected."""
        labelled = {
            _identity(analyse(example.labelled.page, model, reading=example.reading).job, example.reading)
            for example in corrected
        }
        sample, seen, first_error = _Reservoir(seed), set(), None
        left_out: Counter[tuple[str, str]] = Counter()
        for page in pages:
            try:
                reading = read(page)
            except PageError as error:
                left_out[UNREADABLE] += 1
                first_error = first_error or f"{page.source}: {error}"
                continue
            job = analyse(page, model, reading=reading).job
            identity = _identity(job, reading)
            if identity in labelled:
                continue
            if not job.is_job:
                left_out[NOT_AD] += 1
            elif identity in seen:
                left_out[REPEAT] += 1
            else:
                seen.add(identity)
                sample.offer(Ad.of(reading, name_key(job.company or "") or identity))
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
    """An even sample of at most MOST_ADS from a stream of unknown length."""

    def __init__(self, seed: int) -> None:
        self.ads: list[Ad] = []
        self._random = random.Random(seed)
        self._offered = 0

    def offer(self, ad: Ad) -> None:
        self._offered += 1
        if len(self.ads) < MOST_ADS:
            self.ads.append(ad)
        elif (place := self._random.randrange(self._offered)) < MOST_ADS:
            self.ads[place] = ad


def _identity(job: Job, reading: Reading) -> str:
    """What copies of an ad share. One text posted for ten towns teaches no more than one of them."""
    text = " ".join(sentence for field in LIST_FIELDS for sentence in getattr(job, field))
    return hashlib.blake2b(" ".join(tokens(text or reading.lower_text)).encode(errors="replace")).hexdigest()
