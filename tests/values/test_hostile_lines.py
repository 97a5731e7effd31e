"""No grammar may take more than linear time, whatever a line holds."""

import time

import pytest

from jobextract.values import dates, language, places, qualifications, salary, terms

READERS = {
    "pay": lambda line: (salary.mentions_money(line), salary.parse_salary(line), salary.is_pro_rata(line)),
    "embedded pay": lambda line: salary.make_salary(line, None, line, line),
    "dates": lambda line: (dates.find_dates(line), dates.date_role(line)),
    "places in prose": lambda line: (places.find_places(line), places.place_share(line)),
    "places": lambda line: (places.parse_place(line), places.split_places(line), places.country_of_url(line)),
    "terms": lambda line: (terms.work_mode([line], [line]), terms.employment_types([line], [line])),
    "education": lambda line: qualifications.education_level([(line, line)]),
    "experience": lambda line: qualifications.experience_years([(line, line)]),
    "language": lambda line: language.detect_language(line, line),
}
UNITS = [
    "1",
    " ",
    ",",
    "$",
    "(",
    "1,",
    "111 ",
    "$25-",
    "pay ",
    "1 May ",
    "vor 1 d ",
    "Reno, NV, ",
    "US-",
    "remote ",
]
SHORT, GROWTH = 3_000, 10  # characters, and how many times longer the long line is


def seconds(read, line):
    started = time.process_time()
    read(line)
    return time.process_time() - started


@pytest.mark.parametrize("name", READERS)
def test_time_grows_with_the_length_and_no_faster(name):
    for unit in UNITS:
        line = unit * (SHORT // len(unit))
        short = seconds(READERS[name], line)
        long = seconds(READERS[name], line * GROWTH)
        assert long < 4 * GROWTH * short + 0.05, f"{unit!r} repeated"
