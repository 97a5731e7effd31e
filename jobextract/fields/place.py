"""The job's places, and the country by which "$" and 04/02/2026 are read."""

from itertools import chain

from jobextract.fields.draft import Basis, Draft, once_a_page
from jobextract.fields.singles import chosen
from jobextract.labeler.mentions.in_embedded import posting_places
from jobextract.labeler.mentions.mention import Mention, Source
from jobextract.segment import Document
from jobextract.values.places.grammar import (
    Place,
    country_code,
    country_of_url,
    parse_place,
    place_share,
    split_places,
)

GUESSED_CURRENCIES = ("USD", "INR", "SEK", "JPY")
MOST_FURTHER_PLACES = 30
WEAKEST_CLUE = 0.05  # the confidence of a place that is passed over, but still hints at the country


def location(draft: Draft) -> None:
    choice = chosen(draft).get("location")
    if choice is None:
        return
    document, mention, hint = draft.document, choice.mention, country_hint(draft)
    texts = [mention.text, *_further_places(mention, document)]
    names = [name for text in texts for name in split_places(text)] or [mention.text]
    place = parse_place(names[0], country_hint=hint)
    stated = {text: parse_place(text, country_hint=hint) for text in _stated_places(document)}
    if place.city and (twin := next((other for other in stated.values() if other.city == place.city), None)):
        if "," not in names[0]:  # embedded data often has the region and country that the page leaves out
            place = Place(place.city, place.region or twin.region, twin.country or place.country)
        shown = " ".join(names)
        names += [text for text, other in stated.items() if (other.city or text) not in shown]
    parts = {"city": place.city, "region": place.region, "country": place.country}
    draft.put("location", names[0], Basis.of(choice), locations=tuple(dict.fromkeys(names)), **parts)


@once_a_page
def country_hint(draft: Draft) -> str | None:
    """What tells Lincoln in England from Lincoln in Nebraska: the currency, the domain or the language."""
    features, pay = draft.features, chosen(draft).get("salary")
    currency = pay.mention.salary.currency if pay and pay.mention.salary else None
    # A currency's code starts with its country's. "$", "Rs", "kr" and "¥" serve several.
    by_currency = country_code(currency[:2]) if currency and currency not in GUESSED_CURRENCIES else None
    # "en-US" is most editors' default, so only other regions count.
    region = features.document.embedded.meta_text("lang").replace("_", "-").partition("-")[2].upper()
    by_language = country_code(region) if len(region) == 2 and region != "US" else None
    return by_currency or country_of_url(features.url or "") or by_language


@once_a_page
def job_country(draft: Draft) -> str | None:
    """The job's country or, where its location has none, such as "Remote", the best clue to it."""
    if country := draft.get("country"):
        return str(country)
    choices, hint = draft.scores.choices("location"), country_hint(draft)
    stated = [parse_place(text, country_hint=hint).country for text in _stated_places(draft.document)]
    named = (
        parse_place(choice.mention.text).country for choice in choices if choice.confidence > WEAKEST_CLUE
    )
    return next(filter(None, chain(stated, [hint], named)), None)


def _stated_places(document: Document) -> list[str]:
    return posting_places(document.posting) if document.posting else []


def _further_places(mention: Mention, document: Document) -> list[str]:
    """The places that follow the mention as items of the same list."""
    if mention.source != Source.LINE:
        return []
    first, *others = document.fragments[mention.fragment : mention.fragment + MOST_FURTHER_PLACES]
    found = []
    for fragment in others:
        is_alike = (fragment.tag, fragment.scope.names) == (first.tag, first.scope.names)
        if not is_alike or fragment.shared_depth < first.depth - 2 or place_share(fragment.text) < 1:
            break
        found.append(fragment.text)
    # Lone names on successive lines are more often one address: "Leeds", "England".
    return found if first.tag == "li" or all("," in text for text in [mention.text, *found]) else []
