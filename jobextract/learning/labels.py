"""Label files: one JSON object a page, as docs/labels.md describes them."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from math import isfinite
from pathlib import Path
from typing import Any, get_args

from jobextract.errors import JobExtractError
from jobextract.record import LIST_FIELDS, Period
from jobextract.sources import Page, read_pages
from jobextract.sources.days import iso_day

Label = dict[str, Any]
PathLike = str | os.PathLike[str]

FORMAT_VERSION = 1  # of a line without a "version"
KINDS = ("ad", "listing", "not_ad")
TEXT_LISTS = ("title", "company", "location", "employment_type", "fields", *LIST_FIELDS)
VALUE_TYPES: dict[str, Any] = {
    "file": str,
    "html": str,
    "url": str,
    "saved_date": str,
    "site": str,
    "version": int,
    "salary": dict,
    "post_date": dict,
    "education_level": str,
    "experience_years": int | float,
}
KNOWN_KEYS = frozenset((*TEXT_LISTS, *VALUE_TYPES, "kind", "lang", "industry"))


@dataclass(frozen=True, slots=True)
class Labelled:
    page: Page
    label: Label

    @property
    def is_ad(self) -> bool:
        return bool(self.label["kind"] == "ad")

    def knows(self, field: str) -> bool:
        """Whether the field was labelled. One that was not is unknown, not absent."""
        return field in self.label.get("fields", (field,)) or bool(self.label.get(field))


def read_labels(paths: PathLike | Iterable[PathLike]) -> list[Labelled]:
    """Each label with its page. Raises JobExtractError, naming the line, for one that cannot be used."""
    one_or_more = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [labelled for path in one_or_more for labelled in _read_file(Path(path))]


def _read_file(path: Path) -> Iterator[Labelled]:
    try:
        content = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise JobExtractError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise JobExtractError(f"{path} is not UTF-8 text; save it as UTF-8") from error
    if not content.strip():
        raise JobExtractError(f"{path} holds no labels")
    folder = path.with_name(
        path.name[: path.name.lower().rfind(".labels")] if ".labels" in path.name.lower() else path.stem
    )
    for number, line in enumerate(content.split("\n"), 1):
        if line.strip():
            try:
                label = _checked(json.loads(line))
                yield Labelled(_page_of(label, folder), label)
            except json.JSONDecodeError as error:
                raise JobExtractError(
                    f"{path}, line {number}: not one JSON object ({error.msg}); write each label on one line"
                ) from error
            except JobExtractError as error:
                raise JobExtractError(f"{path}, line {number}: {error}") from error


def _checked(entry: object) -> Label:
    if not isinstance(entry, dict):
        raise JobExtractError("not one JSON object")
    label: Label = {"kind": "ad"} | {key: value for key, value in entry.items() if value is not None}
    for key in label.keys() - KNOWN_KEYS:  # other keys are the user's own notes, unless they look like a slip
        for meant in get_close_matches(key.strip().lower().replace("ies", "y"), KNOWN_KEYS, n=1, cutoff=0.88):
            raise JobExtractError(f'there is no key "{key}"; write "{meant}"')
    for key, kind in VALUE_TYPES.items():
        if key in label and not isinstance(label[key], kind):
            raise JobExtractError(
                f'"{key}" has a value of the wrong type: {json.dumps(label[key], ensure_ascii=False)[:60]}'
            )
    if label.get("version", FORMAT_VERSION) > FORMAT_VERSION:
        raise JobExtractError("written by a newer jobextract; upgrade to use it")
    if label["kind"] not in KINDS:
        raise JobExtractError(f'"kind" must be one of {", ".join(KINDS)}')
    if "file" not in label and "html" not in label:
        raise JobExtractError('neither "file" nor "html" says which page this is')
    for key in TEXT_LISTS:
        if isinstance(label.get(key), str):
            label[key] = [label[key]]
        if not isinstance(label.get(key, []), list) or not all(
            isinstance(item, str) for item in label.get(key, [])
        ):
            raise JobExtractError(f'"{key}" must be a list of texts')
    if label.get("salary"):
        label["salary"] = _checked_salary(label["salary"])
    return label


def _checked_salary(salary: Label) -> Label:
    amounts = [salary.get(end) or 0 for end in ("min", "max")]
    if not all(isinstance(amount, int | float) and isfinite(amount) for amount in amounts):
        raise JobExtractError('the salary\'s "min" and "max" must be numbers')
    currency, period = (str(salary.get(key) or "").strip() for key in ("currency", "period"))
    if currency and not re.fullmatch("[A-Za-z]{3}", currency):
        raise JobExtractError(f'the salary\'s "currency" must be a code such as USD, not "{currency[:20]}"')
    if period and period.lower() not in get_args(Period):
        raise JobExtractError(f'the salary\'s "period" must be one of {", ".join(get_args(Period))}')
    return salary | {"currency": currency.upper() or None, "period": period.lower() or None}


def _page_of(label: Label, folder: Path) -> Page:
    if "html" in label:
        saved = iso_day(label.get("saved_date", ""))
        return Page(source=label.get("file"), html=label["html"], url=label.get("url"), saved_date=saved)
    path = folder / label["file"].replace("\\", "/")
    if not path.is_file():
        raise JobExtractError(f"there is no page {path}")
    page = next(read_pages([path]), Page(error="it holds no page"))
    if page.error:
        raise JobExtractError(f"cannot read {path}: {page.error}")
    return replace(page, source=label["file"])
