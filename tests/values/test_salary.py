import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobextract.values.pay.salary import (
    annualise,
    find_salaries,
    is_pro_rata,
    make_salary,
    mentions_money,
    parse_salary,
)

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def summary(salary):
    """Pay as "MIN..MAX CURRENCY/PERIOD", so that an example fits on a line."""
    if salary is None:
        return None
    low, high = (f"{end:.10g}" if end else "" for end in (salary.min, salary.max))
    return f"{low}..{high} {salary.currency}/{salary.period}"


SPELLINGS = {
    # Ranges
    "$61,500 - $74,000": "61500..74000 USD/year",
    "$61,500—$74,000 USD": "61500..74000 USD/year",
    "£27,300 to £31,900 p.a.": "27300..31900 GBP/year",
    "£27,300 £31,900 pa": "27300..31900 GBP/year",
    "£27,300 (rising to £31,900 after training)": "27300..31900 GBP/year",
    "£27,300. - £31,900. a year": "27300..31900 GBP/year",
    "27,300 to £31,900": "27300..31900 GBP/year",
    "between $21 and $26 an hour": "21..26 USD/hour",
    "$95K/yr - $120K/yr": "95000..120000 USD/year",
    "USD $25.00/Hr. - USD $30.00/Hr.": "25..30 USD/hour",
    "$14 ~ $16/hr": "14..16 USD/hour",
    "$74,000 - $61,500": "61500..74000 USD/year",
    "Min: $50,000 Max: $65,000": "50000..65000 USD/year",
    "from €2.900 (step 1) to €4.100 (step 9) gross a month": "2900..4100 EUR/month",
    "$90,000/year in the lowest zone up to $130,000/year": "90000..130000 USD/year",
    "31400 - 36200": "31400..36200 None/year",
    "18.50-21.75": "18.5..21.75 None/hour",
    # A scale said once
    "£34-38k": "34000..38000 GBP/year",
    "$80k-100": "80000..100000 USD/year",
    "$80-100,000": "80000..100000 USD/year",
    "$112.5K – $140K • Equity": "112500..140000 USD/year",
    "$900 - 1.2k per week": "900..1200 USD/week",
    "$55,000K": "55000..55000 USD/year",
    "38 à 45 k€": "38000..45000 EUR/year",
    "45k€ - 55k€ brut annuel": "45000..55000 EUR/year",
    # Open ends
    "Up to £44,000": "..44000 GBP/year",
    "From $19.25 per hour": "19.25.. USD/hour",
    "$130,000+": "130000.. USD/year",
    "$28+ per hour": "28.. USD/hour",
    "$28/hr and up": "28.. USD/hour",
    "$70,000 + bonus": "70000..70000 USD/year",
    "$70k+super": "70000..70000 AUD/year",
    "£30k+ benefits": "30000..30000 GBP/year",
    "$120k-$150k+": "120000..150000 USD/year",
    "$0 - $45,000": "..45000 USD/year",
    "ab 3.200 € brutto im Monat": "3200.. EUR/month",
    "jusqu'à 48 000 € par an": "..48000 EUR/year",
    # Separators
    "48.500,00 € - 57.000,00 € pro Jahr": "48500..57000 EUR/year",
    "14,25 € pro Stunde": "14.25..14.25 EUR/hour",
    "€ 2.800,- tot € 3.400,- per maand": "2800..3400 EUR/month",
    "CHF 78’000 - 91’000": "78000..91000 CHF/year",
    "42\u00a0000 – 56\u00a0000 Kč": "42000..56000 CZK/month",
    "9 000 - 12 500 zł brutto / mies.": "9000..12500 PLN/month",
    "₹4,50,000 - ₹7,00,000 a year": "450000..700000 INR/year",
    "Rs. 22,000/- per month": "22000..22000 INR/month",
    "$24.0385 - $31.2500 hourly": "24.04..31.25 USD/hour",
    "R$ 3.500,00 por mês": "3500..3500 BRL/month",
    "от 90 000 до 120 000 руб.": "90000..120000 RUB/month",
    # Scales of other countries
    "7-11 LPA": "700000..1100000 INR/year",
    "3.5 - 5 Lacs P.A.": "350000..500000 INR/year",
    "₹8L – ₹12L": "800000..1200000 INR/year",
    "15 - 22 triệu VNĐ": "15000000..22000000 VND/month",
    "Rp 6.500.000 - Rp 8.000.000": "6500000..8000000 IDR/month",
    "年収400万円〜600万円": "4000000..6000000 JPY/year",
    # Currencies
    "$105K CAD": "105000..105000 CAD/year",
    "CAD 24 - 29 per hour": "24..29 CAD/hour",
    "A$88,000": "88000..88000 AUD/year",
    "USD $70,000 - USD $82,000": "70000..82000 USD/year",
    "70,000 - 82,000 (NZD)": "70000..82000 NZD/year",
    "RM3,200 - RM4,000": "3200..4000 MYR/month",
    "AED 9,000 - 11,000": "9000..11000 AED/month",
    "it's $23 an hour": "23..23 USD/hour",
    # Periods
    "£420-480": "420..480 GBP/day",
    "£13.10ph": "13.1..13.1 GBP/hour",
    "£9,400": "9400..9400 GBP/year",
    "€2,300": "2300..2300 EUR/month",
    "$2,150 biweekly": "2150..2150 USD/fortnight",
    "$2,150 per fortnight": "2150..2150 USD/fortnight",
    "Weekly pay: $1,300": "1300..1300 USD/week",
    "£29,000, 37.5 hours per week": "29000..29000 GBP/year",
    "$58,000 with a monthly bonus": "58000..58000 USD/year",
    "£29,000 M-F": "29000..29000 GBP/year",
    # Other numbers beside the pay
    "Band 6 £35,400 - £42,600": "35400..42600 GBP/year",
    "Grade 5 - £30,500": "30500..30500 GBP/year",
    "GS 11: $72,000 to $94,000": "72000..94000 USD/year",
    "$2,000 signing bonus, then $24/hour": "24..24 USD/hour",
    "$24 - 40 hours a week": "24..24 USD/hour",
    "$24 401k": "24..24 USD/hour",
    # No pay
    "Competitive": None,
    "Depends on 3-5 years of experience": None,
    "Pay award 2025/26 pending": None,
    "401k and dental": None,
    "$0.00": None,
    "$1 - $1,000,000": None,
    "": None,
}


