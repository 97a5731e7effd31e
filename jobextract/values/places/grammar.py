"""Places: the city, region and country of one, and the several in a list."""

import re
from dataclasses import dataclass
from functools import lru_cache

from jobextract.values.places import words as place_words
from jobextract.values.places.gazetteer import LARGE_CITY, City, look_up, name_key
from jobextract.values.places.lists import split_places
from jobextract.values.places.parts import Part, parts_of
from jobextract.values.places.regions import code_of_region
from jobextract.values.places.spans import find_places, place_share

__all__ = [
    "Place",
    "country_code",
    "country_of_url",
    "find_places",
    "is_wider_than_a_country",
    "parse_place",
    "place_share",
    "region_code",
    "split_places",
]

_LONGEST_PLACE = 200  # characters; the rest is not read
_METROPOLIS = 6  # a `City.size`

# How much each finding speaks for a country. A city in its own state outweighs a country's name
# ("Lebanon, PA"), a state's code just outweighs a country's ("Smallville, CA"), and the hint outweighs
# one order of population but not two.
_COUNTRY_NAME, _COUNTRY_CODE = 4.0, 2.0
_REGION_NAME, _REGION_CODE = 2.5, 2.1
_CITY, _CITY_SIZE, _SECOND_CITY = 1.2, 0.2, 0.5
_IN_ITS_REGION, _IN_ANOTHER_REGION = 1.0, -1.5
_POSTCODE, _HINT = 3.0, 0.3

_HOST = re.compile(r"(?:[a-z][a-z+.-]{0,15}:)?(?://)?(?:[^/?#@]{0,200}@)?([^/?#:]{1,255})")


@dataclass(frozen=True, slots=True)
class Place:
    """City and region as the text spells them; the country in ISO 3166 alpha-2."""

    city: str | None = None
    region: str | None = None
    country: str | None = None


def parse_place(text: str, *, country: str | None = None, country_hint: str | None = None) -> Place:
    """Read one place, in any order of its parts.

    `country` is one that is known for sure. `country_hint` only decides between namesakes, and is the
    country of a town that the table lacks.
    """
    return _parsed(text[:_LONGEST_PLACE], country, country_hint)


@lru_cache(maxsize=1024)  # several fields read a page's places, and pages share theirs
def _parsed(text: str, country: str | None, country_hint: str | None) -> Place:
    parts = parts_of(text)
    if country:
        return _read_in(country, parts)[1]
    hint = country_hint.upper() if country_hint else None
    by_postcode = [match.lastgroup for match in place_words.POSTCODE.finditer(text) if match.lastgroup]
    candidates = dict.fromkeys(
        [*(country for part in parts for country in part.readings.countries), *by_postcode]
    )
    if not candidates:
        place = _read_in(None, parts)[1]
        return Place(place.city, place.region, hint if place.city else None)

    def weigh(country: str) -> tuple[float, Place]:
        weight, place = _read_in(country, parts)
        return round(weight + _POSTCODE * (country in by_postcode) + _HINT * (country == hint), 2), place

    return max(map(weigh, candidates), key=lambda weighed: weighed[0])[1]


def region_code(place: Place) -> str | None:
    """ISO 3166-2 of the region that is named, else of the town, unless namesakes leave that open."""
    country = place.country
    if country is None:
        return None
    code = code_of_region(place.region, country) if place.region else None
    if code is None and place.city:
        readings = look_up(place.city)
        towns = [city for city in readings.cities if city.country == country] if readings else []
        if readings and towns and country not in readings.undecided:
            code = towns[0].region or code_of_region(place.city, country)
    return f"{country}-{code}" if code else None


def is_wider_than_a_country(text: str) -> bool:
    """Whether a text says "Worldwide", "EMEA" or the like."""
    return not place_words.WIDER_THAN_COUNTRIES.isdisjoint(name_key(text).split())


def country_code(name_or_code: str) -> str | None:
    """ISO 3166 alpha-2 for a country's name, or its two- or three-letter code."""
    name = name_or_code[:_LONGEST_PLACE].strip()
    readings = look_up(name, any_case=True)
    if readings is None:
        return None
    return readings.country or ("GB" if name_key(name) in place_words.BRITISH_NATIONS else None)


def country_of_url(url: str) -> str | None:
    """The country that an address's domain names; None for generic ones such as .com, .io and .co."""
    host = _HOST.match(url.strip().lower())
    *labels, domain = host[1].rstrip(".").split(".") if host else [""]
    if not labels:
        return None
    if domain in place_words.NATIONAL_DOMAINS:
        return place_words.NATIONAL_DOMAINS[domain]
    is_generic = (
        domain in place_words.GENERIC_DOMAINS and labels[-1] not in place_words.NATIONAL_SECOND_LEVELS
    )
    return country_code(domain) if len(domain) == 2 and not is_generic else None


