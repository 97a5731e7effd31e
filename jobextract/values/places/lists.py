"""Lists of places, parted into single ones."""

import re

from jobextract.languages import alternation
from jobextract.values.places import words as place_words
from jobextract.values.places.asides import without_asides, without_exclusions
from jobextract.values.places.gazetteer import Readings, look_up, name_key
from jobextract.values.places.spans import find_places, place_share

_LONGEST_LIST = 4000  # characters; the rest is not read
_LONGEST_NAME = 200

_LIST_SEPARATOR = re.compile(
    rf"([;|•·、；\n]|(?<!\d)/|/(?!\d)| (?:{alternation('places.list_joiners')}|[&+]) )"
)
_BRACKETS = re.compile(r"[(\[][^()\[\]]{0,80}[)\]]")
_MODE = alternation("places.mode_tags")
_MODE_SUFFIX = re.compile(
    rf" ?[-–,] ?{_MODE}$|^{_MODE}(?: ?[-–,:] ?| {alternation('names.at_a_place')} )", re.I
)
_MORE = re.compile(
    rf"\+? ?\d+ {alternation('places.more_counted')}.*|{alternation('places.more')}|{_MODE}", re.I
)


def split_places(text: str) -> list[str]:
    """Each place of a list such as "Austin, TX; Denver, CO" or "London or Leeds", without "(Hybrid)"."""
    text = _BRACKETS.sub(_keep_if_place, without_exclusions(text[:_LONGEST_LIST]))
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


def _keep_if_place(brackets: re.Match[str]) -> str:
    """ "Pune (India)" and "Remote (US)" keep their brackets; "Leeds (Hybrid)" does not."""
    inside = without_asides(brackets[0])[1:-1]
    return brackets[0] if look_up(inside) or find_places(inside) else ""


def _tidy(place: str) -> str:
    return _MODE_SUFFIX.sub("", " ".join(place.split()).replace(" ,", ",").replace(" )", ")")).strip(" ,-–:")


def _is_one_place(left: str, separator: str, right: str) -> bool:
    """Whether a separator stands inside one place: "Tyne and Wear", "Norcross/Georgia", "Isle of Man"."""
    if len(left) > _LONGEST_NAME:
        return False
    if not without_asides(right).strip():  # "Remote, EST or PST"
        return True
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
    if area.is_large_city:
        return False
    return town.cities[0].country in (area.country, *area.regions)


def _split_at_commas(piece: str, *, in_list: bool) -> list[str]:
    """Commas part "Berlin, Paris, London" and "Austin, TX, Denver, CO", but not "Soho, London"."""
    chunks = piece.split(",")
    readings = [look_up(chunk) for chunk in chunks]
    known = list(filter(None, readings))
    if len(known) == len(chunks) == len(set(map(name_key, chunks))) and _are_peers(known, in_list=in_list):
        return chunks
    places = [[chunks[0]]]
    is_complete = False  # the last place has a town and then an area
    for index, (chunk, this) in enumerate(zip(chunks[1:], readings[1:], strict=True), start=1):
        following = readings[index + 1] if index + 1 < len(chunks) else None
        if is_complete and (_opens_place(this, following) or name_key(chunk) in place_words.REMOTE_WORDS):
            places.append([])
            is_complete = False
        elif this and this.is_area:
            head = readings[index - len(places[-1])]
            is_complete = head is None or head.country is None
        places[-1].append(chunk)
    return [",".join(place) for place in places]


def _are_peers(names: list[Readings], *, in_list: bool) -> bool:
    """Whether the names are all countries or all cities, rather than one inside the next."""
    if all(name.country and not name.regions for name in names):
        return len({name.country for name in names}) == len(names)
    if names[0].country or not all(name.cities for name in names):
        return False
    large = [name.cities[0] for name in names if name.is_large_city]
    if len(large) > 2:
        return True
    if any(not {name.country, *name.regions}.isdisjoint(names[0].countries) for name in names[1:]):
        return False
    # A district comes before its city, and is the smaller.
    return in_list or (
        len(large) == 2 and (large[0].country != large[1].country or large[0].size > large[1].size)
    )


def _opens_place(this: Readings | None, following: Readings | None) -> bool:
    if this is None:
        return following is not None and following.is_area
    if this.is_area:  # "New York" opens "New York, NY", but ends "Brooklyn, Kings, New York, USA"
        return bool(this.cities and following and following.regions)
    return True
