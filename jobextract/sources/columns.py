"""Which column of a table holds which key of the record, told by the words of its name."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from jobextract import languages
from jobextract.errors import JobExtractError

PHRASES = languages.meanings("files.columns")
SECTIONS = ("duties", "requirements", "benefits")  # parts of the ad that have a column of their own
PAY_KEYS = ("salary", "salary_min", "salary_max")
NAMEABLE_KEYS = tuple(key for key in PHRASES if key not in (*SECTIONS, "is_estimate"))
KEY_ALIASES = {"description": "text", "locations": "location", "post_date_text": "post_date"}

SYNONYMS = {
    word: main for main, words in languages.meanings("files.column_synonyms").items() for word in words
}
FILLERS = frozenset(languages.words("files.column_fillers"))
CONTAINERS = frozenset(languages.words("files.column_containers"))
ESTIMATES = frozenset(languages.words("files.estimates"))
ASIDES = frozenset(languages.words("files.column_asides"))
UNITS = languages.meanings("files.column_units")
PAY_FILLERS = ESTIMATES.union(languages.words("files.pay_fillers"), *UNITS.values())
PHRASE_WORDS = [
    (key, rank, phrase, frozenset(SYNONYMS.get(word, word) for word in phrase.split()))
    for key, phrases in PHRASES.items()
    for rank, phrase in enumerate(phrases)
]
VOCABULARY = FILLERS.union(CONTAINERS, PAY_FILLERS, SYNONYMS, *(words for *_, words in PHRASE_WORDS))
# A word that makes a column a likely one for a key, though the rest of its name is unknown.
CLUES = {
    "text": {"description"},
    "title": {"title", "position", "headline"},
    "company": {"company"},
    "location": {"location", "city", "place"},
    "salary": {"salary"},
    "closing_date": {"closing", "deadline", "expiry"},
    "post_date": {"posted", "date"},
}

NOT_A_LETTER = re.compile(r"[\W_]+")
WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
LONGEST_NAME = 80  # characters


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """A name without its case and punctuation, so that "Job Title" is also job_title and jobTitle."""
    return NOT_A_LETTER.sub("", name).casefold() or name


class Role(NamedTuple):
    key: str
    rank: tuple[int, int]  # among the columns for one key, the least first


class Columns:
    """The roles of a table's columns: as the user named them, or else by their words."""

    def __init__(self, named: Mapping[str, str] | None = None, text_column: str | None = None) -> None:
        self.named: dict[str, str] = {}  # an empty name keeps every column from that key
        for given, name in (named or {}).items():
            key = KEY_ALIASES.get(given, given)
            if key not in NAMEABLE_KEYS:
                raise JobExtractError(
                    f"no column can give '{given}'; the keys are {', '.join(NAMEABLE_KEYS)}"
                )
            self.named[key] = str(name)
        if text_column:
            self.named["text"] = text_column
        # Another key falls back on the known columns where the named one is empty.
        self._closed = {key for key, name in self.named.items() if key == "text" or not name}
        self._taken = {column_key(name) for name in self.named.values()}

    def by_key(self, names: Iterable[str]) -> dict[str, list[str]]:
        """For each key that any of these columns holds, their names, best first."""
        ranked = []
        for name in names:
            if self._taken and column_key(name) in self._taken:
                keys = [key for key, wanted in self.named.items() if column_key(wanted) == column_key(name)]
                ranked += [((-1, int(name != self.named[key])), key, name) for key in keys if name]
            elif (role := role_of(name)) and role.key not in self._closed:
                ranked.append((role.rank, role.key, name))
        found: dict[str, list[str]] = {}
        for _, key, name in sorted(ranked, key=lambda column: column[0]):
            found.setdefault(key, []).append(name)
        return found

    def is_free(self, key: str, name: str) -> bool:
        """Whether the user's own naming leaves this column free to stand in for that key."""
        return key not in self.named and column_key(name) not in self._taken

    def hold_ads(self, keys: Iterable[str]) -> bool:
        """Whether a table with columns for these keys can be read: by its text, or by a title and more."""
        held = set(keys)
        return "text" in held or ("title" in held and len(held) > 1 and not self.named.get("text"))

    def complaint(self, names: Iterable[str]) -> str:
        found = ", ".join(names)[:300] or "none"
        if wanted := self.named.get("text"):
            return f"there is no column '{wanted}' (columns: {found})"
        return f"there is no description column; name it with --text-column (columns: {found})"


def role_of(name: str) -> Role | None:
    return _role_of(name) if len(name) <= LONGEST_NAME else None


@lru_cache(maxsize=4096)
def _role_of(name: str) -> Role | None:
    """The role whose phrase has the most of the name's words, if the others are all fillers."""
    words = words_of(name)
    if not words <= VOCABULARY and f"={column_key(name)}" not in VOCABULARY:
        return None
    spare = FILLERS | (CONTAINERS & words_of(name.replace("/", ".").rpartition(".")[0]))
    matches = [
        (len(needed), Role(key, (rank, len(words - needed))))
        for key, rank, phrase, needed in PHRASE_WORDS
        if phrase == f"={column_key(name)}"
        or (needed <= words and words - needed <= (spare | PAY_FILLERS if key in PAY_KEYS else spare))
    ]
    return max(matches, key=lambda match: match[0])[1] if matches else None


def likely_key(name: str) -> str | None:
    words = words_of(name[:LONGEST_NAME])
    return None if words & ASIDES else next((key for key, clues in CLUES.items() if words & clues), None)


@lru_cache(maxsize=4096)
def words_of(name: str) -> frozenset[str]:
    typed = (word.casefold() for word in WORD_BREAK.split(name) if word)
    return frozenset(SYNONYMS.get(part, part) for word in typed for part in _parts(word) or [word])


@lru_cache(maxsize=4096)
def _parts(word: str) -> tuple[str, ...]:
    """The known words that were run together in "jobtitle", or none."""
    if word in VOCABULARY:
        return (word,)
    for cut in range(len(word) - 2, 1, -1):
        if word[:cut] in VOCABULARY and (rest := _parts(word[cut:])):
            return (word[:cut], *rest)
    return ()
