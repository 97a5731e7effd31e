"""The job's places, and what follows from the first of them."""

from jobextract.fields.draft import Basis, Draft, once_a_page
from jobextract.fields.singles import chosen
from jobextract.labeler.mentions.cues import CUE_BITS, caption_cues
from jobextract.labeler.mentions.in_embedded import posting_sites
from jobextract.labeler.mentions.mention import Mention, Source
from jobextract.labeler.scores import Choice
from jobextract.segment import Document, Zone
from jobextract.values.places.asides import without_exclusions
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


def location(draft: Draft) -> None:
    choice = chosen(draft).get("location") or _captioned_address(draft)
    if choice is None:
        return
    mention = choice.mention
    texts = [_whole_list(mention, draft.document), *_further_places(mention, draft.document)]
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
def place_country(draft: Draft) -> str | None:
    """The country of the place itself, whatever else the page suggests."""
    draft.get("location")
    return draft.values.get("country")


def country_hint(draft: Draft) -> str | None:
    """What tells Lincoln in England from Lincoln in Nebraska."""
    return next(filter(None, site_clues(draft).values()), None)


@once_a_page
def site_clues(draft: Draft) -> dict[str, str | None]:
    """The countries that the pay's currency, the site's domain and the page's `lang` name."""
    features, pay = draft.features, chosen(draft).get("salary")
    currency = pay.mention.salary.currency if pay and pay.mention.salary else None
    # "en-US" is most editors' default, so only other regions count.
    region = features.document.embedded.meta_text("lang").replace("_", "-").partition("-")[2].upper()
    return {
        # A currency's code starts with its country's. "$", "Rs", "kr" and "¥" serve several.
        "currency": country_code(currency[:2]) if currency and currency not in GUESSED_CURRENCIES else None,
        "domain": country_of_url(features.url or ""),
        "locale": country_code(region) if len(region) == 2 and region != "US" else None,
    }


def _captioned_address(draft: Draft) -> Choice | None:
    """A town and its region under a caption for the place, among codes that made the labeler doubt it."""
    for choice in draft.scores.choices("location"):
        mention = choice.mention
        if mention.source == Source.LINE and _is_captioned(mention) and place_share(mention.text) < 1:
            place, zones = parse_place(mention.text), draft.document.fragments[mention.fragment].zones
            if place.city and place.region and region_code(place) and not zones & Zone.CHROME:
                return choice
    return None


def _whole_list(mention: Mention, document: Document) -> str:
    """The mention or, if it is a later or an excluded place of a captioned line, all of that line."""
    if mention.fragment < 0 or mention.source == Source.LINE or not _is_captioned(mention):
        return mention.text
    value = document.fragments[mention.fragment].value
    if mention.text not in without_exclusions(value):
        return value
    names = split_places(value)
    return value if mention.text in names[1:] and parse_place(names[0]).country else mention.text


def _is_captioned(mention: Mention) -> bool:
    return caption_cues(mention.caption) == CUE_BITS["location"]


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
