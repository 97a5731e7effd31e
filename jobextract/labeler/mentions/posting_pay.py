"""The base pay in a JobPosting, in each of the shapes that schema.org allows and publishers use."""

from jobextract.record import Salary
from jobextract.segment.embedded import Posting
from jobextract.values.pay.salary import make_salary, parse_salary

# `baseSalary` is a number, a text, a MonetaryAmount or a PriceSpecification. Its figures and units stand
# on it or on its `value`. `estimatedSalary` is a board's guess, and is not read.
_HOLDERS = (("baseSalary", "value"), ("baseSalary",), ("baseSalary", "referenceQuantity"))
_LOWS, _HIGHS, _FIGURES = (
    ("minValue", "minPrice", "min"),
    ("maxValue", "maxPrice", "max"),
    ("value", "price", "amount"),
)
_CURRENCIES = ("currency", "priceCurrency", "currencyCode")
_UNITS = ("unitText", "unitCode", "duration", "interval", "period")
_LONGEST_VALUE = 300  # characters


def posting_salary(posting: Posting, country: str | None = None) -> Salary | None:
    """`country` settles "$", and gives a bare number its currency."""
    if not posting.all("baseSalary"):
        return None

    def stated(keys: tuple[str, ...]) -> str | None:
        texts = (posting.text(*holder, key) for key in keys for holder in _HOLDERS)
        return next((text[:_LONGEST_VALUE] for text in texts if text), None)

    currency, unit = stated(_CURRENCIES) or posting.text("salaryCurrency"), stated(_UNITS)
    whole = posting.text("baseSalary")
    if whole and not currency and any(map(str.isalpha, whole)):  # it keeps its own wording
        return parse_salary(whole[:_LONGEST_VALUE], country=country)
    figure = whole or stated(_FIGURES)
    # Forms fill an unused range with zeros.
    for low, high in ((stated(_LOWS), stated(_HIGHS)), (figure, figure)):
        if salary := make_salary(low, high, currency, unit, country=country):
            return salary
    return None
