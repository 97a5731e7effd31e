"""`extract --labels`: a page that has a label comes out as the label says."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from jobextract.batch.extractor import Extractor, extract_or_report
from jobextract.labels.applying import as_labelled
from jobextract.labels.files import read_labels
from jobextract.labels.matching import LabelFinder
from jobextract.record import Job
from jobextract.sources import Page


class Corrections:
    def __init__(self, paths: Sequence[Path], extractor: Extractor) -> None:
        labels = read_labels(paths)
        self._finder, self._extractor = LabelFinder(labels), extractor
        # For --resume, which must not join rows that follow different labels.
        self.digest = hashlib.sha256(ascii([labelled.label for labelled in labels]).encode()).hexdigest()

    def correct(self, page: Page, job: Job) -> Job | None:
        """The page's record by its label, or None if it has none."""
        labelled = self._finder.find(page)
        if labelled and labelled.is_ad and job.is_job is False:
            job = extract_or_report(self._ad_extractor, page)
        return as_labelled(job, labelled) if labelled and not job.error else None

    def pass_over(self, page: Page) -> None:
        """Count a page whose row an earlier run wrote."""
        self._finder.find(page)

    def notices(self) -> Iterator[str]:
        return self._finder.notices()

    @cached_property
    def _ad_extractor(self) -> Extractor:
        return replace(self._extractor, model=self._extractor.loaded_model, assume_ads=True)
