import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from jobextract import languages
from jobextract.values.pay.currencies import SHARED_MARKS
from jobextract.values.pay.iso_4217 import CURRENCIES

FOLDER = Path(languages.__file__).parent
FILES = sorted(FOLDER.glob("*.toml"))
# Tables that may have meanings for which English lists no word.
OPEN_TABLES = re.compile(
    r"glossary\..+|(dates\.(counts|days_back|word_like_months)|experience\.(numbers|mixed_numbers|units)|pay\.scales)\.\d+"
    rf"|pay\.currencies\.({'|'.join(map(re.escape, [*CURRENCIES, *SHARED_MARKS]))})"
)
CASED_TABLES = ("names.jobs", "names.endings", "names.openers", "sentences.openers")
CASED_TABLES += (
    "files.names_with_capitals",
    "files.surname_prefixes",
    "names.short_words",
    "names.head_counts",
)


def tables(path):
    def flat(section, prefix):
        for key, value in section.items():
            yield from flat(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]

    return dict(flat(tomllib.loads(path.read_text("utf-8-sig")), ""))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_file_has_only_known_tables_of_words(path):
    found, known = tables(path), tables(FOLDER / "en.toml")
    assert re.fullmatch("[a-z]{2}", path.stem)
    assert found.pop("million_speakers") > 0
    assert [name for name in found if name not in known and not OPEN_TABLES.fullmatch(name)] == []
    assert [name for name, text in found.items() if not isinstance(text, str)] == []
    assert [name for name, text in found.items() if has_capitals(name, text)] == []
    # An entry that runs over the end of a line has most likely lost its comma.
    assert [name for name, text in found.items() if re.search(r"[^,\s] *\n\s*\S", text)] == []


def has_capitals(name, text):
    """Whether a table that is matched in lower case has a capital, which would never be found."""
    return text != text.lower() and name not in CASED_TABLES


def test_an_alternation_is_literal_and_takes_the_longest_entry():
    pattern = re.compile(languages.alternation("reference.jobs"))
    assert [pattern.match(text)[0] for text in ("requisition 7", "req. 7", "reqs")] == [
        "requisition",
        "req.",
        "req",
    ]


def test_an_unknown_table_is_an_error():
    with pytest.raises(KeyError, match=r"no table dates\.moths"):
        languages.words("dates.moths")


ESPERANTO = """
million_speakers = 0.1
detection.stop_words = 'kaj, la, de, por, kun, estas, ni, vi'
dates.months.4 = 'aprilo'
dates.roles.closing = 'limdato'
dates.ago_before = 'antaŭ'
dates.units.day = 'tagoj'
pay.periods.month = 'monate'
pay.currencies.EUR = 'eŭroj'
employment.types.part_time = 'partatempa'
branding.after = 'serĉata'
"""
PROBE = """
import json
from datetime import date
from jobextract import parse_salary
from jobextract.labeler.mentions.phrases import parts
from jobextract.values.dates.grammar import find_dates
from jobextract.values.language import detect_language
from jobextract.values.terms.employment import employment_types

pay = parse_salary("1900 eŭroj monate")
days = find_dates("antaŭ 3 tagoj, limdato: 4 aprilo 2026")
print(json.dumps([
    detect_language("Ni estas teamo kaj ni laboras kun vi por la urbo"),
    [[day.role, str(day.day(today=date(2026, 3, 15)))] for day in days],
    [pay.currency, pay.period],
    employment_types(["Partatempa"], []),
    parts("Kuiristo serĉata"),
]))
"""


def test_a_new_file_is_all_that_a_new_language_needs(tmp_path):
    def probe():
        return json.loads(subprocess.check_output([sys.executable, "probe.py"], cwd=tmp_path))

    package = shutil.copytree(FOLDER.parent, tmp_path / "jobextract", ignore=shutil.ignore_patterns("*.npz"))
    (tmp_path / "probe.py").write_text(PROBE, "utf-8")
    before = probe()
    (package / "languages" / "eo.toml").write_text(ESPERANTO, "utf-8-sig")  # as Notepad may save it
    after = probe()
    assert after == [
        "eo",
        [[None, "2026-03-12"], ["closing", "2026-04-04"]],
        ["EUR", "month"],
        ["part_time"],
        [[0, 8]],
    ]
    assert all(old != new for old, new in zip(before, after, strict=True))