@pytest.mark.parametrize(("text", "expected"), SPELLINGS.items())
def test_spellings(text, expected):
    assert summary(parse_salary(text)) == expected


@pytest.mark.parametrize(
    ("text", "country", "expected"),
    [
        ("$82,000", "AU", "82000..82000 AUD/year"),
        ("$82,000", "de", "82000..82000 USD/year"),
        ("US$82,000", "CA", "82000..82000 USD/year"),
        ("$900 - $1,100", "SG", "900..1100 SGD/month"),
        ("Rs 60,000", "PK", "60000..60000 PKR/month"),
        ("38 000 kr/mån", "SE", "38000..38000 SEK/month"),
        ("kr 620 000", "NO", "620000..620000 NOK/year"),
        ("¥15,000", "CN", "15000..15000 CNY/month"),
        ("R25 000 - R30 000 pm", "ZA", "25000..30000 ZAR/month"),
        ("650 000 Ft", "HU", "650000..650000 HUF/month"),
        ("31400 - 36200", "GB", "31400..36200 GBP/year"),
    ],
)
def test_the_country_settles_the_currency(text, country, expected):
    assert summary(parse_salary(text, country=country)) == expected


UNCAPTIONED = {
    # No currency, but the shape of pay
    ("0.9-1.4万/月", "CN"): "9000..14000 CNY/month",
    ("7千-1.1万", "CN"): "7000..11000 CNY/month",
    ("18-30K·13薪", "CN"): "18000..30000 CNY/month",
    ("160-200/天", "CN"): "160..200 CNY/day",
    ("2千以下/月", "CN"): "..2000 CNY/month",
    ("12 M - 18 M", "VN"): "12000000..18000000 VND/month",
    ("od 9 tysięcy do 13 tysięcy", "PL"): "9000..13000 PLN/month",
    ("3,00,000 - 4,50,000 PA", "IN"): "300000..450000 INR/year",
    # Marks
    ("R18 500 pm", None): "18500..18500 ZAR/month",
    ("R22k - R28k", None): "22000..28000 ZAR/month",
    ("N180,000 monthly", None): "180000..180000 NGN/month",
    ("QR 4,200", None): "4200..4200 QAR/month",
    ("380.000 – 450.000 Ft/hó", None): "380000..450000 HUF/month",
    ("4500 DH", "AE"): "4500..4500 AED/month",
    ("PKR. 55,000 - 70,000/Month", None): "55000..70000 PKR/month",
    ("Php 21,000.00", None): "21000..21000 PHP/month",
    ("55-65 TEUR", None): "55000..65000 EUR/year",
    ("12€40 de l'heure", None): "12.4..12.4 EUR/hour",
    # Ranges
    ("Web系PM500万円〜700万円", None): "5000000..7000000 JPY/year",
    ("$2,5 a $3 millones", "CO"): "2500000..3000000 COP/month",
    ("$19.75 hourly / 30 to 35 hours per week", "CA"): "19.75..19.75 CAD/hour",
    # Hard currency where pay is monthly
    ("600 - 900 USD", "VN"): "600..900 USD/month",
    ("USD 680", "EC"): "680..680 USD/month",
    ("USD 680", "US"): "680..680 USD/day",
}