def _read_in(country: str | None, parts: list[Part]) -> tuple[float, Place]:
    """The place that `parts` make if it lies in `country`, and the weight of the evidence that it does."""
    weight = 0.0
    if named := [part for part in parts if country and part.readings.country == country]:
        is_doubtful = all(part.is_code or part.readings.regions for part in named)
        weight += _COUNTRY_CODE if is_doubtful else _COUNTRY_NAME
    rest = [part for part in parts if part not in named]
    if region := _region_among(rest, country):
        weight += _REGION_CODE if region.is_code else _REGION_NAME
        rest = [part for part in rest if part is not region]
    elif country and (pair := _town_in_district(rest, country)):
        town, district, size = pair
        return weight + _REGION_NAME + _CITY + _CITY_SIZE * size, Place(town.text, district.text, country)
    city, city_weight = _city_among(rest, country, region)
    # What the table lacks is told by its words and its position.
    unknown = [part for part in rest if part is not city and part.could_be_town and not part.readings.country]
    region = region or next(filter(_names_a_region, unknown), None)
    if city is None:
        towns = (part for part in unknown if part is not region and not part.readings.regions)
        city_states = (part for part in named if name_key(part.text) in place_words.CITY_STATES)
        city = next(towns, None) or next(city_states, None)
        city = city and _without_premises(city, country, region)
    if region is None and city and country:  # "Milano, MI" and "Utrecht, Utrecht"
        others = (part for part in rest if not part.readings.cities or part.text == city.text)
        region = next(
            (part for part in others if part is not city and code_of_region(part.text, country)), None
        )
    if (
        region is None
        and len(parts) > 2
        and parts[-1] in named
        and parts[-3] is city
        and parts[-2] in unknown
    ):
        region = parts[-2]  # "Lahti, Päijät-Häme, Finland"
    return weight + city_weight, Place(city.text if city else None, region.text if region else None, country)


def _town_in_district(parts: list[Part], country: str) -> tuple[Part, Part, int] | None:
    """A town and its size, before an area that only the table of regions knows: "Ubud, Bali"."""
    if (
        len(parts) != 2
        or parts[1].is_code
        or any(city.country == country for city in parts[1].readings.cities)
    ):
        return None
    town, district = parts
    homes = {city.region: city.size for city in town.readings.cities if city.country == country}
    code = code_of_region(district.text, country) if homes else None
    return (town, district, homes[code]) if code and code in homes else None


def _without_premises(unknown: Part, country: str | None, region: Part | None) -> Part:
    """A town of the region that is named, on one side of a hyphen: "Manufacturing-Erie, PA"."""
    code = region.readings.regions.get(country or "") if region else None
    for side in unknown.text.split("-", 1) if code else ():
        readings = look_up(side)
        if readings and any((city.country, city.region) == (country, code) for city in readings.cities):
            return Part(side, readings)
    return unknown


def _region_among(parts: list[Part], country: str | None) -> Part | None:
    regions = [part for part in parts if country in part.readings.regions]
    if not regions:
        return None
    # The nation yields to the county in "Leeds, West Yorkshire, England".
    narrow = [part for part in regions if name_key(part.text) not in place_words.BRITISH_NATIONS]
    # Of two codes, the one that has the town: "DC-Joplin, MO".
    homes = {city.region for part in parts for city in part.readings.cities if city.country == country}
    codes = [part for part in regions if part.is_code]
    fitting = [part for part in codes if part.readings.regions[country or ""] in homes]
    region = next(iter(fitting or codes), (narrow or regions)[-1])
    others = [part for part in parts if part is not region and (part.could_be_town or part.readings.cities)]
    is_city = any(city.country == country and city.size >= LARGE_CITY for city in region.readings.cities)
    return None if is_city and not others else region  # "New York" alone is the city


def _names_a_region(part: Part) -> bool:
    return not part.readings.cities and not place_words.REGION_WORDS.isdisjoint(name_key(part.text).split())


def _city_among(parts: list[Part], country: str | None, region: Part | None) -> tuple[Part | None, float]:
    """The part that is a known city of `country`, and the weight of that."""
    code = region.readings.regions.get(country or "") if region else None

    def weigh(city: City) -> float:
        fit = (_IN_ITS_REGION if city.region == code else _IN_ANOTHER_REGION) if code and city.region else 0
        return _CITY + _CITY_SIZE * city.size + fit

    found = [
        (part, city)
        for part in parts
        if not (part.readings.is_area and part.is_code) and (region or not part.readings.country)
        for city in part.readings.cities
        if city.country == country
    ]
    if not found:
        return None, 0
    # The first named is the city, unless it is a district of a metropolis: "Notting Hill, London".
    chosen = next((part for part, city in found if city.size >= _METROPOLIS), found[0][0])
    return chosen, max(weigh(city) for _, city in found) + _SECOND_CITY * (found[0][0] is not found[-1][0])
