"""Place names in running text."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from jobextract.languages import alternation
from jobextract.patterns import on_first_use
from jobextract.values.places import words as place_words
from jobextract.values.places.asides import not_excluded
from jobextract.values.places.gazetteer import (
    LONGEST_CODE,
    SHORT_FORMS,
    Readings,
    name_key,
    parse_readings,
    readings_of,
    word_pattern,
)
from jobextract.values.places.inflections import inflected_town
from jobextract.values.words import fold

_WITHIN_NAME = re.compile(r"\.? ?|[-'’]")
_WITHIN_PLACE = re.compile(r"\.? ?[,،・·-]? ?")
_POSTCODE_AFTER = on_first_use(rf",? {place_words.POSTCODE.pattern}")
# The districts after a town, where no capitals mark them: "北京市朝阳区", "서울 강남구".
_UNITS_AFTER = on_first_use(rf"(?:[ ·・-]?\w{{0,4}}?{alternation('places.unit_endings')}){{1,3}}")

_PLACELESS = place_words.REMOTE_WORDS | place_words.MODE_WORDS | place_words.WORLD_AREAS
_OTHER, _REMOTE, _OPENER, _NAME = range(4)
_MOST_CHUNKS, _LONGEST_CHUNK = 20_000, 40  # that are remembered
_LONGEST_SHORT_TEXT = 600  # characters; the rest is not read
_SHORT_TEXT = 6  # words
_LONGEST_UNKNOWN_TOWN = 3
_MOST_LEVELS_UP, _MOST_LEVELS_DOWN = 4, 3  # names in one place, from its town and from its country


class _Name(NamedTuple):
    """A known name, from word `first` to word `last`."""

    first: int
    last: int
    readings: Readings
    is_code: bool


def find_places(text: str) -> list[tuple[int, int]]:
    """The spans of place expressions: "based in our Austin, TX office" gives that of "Austin, TX"."""
    folded = fold(text)
    spans = _spans(text, folded, _words(folded))
    return spans and not_excluded(text, spans)


def place_share(text: str) -> float:
    """The share of a short text's words that are places, their codes, postcodes or words for remote work."""
    text = text[:_LONGEST_SHORT_TEXT]
    return _place_share(text) if _may_name_place(text) else 0.0


@lru_cache(maxsize=2_000)
def _place_share(text: str) -> float:
    folded = fold(text)
    words = _words(folded)
    spans = _spans(text, folded, words)
    spans += [  # a region that the table lacks: "Тверская область"
        (name.start(), suffix.end())
        for name, suffix in pairwise(words)
        if suffix[0] in place_words.REGION_SUFFIXES and text[name.start()].isupper()
    ]
    if not spans and _PLACELESS.isdisjoint([word[0] for word in words]):
        return 0.0
    spans += [postcode.span() for postcode in place_words.POSTCODE.finditer(text)]
    placed = others = 0
    for word in words:
        if word[0] in _PLACELESS or any(start <= word.start() < end for start, end in spans):
            placed += 1
        elif word[0] not in place_words.LINKING_WORDS:
            others += 1
    return placed / (placed + others)


def _may_name_place(text: str) -> bool:
    """A quick check of what stands between the spaces, which most texts fail."""
    chunks = text.split()
    kinds = list(map(_KINDS.__getitem__, chunks))
    if not any(kinds):
        return False
    if _NAME in kinds or _REMOTE in kinds:
        return True
    # "New" and "The" open names, but mostly not with the word that follows.
    pairs = (f"{chunks[at]} {chunks[at + 1]}" for at, kind in enumerate(kinds[:-1]) if kind == _OPENER)
    return any(map(_opens_name, pairs))


def _opens_name(words: str) -> bool:
    return readings_of(" ".join(name_key(words).split()[:2])) is not None


class _Kinds(dict[str, int]):
    """What the text between two spaces may be to a place."""

    def __missing__(self, chunk: str) -> int:
        if chunk.isalpha() and chunk.isascii():
            kind = _kind_of(chunk, chunk.lower())
        else:
            words = _words(fold(chunk))
            kind = max(
                [_kind_of(chunk[word.start() : word.end()], word[0]) for word in words], default=_OTHER
            )
            kind = _NAME if kind == _OPENER and len(words) > 1 else kind
        if len(self) >= _MOST_CHUNKS:
            self.clear()
        if len(chunk) <= _LONGEST_CHUNK:
            self[chunk] = kind
        return kind


_KINDS = _Kinds()


def _kind_of(written: str, folded: str) -> int:
    if not written[0].islower():
        line = readings_of(SHORT_FORMS.get(folded, folded))
        if line or ((written.isupper() or len(written) == 2) and readings_of(written.upper())):
            return _NAME
        if line is not None:
            return _NAME if folded in _PLACELESS else _OPENER
    if folded in place_words.CASE_PREPOSITIONS or folded in place_words.REGION_SUFFIXES:
        return _NAME
    return _REMOTE if folded in _PLACELESS else _OTHER


def _words(folded: str) -> list[re.Match[str]]:
    return list(word_pattern(folded).finditer(folded))


