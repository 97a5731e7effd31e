"""The job's country: that of its place or, where that has none, the one that the page's clues agree on."""

import math
from collections import Counter
from collections.abc import Iterator

from jobextract import languages
from jobextract.fields.draft import Basis, Draft, once_a_page
from jobextract.fields.place import country_hint, place_country, site_clues
from jobextract.labeler.mentions.in_embedded import applicant_country, posting_sites
from jobextract.segment import Zone
from jobextract.values.places.grammar import find_places, is_wider_than_a_country, parse_place

# What each clue, at full strength, adds to a country's log odds against NO_COUNTRY. They are constants that
# training leaves alone: a conditional logit's weights, fitted once to all the labelled pages and rounded. So
# they flatter the country's F1 on those pages, by about 0.01 against a fit without each page's site.
WEIGHTS = {
    "place": 0.5,
    "place's confidence": 0.9,
    "full address": 1.6,
    "posting": 0.5,
    "applicants' home": 4.0,  # set, not fitted: few labelled pages state it
    "likely places": 3.2,
    "domain": 2.4,
    "currency": 2.2,
    "locale": 1.4,
    "language": 0.8,
    "places in the text": 2.9,
}
NO_COUNTRY = 1.1
LEAST_CONFIDENCE = 0.5  # for a country that the place does not give
SURE_ENOUGH = 0.9  # to spare a search of the text
WEAKEST_PLACE = 0.05  # the confidence of a place that is passed over, but still is a clue
_HOMES = {language: homes[0].upper() for language, homes in languages.by_language("places.home").items()}
_NOT_ABOUT_THE_JOB = Zone.RELATED | Zone.MENU | Zone.FORM | Zone.DIALOG
_MOST_FRAGMENTS, _LONGEST_TEXT = 400, 500

Clue = tuple[str, str | None, float]  # its name, its country and its strength, up to 1


def country(draft: Draft) -> None:
    code, basis = _best(draft)
    draft.values.pop("country", None)
    if place_country(draft) or basis.confidence >= LEAST_CONFIDENCE:
        draft.put("country", code, basis)


def job_country(draft: Draft) -> str | None:
    """The country by which "$" and 04/02/2026 are read. For that, a weak clue is better than none."""
    return place_country(draft) or _best(draft)[0] or country_hint(draft)


@once_a_page
def _best(draft: Draft) -> tuple[str | None, Basis]:
    own, bases = place_country(draft), draft.bases("location")
    if own and bases[0].confidence == 1:  # a table's column
        return own, bases[0]
    if not own and is_wider_than_a_country(draft.get("location") or ""):
        return None, Basis("rule", 0)
    clues = list(_clues(draft))
    best, confidence = _weighed(clues, own)
    if not own and confidence < SURE_ENOUGH:
        best, confidence = _weighed([*clues, *_places_in_text(draft)], None)
    return best, Basis("rule", confidence, bases[0].element if own else None)


def _weighed(clues: list[Clue], own: str | None) -> tuple[str | None, float]:
    """The place's own country or else the likeliest, with its probability."""
    scores: dict[str, float] = {}
    for name, code, strength in clues:
        if code and strength:
            scores[code] = scores.get(code, 0) + WEIGHTS[name] * strength
    best = own or max(scores, key=scores.__getitem__, default=None)
    total = sum(map(math.exp, [NO_COUNTRY, *scores.values()]))
    return best, math.exp(scores[best]) / total if best else 0


def _clues(draft: Draft) -> Iterator[Clue]:
    if own := place_country(draft):
        yield "place", own, 1
        yield "place's confidence", own, draft.bases("location")[0].confidence
        if draft.get("city") and (draft.get("region") or "," in draft.get("location")):
            yield "full address", own, 1
    if posting := draft.document.posting:
        sites = posting_sites(posting, country_hint(draft)).values()
        yield "posting", next((site.country for site in sites if site.country), None), 1
        yield "applicants' home", applicant_country(posting), 0 if own else 1
    likely: dict[str | None, float] = {}
    for choice in draft.scores.choices("location"):
        if choice.confidence > WEAKEST_PLACE:
            code = parse_place(choice.mention.text).country
            likely[code] = likely.get(code, 0) + choice.confidence
    yield from (("likely places", code, min(strength, 1)) for code, strength in likely.items())
    yield from ((name, code, 1) for name, code in site_clues(draft).items())
    yield "language", _HOMES.get(draft.get("language")), 1


def _places_in_text(draft: Draft) -> Iterator[Clue]:
    """Each country's share of the places named, the footer's too. One of several parts counts twice."""
    fragments = draft.document.fragments[:_MOST_FRAGMENTS]
    texts = {
        fragment.text[:_LONGEST_TEXT]: 0 for fragment in fragments if not fragment.zones & _NOT_ABOUT_THE_JOB
    }
    votes: Counter[str] = Counter()
    for name in dict.fromkeys(text[start:end] for text in texts for start, end in find_places(text)):
        if code := parse_place(name, country_hint=country_hint(draft)).country:
            votes[code] += 2 if "," in name else 1
    total = votes.total() + 1
    return (("places in the text", code, count / total) for code, count in votes.items())
