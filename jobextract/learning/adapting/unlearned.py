"""Which of a user's corrections an adapted model still gets wrong."""

from collections.abc import Iterator, Sequence

from jobextract.batch.summary import counted
from jobextract.labeler.model import Model
from jobextract.labeler.profile.stages import PROFILE_FIELDS
from jobextract.learning.evaluate import tally
from jobextract.learning.examples import Example
from jobextract.pipeline import extraction_of
from jobextract.record import LIST_FIELDS, SINGLE_FIELDS

MISSES_SHOWN = 5


def account_of_corrections(base: Model, adapted: Model, corrected: Sequence[Example]) -> Iterator[str]:
    before, after = ([miss for page in corrected for miss in _misses(page, m)] for m in (base, adapted))
    yield f"Fields that differ from your labels: {len(before):,} before, {len(after):,} after."
    if after:
        yield "These remain, most often because the page has no sentence or phrase that is just the value:"
        yield from (f"  {miss}" for miss in after[:MISSES_SHOWN])
        if len(after) > MISSES_SHOWN:
            yield f"  and {counted(len(after) - MISSES_SHOWN, 'other')}"


def _misses(example: Example, model: Model) -> Iterator[str]:
    labelled = example.labelled
    job = extraction_of(labelled.page, model, features=example.features).job
    if job.is_job != labelled.is_ad:
        fields: Sequence[str] = ["is_job"]
    else:
        fields = list(filter(labelled.knows, (*SINGLE_FIELDS, *LIST_FIELDS, *PROFILE_FIELDS)))
    for field in fields:
        right, given, found, gold = tally(field, labelled.label, job)
        if right < 0.99 * given or found < 0.99 * gold:
            yield f"{labelled.page.source or job.title}: {field}"
