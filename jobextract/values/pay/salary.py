"""Pay: which amounts in a text are pay, in what currency and for what period."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from jobextract import languages
from jobextract.patterns import on_first_use
from jobextract.record import Period, Salary
from jobextract.values.pay import words as pay_words
from jobextract.values.pay.amounts import ROUND_SUM, Amount, MoneyText, with_dong_sign
from jobextract.values.pay.context import Context, could_be_bare_pay
from jobextract.values.pay.currencies import (
    COUNTRY_CLUES,
    MARKS,
    SPELLINGS,
    annualise,
    currency_of,
    obvious_period,
    resolve_mark,
    times_typical,
)
from jobextract.values.pay.iso_4217 import CURRENCIES
from jobextract.values.pay.words import Cue
from jobextract.values.places.grammar import country_code
from jobextract.values.words import Phrases, ascii_openers, ascii_words, tokens

__all__ = [
    "SalaryMention",
    "annualise",
    "could_be_base_of",
    "find_salaries",
    "is_estimate",
    "is_pro_rata",
    "is_total",
    "make_salary",
    "mentions_money",
    "parse_salary",
]

_DIGIT = re.compile(r"\d")
_SIGNS = [*chain(*SPELLINGS.values()), *pay_words.SCALE_CURRENCIES, *languages.meanings("pay.cues")["pay"]]
_SIGNS_OF_PAY = Phrases({True: _SIGNS})
_ASCII_SIGNS = ascii_openers(sign for sign in _SIGNS if "$" not in sign)
_CURRENCY_CODE = on_first_use(r"[A-Za-z]{3}")
_PLAIN_NUMBER = on_first_use(r"-?\d+(?:\.\d+)?")
_DOTTED_THOUSANDS = on_first_use(r"\d{1,3}\.\d00")  # "52.000" is no amount in thousandths
# UN/CEFACT's codes, which schema.org's `unitCode` takes, and ISO 8601's durations.
_UNIT_CODES: dict[str, Period] = {
    "HUR": "hour",
    "LH": "hour",
    "DAY": "day",
    "E49": "day",
    "WEE": "week",
    "MON": "month",
    "ANN": "year",
    "PT1H": "hour",
    "P1D": "day",
    "P1W": "week",
    "P2W": "fortnight",
    "P1M": "month",
    "P1Y": "year",
}

_LABEL_REACH = 45  # characters from an amount to the words that call it a total
_LEAST_BASE_SHARE = 0.25  # of the total
_LONGEST_ESTIMATE_LABEL = 10  # words; in a sentence, "estimated" is the employer's caution
_LONGEST_VALUE = 200  # characters of an embedded value that are read
_LARGEST_NUMBER = 1e12
_ABSURD_PAY = 100  # times typical pay
_PLACEHOLDER_SPREAD = 500  # a range this many times its bottom only fills in a form
_PLACEHOLDER_TOPS = (999_999, 1_000_000, 9_999_999)  # over a bottom of 0


class SalaryMention(NamedTuple):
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
    for mention in _base_before_total(list(_mentions(text, country, about_pay=True)), text):
        if mention.cue != "other":
            if mention.has_currency:
                return mention.salary
            bare = bare or mention.salary
    return bare


def find_salaries(text: str, *, country: str | None = None) -> list[SalaryMention]:
    """Every amount of money in running text. A bare number counts after a word for pay, or by its shape."""
    return _base_before_total(list(_mentions(text, country, about_pay=False)), text)


def mentions_money(text: str) -> bool:
    """A cheap check: when it is false, `find_salaries` finds nothing in `text` without a country."""
    if not _DIGIT.search(text):
        return False
    if "$" in text or "£" in text or "€" in text or ROUND_SUM.search(text):
        return True
    if text.isascii() and _ASCII_SIGNS.isdisjoint(ascii_words(text)):
        return False
    return _SIGNS_OF_PAY.occur_in(tokens(with_dong_sign(text)))


def is_pro_rata(text: str) -> bool:
    """Whether `text` says that pay is scaled to the hours worked."""
    return pay_words.PRO_RATA.occur_in(tokens(text))


def is_total(before: str, onwards: str) -> bool:
    """Whether an amount counts commission or bonus in, by the text before it and from its start on."""
    lead, rest = tokens(before), tokens(onwards)
    labels = [(end, True) for _, _, end in pay_words.TOTALS.find(lead)]
    labels += [(end, False) for _, _, end in pay_words.BASES.find(lead)]
    if labels and max(labels)[1]:
        # But in "$90,000 OTE, with a $52,000 base" the last label before it is another amount's.
        is_called_base = any(rest[start - 1].isalnum() for _, start, _ in pay_words.BASES.find(rest))
        return not (is_called_base and any(map(str.isdigit, lead)) and rest[-1].isalpha())
    total = next((start for _, start, _ in pay_words.TOTALS.find(rest)), None)
    return total is not None and not pay_words.BASES.occur_in(rest[:total])


def could_be_base_of(base: Salary, total: Salary) -> bool:
    return base.currency == total.currency and _LEAST_BASE_SHARE * _top(total) <= _top(base) < _top(total)


def is_estimate(text: str) -> bool:
    """Whether the pay in a line is a job board's guess, as against what the employer expects to pay."""
    words = tokens(text)
    signs = pay_words.ESTIMATES.meanings(words)
    is_label = sum(map(str.isalpha, words)) <= _LONGEST_ESTIMATE_LABEL
    return "guess" in signs or ("perhaps" in signs and "own" not in signs and is_label)


