"""What the input itself states: a table row's columns, and a server's word that the page is gone.

A filled column wins, and the text fills the rest. Each function here stands before the maker of its keys, and
calls on it for what the row leaves open.
"""

from collections.abc import Callable
from dataclasses import replace

from jobextract.fields.country import job_country
from jobextract.fields.days import calendar_of
from jobextract.fields.draft import Basis, Draft, once_a_page
from jobextract.fields.pay import put_choice, put_salary
from jobextract.fields.place import country_hint, keys_of, put_places
from jobextract.labeler.mentions.in_embedded import posting_places
from jobextract.labeler.mentions.posting_pay import posting_salary
from jobextract.labeler.scores import Choice
from jobextract.record import FIELDS, Salary
from jobextract.segment.embedded import Posting
from jobextract.sources.page import ROW_MARK
from jobextract.values.dates.grammar import embedded_date
from jobextract.values.dates.words import Role
from jobextract.values.pay.salary import annualise
from jobextract.values.places.grammar import Place, country_code, parse_place, split_places
from jobextract.values.terms.education import lowest_category
from jobextract.values.terms.employment import employment_types
from jobextract.values.terms.work_modes import work_mode

FromText = Callable[[Draft], None]

ESTIMATED = 0.5  # the confidence of a board's estimate of pay
LEAST_STATED = 0.1  # the confidence that pay in the text needs to replace one
FARTHEST_FROM_ESTIMATE = 3  # times; a sum in the text that is further off is a bonus or a budget
LONGEST_CELL = 300  # characters that a grammar reads


def make(draft: Draft, maker: str, from_text: FromText) -> None:
    if maker == FIELDS["is_job"].made_by and draft.page.is_gone and not draft.options.assume_ads:
        draft.state("is_job", False, Basis("rule", 1.0))
    elif maker in _GIVERS and (row := row_of(draft)):
        _GIVERS[maker](draft, row, from_text)
    else:
        from_text(draft)


@once_a_page
def row_of(draft: Draft) -> Posting | None:
    return next((posting for posting in draft.document.embedded.postings if ROW_MARK in posting.data), None)


def _basis(row: Posting, confidence: float = 1.0) -> Basis:
    return Basis("embedded", confidence, row.element)


def _either(key: str, value_of: Callable[[Posting], object]) -> Callable[[Draft, Posting, FromText], None]:
    def give(draft: Draft, row: Posting, from_text: FromText) -> None:
        if (value := value_of(row)) in (None, ()):
            from_text(draft)
        else:
            draft.put(key, value, _basis(row))

    return give


def _names(draft: Draft, row: Posting, from_text: FromText) -> None:
    given = {"title": row.text("title"), "company": row.text("hiringOrganization", "name")}
    if not all(given.values()):
        from_text(draft)
    for key, name in given.items():
        if name:
            draft.withdraw(key)
            draft.put(key, name, _basis(row))


def _location(draft: Draft, row: Posting, from_text: FromText) -> None:
    cells = list(posting_places(row)) if row.all("jobLocation") else []
    if not cells:
        from_text(draft)
        return
    city, region, country = (row.text(ROW_MARK, key) for key in ("city", "region", "country"))
    code = country_code(country) if country else None
    if cells == [country]:  # which leaves the town to the text
        from_text(draft)
        if draft.values.get("location") and draft.values.get("country") in (None, code):
            draft.values["country"] = code
            return
        draft.withdraw("location")
    names = [name for cell in cells for name in _places_in(cell)]
    put_places(draft, names, _basis(row))
    if city or region or code:
        whole = ", ".join(filter(None, [city or draft.values.get("city"), region, country]))
        known = parse_place(whole, country_hint=code or country_hint(draft))
        shown = {key: draft.values.get(key) for key in ("city", "region", "country")}
        by_place = [known.country, shown["country"]] if region else [shown["country"], known.country]
        code = next(filter(None, [code, *by_place]), None)
        draft.values.update(keys_of(Place(city or shown["city"], region or shown["region"], code)))


def _places_in(cell: str) -> list[str]:
    """A cell with one place stays as it was written."""
    names = split_places(cell)
    return names if len(names) > 1 else [cell]


