"""A schema.org JobPosting a line. Every property is of that vocabulary, and an unknown value is left out."""

import html
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from jobextract.errors import JobExtractError
from jobextract.export.cells import json_text
from jobextract.export.columns import Column, Row, choose_columns
from jobextract.export.writer import Writer
from jobextract.record import LIST_FIELDS
from jobextract.sources.own_exports import PRODUCER

# The keys that a property is built from, beside the one that `--fields` would name for it.
PARTS = {
    "location": ("locations", "city", "region", "region_code", "country"),
    "occupation": ("occupation_name",),
    "salary": ("salary_min", "salary_max", "salary_currency", "salary_period"),
}
EMPLOYMENT_TYPES = {
    "full_time": "FULL_TIME",
    "part_time": "PART_TIME",
    "contract": "CONTRACTOR",
    "temporary": "TEMPORARY",
    "internship": "INTERN",
}
# schema.org leaves these texts open. They are the ones that search engines ask for.
CREDENTIALS = {
    "secondary": "high school",
    "vocational": "professional certificate",
    "associate": "associate degree",
    "bachelor": "bachelor degree",
    "master": "postgraduate degree",
    "doctorate": "postgraduate degree",
}

Thing = dict[str, Any]


class JsonLdWriter(Writer):
    takes_only_ads = True

    def write(self, row: Row) -> None:
        # Without "<", no ad can end the <script> element that a line is pasted into.
        line = json_text(job_posting(row)).replace("<", "\\u003c")
        self.file.write(line.encode(errors="replace") + b"\n")


def posting_columns(
    fields: Sequence[str], keep: Sequence[str], *, with_text: bool, explain: bool
) -> list[Column]:
    """As `choose_columns`, with what the properties need. A whole posting has the ad's text."""
    keys = [key for field in fields for key in (field, *PARTS.get(field.lower(), ()))]
    columns = choose_columns(keys, with_text=with_text or not fields, explain=explain)
    if keep or any(column.type == "evidence" for column in columns):
        raise JobExtractError("a JobPosting has no place for --keep or --explain; use --format jsonl")
    return columns


def job_posting(row: Row) -> Thing:
    get = row.get
    level, years = get("education_level"), get("experience_years")
    credential = _thing(
        "EducationalOccupationalCredential",
        credentialCategory=CREDENTIALS.get(level or ""),
        educationalLevel=level,
    )
    experience = _thing(
        "OccupationalExperienceRequirements",
        name=get("seniority"),
        monthsOfExperience=None if years is None else round(12 * years),
    )
    return {"@context": "https://schema.org"} | _thing(
        "JobPosting",
        mainEntityOfPage=_thing(
            "WebPage",
            sdPublisher=_thing("Organization", name=PRODUCER),
            identifier=get("source"),
            inLanguage=get("language"),
        ),
        title=get("title"),
        url=get("url"),
        identifier=_thing("PropertyValue", value=get("job_id")),
        hiringOrganization=_thing("Organization", name=get("company")),
        jobLocation=_one_or_all(_places(row)),
        jobLocationType="TELECOMMUTE" if get("work_mode") == "remote" else None,
        employmentType=[EMPLOYMENT_TYPES[name] for name in get("employment_type") or ()],
        baseSalary=_pay(row),
        datePosted=get("post_date"),
        validThrough=get("closing_date"),
        occupationalCategory=_occupation(row),
        responsibilities=get("duty"),
        qualifications=get("requirement"),
        educationRequirements=_filled([credential, *(get("education") or ())]),
        experienceRequirements=_filled([experience, *(get("experience") or ())]),
        skills=get("skill"),
        jobBenefits=get("benefit"),
        description=_description(row),
    )


def _places(row: Row) -> list[Thing]:
    first, *others = row.get("locations") or [row.get("location")]
    address = _thing(
        "PostalAddress",
        addressLocality=row.get("city"),
        addressRegion=row.get("region"),
        addressCountry=row.get("country"),
    )
    if not address and row.get("work_mode") == "remote":
        first = None  # "Remote" is no place
    region = _thing("AdministrativeArea", identifier=row.get("region_code"))
    place = _thing("Place", name=first, address=address or first, containedInPlace=region)
    return _filled([place, *(_thing("Place", address=name) for name in others)])


def _pay(row: Row) -> Thing:
    least, most = row.get("salary_min"), row.get("salary_max")
    if least is None and most is None:
        return {}
    amounts = {"value": least} if least == most else {"minValue": least, "maxValue": most}
    value = _thing("QuantitativeValue", **amounts, unitText=(row.get("salary_period") or "").upper())
    return _thing("MonetaryAmount", currency=row.get("salary_currency"), value=value)


def _occupation(row: Row) -> Thing:
    group = _thing("CategoryCode", codeValue=row.get("occupation"), name=row.get("occupation_name"))
    return group and group | {"inCodeSet": _thing("CategoryCodeSet", name="ISCO-08")}


def _description(row: Row) -> str:
    """The ad as HTML, as readers of JobPosting expect it: the lines of the list fields are list items."""
    items = tuple(item for field in LIST_FIELDS for item in row.get(field) or ())
    blocks = []
    for is_list, lines in groupby((row.get("text") or "").splitlines(), lambda line: line.startswith(items)):
        tag = "li" if is_list else "p"
        block = "".join(f"<{tag}>{html.escape(line, quote=False)}</{tag}>" for line in lines)
        blocks.append(f"<ul>{block}</ul>" if is_list else block)
    return "".join(blocks)


def _thing(type_: str, **properties: object) -> Thing:
    """An object with those properties that have a value. Empty if none has."""
    known = {name: value for name, value in properties.items() if value or value == 0}
    return known and {"@type": type_, **known}


def _filled(values: list[Any]) -> list[Any]:
    return [value for value in values if value]


def _one_or_all(things: list[Thing]) -> Thing | list[Thing]:
    return things[0] if len(things) == 1 else things
