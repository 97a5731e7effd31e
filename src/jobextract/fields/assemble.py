"""Fill in a page's record from its labelling."""

from datetime import date

from jobextract.fields.days import Calendar, put_closing_date, put_post_date
from jobextract.fields.extent import ad_extent
from jobextract.fields.identity import put_job_id
from jobextract.fields.lists import list_items, list_labels
from jobextract.fields.pay import put_salary, unrounded
from jobextract.fields.place import country_hint, job_country, put_location
from jobextract.fields.sheet import Basis, Sheet
from jobextract.fields.singles import choose_all
from jobextract.fields.terms import put_least_asked, put_terms
from jobextract.labeler.labelling import Choice, Labelling
from jobextract.labeler.outline import Outline
from jobextract.labeler.reading import Reading
from jobextract.record import LIST_FIELDS
from jobextract.segment import Fragment, Zone

_FACTS_AFTER_BODY = 25  # fragments; a sidebar of facts often follows the ad in the markup


def fill(sheet: Sheet, reading: Reading, labelling: Labelling, today: date | None) -> list[Fragment]:
    """Put every job field on the sheet, and return the fragments that make up the ad."""
    document, choices = reading.document, labelling.choices
    fragments = document.fragments
    chosen = choose_all(choices)
    for field in ("title", "company"):
        if field in chosen:
            sheet.put(field, chosen[field].mention.text, Basis.of(chosen[field]))

    hint = country_hint(reading, chosen.get("salary"))
    if "location" in chosen:
        put_location(sheet, chosen["location"], reading, hint)
    country = sheet.values.get("country") or job_country(reading, choices.get("location", []), hint)
    if "salary" in chosen:
        put_salary(sheet, unrounded(chosen["salary"], choices["salary"]), document, country)
    calendar = Calendar.of(reading, country, sheet.values.get("language"), today)
    if "post_date" in chosen:
        put_post_date(sheet, chosen["post_date"], reading.mentions, calendar)
    put_closing_date(sheet, reading, calendar)

    items = list_items(fragments, list_labels(labelling.lists, sheet.min_confidence))
    for column, field in enumerate(LIST_FIELDS):
        odds = labelling.lists[:, column].tolist()
        bases = [
            Basis("labeler", odds[index], document.element_of(fragments[index]), index)
            for index in items[field]
        ]
        sheet.put_list(field, [(fragments[basis.fragment].text, basis) for basis in bases])
    put_least_asked(sheet, fragments)

    listed = [index for indices in items.values() for index in indices]
    extent = ad_extent(fragments, _headline(chosen.get("title"), labelling.outline), listed)
    ad = [fragments[index] for index in extent]
    beside = [
        f for f in fragments[extent[-1] + 1 :][:_FACTS_AFTER_BODY] if f.caption and not f.zones & Zone.RELATED
    ]
    put_terms(sheet, document, ad + beside, {fragments[index].text for index in listed})
    put_job_id(sheet, document, extent[-1] + _FACTS_AFTER_BODY)
    return ad


def _headline(title: Choice | None, outline: Outline) -> int:
    """The line that gives the title above the ad's body. Pages repeat it in prose and at the foot."""
    lines = [m.fragment for m in title.spellings if m.is_on_line] if title else []
    return next(
        (line for line in lines if line <= outline.body_start), min(outline.title, outline.body_start)
    )
