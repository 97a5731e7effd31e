"""What the page's scripts know of the record. They take each field's editor and cell from here."""

from dataclasses import asdict

from jobextract.labels.checks import FIRST_FIELDS
from jobextract.labels.forms import LEADERS, WITHIN, Values
from jobextract.record import FIELDS, RECORD_KEYS
from jobextract.values.occupations import group_names
from jobextract.values.pay.currencies import PERIODS_A_YEAR


def schema() -> Values:
    fields = [
        asdict(FIELDS[key])
        | {"follows": LEADERS.get(key), "within": WITHIN.get(key), "isFirst": key in FIRST_FIELDS}
        for key in RECORD_KEYS
    ]
    return {"fields": fields, "periodsAYear": PERIODS_A_YEAR, "occupations": group_names()}
