from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobextract.values.dates.grammar import date_role, deadline_in, embedded_date, find_dates, may_tell_age

TODAY = date(2026, 3, 15)
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)

DAYS = {
    "2026-01-08": "2026-01-08",
    "2026-01-08T23:10:05.120-05:00": "2026-01-08",
    "2026/1/8 09:30": "2026-01-08",
    "2026. 01. 08.": "2026-01-08",
    "2026年1月8日": "2026-01-08",
    "23/01/2026": "2026-01-23",
    "1/23/10": "2010-01-23",
    "08.01.2026": "2026-01-08",
    "8. 1. 2026": "2026-01-08",
    "Thursday, January 8th, 2026": "2026-01-08",
    "the 22nd of February 2026": "2026-02-22",
    "Thu, 08 Jan 2026 10:00:00 GMT": "2026-01-08",
    "08-Jan-26": "2026-01-08",
    "08JAN2026": "2026-01-08",
    "Jan-08-2026": "2026-01-08",
    "2026-Jan-08": "2026-01-08",
    "Sept. 3, 2025": "2025-09-03",
    "Level 2 May 5, 2025": "2025-05-05",
    "Closes:12th April 2026": "2026-04-12",
    "3. März 2026": "2026-03-03",
    "1er février 2026": "2026-02-01",
    "9 de enero de 2026": "2026-01-09",
    "12 ago 2025": "2025-08-12",
    "14 października 2025": "2025-10-14",
    "2026. január 8.": "2026-01-08",
    "5 февраля 2026": "2026-02-05",
    "23 - 01 - 2026": "2026-01-23",
    "8 Jan 26": "2026-01-08",
    "8th Jan'26": "2026-01-08",
    "8. siječnja 2026.": "2026-01-08",
    "2026 m. sausio 8 d.": "2026-01-08",
    # Run into the next number
    "Jan 8, 20264 min read": "2026-01-08",
    "08.01.2026312 views": "2026-01-08",
    "2026-01-0809:30": "2026-01-08",
    # Without a year
    "Posted by Ann on 11/20": "2025-11-20",
    "Publicada em 20/11": "2025-11-20",
    "Online seit 20.11.": "2025-11-20",
    "9 mar": "2026-03-09",
    "Posted Nov 20": "2025-11-20",
    "Posted 2 April": "2025-04-02",
    "Closes 20 November": "2026-11-20",
    "2 April": "2026-04-02",
    # Relative
    "Just posted": "2026-03-15",
    "Today": "2026-03-15",
    "Posted today at 9:00": "2026-03-15",
    "Reposted Yesterday": "2026-03-14",
    "an hour ago": "2026-03-15",
    "5 hours ago": "2026-03-15",
    "48 hours ago": "2026-03-13",
    "a few minutes ago": "2026-03-15",
    "Leeds3 days ago": "2026-03-12",
    "3d ago": "2026-03-12",
    "Posted 3d": "2026-03-12",
    "2w": "2026-03-01",
    "24h": "2026-03-14",
    "last month": "2026-02-15",
    "Posted last week": "2026-03-08",
    "la semana pasada": "2026-03-08",
    "1 week, 2 days ago": "2026-03-08",
    "4 day(s) ago": "2026-03-11",
    "two weeks ago": "2026-03-01",
    "about 1 month ago": "2026-02-15",
    "vor 6 Tagen": "2026-03-09",
    "vor einer Woche": "2026-03-08",
    "il y a 2 jours": "2026-03-13",
    "Publiée aujourd’hui": "2026-03-15",
    "hace 3 días": "2026-03-12",
    "há 2 dias": "2026-03-13",
    "2 giorni fa": "2026-03-13",
    "5 dagen geleden": "2026-03-10",
    "Feladva: 3 napja": "2026-03-12",
    "tydzień temu": "2026-03-08",
    "před týdnem": "2026-03-08",
    "för 2 dagar sedan": "2026-03-13",
    # Dates that name no one day
    "30+ days ago": None,
    "30d+": None,
    "over a month ago": None,
    "vor mehr als 30 Tagen": None,
    "il y a plus de 30 jours": None,
    "a few days ago": None,
    "February 2026": None,
    "04/02/2026": None,
}