@pytest.mark.parametrize(("case", "expected"), UNCAPTIONED.items())
def test_pay_without_a_caption(case, expected):
    text, country = case
    assert mentions_money(text)
    assert find_salaries(text)
    assert [summary(each.salary) for each in find_salaries(text, country=country)] == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "R104500",
        "Towers of 1,500 ft",
        "20-30k users",
        "5-8万人",
        "We ship 2-3 million parcels",
        "Open 9-5 pm",
    ],
)
def test_figures_that_are_no_money(text):
    assert find_salaries(text) == []


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("Salary: Up to £44,000 per annum, plus pension", "Up to £44,000 per annum"),
        ("Pay range $61,500 - $74,000 USD.", "$61,500 - $74,000 USD"),
        ("Salary £24,000 pro rata", "£24,000 pro rata"),
    ],
)
def test_text_is_the_pay_without_its_caption(text, stated):
    assert parse_salary(text).text == stated


CUES = {
    "The base rate is between $22 and $25 an hour.": ["pay"],
    "We match 401(k) savings, and the salary is $70,000.": ["pay"],
    "A $66,000 base salary": ["pay"],
    "Salary: 52,000 - 58,000": ["pay"],
    "The salary, before bonus and equity, is $90,000 - $110,000.": ["pay"],
    "Pay by zone: east $80,000 - $90,000; west $85,000 - $95,000": ["pay", "pay"],
    "Salary of £31,000 plus a £4,000 car allowance": ["pay", "other"],
    "Salary $3,000 + $200 transport": ["pay", "other"],
    "Joiners get a sign-on bonus of $2,000 - $4,000.": ["other"],
    "We offer a $1,500 referral bonus.": ["other"],
    "We closed a $25M round at a $300 million valuation.": ["other", "other"],
    "You will own a budget of £400,000.": ["other"],
    "Carry a $600k annual quota": ["other"],
    "A $500 stipend for equipment": ["other"],
    "The night differential pays $2 an hour.": ["other"],
    "Tuition reimbursement up to $5,250 a year": ["other"],
    "Customers move $9B a year through us.": ["other"],
    "Weekends: £17.40": [None],
    "95K-120K Annually": [None],
    "We serve 40,000 customers from 120 depots.": [],
    "You know PHP 8 and S/4HANA.": [],
    "Try 300 recipes.": [],
    "Pay is reviewed in 2027.": [],
}


@pytest.mark.parametrize(("text", "cues"), CUES.items())
def test_cues_in_prose(text, cues):
    assert [mention.cue for mention in find_salaries(text)] == cues


