"""Which of a user's corrections an adapted model still gets wrong."""

import json
from collections.abc import Iterator, Sequence
from math import isclose

from jobextract.labeler.model import Model
from jobextract.labels.applying import as_labelled
from jobextract.labels.files import Labelled
from jobextract.labels.forms import LEADERS, Values
from jobextract.learning.evaluate import tally
from jobextract.learning.examples import Example
from jobextract.options import Options
from jobextract.pipeline import extraction_of
from jobextract.record import FIELDS, LABELLED_KEYS, Job

LONGEST_QUOTE = 60


def account_of_corrections(base: Model, adapted: Model, corrected: Sequence[Example]) -> Iterator[str]:
    before, after = ([list(_misses(page, model)) for page in corrected] for model in (base, adapted))
    old, new = (sum(map(len, misses)) for misses in (before, after))
    yield f"Fields that differ from your labels: {old:,} before, {new:,} after."
    if any(after):
        yield "Not learned, as a rule makes the field or no phrase of the page is just the value:"
        for number, (example, misses) in enumerate(zip(corrected, after, strict=True), 1):
            yield from (f"  {example.labelled.page.source or f'page {number}'}: {miss}" for miss in misses)
        yield "To get these pages exactly as corrected, give the labels to: jobextract extract --labels"


def _misses(example: Example, model: Model) -> Iterator[str]:
    labelled = example.labelled
    job = extraction_of(labelled.page, model, features=example.features).job
    if job.is_job != labelled.is_ad:
        yield f"is_job is {_quoted(job.is_job)}, not {_quoted(labelled.is_ad)}"
        job = extraction_of(labelled.page, model, Options(assume_ads=True), features=example.features).job
    if labelled.is_ad:
        found, wanted = job.to_dict(), as_labelled(job, labelled).to_dict()
        for field in filter(labelled.knows, LABELLED_KEYS):
            keys = [field, *(key for key, leader in LEADERS.items() if leader == field)]
            differing = [key for key in keys if _unordered(found[key]) != _unordered(wanted[key])]
            if differing and not _is_accepted(field, labelled, job):
                yield _difference(differing[0], found, wanted)


def _is_accepted(field: str, labelled: Labelled, job: Job) -> bool:
    """A label from outside the review page may give several spellings, and cut sentences its own way."""
    form, value = FIELDS[field].label, labelled.label.get(field)
    if labelled.review or not value:
        return False
    if form in ("spellings", "codes"):
        return getattr(job, field) in value and (field != "location" or len(job.locations) <= len(value))
    right, given, found, gold = tally(field, labelled.label, job)
    return form in ("pieces", "salary", "post_date") and isclose(right, given) and isclose(found, gold)


def _unordered(value: object) -> object:
    return set(value) if isinstance(value, list) else value


def _difference(key: str, found: Values, wanted: Values) -> str:
    if FIELDS[key].type != "list":
        return f"{key} is {_quoted(found[key])}, not {_quoted(wanted[key])}"
    lacking = [item for item in wanted[key] if item not in found[key]]
    extra = [item for item in found[key] if item not in wanted[key]]
    parts = {"lacks": lacking, "should not have": extra}
    return f"{key} " + ", and ".join(
        f"{verb} {', '.join(map(_quoted, items))}" for verb, items in parts.items() if items
    )


def _quoted(value: object) -> str:
    if isinstance(value, str) and len(value) > LONGEST_QUOTE:
        value = value[: LONGEST_QUOTE - 3] + "..."
    return "blank" if value is None else json.dumps(value, ensure_ascii=False)
