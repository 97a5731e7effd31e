"""The table of place names, trimmed from GeoNames (https://www.geonames.org, CC BY 4.0).

`scripts/build_places.py` writes it: a line for each key, then a line of readings for each. A key is a folded
name, or a code in capitals. Its readings are a country ("US"), a region ("US/TX") or a city ("US5TX": the
digit is the order of its population), the likeliest first. A key without readings begins a longer name.
"""

import re
import zlib
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from jobextract.values.words import fold

TABLE = Path(__file__).with_name("places.txt.gz")
EVERYDAY_WORD = "?"  # a last reading, for names such as "Mission" and "Reading"

NAME_WORD = re.compile(r"[^\W_]+")
SHORT_FORMS = {"saint": "st", "sankt": "st", "sainte": "ste", "fort": "ft", "mount": "mt"}

LARGE_CITY = 5  # a `City.size`

_GZIP_FORMAT = 31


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


@cache
def table() -> dict[str, str]:
    """Each key with its readings, still unparsed."""
    lines = zlib.decompress(TABLE.read_bytes(), _GZIP_FORMAT).decode().split("\n")
    half = len(lines) // 2
    return dict(zip(lines[:half], lines[half:], strict=True))


def name_key(name: str) -> str:
    """The key of a name, whatever its case, accents and punctuation."""
    return " ".join(
        [SHORT_FORMS.get(word, word) for word in NAME_WORD.findall(fold(name).replace("&", " and "))]
    )


@lru_cache(maxsize=4096)
def parse_readings(line: str) -> Readings:
    """A line of the table as `Readings`."""
    items = line.split()
    return Readings(
        country=next((item for item in items if len(item) == 2), None),
        regions={item[:2]: item[3:] for item in items if item[2:3] == "/"},
        cities=tuple(City(item[:2], int(item[2]), item[3:]) for item in items if item[2:3].isdecimal()),
        is_everyday_word=EVERYDAY_WORD in items,
    )


def look_up(name: str, *, any_case: bool = False) -> Readings | None:
    """What a name or a code in capitals stands for; with `any_case`, "Tx" is a code too."""
    known = table()
    bare = name.replace(".", "").strip()
    line = known.get(bare) if bare.isupper() else None
    if not line and any_case and len(bare) <= 3:
        line = known.get(bare.upper())
    line = line or known.get(name_key(name))
    return parse_readings(line) if line else None
