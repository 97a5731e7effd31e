"""Currencies of the whole world, base pay beside a total, and a board's estimates."""

import pytest

from jobextract.values.pay.currencies import SHARED_MARKS, currency_of, dollar_country
from jobextract.values.pay.iso_4217 import CURRENCIES
from jobextract.values.pay.salary import find_salaries, is_estimate, parse_salary

ABROAD = {
    "9 000 000 so'm per month": (9e6, 9e6, "UZS", "month"),
    "250 000 FCFA par mois": (250e3, 250e3, "XOF", "month"),
    "₡650.000 mensuales": (650e3, 650e3, "CRC", "month"),
    "5.500.000đ": (5.5e6, 5.5e6, "VND", "month"),
    "15tr-20tr": (15e6, 20e6, "VND", "month"),
    "月給25万5000円～": (255e3, None, "JPY", "month"),
    "연봉 3,500만원 이상": (35e6, None, "KRW", "year"),
    "راتب 5000 ريال شهريا": (5000, 5000, "SAR", "month"),
    "5,000 د.إ. - 7,000 د.إ.": (5000, 7000, "AED", "month"),
    "KWD 450.000 per month": (450, 450, "KWD", "month"),
    "BHD 1,200.500 per month": (1200.5, 1200.5, "BHD", "month"),
    "OMR 600.000 - 800.000 per month": (600, 800, "OMR", "month"),
    "KWD 120,000 a year": (120e3, 120e3, "KWD", "year"),
    "25,000 - 30,000 บาท/เดือน": (25e3, 30e3, "THB", "month"),
}
BASE_PAY = {
    "£58,000 OTE (£34,000 basic)": (34e3, 34e3),
    "OTE £58k, base £34k": (34e3, 34e3),
    "£34,000 OTE £58,000": (34e3, 34e3),
    "$90k base / $180k OTE": (90e3, 90e3),
    "Total compensation of $180-220k, including a base salary of $120-140k": (120e3, 140e3),
    "Zielgehalt 80.000 € (Fixum 50.000 €)": (50e3, 50e3),
    "£40,000 - £50,000 OTE": (40e3, 50e3),
}
ESTIMATES = {
    "Estimated salary: $49K - $63K": True,
    "$49K - $63K (Jobwell est.)": True,
    "$49K - $63K a year. This figure was not provided by the employer, and may be out of date.": True,
    "Gehaltsschätzung: 45.000 €": True,
    "$49K - $63K (Employer est.)": False,
    "Estimated salary range: $49,000 - $63,000": False,
    "For this role in Ohio the estimated salary is $49,000, depending on what you bring to it.": False,
}


@pytest.mark.parametrize(("text", "expected"), ABROAD.items())
def test_pay_abroad(text, expected):
    pay = parse_salary(text)
    assert (pay.min, pay.max, pay.currency, pay.period) == expected


@pytest.mark.parametrize(("text", "country", "code"), [("600 د.أ", "JO", "JOD"), ("6,000 د.إ", "AE", "AED")])
def test_the_country_tells_two_arabic_signs_apart(text, country, code):
    assert parse_salary(text, country=country).currency == code


def test_every_code_is_read_on_either_side():
    for code, currency in CURRENCIES.items():
        for text in (
            f"Salary: {code} {currency.typical_pay:,.0f}",
            f"{currency.typical_pay:,.0f} {code} a year",
        ):
            pay = parse_salary(text)
            assert (pay.currency, pay.period) == (code, "year"), text


def test_shared_marks_name_known_currencies():
    assert set(" ".join(SHARED_MARKS.values()).split()) <= set(CURRENCIES)
    assert parse_salary("900 dinars", country="JO").currency == currency_of("JO") == "JOD"


@pytest.mark.parametrize("text", ["TOP 100 employer", "ALL 500 stores", "Wichita, KS 67202", "CVE 2024"])
def test_a_code_that_is_a_word_is_no_money(text):
    assert find_salaries(text) == []


@pytest.mark.parametrize(("text", "expected"), BASE_PAY.items())
def test_base_pay_beats_the_total(text, expected):
    pay = parse_salary(text)
    assert (pay.min, pay.max) == expected


@pytest.mark.parametrize(("text", "expected"), ESTIMATES.items())
def test_a_boards_estimate(text, expected):
    assert is_estimate(text) == expected


def test_an_ad_tells_whose_dollar_it_means():
    assert dollar_country("five minutes from the mrt") == "SG"
    assert dollar_country("401k match; offices in canada") is None
    assert dollar_country("answer the phone") is None
