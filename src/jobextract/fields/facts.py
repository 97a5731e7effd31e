"""Normalise the chosen location, salary and post date."""

from dataclasses import dataclass, replace
from datetime import date

from jobextract.fields.sheet import Basis, Sheet
from jobextract.labeler.labelling import Choice
from jobextract.labeler.mentions import Mention, Source, captioned, posting_places
from jobextract.record import Salary
from jobextract.segment import Document
from jobextract.values.places import Place, parse_place, place_share, split_places
from jobextract.values.salary import annualise, find_salaries, is_pro_rata, parse_salary

_MOST_FURTHER_PLACES = 30


@dataclass(frozen=True, slots=True)
class Locale:
    """What settles "$", 04/02/2026 and "3 days ago"."""

    country: str | None
    language: str | None
    today: date | None


def put_location(sheet: Sheet, choice: Choice, document: Document, site_country: str | None) -> str | None:
    """Fill in the places, and return the first one's country."""
    mention = choice.mention
    stated = posting_places(document.posting) if document.posting else []
    texts = [mention.text, *(stated[1:] if Source.POSTING_LOCATION in choice.sources else [])]
    places = [place for text in texts + _further_places(mention, document) for place in split_places(text)]
    places = list(dict.fromkeys(places)) or [mention.text]
    place = parse_place(places[0], country_hint=site_country)
    for text in stated:  # embedded data often has the region and country that the page leaves out
        fuller = parse_place(text, country_hint=site_country)
        if place.city and place.city == fuller.city and "," not in places[0]:
            place = Place(place.city, place.region or fuller.region, fuller.country or place.country)
            break
    parts = {"city": place.city, "region": place.region, "country": place.country}
    sheet.put("location", places[0], Basis.of(choice), locations=tuple(places), **parts)
    return place.country


def _further_places(mention: Mention, document: Document) -> list[str]:
    """The places that follow the mention as items of the same list."""
    if mention.source != Source.LINE:
        return []
    first, *others = document.fragments[mention.fragment : mention.fragment + _MOST_FURTHER_PLACES]
    found = []
    for fragment in others:
        is_sibling = fragment.scope.names == first.scope.names and fragment.shared_depth >= first.depth - 2
        if (
            not is_sibling
            or fragment.tag != first.tag
            or fragment.value_start
            or place_share(fragment.text) < 1
        ):
            break
        found.append(fragment.text)
    # Lone names in a row are more often one address in parts: "Leeds", "England".
    return found if all("," in text for text in [mention.text, *found]) else []


def put_salary(
    sheet: Sheet, choice: Choice, choices: list[Choice], document: Document, locale: Locale
) -> None:
    mention = choice.mention
    salary = _in_country(mention, document, locale.country)
    if salary is None:
        return
    for other in choice.spellings:  # embedded data may name the units that the text leaves open
        if other.source == Source.POSTING_VALUE and other.salary and other is not mention:
            stated = mention.cues.split()
            if "period" not in stated and "period" in other.cues.split():
                salary = replace(salary, period=other.salary.period)
            if (
                other.salary.currency
                and not (locale.country and "currency" in stated)
                and salary.currency in (None, "USD")
            ):
                salary = replace(salary, currency=other.salary.currency)
    period = salary.period
    nearby = (
        document.fragments[max(0, mention.fragment) : mention.fragment + 2] if mention.fragment >= 0 else []
    )
    sheet.put(
        "salary",
        salary.text,
        Basis.of(choice),
        salary_min=salary.min,
        salary_max=salary.max,
        salary_currency=salary.currency,
        salary_period=period,
        salary_annual_min=annualise(salary.min, period) if salary.min and period else None,
        salary_annual_max=annualise(salary.max, period) if salary.max and period else None,
        salary_pro_rata=any(is_pro_rata(text[:500]) for text in [salary.text, *(f.text for f in nearby)]),
    )


def _in_country(mention: Mention, document: Document, country: str | None) -> Salary | None:
    """The pay read again, now that the job's country is known."""
    if country is None or mention.salary is None:
        return mention.salary
    if mention.fragment < 0:
        is_text = document.posting and document.posting.text("baseSalary")
        return parse_salary(mention.text, country=country) if is_text else mention.salary
    found = find_salaries(captioned(document.fragments[mention.fragment]), country=country)
    amounts = (mention.salary.min, mention.salary.max)
    return next((pay.salary for pay in found if (pay.salary.min, pay.salary.max) == amounts), mention.salary)


def put_post_date(sheet: Sheet, choice: Choice, choices: list[Choice], locale: Locale) -> None:
    def day_of(mention: Mention) -> date | None:
        when = mention.date
        return when.day(locale.country, locale.today, locale.language, role="posted") if when else None

    stated = [m for other in choices for m in other.spellings if m.source == Source.POSTING_VALUE]
    day = day_of(choice.mention)
    # "2 weeks ago" is rounded, and counts from a day that may itself be a guess.
    if stated and (day is None or (choice.mention.date and choice.mention.date.is_relative)):
        day = day_of(stated[0]) or day
    sheet.put(
        "post_date" if day else "post_date_text",
        day or choice.mention.text,
        Basis.of(choice),
        post_date_text=choice.mention.text,
    )
