"""One written place, cut into its parts: names that the table knows, and others."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jobextract.languages import alternation
from jobextract.patterns import on_first_use
from jobextract.values.places import words as place_words
from jobextract.values.places.asides import without_asides
from jobextract.values.places.gazetteer import LONGEST_CODE, UNSPACED, Readings, look_up, name_key
from jobextract.values.places.inflections import inflected_town

_SEPARATOR = re.compile(r"[,;:|/()\[\]·•・>~_\n，、（）：،]| [-–—] |[–—]")
_NOT_PLACES = re.compile(rf"\b(?:{alternation('places.not_places')}|100%|n/a\b)", re.IGNORECASE)
_OUTWARD_CODE = re.compile(r"[A-Z]{1,2}\d[A-Z\d]?")
_UNSPACED_RUN = f"[{UNSPACED}]{{2}}"  # slow to compile, and seldom needed
_UNIT = on_first_use(rf"\w{{1,4}}?{alternation('places.unit_endings')}")
_LONGEST_NAME = 4  # words
_LONGEST_UNSPACED_NAME = 16  # characters
_NO_HALF_OF_A_TOWN = place_words.REMOTE_WORDS | place_words.MODE_WORDS | place_words.NOT_TOWN_WORDS
_UNKNOWN = Readings(None, {}, (), is_everyday_word=False)


class Part(NamedTuple):
    """`within` is the longer name that a city was picked out of, as Leeds is of "Leeds Dock"."""

    text: str
    readings: Readings
    within: str | None = None

    @property
    def is_code(self) -> bool:
        is_short = len(self.text) <= LONGEST_CODE and self.text.isascii()
        return is_short and self.text.lower() not in place_words.COUNTRY_SHORT_NAMES

    @property
    def could_be_town(self) -> bool:
        """Whether this could name a town or a region that the table lacks."""
        words = name_key(self.text).split()
        return (
            0 < len(words) <= _LONGEST_NAME
            and (len(self.text) > LONGEST_CODE or not self.text.isascii())
            and not self.text.islower()
            and not any(map(str.isdecimal, self.text))
            and not words[-1].endswith(place_words.STREET_ENDINGS)
            and place_words.NOT_TOWN_WORDS.isdisjoint(words[1:] if words[0] == "st" else words)
        )


def parts_of(text: str) -> list[Part]:
    """The parts in their written order, without postcodes and words such as "Greater" or "Hybrid"."""
    text = place_words.POSTCODE.sub(_drop_postcode, _NOT_PLACES.sub(",", without_asides(text)))
    parts = [part for piece in _SEPARATOR.split(text) for part in _read_piece(piece.strip(" -*\"'"))]
    outright = [part.readings for part in parts if part.within is None]
    has_city = any(readings.cities and not readings.is_area for readings in outright)
    has_area = any(readings.is_area for readings in outright)

    def settled(part: Part) -> Part:
        """A city picked out of a longer name is a last resort: "Hampton Roads, VA" is not Hampton."""
        whole = Part(part.within or "", _UNKNOWN)
        return whole if part.within and (has_city or (has_area and whole.could_be_town)) else part

    return list(map(settled, parts))


def _drop_postcode(match: re.Match[str]) -> str:
    """A house number has a postcode's shape, but has to stay: it tells a street from a town."""
    following = name_key(_SEPARATOR.split(match.string[match.end() :], maxsplit=1)[0]).split()
    return match[0] if place_words.STREET_WORDS.intersection(following[1:]) else ","


