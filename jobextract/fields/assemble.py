"""Fill in a page's record from its labelling."""

from datetime import date

from jobextract.fields.days import Calendar, put_closing_date, put_post_date
from jobextract.fields.draft import Basis, Draft
from jobextract.fields.extent import ad_extent
from jobextract.fields.identity import put_job_id
from jobextract.fields.lists import list_items, list_labels
from jobextract.fields.pay import put_salary, unrounded
from jobextract.fields.place import country_hint, job_country, put_location
from jobextract.fields.singles import choose_all
from jobextract.fields.terms import put_least_asked, put_terms
from jobextract.labeler.features.outline import Outline
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.scores import Choice, PageScores
from jobextract.record import LIST_FIELDS
from jobextract.segment import Fragment, Zone

_FACTS_AFTER_BODY = 25  # fragments; a sidebar of facts often follows the ad in the markup


def fill(draft: Draft, features: PageFeatures, scored: PageScores, today: date | None) -> list[Fragment]:
    """Put every job field on the sheet, and return the fragments that make up the ad."""
    document, choices = features.document, scored.choices
    fragments = document.fragments
    chosen = choose_all(choices)
    for field in ("title", "company"):
        if field in chosen:
            draft.put(field, chosen[field].mention.text, Basis.of(chosen[field]))

    hint = country_hint(features, chosen.get("salary"))
    if "location" in chosen:
        put_location(draft, chosen["location"], features, hint)
    country = draft.values.get("country") or job_country(features, choices.get("location", []), hint)
    if "salary" in chosen:
        put_salary(draft, unrounded(chosen["salary"], choices["salary"]), document, country)
    calendar = Calendar.of(features, country, draft.values.get("language"), today)
    if "post_date" in chosen:
        put_post_date(draft, chosen["post_date"], features.mentions, calendar)
    put_closing_date(draft, features, calendar)

    items = list_items(fragments, list_labels(scored.lists, draft.min_confidence))
    for column, field in enumerate(LIST_FIELDS):
        odds = scored.lists[:, column].tolist()
        bases = [
            Basis("labeler", odds[index], document.element_of(fragments[index]), index)
            for index in items[field]
        ]
        draft.put_list(field, [(fragments[basis.fragment].text, basis) for basis in bases])
    put_least_asked(draft, fragments)

    listed = [index for indices in items.values() for index in indices]
    extent = ad_extent(fragments, _headline(chosen.get("title"), scored.outline), listed)
    ad = [fragments[index] for index in extent]
    beside = [
        f for f in fragments[extent[-1] + 1 :][:_FACTS_AFTER_BODY] if f.caption and not f.zones & Zone.RELATED
    ]
    put_terms(draft, document, ad + beside, {fragments[index].text for index in listed})
    put_job_id(draft, document, extent[-1] + _FACTS_AFTER_BODY)
    return ad


def _headline(title: Choice | None, outline: Outline) -> int:
    """The line that gives the title above the ad's body. Pages repeat it in prose and at the foot."""
    lines = [m.fragment for m in title.spellings if m.is_on_line] if title else []
    return next(
        (line for line in lines if line <= outline.body_start), min(outline.title, outline.body_start)
    )
