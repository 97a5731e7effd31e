"""Pay: which amounts in a text are pay, in what currency and for what period."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from jobextract.record import Period, Salary
from jobextract.values import pay_words
from jobextract.values.amounts import Amount, MoneyText
from jobextract.values.currencies import MARKS, currency_of, resolve_mark
from jobextract.values.pay_periods import annualise, obvious_period, times_typical
from jobextract.values.pay_words import Cue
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

# How far context reaches, in tokens.
_CUE_BEFORE = 40
_CUE_BEFORE_BARE = 6
_CUE_CLOSE = 6
_CUE_AFTER = 4
_PERIOD_AFTER = 8

# Yearly pay as a multiple of what is typical in its currency.
_LEAST_PAY, _MOST_PAY = 0.08, 40
_LEAST_FULL_SALARY = 0.6

_PLACEHOLDER_SPREAD = 500  # a range this many times its bottom only fills in a form
_PLACEHOLDER_TOPS = (999_999, 1_000_000, 9_999_999)
_CALENDAR_YEARS = range(1990, 2041)
_RETIREMENT_PLANS = ("401", "403", "457")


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
    mentions = [mention for mention in _mentions(text, country, about_pay=True) if mention.cue != "other"]
    best = next((mention for mention in mentions if mention.has_currency), mentions[0] if mentions else None)
    return best.salary if best else None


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
    stated = [_loose_salary(value) for value in (min, max)]
    low = stated[0].min if stated[0] else None
    high = next((salary.max for salary in reversed(stated) if salary), None)
    if stated[0] and not stated[1] and low == high:
        high = None
    if _is_placeholder(low, high) or (low is None and (high or 0) in _PLACEHOLDER_TOPS):
        return None
    if low and high and low > high:
        low, high = high, low
    code = _loose_currency(currency) or next((salary.currency for salary in stated if salary), None)
    size = low or high or 0
    period = _loose_period(unit_text)
    if period is None or times_typical(size, code, period) > _MOST_PAY * 5:  # a year's pay filed under HOUR
        period = obvious_period(size, code)
    figures = " - ".join(dict.fromkeys(f"{end:,.2f}".removesuffix(".00") for end in (low, high) if end))
    bound = "up to" if low is None else "from" if high is None else None
    text = " ".join(filter(None, (bound, code, figures, "per", period)))
    return Salary(text=text, min=low, max=high, currency=code, period=period)


def _loose_salary(value: object) -> Salary | None:
    if isinstance(value, str):
        try:  # in machine-written "52000.000" the point is a decimal one
            number = float(value)
        except ValueError:
            return parse_salary(value)
        value = number * 1000 if re.fullmatch(r"\d{1,3}\.\d00", value) else number
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < 1e12:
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
    if low is not None and low <= 1:
        return top <= 1 or top in _PLACEHOLDER_TOPS or top >= _PLACEHOLDER_SPREAD * low > 0
    return top <= 1 or top >= _PLACEHOLDER_SPREAD * (low or top)


def _mentions(text: str, country: str | None, *, about_pay: bool) -> Iterator[SalaryMention]:
    if not _DIGIT.search(text):
        return
    money = MoneyText(text, country)
    previous_end = 0
    previous_cue: Cue | None = None
    for amount in money.amounts():
        if _is_placeholder(amount.low, amount.high):
            continue
        if amount.mark is None and not _could_be_bare_pay(money, amount):
            continue
        before = _sentence_before(money, amount.start, max(previous_end, amount.start - _CUE_BEFORE))
        if amount.mark is None and not (about_pay or _is_called_pay(money, amount, before)):
            continue
        currency = resolve_mark(amount.mark, country) if amount.mark else currency_of(country)
        period = amount.period or _period_nearby(money, amount, before, currency)
        # In a list of ranges by region or grade, the later ones are what the first was.
        inherited = previous_cue if amount.start - len(before) == previous_end else None
        cue = _cue(money, amount, before, currency, period) or inherited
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
        previous_end, previous_cue = amount.end, cue


def _could_be_bare_pay(money: MoneyText, amount: Amount) -> bool:
    """Whether a number without a currency is more than a count, a grade, a year or a pension plan."""
    words = money.words[amount.start : amount.end]
    if money.word(amount.start - 1) in pay_words.NUMBERED_THINGS and amount.size < 1000:
        return False
    if words[0] in _RETIREMENT_PLANS and amount.low == amount.high:
        return False
    if amount.period:
        return True
    if money.word(amount.end) in pay_words.COUNTED_THINGS or words[0].startswith("0"):
        return False
    if len(words) == len(money.words):
        return True
    if words[0].isdecimal() and amount.size in _CALENDAR_YEARS and (amount.high or amount.size) < 2050:
        return False
    has_cents = words[-1][-3:-2] in (".", ",")
    follows_caption = money.word(amount.start - 1) == ":" and amount.end == len(money.words)
    return amount.size >= 1000 or (amount.size >= 7 and (has_cents or follows_caption))


def _is_called_pay(money: MoneyText, amount: Amount, before: list[str]) -> bool:
    """Whether a bare number follows a word for pay, or is spelt as only pay is ("90K-120K annually")."""
    if pay_words.CUES.meanings(before[-_CUE_BEFORE_BARE:])[-1:] == ["pay"]:
        return True
    words = money.words[amount.start : amount.end]
    return "k" in words and any(pay_words.PERIOD_PHRASES.find(words))


def _sentence_before(money: MoneyText, end: int, limit: int) -> list[str]:
    """The tokens from the start of the sentence, but not before `limit`, up to `end`."""
    for index in range(end - 2, max(limit, 1) - 1, -1):
        # A short word before a full stop is likely an abbreviation, as in "U.S." or "inc.".
        if money.words[index] in ".!?" and len(money.words[index - 1]) > 3:
            return money.words[index + 1 : end]
    return money.words[limit:end]


def _period_nearby(
    money: MoneyText, amount: Amount, before: list[str], currency: str | None
) -> Period | None:
    """A period stated a few words away, unless it would make the pay absurd ("£30,000, paid weekly")."""
    candidates: list[Period | None] = []
    for index in range(amount.end, min(amount.end + _PERIOD_AFTER, len(money.words))):
        if money.words[index][0].isdecimal() or money.words[index] in pay_words.PERIOD_STOPS:
            break
        candidates.append(money.period_at(index)[0])
    for index in range(amount.start - 1, amount.start - len(before) - 1, -1):
        candidates.append(money.period_at(index)[0])
    for period in filter(None, candidates):
        if _LEAST_PAY <= times_typical(amount.size, currency, period) <= _MOST_PAY / 4:
            return period
    return None


def _cue(
    money: MoneyText, amount: Amount, before: list[str], currency: str | None, period: Period | None
) -> Cue | None:
    size = times_typical(amount.size, currency, period or obvious_period(amount.size, currency))
    if size > _MOST_PAY and amount.mark and not amount.period:
        return "other"
    after = money.words[amount.end : amount.end + _CUE_AFTER + 2]
    stop = next((index for index, word in enumerate(after) if word in pay_words.ADDITIONS), len(after))
    following = [cue for cue, start, _ in pay_words.CUES.find(after) if start < min(stop, _CUE_AFTER)]
    leading = list(pay_words.CUES.find(before))
    called_pay = any(cue == "pay" for cue, _, _ in leading)
    # A whole salary, called one, stays one beside other words: "pay before bonus and equity is $90,000".
    is_whole = size >= _LEAST_FULL_SALARY and (period is not None or amount.size >= 1000)
    if "other" in following and not (called_pay and is_whole and amount.low != amount.high):
        return "other"
    if not leading:
        return following[0] if following else None
    nearest, _, end = leading[-1]
    is_close = len(before) - end <= _CUE_CLOSE
    if nearest == "pay":
        is_slight = period is not None and size < 2 * _LEAST_PAY
        return "other" if is_slight and any(cue == "other" for cue, _, _ in leading) else "pay"
    if following[:1] == ["pay"] or (called_pay and (is_whole or not is_close)):
        return "pay"
    return "other" if is_close or not is_whole else None
