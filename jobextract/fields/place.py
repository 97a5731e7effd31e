"""The job's places, and the country by which "$" and 04/02/2026 are read."""

from itertools import chain

from jobextract.fields.draft import Basis, Draft, once_a_page
from jobextract.fields.singles import chosen
from jobextract.labeler.mentions.in_embedded import posting_countries, posting_sites
from jobextract.labeler.mentions.mention import Mention, Source
from jobextract.segment import Document
from jobextract.values.places.grammar import (
    Place,
    country_code,
    country_of_url,
    parse_place,
    place_share,
    region_code,
    split_places,
)

GUESSED_CURRENCIES = ("USD", "INR", "SEK", "JPY")
MOST_FURTHER_PLACES = 30
WEAKEST_CLUE = 0.05  # the confidence of a place that is passed over, but still hints at the country


def location(draft: Draft) -> None:
    choice = chosen(draft).get("location")
    if choice is None:
        return
    mention = choice.mention
    texts = [mention.text, *_further_places(mention, draft.document)]
    put_places(draft, [name for text in texts for name in split_places(text)] or texts[:1], Basis.of(choice))


def put_places(draft: Draft, names: list[str], basis: Basis) -> None:
    """Fill in the job's places, one to a name, and all that follows from the first."""
    hint, posting = country_hint(draft), draft.document.posting
    stated = posting_sites(posting, hint) if posting else {}
    place = stated.get(names[0]) or parse_place(names[0], country_hint=hint)
    if place.city and (twin := next((other for other in stated.values() if other.city == place.city), None)):
        if "," not in names[0]:  # embedded data often has the region and country that the page leaves out
            place = Place(place.city, place.region or twin.region, twin.country or place.country)
        shown = " ".join(names)
        names = names + [text for text, other in stated.items() if (other.city or text) not in shown]
    draft.put("location", names[0], basis, locations=tuple(dict.fromkeys(names)), **keys_of(place))


def keys_of(place: Place) -> dict[str, str | None]:
    """The record's keys that follow from a place."""
    return {
        "city": place.city,
        "region": place.region,
        "country": place.country,
        "region_code": region_code(place),
    }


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
    stated = posting_countries(draft.document.posting, hint) if draft.document.posting else []
    named = (
        parse_place(choice.mention.text).country for choice in choices if choice.confidence > WEAKEST_CLUE
    )
    return next(filter(None, chain(stated, [hint], named)), None)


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
