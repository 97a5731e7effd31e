"""Periods of pay: how many make a year, and which one an amount must have."""

from jobextract.record import Period
from jobextract.values.pay.currencies import CURRENCIES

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
