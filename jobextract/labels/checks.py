"""What one line of a label file may hold."""

import json
import re
from collections.abc import Callable
from difflib import get_close_matches
from math import isfinite
from typing import Any, get_args

from jobextract.errors import JobExtractError
from jobextract.record import FIELDS, LABELLED_KEYS, Field, Period
from jobextract.sources.days import iso_day
from jobextract.values.occupations import group_names

Label = dict[str, Any]

FORMAT_VERSION = 1  # of a line without a "version"
KINDS = ("ad", "listing", "not_ad")
PAGE_KEYS = {"file": str, "html": str, "url": str, "saved_date": str, "site": str, "version": int}
# Those of the first release. Its files may use a later field's name for a note, which must not stop them.
FIRST_FIELDS = frozenset(
    """title company location salary post_date employment_type education experience duty requirement benefit
    education_level experience_years""".split()
)
_FIRST_KEYS = FIRST_FIELDS | {*PAGE_KEYS, "kind", "fields", "lang", "industry"}
_KEYS = _FIRST_KEYS | {*LABELLED_KEYS}
_NAMES = {*LABELLED_KEYS, "is_job", "kind"}  # that "fields" may hold
_SLIP_LIKENESS = 0.88


def checked(entry: object) -> tuple[Label, dict[str, str]]:
    """The label in its usual form, and a warning for each name or key that was left out of it."""
    if not isinstance(entry, dict):
        raise JobExtractError("not one JSON object")
    label: Label = {"kind": "ad"} | {key: value for key, value in entry.items() if value is not None}
    _check_page(label)
    misfits = {
        f"fields {name}": _unknown_field(name) for name in label.get("fields", ()) if name not in _NAMES
    }
    if is_from_review(label):
        label["review"] = _review(label["review"])
    if isinstance(day := label.get("post_date"), dict) and day.get("iso") and not iso_day(str(day["iso"])):
        misfits["post_date"] = 'the post_date\'s "iso" is no day as YYYY-MM-DD, so it is ignored'
    for key in list(label):
        meant = key if key in _KEYS else _meant(key)  # other keys are the user's own notes
        try:
            if meant not in (key, None):
                raise JobExtractError(f'there is no key "{key}"; write "{meant}"')
            if key in LABELLED_KEYS:
                label[key] = _FORMS[str(FIELDS[key].label)](FIELDS[key], label[key])
        except JobExtractError as error:
            if meant in _FIRST_KEYS:
                raise
            misfits[key] = f"{error}; it is taken for a note of your own"
            del label[key]
    return label, misfits


def is_from_review(label: Label) -> bool:
    """Any other "review" is a user's note."""
    return isinstance(label.get("review"), dict) and label["review"].keys() >= {"page", "record"}


def _review(review: Label) -> Label:
    for key, kind in {"page": str, "changed": str, "record": dict}.items():
        _of_type(key, review.get(key, ""), kind)
    record = {key: value for key, value in review["record"].items() if key in FIELDS and FIELDS[key].made_by}
    for key, value in record.items():
        if FIELDS[key].type == "list":
            record[key] = _texts(FIELDS[key], value)
        elif value is not None:
            record[key] = _value(FIELDS[key], value)
    return review | {"record": record}


def _unknown_field(name: str) -> str:
    """Only a warning: the first release opened such a file, and a later one may know the name."""
    meant = _meant(name)
    advice = f'write "{meant}"' if meant in _NAMES else "it is ignored"
    return f'"fields" names {json.dumps(name[:40])}, which is no field of a label; {advice}'


def _meant(key: str) -> str | None:
    return next(
        iter(get_close_matches(key.strip().lower().replace("ies", "y"), _KEYS, 1, _SLIP_LIKENESS)), None
    )


def _check_page(label: Label) -> None:
    for key in PAGE_KEYS.keys() & label:
        _of_type(key, label[key], PAGE_KEYS[key])
    if label.get("version", FORMAT_VERSION) > FORMAT_VERSION:
        raise JobExtractError("written by a newer jobextract; upgrade to use it")
    if label["kind"] not in KINDS:
        raise JobExtractError(f'"kind" must be one of {", ".join(KINDS)}')
    if "file" not in label and "html" not in label:
        raise JobExtractError('neither "file" nor "html" says which page this is')
    if "fields" in label:
        label["fields"] = _texts(Field(name="fields"), label["fields"])


def _of_type(key: str, value: Any, kind: Any) -> Any:
    if (
        not isinstance(value, kind)
        or (isinstance(value, bool) and kind is not bool)
        or (isinstance(value, int | float) and not isfinite(value))
    ):
        shown = json.dumps(value, ensure_ascii=False)[:60]
        raise JobExtractError(f'"{key}" has a value of the wrong type: {shown}')
    return value


def _value(field: Field, value: object) -> object:
    if field.type == "number":
        return _of_type(field.name, value, int | float)
    if field.type == "boolean":
        return _of_type(field.name, value, bool)
    text: str = _of_type(field.name, value, str)
    if field.type == "date":
        if day := iso_day(text):
            return day.isoformat()
        raise JobExtractError(f'"{field.name}" must be a day as YYYY-MM-DD')
    if (choice := re.sub("[ -]", "_", text.strip().lower())) in field.choices:
        return choice
    if field.choices and field.name not in FIRST_FIELDS:
        raise JobExtractError(f'"{field.name}" must be one of {", ".join(field.choices)}')
    return text


def _texts(field: Field, value: object) -> list[str]:
    texts = [value] if isinstance(value, str) else value
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise JobExtractError(f'"{field.name}" must be a list of texts')
    return texts


def _set(field: Field, value: object) -> list[object]:
    return [_value(field, text) for text in _texts(field, value)]


def _codes(field: Field, value: object) -> list[str]:
    """A spreadsheet makes a number of "0110", so numbers are read as codes too."""
    codes = [str(code).strip() for code in (value if isinstance(value, list) else [value])]
    for code in codes:
        if code and code.zfill(4) not in group_names():
            raise JobExtractError(
                f'"{field.name}" must be ISCO-08 unit groups such as 2411, not "{code[:20]}"'
            )
    return [code.zfill(4) for code in codes if code]


def _post_date(field: Field, value: object) -> Label:
    day: Label = _of_type(field.name, value, dict)
    if not all(isinstance(day.get(part), str | None) for part in ("text", "iso")):
        raise JobExtractError('the post_date\'s "text" and "iso" must be texts')
    return {part: text for part, text in day.items() if text is not None}


def _salary(field: Field, value: object) -> Label:
    salary: Label = _of_type(field.name, value, dict)
    amounts = [salary.get(end) or 0 for end in ("min", "max")]
    if not all(type(amount) in (int, float) and isfinite(amount) for amount in amounts):
        raise JobExtractError('the salary\'s "min" and "max" must be numbers')
    _of_type("text", salary.get("text") or "", str | int | float)
    currency, period = (str(salary.get(key) or "").strip() for key in ("currency", "period"))
    if currency and not re.fullmatch("[A-Za-z]{3}", currency):
        raise JobExtractError(f'the salary\'s "currency" must be a code such as USD, not "{currency[:20]}"')
    if period and period.lower() not in get_args(Period):
        raise JobExtractError(f'the salary\'s "period" must be one of {", ".join(get_args(Period))}')
    return salary and salary | {"currency": currency.upper() or None, "period": period.lower() or None}


_FORMS: dict[str, Callable[[Field, object], object]] = {
    "value": _value,
    "set": _set,
    "spellings": _texts,
    "pieces": _texts,
    "phrases": _texts,
    "codes": _codes,
    "salary": _salary,
    "post_date": _post_date,
}
