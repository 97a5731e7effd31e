"""Currencies: how they are written, where they are used, and what pay in them looks like for each period."""

from typing import NamedTuple

from jobextract import languages
from jobextract.record import Period
from jobextract.values.words import Phrases, word_set, word_table


class Currency(NamedTuple):
    """`typical_pay` is a full-time year's pay, to within a factor of two or so.

    It only tells which period an amount must have, and pay from a company's millions.
    """

    typical_pay: float
    quoted_monthly: bool
    countries: str
    signs: str = ""  # its names are in the languages' tables


_EURO_AREA = "AD AT BE BG CY DE EE ES FI FR GR HR IE IT LT LU LV MC ME MT NL PT SI SK SM XK"

CURRENCIES = {
    "USD": Currency(50e3, False, "US EC PA PR SV", "us$ u$s $us u.s.$"),
    "EUR": Currency(40e3, False, _EURO_AREA, "€"),
    "GBP": Currency(35e3, False, "GB GG GI IM JE", "£ ₤"),
    "CAD": Currency(60e3, False, "CA", "c$ ca$ can$ cdn$ $ca"),
    "AUD": Currency(75e3, False, "AU", "a$ au$ aus$"),
    "NZD": Currency(70e3, False, "NZ", "nz$"),
    "CHF": Currency(80e3, False, "CH LI"),
    "INR": Currency(500e3, False, "IN", "₹"),
    "JPY": Currency(4.5e6, False, "JP", "jp¥"),
    "NOK": Currency(600e3, False, "NO"),
    "ZAR": Currency(350e3, False, "ZA"),
    "AED": Currency(150e3, True, "AE"),
    "AMD": Currency(3.5e6, True, "AM", "֏"),
    "ARS": Currency(12e6, True, "AR", "ar$"),
    "BDT": Currency(400e3, True, "BD", "৳"),
    "BGN": Currency(28e3, True, ""),
    "BHD": Currency(9e3, True, "BH"),
    "BRL": Currency(50e3, True, "BR", "r$"),
    "CLP": Currency(11e6, True, "CL"),
    "CNY": Currency(120e3, True, "CN", "cn¥"),
    "COP": Currency(30e6, True, "CO"),
    "CZK": Currency(600e3, True, "CZ"),
    "DKK": Currency(480e3, True, "DK"),
    "EGP": Currency(150e3, True, "EG", "e£"),
    "GEL": Currency(24e3, True, "GE", "₾"),
    "GHS": Currency(40e3, True, "GH", "₵ gh₵ gh¢"),
    "HKD": Currency(300e3, True, "HK", "hk$"),
    "HUF": Currency(7e6, True, "HU"),
    "IDR": Currency(80e6, True, "ID"),
    "ILS": Currency(160e3, True, "IL", "₪"),
    "ISK": Currency(9e6, True, "IS"),
    "KES": Currency(800e3, True, "KE"),
    "KRW": Currency(42e6, False, "KR", "₩"),
    "KWD": Currency(9e3, True, "KW"),
    "KZT": Currency(4.5e6, True, "KZ", "₸"),
    "LKR": Currency(1e6, True, "LK"),
    "MAD": Currency(90e3, True, "MA"),
    "MXN": Currency(220e3, True, "MX", "mx$ mex$"),
    "MYR": Currency(55e3, True, "MY"),
    "NGN": Currency(3e6, True, "NG", "₦"),
    "NPR": Currency(450e3, True, "NP"),
    "OMR": Currency(9e3, True, "OM"),
    "PEN": Currency(30e3, True, "PE", "s/ s/."),
    "PHP": Currency(400e3, True, "PH", "₱"),
    "PKR": Currency(1e6, True, "PK"),
    "PLN": Currency(110e3, True, "PL"),
    "QAR": Currency(130e3, True, "QA"),
    "RON": Currency(80e3, True, "RO"),
    "RSD": Currency(1.3e6, True, "RS"),
    "RUB": Currency(1.2e6, True, "RU", "₽"),
    "SAR": Currency(110e3, True, "SA"),
    "SEK": Currency(450e3, True, "SE"),
    "SGD": Currency(60e3, True, "SG", "s$ sg$"),
    "THB": Currency(420e3, True, "TH", "฿"),
    "TRY": Currency(500e3, True, "TR", "₺"),
    "TWD": Currency(650e3, True, "TW", "nt$"),
    "TZS": Currency(10e6, True, "TZ"),
    "UAH": Currency(320e3, True, "UA", "₴"),
    "UGX": Currency(15e6, True, "UG"),
    "VND": Currency(160e6, True, "VN", "₫"),
}

# Marks that several currencies share: the job's country decides among them, else the first is meant.
SHARED_MARKS = {
    "$": "USD CAD AUD NZD SGD HKD MXN ARS CLP COP TWD",
    "rupee": "INR PKR LKR NPR",
    "krona": "SEK NOK DKK ISK",
    "¥": "JPY CNY",
    "peso": "MXN PHP ARS CLP COP",
    "riyal": "SAR QAR OMR",
}
_SHARED_SIGNS = {"$": "$", "rupee": "₨", "¥": "¥"}

# Marks that are ordinary words or letters anywhere but in their own country.
LOCAL_MARKS = {
    "CH": ("fr",),
    "GB": ("pounds",),
    "HU": ("ft",),
    "NG": ("n",),
    "PH": ("p",),
    "VN": ("d", "dong"),
    "ZA": ("r",),
}

WORD_LIKE_MARKS = word_set("pay.word_like_marks")

COUNTRY_CLUES = word_table("pay.country_clues")

_NAMES = languages.meanings("pay.currencies")
_SIGNS = {code: f"{code} {currency.signs}" for code, currency in CURRENCIES.items()} | {
    mark: _SHARED_SIGNS.get(mark, "") for mark in SHARED_MARKS
}
MARKS = Phrases({mark: [*signs.split(), *_NAMES.get(mark, ())] for mark, signs in _SIGNS.items()})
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
# British ads give the year's pay even for a few hours a week.
_OWN_CEILINGS: dict[str | None, dict[Period, float]] = {"GBP": {"hour": 0.004, "day": 0.035, "month": 0.12}}


def currency_of(country: str | None) -> str | None:
    """The ISO 4217 code of what a country pays in."""
    return _BY_COUNTRY.get(country.upper()) if country else None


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


def obvious_period(amount: float, currency: str | None) -> Period:
    """The period that pay of this size has when the ad does not say."""
    monthly = currency in CURRENCIES and CURRENCIES[currency].quoted_monthly
    ceilings = _OWN_CEILINGS.get(currency, _CEILINGS_WHERE_MONTHLY if monthly else _CEILINGS)
    share = times_typical(amount, currency)
    return next((period for period, ceiling in ceilings.items() if share < ceiling), "year")