@pytest.mark.parametrize(("text", "expected"), DAYS.items())
def test_days(text, expected):
    (mention,) = find_dates(text)
    assert mention.day(today=TODAY) == (expected and date.fromisoformat(expected))


@pytest.mark.parametrize(
    "text",
    [
        "Apply today!",
        "Today, we run forty depots.",
        "You may 2 days a week work at home",
        "3D modelling",
        "25 days of leave",
        "Python 3.11.10",
        "Call 01-23-45-67-89",
        "10.0.12.2024",
        "31/02/2026",
        "30 February 2026",
        "24/7 cover",
        "Active 24/7",
        "Rated 4/5",
        "Shifts until 10-12",
        "We doubled last year",
        "Section 101.2.3",
        "Shifts: 8h-12h",
        "many years ago",
        "23. srp 2025",  # July in Croatian, and August in Czech
    ],
)
def test_not_dates(text):
    assert find_dates(text) == []


@pytest.mark.parametrize(
    ("country", "language", "expected"),
    [
        ("GB", None, date(2026, 2, 4)),
        ("US", "de", date(2026, 4, 2)),
        (None, "fr", date(2026, 2, 4)),
        (None, "en-GB", date(2026, 2, 4)),
        (None, "en_US", date(2026, 4, 2)),
        (None, "en", None),
        ("CA", "en", None),
        ("CA", "fr", date(2026, 2, 4)),
    ],
)
def test_day_and_month_order(country, language, expected):
    assert find_dates("04/02/2026")[0].day(country, language=language) == expected


@pytest.mark.parametrize("text", ["3 days ago", "Nov 20"])
def test_some_dates_need_today(text):
    assert find_dates(text)[0].day() is None


def test_a_caption_outside_the_text_settles_the_year():
    (mention,) = find_dates("2 April")
    assert mention.day(today=TODAY, role="posted") == date(2025, 4, 2)


def test_each_mention_has_its_own_text_and_role():
    mentions = find_dates("Posted 30+ Days Ago · Apply by 9th April 2026 · 1 May 2026")
    assert [(each.text, each.is_relative, each.role) for each in mentions] == [
        ("30+ Days Ago", True, "posted"),
        ("9th April 2026", False, "closing"),
        ("1 May 2026", False, None),
    ]


ROLES = {
    "Date posted:": "posted",
    "Posting start date": "posted",
    "Veröffentlicht am": "posted",
    "Publiée le": "posted",
    "Last updated": "updated",
    "Closing date": "closing",
    "Posting end date": "closing",
    "Applications must be received by": "closing",
    "Open until": "closing",
    "Please apply before": "closing",
    "A fixed-term contract until": None,
    "Bewerbungsfrist": "closing",
    "Expected start date:": "start",
    "Eintrittsdatum": "start",
    "Interviews start on": "interview",
    "Date": None,
}


@pytest.mark.parametrize(("words", "role"), ROLES.items())
def test_roles(words, role):
    assert date_role(words) == role


LAYOUTS = [
    ("%Y-%m-%d", None),
    ("%Y-%m-%dT08:15:00Z", None),
    ("%d %B %Y", None),
    ("%A, %b %d, %Y", None),
    ("%d-%b-%y", None),
    ("%d.%m.%Y", None),
    ("%d/%m/%Y", "AU"),
    ("%m/%d/%y", "US"),
]


@seeded
@given(day=st.dates(date(1995, 1, 1), date(2060, 12, 31)), layout=st.sampled_from(LAYOUTS))
def test_a_written_date_reads_back(day, layout):
    pattern, country = layout
    (mention,) = find_dates(f"Ref 4471, posted {day.strftime(pattern)}.")
    assert mention.day(country) == day


@seeded
@given(today=st.dates(date(2000, 1, 1), date(2060, 1, 1)), days=st.integers(1, 400))
def test_days_ago_count_back(today, days):
    assert find_dates(f"{days} days ago")[0].day(today=today) == today - timedelta(days)


PIECES = "0 1 12 29 31 999 2024 feb May ago days d y vor + / - . , th today posted ² ٣".split()


