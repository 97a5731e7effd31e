"""What became of each page, and the totals that close a run."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from jobextract.record import FIELDS, LABELLED_KEYS, Job

Status = Literal["ad", "not_ad", "failed", "repeat"]

_MAY_BE_BLANK = [name for name in LABELLED_KEYS if FIELDS[name].type != "boolean"]
COUNTED_FIELDS = tuple(sorted(_MAY_BE_BLANK, key=lambda name: not FIELDS[name].learned))
FAILURES_SHOWN = 5
FIELDS_PER_LINE = 3


class Outcome(NamedTuple):
    """All that a run remembers of a page, and all that resuming it needs."""

    source: str | None
    checksum: int | None  # of the page, to notice an input that changed
    status: Status
    filled: list[str]
    error: str | None
    fingerprint: str | None


def status_of(job: Job) -> Status:
    return "failed" if job.error else "ad" if job.is_job else "not_ad"


def filled_fields(job: Job) -> list[str]:
    return [name for name in COUNTED_FIELDS if getattr(job, name) not in (None, ())]


@dataclass
class Summary:
    statuses: Counter[Status] = field(default_factory=Counter)
    filled: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)  # the first few
    resumed: int = 0

    @property
    def pages(self) -> int:
        return self.statuses.total()

    def add(self, outcome: Outcome) -> None:
        self.statuses[outcome.status] += 1
        if outcome.status == "ad":
            self.filled.update(outcome.filled)
        elif outcome.status == "failed" and len(self.failures) < FAILURES_SHOWN:
            self.failures.append(f"{outcome.source}: {outcome.error}")

    def lines(self, keys: Collection[str], *, with_repeats: bool) -> Iterator[str]:
        """`keys` are those that were asked for. The others may not have been worked out."""
        ads, failed = self.statuses["ad"], self.statuses["failed"]
        counts = [counted(ads, "job ad"), counted(self.statuses["not_ad"], "not a job ad", "not job ads")]
        counts.append(f"{failed:,} failed")
        if with_repeats:
            counts.append(f"{counted(self.statuses['repeat'], 'repeat')} dropped")
        earlier = f" ({self.resumed:,} before resuming)" if self.resumed else ""
        yield f"Read {counted(self.pages, 'page')}{earlier}: {', '.join(counts)}."
        if set_aside := self.statuses["not_ad"]:
            yield (
                f"Set aside {counted(set_aside, 'page as not a job ad', 'pages as not job ads')}. "
                "If every page is an ad, --assume-ads keeps them all."
            )
        if ads > 1 and (names := [name for name in COUNTED_FIELDS if name in keys]):
            yield "Filled in the job ads:"
            shares = [f"  {name:<17}{_percent(self.filled[name], ads):>3}%" for name in names]
            for start in range(0, len(shares), FIELDS_PER_LINE):
                yield "  ".join(shares[start : start + FIELDS_PER_LINE])
        if failed:
            yield "Failed:"
            yield from (f"  {failure}" for failure in self.failures)
            if failed > len(self.failures):
                yield f"  and {failed - len(self.failures):,} more, each with its cause under the key 'error'"


def _percent(part: int, whole: int) -> int:
    """Only all is 100, and only none 0. The review page rounds alike."""
    return min(max(int(part / whole * 100 + 0.5), int(part > 0)), 99 + (part == whole))


def counted(number: int, singular: str, plural: str | None = None) -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"
