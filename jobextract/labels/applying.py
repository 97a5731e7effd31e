"""The record that a label makes of its page, whatever the model read there."""

from dataclasses import replace
from datetime import date
from typing import Any

from jobextract.labels.files import Labelled
from jobextract.labels.forms import LEADERS, WITHIN, Values, blank, following, stated
from jobextract.pipeline import KEYS_OF_ANY_PAGE
from jobextract.record import FIELDS, LABELLED_KEYS, Evidence, Job

MADE_KEYS = tuple(name for name, field in FIELDS.items() if field.made_by)


def as_labelled(job: Job, labelled: Labelled) -> Job:
    """`job` with all that the label knows. For the label of an ad, `job` must have been read as one."""
    extracted = job.to_dict()
    record = (extracted if labelled.is_ad else as_no_ad(extracted)) | labelled.shown
    if labelled.is_ad:
        _overrule(record, labelled)
    else:  # what was shown may be an ad's, if the kind was changed in the file
        record = as_no_ad(record)
    record["is_job"] = labelled.is_ad
    changes = {key: record[key] for key in MADE_KEYS if record[key] != extracted[key]}
    return replace(
        job,
        **{key: _typed(key, value) for key, value in changes.items()},
        text=job.text if labelled.is_ad else job.text and "",
        evidence=job.evidence and _evidence(job.evidence, changes, record),
    )


def as_no_ad(record: Values) -> Values:
    return record | {key: blank(key) for key in MADE_KEYS if key not in KEYS_OF_ANY_PAGE} | {"is_job": False}


def _overrule(record: Values, labelled: Labelled) -> None:
    """Where the record already agrees with the label, so do the keys that follow from it."""
    for field in filter(labelled.knows, LABELLED_KEYS):
        value = labelled.label.get(field)
        new = stated(field, value)
        if field == "location" and value == record["locations"]:
            continue  # they are so many places, and not spellings of one
        if FIELDS[field].type == "boolean" and value == record[field]:
            continue  # on a page without text it is neither true nor false
        if any(record[key] != part for key, part in new.items()):
            record |= following(field, new, record) | new
    for field, lists in WITHIN.items():
        if not labelled.knows(field):
            record[field] = [text for text in record[field] if any(text in record[name] for name in lists)]


def _typed(key: str, value: object) -> Any:
    if isinstance(value, list):
        return tuple(value)
    if isinstance(value, str) and FIELDS[key].type == "date":
        return date.fromisoformat(value)
    return float(value) if isinstance(value, int) and FIELDS[key].type == "number" else value


def _evidence(old: tuple[Evidence, ...], changes: Values, record: Values) -> tuple[Evidence, ...]:
    """A corrected value rests on the label. The items of a list that stayed keep their own evidence."""
    fields = dict.fromkeys(LEADERS.get(key, key) for key in changes)
    found = [entry for entry in old if LEADERS.get(entry.field, entry.field) not in fields]
    earlier = {(entry.field, entry.value): entry for entry in old}
    for field in fields:
        value = record[field]
        for item in value if isinstance(value, list) else [] if value is None else [value]:
            text = str(item).lower() if isinstance(item, bool) else str(item)
            given = Evidence(field=field, value=text, origin="label", confidence=1.0, xpath=None)
            found.append(earlier.get((field, text), given) if isinstance(value, list) else given)
    return tuple(found)