def make_salary(
    min: object, max: object, currency: object, unit_text: object, *, country: str | None = None
) -> Salary | None:
    """Pay from the loosely typed values of a schema.org `MonetaryAmount`; None for a placeholder."""
    bottom, top = _loose_salary(min, country), _loose_salary(max, country)
    low, high = bottom.min if bottom else None, top.max if top else None
    if (only := bottom or top) and not (bottom and top) and only.min != only.max:  # one value holds a range
        low, high = only.min, only.max
    if low and high and low > high:
        low, high = high, low
    if _is_placeholder(low or 0, high):
        return None
    code = _loose_currency(currency, country) or (only.currency if only else None) or currency_of(country)
    size = low or high or 0
    period = _loose_period(unit_text) or (only.period if only and only.currency == code else None)
    if period is None or (code in CURRENCIES and times_typical(size, code, period) > _ABSURD_PAY):
        period = obvious_period(size, code)  # also for a year's pay filed under HOUR
    figures = " - ".join(dict.fromkeys(f"{end:,.2f}".removesuffix(".00") for end in (low, high) if end))
    bound = "up to" if low is None else "from" if high is None else None
    text = " ".join(filter(None, (bound, code, figures, "per", period)))
    return Salary(text=text, min=low, max=high, currency=code, period=period)


def _loose_salary(value: object, country: str | None) -> Salary | None:
    if isinstance(value, str):
        if _DOTTED_THOUSANDS.fullmatch(value) or not _PLAIN_NUMBER.fullmatch(value):
            return parse_salary(value[:_LONGEST_VALUE], country=country)
        value = float(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < _LARGEST_NUMBER:
        return None
    return Salary(text="", min=float(value), max=float(value))


def _loose_currency(currency: object, country: str | None) -> str | None:
    if not isinstance(currency, str):
        return None
    if marks := MARKS.meanings(tokens(currency)):
        return resolve_mark(marks[0], country)
    return currency.upper() if _CURRENCY_CODE.fullmatch(currency) else None


def _loose_period(unit_text: object) -> Period | None:
    if not isinstance(unit_text, str):
        return None
    if unit_text.upper() in _UNIT_CODES:
        return _UNIT_CODES[unit_text.upper()]
    words = tokens(unit_text.replace("_", " "))
    nouns = (pay_words.PERIOD_NOUNS.get(word.removesuffix("s")) for word in reversed(words))
    return next(iter(pay_words.PERIOD_PHRASES.meanings(words)), None) or next(filter(None, nouns), None)


def _is_placeholder(low: float | None, high: float | None) -> bool:
    top = high or low or 0
    if low and high:
        return top <= 1 or high >= _PLACEHOLDER_SPREAD * low
    return top <= 1 or (low == 0 and top in _PLACEHOLDER_TOPS)


def _base_before_total(mentions: list[SalaryMention], text: str) -> list[SalaryMention]:
    """In "£58,000 OTE (£34,000 basic)" the larger amount is not the pay, though alone it would be."""
    pays = [mention for mention in mentions if mention.cue != "other" and mention.has_currency]
    if len(pays) < 2 or not pay_words.TOTALS.occur_in(tokens(text)):
        return mentions
    totals = set()
    for pair in pairwise(pays):
        base, total = sorted(pair, key=lambda mention: _top(mention.salary))
        if is_total(*_around(total, text)) and could_be_base_of(base.salary, total.salary):
            totals.add(total.start)
    return [mention._replace(cue="other") if mention.start in totals else mention for mention in mentions]


def _around(mention: SalaryMention, text: str) -> tuple[str, str]:
    return text[max(mention.start - _LABEL_REACH, 0) : mention.start], text[
        mention.start : mention.end + _LABEL_REACH
    ]


def _top(salary: Salary) -> float:
    return annualise(salary.max or salary.min or 0, salary.period or "year")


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
            period=period or obvious_period(amount.size, currency, country),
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