@seeded
@given(
    text=st.lists(st.sampled_from([*PIECES, " ", " ", " "]), max_size=12).map("".join) | st.text(max_size=30),
    today=st.dates(),
)
def test_any_text_gives_sound_mentions(text, today):
    end = 0
    for mention in find_dates(text):
        assert end <= mention.start < mention.end
        assert text[mention.start : mention.end] == mention.text
        day = mention.day("US", today)
        assert not (mention.is_relative and day and day > today)
        end = mention.end


OTHER_SCRIPTS = {
    "发布于3天前": "2026-03-12",
    "3일 전": "2026-03-12",
    "منذ 3 أيام": "2026-03-12",
    "2 hari yang lalu": "2026-03-13",
    "締切：4月1日": "2026-04-01",
    "ngày 30 tháng 4 năm 2026": "2026-04-30",
    "15 มีนาคม 2569": "2026-03-15",
    "9 Tháng Mười Hai, 2025": "2025-12-09",
    "15 ม.ค. 68": "2025-01-15",
    "02-11发布": "2026-02-11",
    "12/05更新": "2025-12-05",
    "令和7年2月3日": "2025-02-03",
    "民國114年2月3日": "2025-02-03",
    "114/02/03": "2025-02-03",
    "۴ روز پیش": "2026-03-11",
    "منذ يومين": "2026-03-13",
}
# As browsers print them, from Unicode's CLDR.
LOCAL_FORMS = {
    "23 Şub 2025": "2025-02-23",
    "23 жовт. 2025 р.": "2025-10-23",
    "23 февр. 2025 г.": "2025-02-23",
    "23 Μαΐ 2025": "2025-05-23",
    "23 thg 4, 2025": "2025-04-23",
    "23 Agu 2025": "2025-08-23",
    "2025. szept. 23.": "2025-09-23",
    "2025. gada 23. maijs": "2025-05-23",
    "23. veebruar 2025": "2025-02-23",
    "23 d’abril del 2025": "2025-04-23",
    "23 มกราคม พ.ศ. 2568": "2025-01-23",
    "2 héttel ezelőtt": "2026-03-01",
    "2 нед. назад": "2026-03-01",
    "prije 2 tjedna": "2026-03-01",
    "hace 2 sem.": "2026-03-01",
    "5 місяців тому": "2025-10-15",
    "prieš 48 valandas": "2026-03-13",
}


@pytest.mark.parametrize(("text", "day"), (OTHER_SCRIPTS | LOCAL_FORMS).items())
def test_dates_of_other_languages(text, day):
    assert [str(found.day(today=date(2026, 3, 15))) for found in find_dates(text)] == [day]


@pytest.mark.parametrize(
    "value",
    ["20260302", "20260302T120000Z", "1772452800", "1772452800000", "/Date(1772452800000)/", "2 March 2026"],
)
def test_dates_as_machines_write_them(value):
    assert embedded_date(value).day() == date(2026, 3, 2)


def test_interview_days_are_no_other_role():
    found = find_dates("Closing date 1 May. Interviews will be held week commencing 4 May and 11 May")
    assert [each.role for each in found] == ["closing", "interview", "interview"]


def test_a_sentence_may_set_the_deadline():
    assert deadline_in("Send your CV to the office by noon on Friday 8 May 2026.").text == "8 May 2026"
    assert deadline_in("The bridge must be finished by 8 May 2026.") is None


@pytest.mark.parametrize(
    ("country", "language", "year"),
    [("KR", "ko", 2025), (None, "ja", 2025), ("JP", "en", 2012), ("HK", "zh", 2012)],
)
def test_east_asia_puts_a_short_year_first(country, language, year):
    assert find_dates("25.03.12")[0].day(country, language=language).year == year


def test_a_byline_sets_no_deadline():
    assert find_dates("Submitted by admin on 8 May 2026")[0].role == "posted"
    assert find_dates("Forms must be submitted by noon on 8 May 2026")[0].role == "closing"


@pytest.mark.parametrize(
    "text", ["Yesterday", "vor einer Woche", "Publiée aujourd’hui", "last month", "昨天"]
)
def test_the_pre_check_passes_ages_in_words(text):
    assert may_tell_age(text)
    assert not may_tell_age("Night baker")
