"""The ISO 3166-2 codes of regions, by their names. `scripts/build_places.py` writes the table.

A line is a country, and then each key followed by its code, with tabs between. A whole code, as a key,
has its region's name. A country's codes are all of one level, so that they can be counted: Kent has
England's, and Rhône that of its region.
"""

import re
from functools import cache
from pathlib import Path

from jobextract.languages import words
from jobextract.values.places.gazetteer import name_key

REGION_TABLE = Path(__file__).with_name("regions.txt")


def code_of_region(name: str, country: str) -> str | None:
    """The part of the code after the country's: "BY" for Bavaria, Bayern, "Freistaat Bayern" or "DE-BY"."""
    codes = _codes_in(country)
    name = name.removeprefix(f"{country}-")
    key = name_key(name)
    return codes.get(key) or codes.get(key.replace(" ", "")) or codes.get(bare_key(name))


def region_name(code: str) -> str | None:
    """A region's usual name in English: "Bavaria" for "DE-BY"."""
    return _codes_in(code[:2]).get(code)


def bare_key(name: str) -> str:
    """A region's key without words such as "Province of"."""
    return " ".join(_kinds().sub("", name_key(name)).split())


@cache
def _kinds() -> re.Pattern[str]:
    keys = sorted(map(name_key, words("places.region_kinds")), key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(keys)})\b")


@cache
def _lines() -> dict[str, bytes]:
    return {line[:2].decode(): line[3:] for line in REGION_TABLE.read_bytes().splitlines()}


@cache
def _codes_in(country: str) -> dict[str, str]:
    cells = _lines().get(country, b"").decode().split("\t")
    return dict(zip(cells[::2], cells[1::2], strict=False))
