"""The values that a page offers in place of those extracted, each with all that follows from it.

The grammars run here, once for all, so the page's scripts need none.
"""

from collections.abc import Iterator
from dataclasses import asdict

from jobextract.fields.country import job_country
from jobextract.fields.days import calendar_of
from jobextract.fields.draft import Draft
from jobextract.fields.place import country_hint
from jobextract.labeler.mentions.in_text import LONGEST_TEXT, captioned
from jobextract.labeler.mentions.mention import Mention, MentionType
from jobextract.labels.forms import Values, following, place_values, stated
from jobextract.record import Salary
from jobextract.values.dates.grammar import find_dates
from jobextract.values.pay.salary import find_salaries, is_pro_rata, mentions_money
from jobextract.values.places.grammar import place_share, split_places

MOST_NAMES = 5
MOST_PLACES = 60

Offer = tuple[Values, int]  # keys of the record, and the fragment that states them or -1


def offers(draft: Draft) -> dict[str, list[Values]]:
    """By field, likeliest first."""
    found = {
        "title": _names(draft, "title"),
        "company": _names(draft, "company"),
        "location": _places(draft),
        "salary": _salaries(draft),
        "post_date": _post_dates(draft),
        "closing_date": _closing_dates(draft),
    }
    return {
        field: [{"values": values, "fragment": fragment} for values, fragment in each]
        for field, each in found.items()
    }


def _likeliest(draft: Draft, field: str) -> list[Mention]:
    return [choice.mention for choice in draft.scores.choices(field)[:MOST_NAMES]]


def _names(draft: Draft, field: str) -> Iterator[Offer]:
    return (({field: mention.text}, mention.fragment) for mention in _likeliest(draft, field))


def _places(draft: Draft) -> Iterator[Offer]:
    names = (mention for mention in draft.features.mentions if mention.kind == MentionType.NAME)
    first: dict[str, int] = {}
    for mention in [*_likeliest(draft, "location"), *(name for name in names if place_share(name.text) == 1)]:
        first.setdefault(mention.text, mention.fragment)
    for text, fragment in list(first.items())[:MOST_PLACES]:
        places = split_places(text) or [text]
        yield stated("location", places) | place_values(places[0], country_hint(draft)), fragment


def _salaries(draft: Draft) -> Iterator[Offer]:
    for index, fragment in enumerate(draft.document.fragments):
        text = captioned(fragment)
        for pay in find_salaries(text, country=job_country(draft)) if mentions_money(text) else ():
            if pay.salary.text in fragment.text:  # and not in its caption
                yield _pay_values(pay.salary, fragment.text[:LONGEST_TEXT]), index


def _pay_values(salary: Salary, line: str) -> Values:
    values = stated("salary", asdict(salary))
    return values | following("salary", values, {}) | {"salary_pro_rata": is_pro_rata(line)}


def _post_dates(draft: Draft) -> Iterator[Offer]:
    for index, fragment in enumerate(draft.document.fragments):
        for when in find_dates(captioned(fragment)):
            if when.text in fragment.text:
                day = calendar_of(draft).day(when, "posted")
                yield {"post_date": day and day.isoformat(), "post_date_text": when.text}, index


def _closing_dates(draft: Draft) -> Iterator[Offer]:
    for mention in draft.features.mentions:
        if day := calendar_of(draft).day(mention.date, "closing", draft.get("post_date")):
            yield {"closing_date": day.isoformat()}, mention.fragment
