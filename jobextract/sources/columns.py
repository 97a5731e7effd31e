"""The names that scrapers and job boards give to the columns of a table of ads."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

# Each role's names, best first, as `column_key` spells them. JobSpy's names are among them.
from jobextract import languages

# Each role's names, best first, as `column_key` spells them.
COLUMN_NAMES = languages.meanings("files.columns")
KNOWN_KEYS = frozenset(name for names in COLUMN_NAMES.values() for name in names)
NOT_A_LETTER = re.compile(r"[\W_]+")


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """A name without its case and punctuation, so that "Job Title" is also job_title and jobTitle."""
    return NOT_A_LETTER.sub("", name).casefold() or name


def description_keys(text_column: str | None) -> Sequence[str]:
    return [column_key(text_column)] if text_column else COLUMN_NAMES["description"]


def no_description_column(text_column: str | None, names: Iterable[str]) -> str:
    found = ", ".join(names)[:300] or "none"
    if text_column:
        return f"there is no column '{text_column}' (columns: {found})"
    return f"there is no description column; name it with --text-column (columns: {found})"
