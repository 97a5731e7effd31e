"""The chosen salary, in the units of the job's country."""

import re
from dataclasses import replace

from jobextract.fields.draft import Basis, Draft
from jobextract.fields.place import job_country
from jobextract.fields.singles import chosen
from jobextract.labeler.mentions.in_embedded import posting_salary
from jobextract.labeler.mentions.in_text import LONGEST_TEXT, captioned
from jobextract.labeler.mentions.mention import Mention, Source
from jobextract.labeler.scores import Choice
from jobextract.record import Salary
from jobextract.segment import Document
from jobextract.values.pay.salary import annualise, find_salaries, is_pro_rata, parse_salary

_END_OF_RANGE = re.compile(r"\b(?:min|max|minimum|maximum|from|to|low|high)\b", re.IGNORECASE)


def salary(draft: Draft) -> None:
    if choice := chosen(draft).get("salary"):
        _put(draft, _unrounded(choice, draft.scores.choices("salary")), draft.document, job_country(draft))


def _put(draft: Draft, choice: Choice, document: Document, country: str | None) -> None:
    mention = choice.mention
    salary = _in_country(mention, document, country)
    if salary is None:
        return
    stated = next((m.salary for m in choice.spellings if m.source == Source.POSTING_VALUE), None)
    if stated and mention.fragment >= 0:  # embedded data may name the units that the text leaves open
        cues = mention.cues.split()
        is_any_dollar = (
            country is None and "$" in salary.text and salary.currency == "USD" and "US" not in salary.text
        )
        if stated.currency and ("currency" not in cues or is_any_dollar):
            salary = replace(salary, currency=stated.currency)
        if "period" not in cues:
            salary = replace(salary, period=stated.period)
    salary = _with_other_end(salary, mention, document, country)
    period = salary.period
    nearby = document.fragments[mention.fragment :][:2] if mention.fragment >= 0 else []
    draft.put(
        "salary",
        salary.text,
        Basis.of(choice),
        salary_min=salary.min,
        salary_max=salary.max,
        salary_currency=salary.currency,
        salary_period=period,
        salary_annual_min=annualise(salary.min, period) if salary.min and period else None,
        salary_annual_max=annualise(salary.max, period) if salary.max and period else None,
        salary_pro_rata=any(
            is_pro_rata(text[:LONGEST_TEXT]) for text in [salary.text, *(f.text for f in nearby)]
        ),
    )


def _unrounded(choice: Choice, choices: list[Choice]) -> Choice:
    """Boards show "$100K-146K" above an ad that says "$100,464 - $145,673". The ad's figures win."""
    rounded = _amounts(choice)
    if not any(amount % 1000 for amount in rounded):
        for other in choices:
            exact = _amounts(other)
            if (
                other.mention.fragment >= 0
                and exact != rounded == [round(amount, -3) for amount in exact]
                and all(rounded)
            ):
                return Choice(other.spellings, choice.confidence)
    return choice


def _amounts(choice: Choice) -> list[float]:
    salary = choice.mention.salary
    return [salary.min or 0, salary.max or 0] if salary else []


def _with_other_end(salary: Salary, mention: Mention, document: Document, country: str | None) -> Salary:
    """A range whose ends have a line each: "Salary minimum: $41,000", then "Salary maximum: $55,000"."""
    if (
        mention.fragment < 0
        or not _END_OF_RANGE.search(mention.caption)
        or (salary.min and salary.max and salary.min < salary.max)
    ):
        return salary
    nearby = document.fragments[max(0, mention.fragment - 2) : mention.fragment + 3]
    ends = [
        parse_salary(f.value[:LONGEST_TEXT], country=country)
        for f in nearby
        if _END_OF_RANGE.search(f.caption)
    ]
    match [end for end in ends if end]:
        case [low, high] if low.min and high.max and low.min < high.max:
            return replace(salary, text=f"{low.text} - {high.text}", min=low.min, max=high.max)
    return salary


def _in_country(mention: Mention, document: Document, country: str | None) -> Salary | None:
    """The pay read again, now that the job's country is known."""
    if country is None or mention.salary is None:
        return mention.salary
    if mention.fragment < 0:
        return posting_salary(document.posting, country) if document.posting else None
    found = find_salaries(captioned(document.fragments[mention.fragment]), country=country)
    amounts = (mention.salary.min, mention.salary.max)
    return next((pay.salary for pay in found if (pay.salary.min, pay.salary.max) == amounts), mention.salary)
