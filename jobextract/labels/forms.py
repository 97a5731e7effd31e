"""A label's value as the keys of the record that it settles, with those that follow from it."""

from collections.abc import Iterator
from typing import Any

from jobextract.fields.place import keys_of
from jobextract.record import FIELDS, LABELLED_KEYS
from jobextract.sources.days import iso_day
from jobextract.values.occupations import group_names
from jobextract.values.pay.currencies import annualise
from jobextract.values.pay.salary import is_pro_rata
from jobextract.values.places.grammar import parse_place

Values = dict[str, Any]  # keys of the record, in JSON's types

# Each key that is made along with a labelled one, and so changes with it: `city` with `location`.
LEADERS = {
    name: leader
    for leader in reversed(LABELLED_KEYS)
    for name, field in FIELDS.items()
    if not field.label and field.made_by == FIELDS[leader].made_by
}
# Lists whose sentences must also stand in one of some other lists.
WITHIN = {"preferred": ("requirement", "education", "experience")}
_PAY_PARTS = ("min", "max", "currency", "period")


def blank(key: str) -> list[str] | None:
    return [] if FIELDS[key].type == "list" else None


def stated(field: str, value: Any) -> Values:
    """What a label says in so many words. `value` is None where it leaves the field out."""
    form, kind = FIELDS[field].label, FIELDS[field].type
    if form == "salary":
        pay = value or {}
        parts = {f"salary_{part}": 0 if pay.get(part) == 0 else pay.get(part) or None for part in _PAY_PARTS}
        return {field: str(pay.get("text") or _written_out(pay)) or None, **parts}
    if form == "post_date":
        text, iso = ((value or {}).get(part) for part in ("text", "iso"))
        day = iso_day(iso or "")
        return {field: day and day.isoformat(), "post_date_text": text if day else text or iso}
    if field == "location":
        places = list(_without_shorter_spellings(value or []))
        return {field: next(iter(places), None), "locations": places}
    if kind == "list":
        return {field: list(dict.fromkeys(value or []))}
    if kind == "boolean":
        return {field: bool(value)}
    return {field: next(iter(value), None) if isinstance(value, list) else value}


def following(field: str, new: Values, old: Values) -> Values:
    """What follows when the `new` values of a field take their place in the record `old`."""
    value = new[field]
    if field == "salary" and value:
        period = new["salary_period"]
        ends = {end: new[f"salary_{end}"] for end in ("min", "max")}
        annual = {
            f"salary_annual_{end}": pay and period and annualise(pay, period) for end, pay in ends.items()
        }
        is_same_pay = all(pay == old.get(f"salary_{end}") for end, pay in ends.items())
        return annual | {
            "salary_pro_rata": is_pro_rata(value) or bool(is_same_pay and old.get("salary_pro_rata"))
        }
    if value and value == old.get(field):
        return {}
    if field == "location":
        return place_values(value, old.get("country"))
    if field == "country":
        return {} if (old.get("region_code") or "").startswith(f"{value}-") else {"region_code": None}
    if field == "occupation" and value:
        return {"occupation_name": group_names()[value]}
    return {key: blank(key) for key, leader in LEADERS.items() if leader == field and key not in new}


def place_values(text: str | None, country: str | None) -> Values:
    """`country` decides between namesakes. "Remote" says nothing against the job's country, so gives none."""
    values = keys_of(parse_place(text or "", country_hint=country if text else None))
    return {key: value for key, value in values.items() if key != "country" or value or values["city"]}


def _without_shorter_spellings(places: list[str]) -> Iterator[str]:
    """A label may spell one place twice, best first: "Leeds, UK" and "Leeds"."""
    seen: list[set[str]] = []
    for place in places:
        parts = {part.strip().casefold() for part in place.split(",")}
        if not any(parts <= earlier for earlier in seen):
            seen.append(parts)
            yield place


def _written_out(pay: Values) -> str:
    low, high, currency, period = map(pay.get, _PAY_PARTS)
    amounts = " - ".join(f"{amount:.15g}" for amount in dict.fromkeys([low, high]) if amount)
    bound = "up to" if not low else "from" if not high else None
    return amounts and " ".join(filter(None, [bound, currency, amounts, period and f"per {period}"]))
