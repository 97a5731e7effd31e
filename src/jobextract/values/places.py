"""Places: the city, region and country of one, and the several in a list."""

import re
from dataclasses import dataclass

from jobextract.values import place_words
from jobextract.values.gazetteer import look_up, name_key
from jobextract.values.place_parts import Part, parts_of
from jobextract.values.place_spans import find_places, place_share

__all__ = [
    "Place",
    "country_code",
    "country_of_url",
    "find_places",
    "parse_place",
    "place_share",
    "split_places",
]

_LONGEST_PLACE = 200  # characters; the rest is not read
_LONGEST_LIST = 4000
_LARGE_CITY = 5  # a `City.size`

# How much each finding speaks for a country. A city in its own state outweighs a country's name
# ("Lebanon, PA"), a state's code just outweighs a country's ("Smallville, CA"), and the hint outweighs
# one order of population but not two.
_COUNTRY_NAME, _COUNTRY_CODE = 4.0, 2.0
_REGION_NAME, _REGION_CODE = 2.5, 2.1
_CITY, _CITY_SIZE = 1.2, 0.2
_IN_ITS_REGION, _IN_ANOTHER_REGION = 1.0, -1.5
_POSTCODE, _HINT = 3.0, 0.3

_HOST = re.compile(r"(?:[a-z][a-z+.-]{0,15}:)?(?://)?(?:[^/?#@]{0,200}@)?([^/?#:]{1,255})")
_LIST_SEPARATOR = re.compile(r"([;|•·\n]|(?<!\d)/|/(?!\d)| (?:or|and|&|\+|and/or|oder|und|ou|et|of|nebo) )")
_BRACKETS = re.compile(r"[(\[][^()\[\]]{0,80}[)\]]")
_MODE_SUFFIX = re.compile(
    r" ?[-–,] ?(?:hybrid|on-?site|in[- ]office)$|^(?:hybrid|on-?site)(?: ?[-–,:] ?| in )", re.I
)
_MORE = re.compile(r"\+? ?\d+ (?:more|other|location).*|more|others?|on[- ]?site|hybrid|in[- ]office", re.I)


@dataclass(frozen=True, slots=True)
class Place:
    """City and region as the text spells them; the country in ISO 3166 alpha-2."""

    city: str | None = None
    region: str | None = None
    country: str | None = None


def parse_place(text: str, *, country_hint: str | None = None) -> Place:
    """Read one place, in any order of its parts.

    `country_hint` decides between namesakes, and is the country of a town that the table lacks.
    """
    text = text[:_LONGEST_PLACE]
    parts = parts_of(text)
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


def split_places(text: str) -> list[str]:
    """Each place of a list such as "Austin, TX; Denver, CO" or "London or Leeds", without "(Hybrid)"."""
    text = _BRACKETS.sub(_keep_if_place, text[:_LONGEST_LIST])
    # Separators inside brackets part nothing, so the split is made on a copy with the brackets blanked.
    masked = _BRACKETS.sub(lambda match: "_" * len(match[0]), text)
    pieces: list[str] = []
    position = 0
    separator = ""
    for index, chunk in enumerate(_LIST_SEPARATOR.split(masked)):
        written = text[position : position + len(chunk)]
        position += len(chunk)
        if index % 2:
            separator = written
        elif pieces and _is_one_place(pieces[-1], separator, written):
            pieces[-1] += separator + written
        else:
            pieces.append(written)
    places = (_tidy(place) for piece in pieces for place in _split_at_commas(piece, in_list=len(pieces) > 1))
    return list(dict.fromkeys(place for place in places if name_key(place) and not _MORE.fullmatch(place)))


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
    rest = list(parts)
    if named := [part for part in parts if country and part.readings.country == country]:
        is_doubtful = all(part.is_code or part.readings.regions for part in named)
        weight += _COUNTRY_CODE if is_doubtful else _COUNTRY_NAME
        rest = [part for part in parts if part not in named]
    region = _region_among(rest, country)
    if region:
        weight += _REGION_CODE if region.is_code else _REGION_NAME
        del rest[len(rest) - 1 - rest[::-1].index(region)]
    code = region.readings.regions[country or ""] if region else ""
    city = next((part for part in rest if _city_weight(part, country, code) > 0), None)
    if city:
        weight += _city_weight(city, country, code)
    towns = [
        part
        for part in rest
        if part.could_be_town and not (part.readings.is_area and not part.readings.cities)
    ]
    if region is None:
        region = next((part for part in towns if part is not city and _names_a_region(part)), None)
    towns = [part for part in towns if part is not region]
    if city is None:
        city_states = (part for part in named if name_key(part.text) in place_words.CITY_STATES)
        city = next(iter(towns), None) or next(city_states, None)
    if region is None and city in towns and named and parts[-1] in named:  # "Lahti, Päijät-Häme, Finland"
        region = next(reversed(towns[towns.index(city) + 1 :]), None)
    return weight, Place(city.text if city else None, region.text if region else None, country)


