"""The day in a browser's or a crawler's timestamp, as the saving machine's clock showed it."""

import re
from datetime import date

from jobextract.patterns import on_first_use

MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = "|".join(MONTHS)
# "Thu, 23 Nov 2023 14:23:49" in a mail header, and "Thu Nov 23 2023 14:23:49" from JavaScript.
SPELLED_DAY = on_first_use(rf"\b(?:(\d\d?) ({_MONTH})|({_MONTH}) (\d\d?)) (\d{{4}})\b", re.IGNORECASE)


def iso_day(timestamp: str) -> date | None:
    try:
        return date.fromisoformat(timestamp.strip()[:10].replace("/", "-"))
    except ValueError:
        return None


def spelled_day(timestamp: str) -> date | None:
    if not (match := SPELLED_DAY.search(timestamp)):
        return None
    month = MONTHS.index((match[2] or match[3]).lower()) + 1
    try:
        return date(int(match[5]), month, int(match[1] or match[4]))
    except ValueError:
        return None
