"""The table of place names, trimmed from GeoNames (https://www.geonames.org, CC BY 4.0).

`scripts/build_places.py` writes it. A key is a folded name, or a code in capitals. Its readings are a
country ("US"), a region ("US/TX") or a city ("US5TX": the digit is the order of its population), the
likeliest first. "US=" says that no one of that country's namesakes is far the largest.
A key without readings begins a longer name.

Keys with the same first letters share a line, each followed by its readings, with tabs between. The lines
are sorted, and each is parsed when first needed, so that reading one page does not pay for the whole table.
"""

import re
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from jobextract.values.words import fold, word_table

TABLE = Path(__file__).with_name("places.txt")
SHELF_LETTERS = 3
EVERYDAY_WORD = "?"  # a last reading, for names such as "Mission" and "Reading"
UNDECIDED = "="

# Thai, Japanese and Chinese.
UNSPACED = "\u0e01-\u0e4e\u3005\u3041-\u30fa\u30fc\u3400-\u9fff"
_WORD = re.compile(r"[^\W_]+")
_LATER_SCRIPT = re.compile("[^\x00-\u08ff\u2000-\u2bff]")  # from the Indian ones on, but no dash or symbol
SHORT_FORMS = word_table("places.short_forms")

LONGEST_CODE = 3  # letters
LARGE_CITY = 5  # a `City.size`

_MOST_CACHED_SHELVES = 8_000  # about 8 MB, which a few thousand pages fill


class City(NamedTuple):
    country: str
    size: int  # 5 for a population of 100,000 to 999,999
    region: str


class Readings(NamedTuple):
    """All that one name can stand for. `regions` has a code for each country, empty where none is known."""

    country: str | None
    regions: dict[str, str]
    cities: tuple[City, ...]
    is_everyday_word: bool
    undecided: tuple[str, ...] = ()  # the countries that have several cities of like size by this name

    @property
    def is_area(self) -> bool:
        return bool(self.country or self.regions)

    @property
    def is_large_city(self) -> bool:
        return bool(self.cities) and self.cities[0].size >= LARGE_CITY

    @property
    def countries(self) -> list[str]:
        own = [self.country] if self.country else []
        return [*own, *self.regions, *(city.country for city in self.cities)]


def readings_of(key: str) -> str | None:
    """The unparsed readings of a key: empty where it only begins a name, and None where it is unknown."""
    return _shelf(key[:SHELF_LETTERS]).get(key)


@lru_cache(_MOST_CACHED_SHELVES)
def _shelf(letters: str) -> dict[str, str]:
    lines = _lines()
    start = (letters if len(letters) == SHELF_LETTERS else f"{letters}\t").encode(errors="surrogatepass")
    line = lines[bisect_left(lines, start, hi=len(lines) - 1)]
    cells = line.decode().split("\t") if line.startswith(start) else []
    return dict(zip(cells[::2], cells[1::2], strict=False))


@cache
def _lines() -> list[bytes]:
    return TABLE.read_bytes().splitlines()


def word_pattern(folded: str) -> re.Pattern[str]:
    """What finds the words of names in this text."""
    return _WORD if folded.isascii() or not _LATER_SCRIPT.search(folded) else _word_in_any_script()


@cache
def _word_in_any_script() -> re.Pattern[str]:
    """Slow to compile. Unspaced scripts go a letter at a time, and Indian vowel signs count as letters."""
    indian = "\u0900-\u0dff"
    return re.compile(rf"[^\W_{UNSPACED}{indian}]+|[{indian}]+|[{UNSPACED}]")


def name_key(name: str) -> str:
    """The key of a name, whatever its case, accents and punctuation."""
    folded = fold(name).replace("&", " and ")
    return " ".join([SHORT_FORMS.get(word, word) for word in word_pattern(folded).findall(folded)])


@lru_cache(maxsize=4096)
def parse_readings(line: str) -> Readings:
    """What `readings_of` gives, as `Readings`."""
    items = line.split()
    return Readings(
        country=next((item for item in items if len(item) == 2), None),
        regions={item[:2]: item[3:] for item in items if item[2:3] == "/"},
        cities=tuple(City(item[:2], int(item[2]), item[3:]) for item in items if item[2:3].isdecimal()),
        is_everyday_word=EVERYDAY_WORD in items,
        undecided=tuple(item[:2] for item in items if item[2:] == UNDECIDED),
    )


def look_up(name: str, *, any_case: bool = False) -> Readings | None:
    """What a name or a code in capitals stands for; with `any_case`, "Tx" is a code too."""
    bare = name.replace(".", "").strip()
    line = readings_of(bare) if bare.isupper() else None
    if not line and any_case and len(bare) <= LONGEST_CODE:
        line = readings_of(bare.upper())
    line = line or readings_of(name_key(name))
    return parse_readings(line) if line else None
