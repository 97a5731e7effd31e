"""The words of every language, from one TOML file each, named by its ISO 639-1 code.

A table, such as "dates.just_now", is one string with commas between its entries, or a section with such a
string for each meaning. `en.toml` has every table, and says what it is for. Another file has those it needs.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any

import tomli

__all__ = ["alternation", "by_language", "meanings", "words"]

_FOLDER = Path(__file__).parent
_REFERENCE = "en"


@cache
def words(table: str) -> tuple[str, ...]:
    """A table's words and phrases in all languages, as written."""
    return _entries(",".join(_written(table).values()))


def meanings(table: str) -> dict[str, tuple[str, ...]]:
    """The words and phrases for each meaning of a table, with the meanings in the order of `en.toml`."""
    merged: dict[str, list[str]] = {}
    for section in _written(table).values():
        for meaning, text in section.items():
            merged.setdefault(meaning, []).append(text)
    return {meaning: _entries(",".join(texts)) for meaning, texts in merged.items()}


def by_language(table: str) -> dict[str, tuple[str, ...]]:
    """A table's words in each language that has any, the most widely spoken first."""
    return {code: entries for code, text in _written(table).items() if (entries := _entries(text))}


def alternation(table: str) -> str:
    """A pattern, without capturing groups, for any one entry of a table. It tries the longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(words(table), key=len, reverse=True))) or '(?!)'})"


def _entries(text: str) -> tuple[str, ...]:
    entries = " ".join(text.split()).split(",")
    return tuple(dict.fromkeys(filter(None, map(str.strip, entries))))


@cache
def _written(table: str) -> dict[str, Any]:
    """The table, or a section of tables, in each language that has it."""
    section, _, key = table.rpartition(".")
    holders = _written(section) if section else _files()
    found = {code: holder[key] for code, holder in holders.items() if key in holder}
    if _REFERENCE not in found:
        raise KeyError(f"{_REFERENCE}.toml has no table {table}")
    return found


@cache
def _files() -> dict[str, Any]:
    files = {path.stem: _read(path) for path in sorted(_FOLDER.glob("*.toml"))}
    return dict(sorted(files.items(), key=lambda file: -file[1].get("million_speakers", 0)))


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomli.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        error.add_note(f"in {path}")
        raise