def test_a_mention_tells_what_was_stated():
    text = "Earn $19 an hour, or a salary of 41,000."
    mentions = [(text[m.start : m.end], m.has_currency, m.has_period) for m in find_salaries(text)]
    assert mentions == [("$19 an hour", True, True), ("41,000", False, False)]


@pytest.mark.parametrize("text", ["Room 12, second floor", "Competitive salary", "5 years in retail"])
def test_the_pre_check_rules_out_plain_text(text):
    assert not mentions_money(text)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ((52000, 61000, "EUR", "YEAR"), "52000..61000 EUR/year"),
        (("18.5", "22", "usd", "HOUR"), "18.5..22 USD/hour"),
        (("52,000", "61,000", "£", "per annum"), "52000..61000 GBP/year"),
        (("52.000", None, "EUR", None), "52000.. EUR/year"),
        (("£30k - £35k", None, None, None), "30000..35000 GBP/year"),
        ((0, 4000, "SGD", "Monthly"), "..4000 SGD/month"),
        ((61000, 52000, "USD", ""), "52000..61000 USD/year"),
        ((85000, 85000, "USD", "HOUR"), "85000..85000 USD/year"),
        ((0, 0, "USD", "YEAR"), None),
        ((1, 1_000_000, "USD", "YEAR"), None),
        (("Negotiable", None, "GBP", "YEAR"), None),
        ((float("nan"), float("inf"), 7, []), None),
        ((True, {"value": 3}, None, None), None),
    ],
)
def test_embedded_values(values, expected):
    assert summary(make_salary(*values)) == expected


@pytest.mark.parametrize(
    ("amount", "period", "yearly"),
    [
        (20, "hour", 41600),
        (400, "day", 104000),
        (900, "week", 46800),
        (2000, "fortnight", 52000),
        (3000, "month", 36000),
    ],
)
def test_annualise(amount, period, yearly):
    assert annualise(amount, period) == yearly


@pytest.mark.parametrize(
    ("text", "expected"),
    [("£25,000 (Pro-Rata)", True), ("£25,000pro rata", True), ("prorated", True), ("a pro at ratios", False)],
)
def test_pro_rata(text, expected):
    assert is_pro_rata(text) is expected


@seeded
@given(
    low=st.integers(15_000, 400_000),
    spread=st.integers(1, 15_000),
    separator=st.sampled_from([",", ".", " ", "\u202f", "’", ""]),
    layout=st.sampled_from(["€{}{}€{}", "{}{}{} €", "EUR {}{}{}", "{} EUR{}{} EUR"]),
    joiner=st.sampled_from(["-", " - ", " – ", "—", " to ", " bis "]),
    caption=st.sampled_from(["", "Salary: ", "Grade 7, "]),
)
def test_a_written_range_reads_back(low, spread, separator, layout, joiner, caption):
    bottom, top = (f"{end:,}".replace(",", separator) for end in (low, low + spread))
    salary = parse_salary(f"{caption}{layout.format(bottom, joiner, top)} per year")
    assert summary(salary) == f"{low}..{low + spread} EUR/year"


@seeded
@given(cents=st.integers(700, 19_999), point=st.sampled_from(".,"))
def test_cents_read_back(cents, point):
    assert parse_salary(f"€{cents // 100}{point}{cents % 100:02}/h").min == cents / 100


PIECES = "$ £ € USD Rs k m LPA 0 7 25 000 1,200 90.5 - to up per hour pa salary bonus + ( ) / , . ² ٣".split()


@seeded
@given(st.lists(st.sampled_from([*PIECES, " ", " ", " "]), max_size=14).map("".join) | st.text(max_size=30))
def test_any_text_gives_sound_mentions(text):
    mentions = find_salaries(text)
    assert mentions_money(text) or not mentions
    end = 0
    for mention in mentions:
        assert end <= mention.start < mention.end
        assert text[mention.start : mention.end] == mention.salary.text
        ends = [amount for amount in (mention.salary.min, mention.salary.max) if amount is not None]
        assert ends
        assert ends == sorted(ends)
        end = mention.end
