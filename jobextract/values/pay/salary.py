"""Pay: which amounts in a text are pay, in what currency and for what period."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from jobextract.record import Period, Salary
from jobextract.values.pay import words as pay_words
from jobextract.values.pay.amounts import Amount, MoneyText
from jobextract.values.pay.context import Context, could_be_bare_pay
from jobextract.values.pay.currencies import (
    COUNTRY_CLUES,
    CURRENCIES,
    MARKS,
    annualise,
    currency_of,
    obvious_period,
    resolve_mark,
    times_typical,
)
from jobextract.values.pay.words import Cue
from jobextract.values.places.grammar import country_code
from jobextract.values.words import tokens

__all__ = [
    "SalaryMention",
    "annualise",
    "find_salaries",
    "is_pro_rata",
    "make_salary",
    "mentions_money",
    "parse_salary",
]

_DIGIT = re.compile(r"\d")
_CURRENCY_CODE = re.compile(r"[A-Za-z]{3}")
_PLAIN_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_DOTTED_THOUSANDS = re.compile(r"\d{1,3}\.\d00")  # "52.000" is no amount in thousandths

_LONGEST_VALUE = 200  # characters of an embedded value that are read
_LARGEST_NUMBER = 1e12
_ABSURD_PAY = 100  # times typical pay
_PLACEHOLDER_SPREAD = 500  # a range this many times its bottom only fills in a form
_PLACEHOLDER_TOPS = (999_999, 1_000_000, 9_999_999)  # over a bottom of 0


@dataclass(frozen=True, slots=True, kw_only=True)
class SalaryMention:
    """An amount of money at `text[start:end]`.

    `has_currency` and `has_period` tell what was stated rather than inferred. `cue` is "pay" where nearby
    words call it pay, "other" where they call it something else, and None where they do not say.
    """

    salary: Salary
    start: int
    end: int
    has_currency: bool
    has_period: bool
    cue: Cue | None


def parse_salary(text: str, *, country: str | None = None) -> Salary | None:
    """The pay that `text` states, or None without an amount.

    `country` (ISO 3166 alpha-2) settles "$", "Rs" and "kr", and gives bare numbers their currency.

    >>> parse_salary("Salary: £28-32k")
    Salary(text='£28-32k', min=28000.0, max=32000.0, currency='GBP', period='year')
    """
    bare, country = None, country and country_code(country)
    for mention in _mentions(text, country, about_pay=True):
        if mention.cue != "other":
            if mention.has_currency:
                return mention.salary
            bare = bare or mention.salary
    return bare


def find_salaries(text: str, *, country: str | None = None) -> list[SalaryMention]:
    """Every amount of money in running text. A bare number counts only just after a word for pay."""
    return list(_mentions(text, country, about_pay=False))


def mentions_money(text: str) -> bool:
    """A cheap check: when it is false, `find_salaries` finds nothing in `text` without a country."""
    if not _DIGIT.search(text):
        return False
    words = tokens(text)
    return (
        any(MARKS.find(words))
        or not pay_words.INDIAN_SCALES.isdisjoint(words)
        or "pay" in pay_words.CUES.meanings(words)
        or ("k" in words and any(pay_words.PERIOD_PHRASES.find(words)))
    )


def is_pro_rata(text: str) -> bool:
    """Whether `text` says that pay is scaled to the hours worked."""
    return any(pay_words.PRO_RATA.find(tokens(text)))


def make_salary(min: object, max: object, currency: object, unit_text: object) -> Salary | None:
    """Pay from the loosely typed values of a schema.org `MonetaryAmount`; None for a placeholder."""
    bottom, top = _loose_salary(min), _loose_salary(max)
    low, high = bottom.min if bottom else None, top.max if top else None
    if (only := bottom or top) and not (bottom and top) and only.min != only.max:  # one value holds a range
        low, high = only.min, only.max
    if low and high and low > high:
        low, high = high, low
    if _is_placeholder(low or 0, high):
        return None
    code = _loose_currency(currency) or (only.currency if only else None)
    size = low or high or 0
    period = _loose_period(unit_text)
    if period is None or (code in CURRENCIES and times_typical(size, code, period) > _ABSURD_PAY):
        period = obvious_period(size, code)  # also for a year's pay filed under HOUR
    figures = " - ".join(dict.fromkeys(f"{end:,.2f}".removesuffix(".00") for end in (low, high) if end))
    bound = "up to" if low is None else "from" if high is None else None
    text = " ".join(filter(None, (bound, code, figures, "per", period)))
    return Salary(text=text, min=low, max=high, currency=code, period=period)


def _loose_salary(value: object) -> Salary | None:
    if isinstance(value, str):
        if _DOTTED_THOUSANDS.fullmatch(value) or not _PLAIN_NUMBER.fullmatch(value):
            return parse_salary(value[:_LONGEST_VALUE])
        value = float(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < _LARGEST_NUMBER:
        return None
    return Salary(text="", min=float(value), max=float(value))


def _loose_currency(currency: object) -> str | None:
    if not isinstance(currency, str):
        return None
    if marks := MARKS.meanings(tokens(currency)):
        return resolve_mark(marks[0], None)
    return currency.upper() if _CURRENCY_CODE.fullmatch(currency) else None


def _loose_period(unit_text: object) -> Period | None:
    words = tokens(unit_text) if isinstance(unit_text, str) else []
    nouns = (pay_words.PERIOD_NOUNS.get(word.removesuffix("s")) for word in reversed(words))
    return next(iter(pay_words.PERIOD_PHRASES.meanings(words)), None) or next(filter(None, nouns), None)


def _is_placeholder(low: float | None, high: float | None) -> bool:
    top = high or low or 0
    if low and high:
        return top <= 1 or high >= _PLACEHOLDER_SPREAD * low
    return top <= 1 or (low == 0 and top in _PLACEHOLDER_TOPS)


def _mentions(text: str, country: str | None, *, about_pay: bool) -> Iterator[SalaryMention]:
    if not _DIGIT.search(text):
        return
    money = MoneyText(text, country)
    country = country or next((COUNTRY_CLUES[word] for word in money.words if word in COUNTRY_CLUES), None)
    previous: tuple[Amount, Cue | None] | None = None
    for amount in money.amounts():
        if _is_placeholder(amount.low, amount.high) or not (amount.mark or could_be_bare_pay(money, amount)):
            continue
        currency = resolve_mark(amount.mark, country) if amount.mark else currency_of(country)
        context = Context(money, amount, currency, previous)
        if not (amount.mark or about_pay or context.calls_bare_number_pay()):
            continue
        period = amount.period or context.period()
        cue = context.cue(period, about_pay=about_pay)
        start, end = money.span(amount.start, pay_words.PRO_RATA.starting(money.words, amount.end)[1])
        salary = Salary(
            text=text[start:end],
            min=amount.low or None,
            max=amount.high,
            currency=currency,
            period=period or obvious_period(amount.size, currency),
        )
        yield SalaryMention(
            salary=salary,
            start=start,
            end=end,
            has_currency=amount.mark is not None,
            has_period=period is not None,
            cue=cue,
        )
        previous = amount, cue