def _region_among(parts: list[Part], country: str | None) -> Part | None:
    regions = [part for part in parts if country in part.readings.regions]
    if not regions:
        return None
    # The nation yields to the county in "Leeds, West Yorkshire, England".
    narrow = [part for part in regions if name_key(part.text) not in place_words.BRITISH_NATIONS]
    region = (narrow or regions)[-1]
    others = [part for part in parts if part is not region and (part.could_be_town or part.readings.cities)]
    is_city = any(city.country == country and city.size >= _LARGE_CITY for city in region.readings.cities)
    return None if is_city and not others else region  # "New York" alone is the city


def _names_a_region(part: Part) -> bool:
    return not part.readings.cities and not place_words.REGION_WORDS.isdisjoint(name_key(part.text).split())


def _city_weight(part: Part, country: str | None, region_code: str) -> float:
    def weight(size: int, region: str) -> float:
        fit = (_IN_ITS_REGION if region == region_code else _IN_ANOTHER_REGION) if region_code else 0
        return _CITY + _CITY_SIZE * size + fit

    if part.readings.is_area and part.is_code:
        return 0
    return max(
        (weight(city.size, city.region) for city in part.readings.cities if city.country == country),
        default=0,
    )


def _keep_if_place(brackets: re.Match[str]) -> str:
    """ "Pune (India)" and "Remote (US)" keep their brackets; "Leeds (Hybrid)" does not."""
    inside = brackets[0][1:-1]
    return brackets[0] if look_up(inside) or find_places(inside) else ""


def _tidy(place: str) -> str:
    return _MODE_SUFFIX.sub("", " ".join(place.split()).replace(" ,", ",")).strip(" ,-–:")


def _is_one_place(left: str, separator: str, right: str) -> bool:
    """Whether a separator stands inside one place: "Tyne and Wear", "Norcross/Georgia", "Isle of Man"."""
    if len(left) > _LONGEST_PLACE:
        return False
    last, first = left.rpartition(",")[2], right.partition(",")[0]
    if look_up(last + separator + first):
        return True
    before, after = look_up(left), look_up(right)
    if separator.strip().isalpha() or "&" in separator:  # words join places only where one side is known
        sides = (left, right) if separator != " of " else (left,)
        return not any(place_share(side) or look_up(side) for side in sides)
    if before is None or after is None or before.is_area == after.is_area:
        return False
    area, town = (before, after) if before.is_area else (after, before)
    if any(city.size >= _LARGE_CITY for city in area.cities):
        return False
    return town.cities[0].country in (area.country, *area.regions)


def _split_at_commas(piece: str, *, in_list: bool) -> list[str]:
    """Commas part the places of "Berlin, Paris, London" and "Austin, TX, Denver, CO", but not "Soho, London"."""
    chunks = piece.split(",")
    readings = [look_up(chunk) for chunk in chunks]
    if len(chunks) > 1 and all(readings):
        known = list(filter(None, readings))
        if all(each.country for each in known) and len({each.country for each in known}) == len(known):
            if not any(each.regions for each in known):
                return chunks
        cities = [each.cities[0] for each in known if each.cities]
        large = [city for city in cities if city.size >= _LARGE_CITY]
        areas = [
            each
            for each in known[1:]
            if each.is_area and not set(each.countries).isdisjoint(known[0].countries)
        ]
        if len(cities) == len(chunks) == len({name_key(chunk) for chunk in chunks}) and not known[0].country:
            abroad = len({city.country for city in large}) > 1
            if len(large) > 2 or (not areas and (in_list or abroad)):
                return chunks
    groups = [[chunks[0]]]
    closed = False  # the group has a town and then its region or country
    for index in range(1, len(chunks)):
        this, following = readings[index], readings[index + 1] if index + 1 < len(chunks) else None
        is_town = this is None or bool(this.cities)
        opens = is_town and (bool(following and following.is_area) or bool(this and not this.is_area))
        is_remote = name_key(chunks[index]) in place_words.REMOTE_WORDS
        if (
            closed
            and (opens or is_remote)
            and not (
                this
                and this.is_area
                and len(groups[-1]) > 1
                and following
                and following.country
                and not following.regions
            )
        ):
            groups.append([])
            closed = False
        elif this and this.is_area:
            head = readings[index - len(groups[-1])]
            closed = not (head and head.country and not head.cities)
        groups[-1].append(chunks[index])
    return [",".join(group) for group in groups]
