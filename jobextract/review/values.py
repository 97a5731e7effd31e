"""A record's values in the form that labels give them, and the other values that its page offers."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import date
from typing import Any

from jobextract.fields.draft import Basis
from jobextract.labeler.mentions.in_text import captioned
from jobextract.labeler.scores import PageScores
from jobextract.record import FIELDS, LABELLED_KEYS, Job
from jobextract.segment import Fragment
from jobextract.segment.fragments import xpath_of
from jobextract.values.dates.grammar import find_dates
from jobextract.values.pay.salary import mentions_money, parse_salary

Json = dict[str, Any]

_MOST_NAMES_OFFERED = 5


def label_values(job: Job, grounds: list[tuple[str, object, Basis]]) -> dict[str, Json]:
    """Each value that a label can hold, but for the lists, with where it came from."""
    record = job.to_dict()
    pay = {part: record[f"salary_{part}"] for part in ("min", "max", "currency", "period")}
    values = {key: record[key] for key in LABELLED_KEYS if FIELDS[key].label != "pieces"} | {
        "location": record["locations"],
        "salary": job.salary and _stated(text=job.salary, **pay),
        "post_date": job.post_date_text and _stated(text=job.post_date_text, iso=record["post_date"]),
    }
    bases = {key.removesuffix("_text"): basis for key, _, basis in grounds}
    return {
        field: {
            "value": value,
            **_source(bases.get(field) or bases["location"]),
        }  # the country is its place's
        for field, value in values.items()
        if value not in (None, [])
    }


def offers(job: Job, fragments: list[Fragment], scored: PageScores, today: date | None) -> Json:
    """By field, the values that a reviewer may pick instead. Pay and dates are parsed here, once for all."""
    found: Json = {
        "salary": list(_salaries(job, fragments)),
        "post_date": list(_dates(job, fragments, today)),
    }
    for field in ("title", "company", "location"):
        mentions = [choice.mention for choice in scored.choices(field)[:_MOST_NAMES_OFFERED]]
        found[field] = [
            {"value": [mention.text] if field == "location" else mention.text, "fragment": mention.fragment}
            for mention in mentions
        ]
    return found


def _salaries(job: Job, fragments: list[Fragment]) -> Iterator[Json]:
    for index, fragment in enumerate(fragments):
        text = captioned(fragment)
        pay = parse_salary(text, country=job.country) if mentions_money(text) else None
        if pay and pay.text in fragment.text:  # and not in its caption
            yield {"value": _stated(**asdict(pay)), "fragment": index}


def _dates(job: Job, fragments: list[Fragment], today: date | None) -> Iterator[Json]:
    for index, fragment in enumerate(fragments):
        for when in find_dates(captioned(fragment)):
            if when.text in fragment.text:
                day = when.day(job.country, today, job.language, role="posted")
                yield {"value": _stated(text=when.text, iso=day and day.isoformat()), "fragment": index}


def _source(basis: Basis) -> Json:
    is_unseen = basis.fragment < 0 and basis.element is not None
    return _stated(
        origin=basis.origin,
        confidence=round(basis.confidence, 2),
        fragment=basis.fragment,
        xpath=xpath_of(basis.element) if is_unseen else None,
    )


def _stated(**parts: object) -> Json:
    return {name: part for name, part in parts.items() if part is not None}
