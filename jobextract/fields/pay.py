"""The chosen salary, in the units of the job's country."""

import re
from dataclasses import replace

from jobextract.fields.country import job_country
from jobextract.fields.draft import Basis, Draft
from jobextract.fields.singles import chosen
from jobextract.labeler.mentions.in_text import LONGEST_TEXT, captioned
from jobextract.labeler.mentions.mention import Mention, Source
from jobextract.labeler.mentions.posting_pay import posting_salary
from jobextract.labeler.scores import Choice
from jobextract.record import Salary
from jobextract.segment import Document
from jobextract.values.pay.currencies import dollar_country
from jobextract.values.pay.salary import (
    annualise,
    could_be_base_of,
    find_salaries,
    is_estimate,
    is_pro_rata,
    parse_salary,
)

_END_OF_RANGE = re.compile(r"\b(?:min|max|minimum|maximum|from|to|low|high)\b", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_LEAST_RUNNER_UP = 0.2  # the confidence that an amount needs to stand in for an estimate or a total
_BASE_REACH = 4  # fragments from on-target pay to its base
_LONGEST_NOTE = 10  # words


def salary(draft: Draft) -> None:
    # Most ads name no pay, and when few keys are asked for, seeing that spares all the labeler's stages.
    choice = chosen(draft).get("salary") if draft.features.has_amounts else None
    if choice is None:
        return
    document, choices = draft.document, draft.scores.choices("salary")
    if _is_estimated(choice, document):
        likely = (other for other in choices if other.confidence >= _LEAST_RUNNER_UP)
        choice = next((other for other in likely if not _is_estimated(other, document)), None)
    if choice:
        put_choice(draft, _unrounded(_base_pay(choice, choices), choices))


def put_salary(draft: Draft, salary: Salary, basis: Basis, *, pro_rata: bool = False) -> None:
    """Fill in the pay and all that follows from it."""
    period = salary.period
    draft.put(
        "salary",
        salary.text,
        basis,
        salary_min=salary.min,
        salary_max=salary.max,
        salary_currency=salary.currency,
        salary_period=period,
        salary_annual_min=annualise(salary.min, period) if salary.min and period else None,
        salary_annual_max=annualise(salary.max, period) if salary.max and period else None,
        salary_pro_rata=pro_rata or is_pro_rata(salary.text[:LONGEST_TEXT]),
    )


def put_choice(draft: Draft, choice: Choice) -> None:
    mention, document, country = choice.mention, draft.document, job_country(draft)
    salary = _in_country(mention, document, country)
    if salary is None:
        return
    if mention.fragment >= 0 and Source.POSTING_VALUE in choice.sources and document.posting:
        salary = _with_units_of(posting_salary(document.posting, country), salary, mention, country)
    if country is None and _is_any_dollar(salary) and Source.POSTING_VALUE not in choice.sources:
        salary = _in_country(mention, document, dollar_country(draft.features.lower_text)) or salary
    nearby = document.fragments[mention.fragment :][:2] if mention.fragment >= 0 else []
    pro_rata = any(is_pro_rata(fragment.text[:LONGEST_TEXT]) for fragment in nearby)
    put_salary(
        draft, _with_other_end(salary, mention, document, country), Basis.of(choice), pro_rata=pro_rata
    )


def _with_units_of(stated: Salary | None, shown: Salary, mention: Mention, country: str | None) -> Salary:
    """Embedded data may name the units that the text leaves open."""
    if stated is None:
        return shown
    cues = mention.cues.split()
    if stated.currency and ("currency" not in cues or (country is None and _is_any_dollar(shown))):
        shown = replace(shown, currency=stated.currency)
    return shown if "period" in cues else replace(shown, period=stated.period)


def _is_any_dollar(salary: Salary) -> bool:
    return "$" in salary.text and salary.currency == "USD" and "US" not in salary.text


def _is_estimated(choice: Choice, document: Document) -> bool:
    """Whether the line of the amount, or a note right under it, calls it a board's guess."""
    index = choice.mention.fragment
    if index < 0:
        return False
    line, *under = document.fragments[index : index + 2]
    notes = [
        f.text
        for f in under
        if f.word_count <= _LONGEST_NOTE and not _DIGIT.search(f.text) and not f.is_heading
    ]
    return is_estimate(" ".join([captioned(line), *notes]))


def _base_pay(choice: Choice, choices: list[Choice]) -> Choice:
    """Base pay on a line near to the on-target pay takes its place."""
    total = choice.mention
    near = [
        Choice([mention], choice.confidence)
        for other in choices
        for mention in other.spellings
        if total.salary
        and mention.salary
        and mention.fragment >= 0
        and (abs(mention.fragment - total.fragment) <= _BASE_REACH or other.confidence >= _LEAST_RUNNER_UP)
        and "pay" in mention.cues.split()
        and could_be_base_of(mention.salary, total.salary)
    ]
    if near and total.is_total:
        return next((other for other in near if not other.mention.is_total), choice)
    return choice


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