def _salary(draft: Draft, row: Posting, from_text: FromText) -> None:
    if stated := _pay(draft, row, "baseSalary"):
        put_salary(draft, stated, _basis(row))
    elif estimate := _pay(draft, row, "estimatedSalary"):
        _put_pay_or_estimate(draft, estimate, row)
    else:
        from_text(draft)


def _pay(draft: Draft, row: Posting, name: str) -> Salary | None:
    if not row.all(name):
        return None
    pay = Posting(row.data | {"baseSalary": row.data[name]}, row.element)
    salary = posting_salary(pay, job_country(draft))
    typed = row.text(name, "value", "value") or ""
    is_worded = any(map(str.isalpha, typed))
    return replace(salary, text=typed[:LONGEST_CELL]) if salary and is_worded else salary


def _put_pay_or_estimate(draft: Draft, estimate: Salary, row: Posting) -> None:
    """The pay that the ad states, if it does. Boards also print their estimate in the text."""
    shown = [
        (choice, salary) for choice in draft.scores.choices("salary") if (salary := choice.mention.salary)
    ]
    others = [(choice, salary) for choice, salary in shown if not _has_amounts_of(salary, estimate)]
    is_confirmed = len(others) < len(shown) and estimate.min != estimate.max
    for choice, salary in () if is_confirmed else others:
        # The estimate vouches for a range or a rate of its size, however little the model makes of it.
        is_range = bool(salary.min and salary.max and salary.min < salary.max)
        cues = choice.mention.cues.split()
        if "other" in cues and not is_range and estimate.min != estimate.max:
            continue  # a bonus, beside what may be the two ends of a pay scale
        is_pay = choice.confidence >= LEAST_STATED or is_range or "period" in cues
        if (
            is_pay
            and 1 / FARTHEST_FROM_ESTIMATE < _yearly(salary) / _yearly(estimate) < FARTHEST_FROM_ESTIMATE
        ):
            put_choice(draft, Choice(choice.spellings, max(choice.confidence, ESTIMATED)))
            if draft.values.get("salary"):
                return
    put_salary(draft, estimate, _basis(row, 1.0 if is_confirmed else ESTIMATED))


def _has_amounts_of(one: Salary, other: Salary) -> bool:
    return all(abs((a or 0) - (b or 0)) < 1 for a, b in [(one.min, other.min), (one.max, other.max)])


def _yearly(salary: Salary) -> float:
    amount = salary.max or salary.min or 1
    return annualise(amount, salary.period) if salary.period else amount


def _day(key: str, name: str, role: Role) -> Callable[[Draft, Posting, FromText], None]:
    def give(draft: Draft, row: Posting, from_text: FromText) -> None:
        when = embedded_date((row.text(name) or "")[:LONGEST_CELL])
        posted = draft.get("post_date") if role == "closing" else None
        day = when and calendar_of(draft).day(when, role, posted)
        if not day:
            from_text(draft)
        if when and role == "posted" and (day or not draft.values.get(key)):
            draft.withdraw("post_date_text")
            draft.put(
                key if day else "post_date_text", day or when.text, _basis(row), post_date_text=when.text
            )
        elif day:
            draft.put(key, day, _basis(row))

    return give


def _work_mode(row: Posting) -> str | None:
    return work_mode(row.texts("jobLocationType") + row.texts(ROW_MARK, "work_mode"), ())


def _years(row: Posting) -> float | None:
    years = row.text(ROW_MARK, "experience_years")
    return float(years) if years and years.replace(".", "", 1).isdecimal() else None


def _job_id(row: Posting) -> str | None:
    return row.text("identifier", "value") or row.text("identifier")


_GIVERS = {
    FIELDS[key].made_by: giver
    for key, giver in {
        "is_job": _either("is_job", lambda row: True if row.text("title") else None),
        "job_id": _either("job_id", _job_id),
        "title": _names,
        "location": _location,
        "salary": _salary,
        "post_date": _day("post_date", "datePosted", "posted"),
        "closing_date": _day("closing_date", "validThrough", "closing"),
        "employment_type": _either(
            "employment_type", lambda row: employment_types(row.texts("employmentType"), ())
        ),
        "work_mode": _either("work_mode", _work_mode),
        "experience_years": _either("experience_years", _years),
        "education_level": _either(
            "education_level", lambda row: lowest_category(row.texts(ROW_MARK, "education_level"))
        ),
        "seniority": _either("seniority", lambda row: row.text(ROW_MARK, "seniority")),
    }.items()
}
