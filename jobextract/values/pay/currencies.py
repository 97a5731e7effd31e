"""Currencies: how they are written, where they are used, and what pay in them looks like."""

from typing import NamedTuple

from jobextract.values.words import Phrases, word_set, word_table


class Currency(NamedTuple):
    """`typical_pay` is a full-time year's pay, to within a factor of two or so.

    It only tells which period an amount must have, and pay from a company's millions.
    """

    typical_pay: float
    quoted_monthly: bool
    countries: str
    spellings: str = ""


_EURO_AREA = "AD AT BE BG CY DE EE ES FI FR GR HR IE IT LT LU LV MC ME MT NL PT SI SK SM XK"

CURRENCIES = {
    "USD": Currency(50e3, False, "US EC PA PR SV", "us$, us $, u$s, $us, u.s.$, us dollars, u.s. dollars"),
    "EUR": Currency(40e3, False, _EURO_AREA, "€, euro, euros, eura, euroa, евро"),
    "GBP": Currency(35e3, False, "GB GG GI IM JE", "£, ₤, pounds sterling"),
    "CAD": Currency(60e3, False, "CA", "c$, ca$, can$, cdn$, cdn, $ca, canadian dollars"),
    "AUD": Currency(75e3, False, "AU", "a$, au$, aus$, australian dollars"),
    "NZD": Currency(70e3, False, "NZ", "nz$"),
    "CHF": Currency(80e3, False, "CH LI", "sfr, sfr., franken"),
    "INR": Currency(500e3, False, "IN", "₹"),
    "JPY": Currency(4.5e6, False, "JP", "円, yen, jp¥"),
    "NOK": Currency(600e3, False, "NO", "nkr"),
    "ZAR": Currency(350e3, False, "ZA", "rand"),
    "AED": Currency(150e3, True, "AE", "dhs, dirham, dirhams, درهم"),
    "AMD": Currency(3.5e6, True, "AM", "֏, dram, drams"),
    "ARS": Currency(12e6, True, "AR", "ar$"),
    "BDT": Currency(400e3, True, "BD", "৳, tk, tk., taka"),
    "BGN": Currency(28e3, True, "", "лв, leva"),
    "BHD": Currency(9e3, True, "BH"),
    "BRL": Currency(50e3, True, "BR", "r$, reais"),
    "CLP": Currency(11e6, True, "CL"),
    "CNY": Currency(120e3, True, "CN", "rmb, 元, yuan, cn¥"),
    "COP": Currency(30e6, True, "CO"),
    "CZK": Currency(600e3, True, "CZ", "kč"),
    "DKK": Currency(480e3, True, "DK", "dkr"),
    "EGP": Currency(150e3, True, "EG", "e£"),
    "GEL": Currency(24e3, True, "GE", "₾, lari"),
    "GHS": Currency(40e3, True, "GH", "₵, gh₵, gh¢"),
    "HKD": Currency(300e3, True, "HK", "hk$"),
    "HUF": Currency(7e6, True, "HU", "forint"),
    "IDR": Currency(80e6, True, "ID", "rp, rp., rupiah"),
    "ILS": Currency(160e3, True, "IL", "₪, nis"),
    "ISK": Currency(9e6, True, "IS"),
    "KES": Currency(800e3, True, "KE", "ksh, ksh., kshs, kshs."),
    "KRW": Currency(42e6, False, "KR", "₩, 원"),
    "KWD": Currency(9e3, True, "KW"),
    "KZT": Currency(4.5e6, True, "KZ", "₸, тенге"),
    "LKR": Currency(1e6, True, "LK"),
    "MAD": Currency(90e3, True, "MA"),
    "MXN": Currency(220e3, True, "MX", "mx$, mex$"),
    "MYR": Currency(55e3, True, "MY", "rm, ringgit"),
    "NGN": Currency(3e6, True, "NG", "₦, naira"),
    "NPR": Currency(450e3, True, "NP", "nrs, nrs."),
    "OMR": Currency(9e3, True, "OM"),
    "PEN": Currency(30e3, True, "PE", "s/, s/., soles"),
    "PHP": Currency(400e3, True, "PH", "₱"),
    "PKR": Currency(1e6, True, "PK"),
    "PLN": Currency(110e3, True, "PL", "zł, złotych"),
    "QAR": Currency(130e3, True, "QA"),
    "RON": Currency(80e3, True, "RO", "lei"),
    "RSD": Currency(1.3e6, True, "RS", "dinara"),
    "RUB": Currency(1.2e6, True, "RU", "₽, руб, руб., рублей"),
    "SAR": Currency(110e3, True, "SA"),
    "SEK": Currency(450e3, True, "SE", "skr"),
    "SGD": Currency(60e3, True, "SG", "s$, sg$"),
    "THB": Currency(420e3, True, "TH", "฿, baht, บาท"),
    "TRY": Currency(500e3, True, "TR", "₺, tl"),
    "TWD": Currency(650e3, True, "TW", "nt$, ntd"),
    "TZS": Currency(10e6, True, "TZ", "tsh"),
    "UAH": Currency(320e3, True, "UA", "₴, грн"),
    "UGX": Currency(15e6, True, "UG", "ush"),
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
_SHARED_SPELLINGS = {
    "$": "$, dollar, dollars, dólares",
    "rupee": "rs, rs., ₨, rupees",
    "krona": "kr, kr., kronor, kroner",
    "¥": "¥",
    "peso": "peso, pesos",
    "riyal": "riyal, riyals, ريال",
}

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

# Marks that are also words or names ("try 30 days", "PHP 8", "S/4"): they need a capital, and a large
# number or a period.
WORD_LIKE_MARKS = word_set("amd cad cop gel mad nis pen php rm ron rp rub s/ sar tk tl try")

# Words that tell whose dollar is meant.
COUNTRY_CLUES = word_table({"AU": "super superannuation", "NZ": "kiwisaver", "SG": "cpf"})

MARKS = Phrases(
    {code: f"{code}, {currency.spellings}" for code, currency in CURRENCIES.items()} | _SHARED_SPELLINGS
)
_BY_COUNTRY = {country: code for code, known in CURRENCIES.items() for country in known.countries.split()}


def currency_of(country: str | None) -> str | None:
    """The ISO 4217 code of what a country pays in."""
    return _BY_COUNTRY.get(country.upper()) if country else None


def resolve_mark(mark: str, country: str | None) -> str:
    """The ISO 4217 code for a meaning in `MARKS`."""
    candidates = SHARED_MARKS.get(mark, mark).split()
    local = currency_of(country)
    return local if local in candidates else candidates[0]
