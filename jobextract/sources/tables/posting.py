"""What a row's columns state, as a schema.org JobPosting."""

import re
from collections.abc import Mapping
from itertools import zip_longest

from jobextract import languages
from jobextract.sources.columns import ESTIMATES, column_key, words_of
from jobextract.sources.page import ROW_MARK
from jobextract.sources.tables.cells import THREE_DECIMALS
from jobextract.sources.tables.facts import Facts

YES = frozenset(["true", "t", "yes", "y", "1", "1.0", "remote", "telecommute"])
NO = frozenset(["false", "f", "no", "n", "0", "0.0"])
PERIODS = {"yearly": "YEAR", "annual": "YEAR", "annually": "YEAR", "annum": "YEAR", "monthly": "MONTH"}
PERIODS |= {"weekly": "WEEK", "daily": "DAY", "hourly": "HOUR"}
JOB_TYPES = {
    "fulltime": "FULL_TIME",
    "parttime": "PART_TIME",
    "contract": "CONTRACTOR",
    "internship": "INTERN",
}
SENIORITIES = {
    column_key(cell): level
    for level, cells in languages.meanings("files.seniority_cells").items()
    for cell in cells
}
PLAIN_AMOUNT = re.compile(r"\d{1,12}(?:[.,]\d\d?|\.\d{4,20})?|\d{4,12}\.\d{3}|\d(?:[.,]\d{1,20})?[eE]\+?0?\d")
RATE = re.compile(r"hour|day|daily|^(?:p?[hd]|hr)$", re.IGNORECASE)
SMALL_AMOUNT = re.compile(r"\d{1,3}(?:\.\d\d?)?")
MODES = ("remote", "hybrid", "onsite")
YEARS = re.compile(r"\d\d?(?:\.\d++)?(?!\d)")
# An employer names a round sum or one of a pay scale. A board's model gives 43,767.79, or 52,357 twice.
LEAST_SALARY, ROUND_SALARY = 5000, 10


def job_posting(facts: Facts) -> dict[str, object]:
    job_types = [*filter(None, (kind.strip() for kind in re.split(r"[,;|\n]", facts["employment_type"])))]
    # A column "work type" may hold either.
    mode = facts["work_mode"].lower() or next((key for key in map(column_key, job_types) if key in MODES), "")
    years = YEARS.match(facts["experience_years"])
    posting = {
        "@context": "https://schema.org",
        "@type": "JobPosting",
        "title": facts["title"],
        "hiringOrganization": facts["company"] and {"@type": "Organization", "name": facts["company"]},
        "jobLocation": _places(facts),
        "jobLocationType": mode in YES and "TELECOMMUTE",
        "datePosted": facts["post_date"],
        "validThrough": facts["closing_date"],
        "url": facts["url"],
        "identifier": facts["job_id"],
        "employmentType": [*dict.fromkeys(JOB_TYPES.get(column_key(kind), kind) for kind in job_types)],
        "salaryCurrency": not _amounts(facts) and facts["salary_currency"],
        "estimatedSalary" if _is_estimate(facts) else "baseSalary": _pay(facts),
    }
    # What JobPosting has no property for.
    others = {
        "work_mode": "" if mode in YES | NO else mode,
        "experience_years": years[0] if years else "",
        "seniority": SENIORITIES.get(column_key(facts["seniority"])),
        "education_level": facts["education_level"],
        **{key: facts[key] for key in ("city", "region", "country") if "\n" not in facts[key]},
    }
    return _filled(posting) | {ROW_MARK: _filled(others)}


def _filled(values: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}


def _places(facts: Facts) -> list[object]:
    if facts["location"]:
        return [{"@type": "Place", "address": place} for place in facts["location"].split("\n") if place]
    names = ("addressLocality", "addressRegion", "addressCountry")
    places = zip_longest(*(facts[key].split("\n") for key in ("city", "region", "country")), fillvalue="")
    addresses = (_filled(dict(zip(names, place, strict=True))) for place in places)
    return [
        {"@type": "Place", "address": {"@type": "PostalAddress", **parts}} for parts in addresses if parts
    ]


def _amounts(facts: Facts) -> dict[str, str]:
    ends = {"minValue": facts["salary_min"], "maxValue": facts["salary_max"]}
    return {
        key: text
        for key, text in (ends if any(ends.values()) else {"value": facts["salary"]}).items()
        if text
    }


def _number(text: str, facts: Facts) -> float | None:
    if THREE_DECIMALS.fullmatch(text):
        # "21.635" is an hour's pay to a tenth of a cent, or a year's with a dot between the thousands.
        is_rate = RATE.search(facts["salary_period"]) or any(
            map(SMALL_AMOUNT.fullmatch, _amounts(facts).values())
        )
        return float(text if is_rate else text.replace(".", ""))
    # A column of 32-bit numbers holds 21.65 as 21.649999618530273.
    return round(float(text.replace(",", ".")), 4) if PLAIN_AMOUNT.fullmatch(text) else None


def _pay(facts: Facts) -> object:
    """A MonetaryAmount. Any spelling but a plain number stays text, for the salary grammar to read."""
    value = {key: _number(text, facts) or text for key, text in _amounts(facts).items()}
    if value.get("minValue") == 1 and "maxValue" in value:  # typed into a form that wants both ends
        del value["minValue"]
    currency, period = facts["salary_currency"], facts["salary_period"]
    if not value or (isinstance(value.get("value"), str) and not (currency or period)):
        return value.get("value")
    unit = _filled({"unitText": PERIODS.get(period.lower(), period.upper())})
    amount = {"@type": "QuantitativeValue", **value, **unit}
    return _filled({"@type": "MonetaryAmount", "currency": currency, "value": amount})


def _is_estimate(facts: Facts) -> bool:
    flag = facts["is_estimate"].lower()
    if flag in YES | NO:
        return flag in YES
    words = words_of(facts["salary"][:80])
    if words & ESTIMATES:
        return "company" not in words  # "Employer est." is the employer's own figure
    numbers = [_number(text, facts) or 0 for text in _amounts(facts).values()]
    return bool(numbers) and all(number > LEAST_SALARY and number % ROUND_SALARY for number in numbers)
