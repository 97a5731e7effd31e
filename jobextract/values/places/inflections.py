"""Towns in the cases that their languages give them: "w Krakowie", "в Казани", "Ankara'da"."""

from functools import cache, lru_cache

from jobextract import languages
from jobextract.values.places.gazetteer import Readings, look_up
from jobextract.values.words import fold

_SHORTEST_STEM = 3  # letters
_LONGEST_WORD = 30


@lru_cache(maxsize=2_000)
def inflected_town(word: str) -> Readings | None:
    """The town that `word` is a form of. An ending counts only for towns of its own language's country."""
    folded = fold(word) if len(word) <= _LONGEST_WORD else ""
    for cut in range(len(folded) - 1, _SHORTEST_STEM - 1, -1):
        for plain, country in _endings().get(folded[cut:], ()):
            readings = look_up(folded[:cut] + plain)
            if readings and (cities := tuple(city for city in readings.cities if city.country == country)):
                return Readings(None, {}, cities, is_everyday_word=False)
    return None


@cache
def _endings() -> dict[str, list[tuple[str, str]]]:
    """For each ending, what stands in its place in the plain name, and in which country."""
    homes = languages.by_language("places.home")
    endings: dict[str, list[tuple[str, str]]] = {}
    for language, entries in languages.by_language("places.case_endings").items():
        for entry in entries:
            ending, _, plain = fold(entry).partition(">")
            endings.setdefault(ending, []).extend((plain, home.upper()) for home in homes.get(language, ()))
    return endings