def _read_piece(piece: str) -> Iterator[Part]:
    if _is_filler(piece, place_words.LEADING_FILLER):
        return
    if readings := look_up(piece, any_case=True):
        yield Part(piece.rstrip(".") if piece.count(".") == 1 else piece, readings)
        return
    if not piece.isascii() and re.search(_UNSPACED_RUN, piece):
        yield from _read_unspaced(piece)
        return
    left, hyphen, right = piece.partition("-")
    if hyphen and (_stands_apart(left) or _stands_apart(right)):  # "US-TX-Austin", "Dallas-Fort Worth"
        yield from _read_piece(left.strip())
        yield from _read_piece(right.strip())
        return
    words = piece.split()
    if len(words) > 1 and "가" <= piece[0] <= "힣":  # in Korean, each word is a level of the address
        yield from (part for word in words for part in _read_piece(word))
    elif words and _is_filler(words[0], place_words.LEADING_FILLER):
        yield from _read_piece(" ".join(words[1:]))
    elif words and (_is_filler(words[-1], place_words.TRAILING_FILLER) or _OUTWARD_CODE.fullmatch(words[-1])):
        yield from _read_piece(" ".join(words[:-1]))
    elif len(words) == 2 and words[0] in place_words.CASE_PREPOSITIONS:
        yield from _read_piece(words[1])
    elif len(words) == 1 and (town := inflected_town(piece)):
        yield Part(piece, town)
    elif words:
        yield from _read_run(words)


def _is_filler(word: str, filler: frozenset[str]) -> bool:
    """In capitals, "OR" and "IN" are Oregon and Indiana."""
    key = name_key(word)
    return not key or (key in filler and not (word.isupper() and look_up(word)))


def _stands_apart(text: str) -> bool:
    """Whether one side of a hyphen is a part of its own, rather than half of a town's name."""
    if readings := look_up(text):
        return readings.is_area or (readings.is_large_city and not readings.is_everyday_word)
    words = name_key(text).split()
    # Premises, as in "Warehouse-Joplin", and codes, as in "Joplin-B12".
    return any(word in _NO_HALF_OF_A_TOWN or not word.isalpha() for word in words if word != "st")


def _read_unspaced(piece: str) -> Iterator[Part]:
    """The longest known name at each character: "广东省深圳市". An unknown town goes by its ending."""
    start, follows_area = 0, False
    while start < len(piece):
        names = (piece[start:end] for end in range(start + _LONGEST_UNSPACED_NAME, start + 1, -1))
        known = (
            Part(name, found)
            for name in names
            if name[-1].isalnum() or not name[-1].isascii()
            if (found := look_up(name))
        )
        part = next(known, None) if piece[start].isalpha() else None
        if part is None and follows_area and (unit := _UNIT.match(piece, start)):
            part = Part(unit[0], _UNKNOWN)
        if part:
            yield part
        start, follows_area = start + (len(part.text) if part else 1), bool(part and part.readings.is_area)


def _read_run(words: list[str]) -> Iterator[Part]:
    """Words with no commas to part them: "12 Main St Tustin CA", "Dublin 4"."""
    whole = Part(" ".join(words), _UNKNOWN)
    if len(words) > 1 and words[0].isupper() and (first := look_up(words[0])) and first.is_area:
        rest = list(_read_piece(" ".join(words[1:])))  # from the top down: "USA OH Dayton"
        if not set(first.countries).isdisjoint(rest[0].readings.countries if rest else ()):
            yield from (Part(words[0], first), *rest)
            return
    for cut in range(max(len(words) - _LONGEST_NAME, 1), len(words)):
        head, tail = " ".join(words[:cut]), " ".join(words[cut:])
        readings = look_up(tail, any_case=tail.istitle() and not whole.could_be_town)
        if readings is None or (readings.is_everyday_word and not readings.is_area):
            continue
        if name_key(tail) in place_words.STREET_WORDS:
            break
        if readings.is_area or not whole.could_be_town or name_key(head) in place_words.COMPASS:
            if name_key(head) not in place_words.COMPASS:
                yield from _read_piece(head)
            yield Part(tail, readings, within=None if readings.is_area else whole.text)
            return
    if place_words.STREET_WORDS.isdisjoint(name_key(" ".join(words[1:])).split()):
        for cut in range(min(len(words) - 1, _LONGEST_NAME), 0, -1):
            head = " ".join(words[:cut])
            readings = look_up(head)
            if readings and not readings.is_everyday_word:
                is_large = readings.is_area or readings.is_large_city
                if is_large or not whole.could_be_town:
                    yield Part(head, readings, within=whole.text)
                    return
    yield whole
