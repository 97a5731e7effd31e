"""That no input takes more than linear time: python -m benchmarks.hostile

Repeats awkward text and markup, and exits with 1 if ten times as much takes over forty times as long.
"""

import sys
import time

from jobextract import extract
from jobextract.values import language
from jobextract.values.dates import grammar as dates
from jobextract.values.pay import salary
from jobextract.values.places import grammar as places
from jobextract.values.terms import education, employment, experience, work_modes

AD = "<h1>Cook</h1><h2>Duties</h2><ul><li>Prepare the daily menu<li>Order stock from suppliers</ul>"
READERS = {
    "pay": lambda line: (salary.mentions_money(line), salary.parse_salary(line), salary.is_pro_rata(line)),
    "embedded pay": lambda line: salary.make_salary(line, None, line, line),
    "dates": lambda line: (dates.find_dates(line), dates.date_role(line)),
    "places in prose": lambda line: (places.find_places(line), places.place_share(line)),
    "places": lambda line: (places.parse_place(line), places.split_places(line), places.country_of_url(line)),
    "terms": lambda line: (work_modes.work_mode([line], [line]), employment.employment_types([line], [line])),
    "education": lambda line: education.education_level([(line, line)]),
    "experience": lambda line: experience.experience_years([(line, line)]),
    "language": lambda line: language.detect_language(line, line),
    "a page": lambda line: extract(f"{AD}<p>{line}", explain=True),
    "a <title>": lambda line: extract(f"<title>{line}</title>{AD}"),
    "a heading": lambda line: extract(f"<h2>{line}</h2>{AD * (len(line) // 1000)}"),
    "JSON-LD": lambda line: extract(f'{AD}<script type="application/ld+json">JobPosting {line}</script>'),
}
TEXTS = "1| |,|$|(|1,|111 |$25-|pay |1 May |vor 1 d |Reno, NV, |US-|remote |A|Aa |a. A|at A |- |•|©|a: |é"
MARKUP = '<b>A</b> |<br>a|<li>Order stock|<tr><th>a<th>b|<i hidden>a</i>|<h2>More jobs</h2>|[{"a":|\n- '
SHORT, GROWTH = 9_000, 10  # characters, and how many times longer the long line is


def seconds(read, line):
    started = time.process_time()
    read(line)
    return time.process_time() - started


def main() -> None:
    too_slow = []
    for name, read in READERS.items():
        read("warm up the tables")
        times = {}
        for unit in f"{TEXTS}|{MARKUP}".split("|"):
            line = unit * (SHORT // len(unit))
            short, times[unit] = seconds(read, line), seconds(read, line * GROWTH)
            if times[unit] > 4 * GROWTH * short + 0.2:
                too_slow.append(f"{name}: {unit!r} took {short:.3f} s, then {times[unit]:.3f} s")
        worst = max(times, key=times.get)
        print(f"{name:16} at most {times[worst]:.2f} s for {SHORT * GROWTH:,} characters, on {worst!r}")
    sys.exit("\n".join(too_slow) or 0)


if __name__ == "__main__":
    main()
