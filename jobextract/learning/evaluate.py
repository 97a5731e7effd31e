"""Measure a model against label files."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from jobextract.labeler.model import Model, as_model
from jobextract.labels.checks import Label
from jobextract.labels.files import PathLike, read_labels
from jobextract.learning import agreement
from jobextract.learning.alignment import triples, words
from jobextract.pipeline import extraction_of
from jobextract.record import FIELDS, LABELLED_KEYS, LIST_FIELDS, SINGLE_FIELDS, Job

CORE_FIELDS = (*SINGLE_FIELDS, "education", "experience", "duty")
SCORED_FIELDS = (
    *SINGLE_FIELDS,
    *LIST_FIELDS,
    *(key for key in LABELLED_KEYS if not FIELDS[key].learned),
    "is_job",
)
LONGEST_SENTENCE = 80  # words; a longer item was never split, and earns nothing

Tally = tuple[
    float, float, float, float
]  # right among those given, given, found among the labelled, labelled


@dataclass(frozen=True, slots=True)
class Score:
    precision: float
    recall: float
    f1: float
    labelled: int


@dataclass(frozen=True, slots=True)
class Evaluation:
    """Scores for each field that the labels have a value for, and their means."""

    pages: int
    fields: dict[str, Score]
    core_f1: float
    list_f1: float


def evaluate(labels: PathLike | Iterable[PathLike], *, model: Model | PathLike | None = None) -> Evaluation:
    """How well a model, by default the shipped one, extracts the pages of these label files."""
    loaded = as_model(model)
    # A page that was corrected but not checked gives only its errors.
    checked = [item for item in read_labels(labels) if item.is_checked]
    return score([(item.label, extraction_of(item.page, loaded).job) for item in checked])


def score(pairs: Sequence[tuple[Label, Job]]) -> Evaluation:
    tallies: dict[str, list[Tally]] = defaultdict(list)
    for label, job in pairs:
        for field in SCORED_FIELDS:
            if field in label.get("fields", SCORED_FIELDS):
                tallies[field].append(tally(field, label, job))
    fields = {}
    for field in filter(tallies.get, SCORED_FIELDS):
        right, given, found, labelled = map(sum, zip(*tallies[field], strict=True))
        if labelled:
            precision, recall = right / (given or 1), found / labelled
            fields[field] = Score(
                precision, recall, 2 * precision * recall / (precision + recall or 1), int(labelled)
            )
    core, lists = (
        [fields[name].f1 for name in names if name in fields] for names in (CORE_FIELDS, LIST_FIELDS)
    )
    return Evaluation(len(pairs), fields, fmean(core or [0]), fmean(lists or [0]))


def tally(field: str, label: Label, job: Job) -> Tally:
    gold, value = label.get(field), getattr(job, field)
    form = FIELDS[field].label
    if form == "pieces":
        return _list_tally(value, gold or [])
    if form == "phrases":
        return agreement.skill_tally(value, gold or [])
    if form == "set":
        shared = len(set(value) & set(gold or ()))
        return shared, len(value), shared, len(gold or ())
    if field == "is_job":  # scored on the rare side, the pages that are not one ad
        gold, value = label["kind"] != "ad" or None, job.is_job is False or None
    elif field == "post_date":
        value = value or job.post_date_text
    elif field == "job_id" and not gold:  # labels leave out one that only embedded data gives
        value = None
    is_given, is_labelled = value is not None, gold not in (None, [], {})
    hit = is_given and is_labelled and _agrees(field, job, value, gold)
    return hit, is_given, hit, is_labelled


def _agrees(field: str, job: Job, value: object, gold: Any) -> bool:
    if field == "salary":
        units = {"currency": job.salary_currency, "period": job.salary_period}
        amounts = map(
            agreement.same_amount, (job.salary_min, job.salary_max), (gold.get("min"), gold.get("max"))
        )
        return all(amounts) and all(gold.get(name) in (None, unit) for name, unit in units.items())
    if field == "post_date":
        if gold.get("iso"):
            return bool(str(job.post_date) == gold["iso"])
        return agreement.same_date_text(job.post_date_text or "", gold.get("text", ""))
    tests = {
        "company": agreement.same_company,
        "location": agreement.same_place,
    }
    if FIELDS[field].label == "codes":
        return value in gold
    if FIELDS[field].label == "spellings":
        return tests.get(field, agreement.same_title)(str(value), gold)
    return bool((str(value) if FIELDS[field].type == "date" else value) == gold)


def _list_tally(items: Sequence[str], gold: Sequence[str]) -> Tally:
    """Precision counts words and recall counts labelled pieces, so neither depends on where text was cut."""
    given = list(dict.fromkeys(tuple(words(item)) for item in items))
    labelled = [tuple(words(piece)) for piece in gold]
    limit = max(LONGEST_SENTENCE, *map(len, labelled), 0)
    shares = zip(given, covered_shares(given, labelled), strict=True)
    right = sum(len(item) * share for item, share in shares if len(item) <= limit)
    return right, sum(map(len, given)), sum(covered_shares(labelled, given)), len(labelled)


def covered_shares(texts: Sequence[Sequence[str]], others: Sequence[Sequence[str]]) -> list[float]:
    """For the words of each text, the share of their triples that the other texts hold."""
    pool = {triple for other in others for triple in triples(list(other))}
    run = " ".join(["", *(word for other in others for word in other), ""])
    own = [triples(list(text)) for text in texts]
    return [
        1.0 if f" {' '.join(text)} " in run else len(mine & pool) / len(mine)
        for text, mine in zip(texts, own, strict=True)
    ]
