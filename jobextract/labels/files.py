"""Label files: one JSON object a page, as docs/labels.md describes them."""

import json
import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from jobextract.errors import JobExtractError, JobExtractWarning
from jobextract.labels.checks import FIRST_FIELDS, Label, checked, is_from_review
from jobextract.record import LABELLED_KEYS
from jobextract.sources import Page, read_pages
from jobextract.sources.days import iso_day

PathLike = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Labelled:
    page: Page
    label: Label

    @property
    def is_ad(self) -> bool:
        return bool(self.label["kind"] == "ad")

    @property
    def review(self) -> Label:
        """What the review page adds to a label of its own, or nothing."""
        return self.label["review"] if is_from_review(self.label) else {}

    @property
    def is_checked(self) -> bool:
        """False where a reviewer corrected some fields, and has not yet vouched for the page."""
        return self.review.get("checked") is not False

    @property
    def shown(self) -> Label:
        """The record's keys as the reviewer saw them."""
        return dict(self.review.get("record", {}))

    def knows(self, field: str) -> bool:
        """Whether the field was labelled. One that was not is unknown, not absent."""
        return field in self.label.get("fields", (field,)) or bool(self.label.get(field))


def read_labels(paths: PathLike | Iterable[PathLike]) -> list[Labelled]:
    """Each label with its page. Raises JobExtractError, naming the line, for one that cannot be used."""
    one_or_more = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [labelled for path in one_or_more for labelled in _read_file(Path(path))]


def _read_file(path: Path) -> list[Labelled]:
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
    found = []
    notes: dict[str, str] = {}
    for number, line in enumerate(content.split("\n"), 1):
        if line.strip():
            try:
                label, misfits = checked(json.loads(line))
                found.append(Labelled(_page_of(label, folder), label))
            except json.JSONDecodeError as error:
                raise JobExtractError(
                    f"{path}, line {number}: not one JSON object ({error.msg}); write each label on one line"
                ) from error
            except (JobExtractError, ValueError, OverflowError, RecursionError) as error:
                raise JobExtractError(f"{path}, line {number}: {error}") from error
            for key, cause in misfits.items():
                notes.setdefault(key, f"{path}, line {number}: {cause}")
    for note in notes.values():
        warnings.warn(note, JobExtractWarning, stacklevel=4)
    _leave_unused_fields_unknown([labelled.label for labelled in found])
    return found


def _leave_unused_fields_unknown(labels: list[Label]) -> None:
    """A file that never gives a field of a later release was written without it, not against it."""
    whole = [label for label in labels if "fields" not in label]
    used = [key for key in LABELLED_KEYS if key in FIRST_FIELDS or any(key in label for label in whole)]
    if len(used) < len(LABELLED_KEYS):
        for label in whole:
            label["fields"] = [*used, "is_job"]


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