def _spans(text: str, folded: str, words: list[re.Match[str]]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    was_small_town = False
    for run in _runs(folded, words, _names(text, folded, words)):
        head = run[0]
        first = head.first
        if head.readings.regions and not (len(run) > 1 and head.readings.cities):
            first = _unknown_town_before(text, words, head)
        is_backed = len(run) > 1 or first < head.first
        if is_backed or _stands_alone(words, head):
            start, end = words[first].start(), words[run[-1].last].end()
            if text[end : end + 1] == "." == text[max(end - 2, 0)]:  # the last stop of "U.S."
                end += 1
            if is_backed and (postcode := _POSTCODE_AFTER.match(text, end)):
                end = postcode.end()
            elif not text[start].isupper() and (units := _UNITS_AFTER.match(text, end)):
                end = units.end()
            if spans and start == spans[-1][0] and was_small_town:
                spans.pop()  # it has a namesake that the table lacks: "Rosebud, South Dakota"
            if not spans or start >= spans[-1][1]:
                spans.append((start, end))
                was_small_town = not (head.readings.is_large_city or head.readings.is_area)
    return spans


def _names(text: str, folded: str, words: list[re.Match[str]]) -> list[_Name]:
    """The longest known name at each capitalised word."""
    names: list[_Name] = []
    taken = -1
    for first, word in [pair for pair in enumerate(words) if not text[pair[1].start()].islower()]:
        if first <= taken:
            continue
        start = word.start()
        written = text[start : word.end()]
        follows_name = first == taken + 1 > 0 and text[start - 2] == ","  # so "Tx" is a code in "Waco, Tx"
        is_code = written.isupper() or (follows_name and len(written) == 2)
        line = readings_of(written.upper()) if is_code else None
        name = _Name(first, first, parse_readings(line), is_code=True) if line else None
        key, last = SHORT_FORMS.get(word[0], word[0]), first
        while (line := readings_of(key)) is not None:
            ends_name = (
                not text[words[last].start()].islower() or words[last][0] in place_words.REGION_SUFFIXES
            )
            if line and ends_name and not (name and name.last == last):
                name = _Name(first, last, parse_readings(line), is_code=False)
            last += 1
            if last == len(words) or not _WITHIN_NAME.fullmatch(_gap_before(folded, words, last)):
                break
            key = f"{key} {SHORT_FORMS.get(words[last][0], words[last][0])}"
        if name is None and first and words[first - 1][0] in place_words.CASE_PREPOSITIONS:
            town = inflected_town(written)
            name = town and _Name(first, first, town, is_code=False)
        if name:
            names.append(name)
            taken = name.last
    return names


def _gap_before(text: str, words: list[re.Match[str]], index: int) -> str:
    return text[words[index - 1].end() : words[index].start()]


def _runs(folded: str, words: list[re.Match[str]], names: list[_Name]) -> list[list[_Name]]:
    """Neighbouring names that make one place, as "Austin, TX, USA" does and "Paris, London" does not."""
    runs: list[list[_Name]] = []
    for name in names:
        previous = runs[-1][-1] if runs else None
        if (
            previous
            and previous.last + 1 == name.first
            and _WITHIN_PLACE.fullmatch(_gap_before(folded, words, name.first))
            and _belong_together(runs[-1], name)
        ):
            runs[-1].append(name)
        else:
            runs.append([name])
    return runs


def _belong_together(run: list[_Name], name: _Name) -> bool:
    head, previous = run[0].readings, run[-1].readings
    areas = {name.readings.country, *name.readings.regions}
    if head.cities and not areas.isdisjoint(city.country for city in head.cities):
        return len(run) < _MOST_LEVELS_UP
    if name.readings.country in previous.regions:
        return True
    if head.country and head.country in name.readings.countries:  # from the country down
        return len(run) < _MOST_LEVELS_DOWN and head.country != name.readings.country
    return False


def _unknown_town_before(text: str, words: list[re.Match[str]], region: _Name) -> int:
    """The first word of "Little Snoring, Norfolk"; that of the region itself where no town leads to it."""
    first = region.first
    if first == 0 or _gap_before(text, words, first) != ", ":
        return first
    if region.is_code and words[first][0] in place_words.WORD_LIKE_CODES:
        ends_address = _POSTCODE_AFTER.match(text, words[first].end())
        if not ends_address and (first > _LONGEST_UNKNOWN_TOWN or len(words) > first + 1):
            return first
    while first > max(region.first - _LONGEST_UNKNOWN_TOWN, 0):
        word = words[first - 1]
        joins = first == region.first or _gap_before(text, words, first) in (" ", "-")
        is_name = text[word.start() : word.end()][:2].istitle() and word[0] not in place_words.LEADING_FILLER
        if not (joins and is_name):
            break
        first -= 1
    return first


def _stands_alone(words: list[re.Match[str]], name: _Name) -> bool:
    """Whether a name is a place with no other beside it. Most codes and everyday words are not."""
    word = words[name.first][0]
    if name.is_code:
        is_state = len(words) == 1 and bool(name.readings.regions) and word not in place_words.WORD_LIKE_CODES
        return is_state or word in place_words.PLAIN_CODES
    follows_preposition = name.first > 0 and words[name.first - 1][0] in place_words.PLACE_PREPOSITIONS
    if name.readings.is_everyday_word:
        return len(words) == 1 and name.readings.is_large_city
    if name.readings.is_area or name.last > name.first or not word.isascii():
        return True
    # Very short names are mostly acronyms, and small towns share theirs with people and products.
    is_likely = name.readings.is_large_city or follows_preposition or len(words) <= _SHORT_TEXT
    return is_likely and (len(word) > LONGEST_CODE or len(words) == 1)
