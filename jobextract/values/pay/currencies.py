"""Currencies: how they are written, where they are used, and what pay in them looks like for each period."""

import re

from jobextract import languages
from jobextract.patterns import on_first_use
from jobextract.record import Period
from jobextract.values.pay.iso_4217 import CURRENCIES
from jobextract.values.words import Phrases, word_set, word_table

# Marks that several currencies share: the job's country decides among them, else the first is meant.
SHARED_MARKS = {
    "$": """USD CAD AUD NZD SGD HKD MXN ARS CLP COP TWD BBD BMD BND BSD BZD DOP FJD GYD JMD KYD NAD SRD TTD
        UYU XCD""",
    "rupee": "INR PKR LKR NPR MUR SCR",
    "krona": "SEK NOK DKK ISK",
    "¥": "JPY CNY",
    "peso": "MXN PHP ARS CLP COP CUP DOP UYU",
    "riyal": "SAR QAR OMR IRR YER",
    "cfa": "XOF XAF",
    "dinar": "KWD BHD DZD IQD JOD LYD RSD TND",
    "dirham": "AED MAD",
    "dirham_or_dinar": "AED JOD",  # their Arabic signs differ by a hamza, which folding drops
    "franc": "CHF BIF CDF DJF GNF KMF RWF XAF XOF XPF",
    "kwacha": "ZMW MWK",
    "leu": "RON MDL",
    "manat": "AZN TMT",
    "rouble": "RUB BYN",
    "shilling": "KES SOS TZS UGX",
    "som": "KGS UZS",
    "yuan": "CNY HKD MOP TWD",
}
_SHARED_SIGNS = {"$": "$", "rupee": "₨", "¥": "¥"}

# Marks that are ordinary words or letters anywhere but in their own country.
LOCAL_MARKS = {
    "CH": ("fr",),
    "GB": ("pounds",),
    "HU": ("ft",),
    "NG": ("n",),
    "PH": ("p",),
    "VN": ("d",),
    "ZA": ("r",),
}
# The same for countries that are too rare to be guessed from such a mark.
_HOME_MARKS = {
    "AE": ("dh",),
    "AO": ("kz",),
    "BA": ("km",),
    "BO": ("bs",),
    "BW": ("p",),
    "DZ": ("da",),
    "EG": ("le",),
    "GT": ("q",),
    "JO": ("jd",),
    "KW": ("kd",),
    "MA": ("dh",),
    "MG": ("ar",),
    "MM": ("ks",),
    "MW": ("k", "mk"),
    "MZ": ("mt",),
    "PG": ("k",),
    "PY": ("gs",),
    "QA": ("qr",),
    "RS": ("din",),
    "SA": ("sr",),
    "TN": ("dt",),
    "VE": ("bs",),
    "ZM": ("k",),
}
# Those that, spelt just so and beside a round sum, need no country.
TELLING_LOCAL_MARKS = {
    "DA": "DZD",
    "DH": "MAD",
    "DT": "TND",
    "Ft": "HUF",
    "Gs": "PYG",
    "JD": "JOD",
    "KD": "KWD",
    "Kz": "AOA",
    "LE": "EGP",
    "N": "NGN",
    "P": "PHP",
    "Q": "GTQ",
    "QR": "QAR",
    "R": "ZAR",
    "SR": "SAR",
}

WORD_LIKE_MARKS = word_set("pay.word_like_marks") | word_set("pay.word_like_codes")
WORD_LIKE_CODES = word_set("pay.word_like_codes")

COUNTRY_CLUES = word_table("pay.country_clues")
_DOLLAR_STEMS = {
    country: on_first_use("|".join(rf"{re.escape(stem)}(?<![a-z].{{{len(stem)}}})" for stem in stems))
    for country, stems in languages.meanings("pay.dollar_stems").items()
}
_DOLLAR_LEAD = 3  # times as many signs as of the US, whose ads name other countries too

_NAMES = languages.meanings("pay.currencies")
_SIGNS = {code: f"{code} {currency.signs}" for code, currency in CURRENCIES.items()} | {
    mark: _SHARED_SIGNS.get(mark, "") for mark in SHARED_MARKS
}
SPELLINGS = {mark: [*signs.split(), *_NAMES.get(mark, ())] for mark, signs in _SIGNS.items()}
MARKS = Phrases(SPELLINGS)
_BY_COUNTRY = {country: code for code, known in CURRENCIES.items() for country in known.countries.split()}

# A full-time year: 52 weeks of five days of eight hours.
PERIODS_A_YEAR: dict[Period, int] = {
    "hour": 2080,
    "day": 260,
    "week": 52,
    "fortnight": 26,
    "month": 12,
    "year": 1,
}

# The most that is still pay for each period, as a share of the currency's typical yearly pay.
_CEILINGS: dict[Period, float] = {"hour": 0.004, "day": 0.02, "month": 0.24}
_CEILINGS_WHERE_MONTHLY: dict[Period, float] = {"hour": 0.002, "day": 0.006, "month": 0.48}
# Where wages are low and monthly, a few hundred dollars are a month's pay, not a day's.
_CEILINGS_IN_HARD_CURRENCY: dict[Period, float] = {"hour": 0.002, "day": 0.003, "month": 0.24}
_HARD_CURRENCIES = ("USD", "EUR")
_MONTHLY_IN_DOLLARS = ("EC", "PA", "SV", "TL")
# British ads give the year's pay even for a few hours a week.
_OWN_CEILINGS: dict[str | None, dict[Period, float]] = {"GBP": {"hour": 0.004, "day": 0.035, "month": 0.12}}


def currency_of(country: str | None) -> str | None:
    """The ISO 4217 code of what a country pays in."""
    return _BY_COUNTRY.get(country.upper()) if country else None


def dollar_country(lower_text: str) -> str | None:
    """Whose dollar an ad most likely means, by what else it speaks of."""
    counts = {country: len(stems.findall(lower_text)) for country, stems in _DOLLAR_STEMS.items()}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] > _DOLLAR_LEAD * counts["US"] else None


def is_local_mark(word: str, country: str | None) -> bool:
    return country is not None and word in (LOCAL_MARKS.get(country) or _HOME_MARKS.get(country, ()))


def resolve_mark(mark: str, country: str | None) -> str:
    """The ISO 4217 code for a meaning in `MARKS`."""
    candidates = SHARED_MARKS.get(mark, mark).split()
    local = currency_of(country)
    return local if local in candidates else candidates[0]


def annualise(amount: float, period: Period) -> float:
    """A full-time year's pay at `amount` a `period`."""
    return round(amount * PERIODS_A_YEAR[period], 2)


def times_typical(amount: float, currency: str | None, period: Period = "year") -> float:
    """The pay as a multiple of typical pay in its currency; an unknown one is taken for a dollar."""
    return annualise(amount, period) / CURRENCIES.get(currency or "", CURRENCIES["USD"]).typical_pay


def obvious_period(amount: float, currency: str | None, country: str | None = None) -> Period:
    """The period that pay of this size has when the ad does not say."""
    ceilings = _OWN_CEILINGS.get(currency, _CEILINGS_WHERE_MONTHLY if _is_monthly(currency) else _CEILINGS)
    if currency in _HARD_CURRENCIES and (country in _MONTHLY_IN_DOLLARS or _is_monthly(currency_of(country))):
        ceilings = _CEILINGS_IN_HARD_CURRENCY
    share = times_typical(amount, currency)
    return next((period for period, ceiling in ceilings.items() if share < ceiling), "year")


def _is_monthly(currency: str | None) -> bool:
    return currency in CURRENCIES and CURRENCIES[currency].quoted_monthly
