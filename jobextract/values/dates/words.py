"""The words of dates, from the languages' `dates` tables."""

import re
from typing import Literal

from jobextract import languages
from jobextract.values.words import WORD, Phrases, number_table, tokens, word_set, word_table

Role = Literal["posted", "updated", "closing", "start", "interview"]
Unit = Literal["moment", "hour", "day", "week", "month", "year"]

MONTHS = number_table("dates.months")
WORD_LIKE_MONTHS = number_table("dates.word_like_months")
VERB_LIKE_MONTHS = word_set("dates.verb_like_months")
ERAS = number_table("dates.eras")

TWO_UNITS: dict[str, Unit] = word_table("dates.two_units")
UNITS: dict[str, Unit] = word_table("dates.units") | TWO_UNITS
COUNTS = number_table("dates.counts")
VAGUE_COUNTS = word_set("dates.vague_counts")
SHORT_UNITS = word_set("dates.short_units")
AGO_BEFORE = word_set("dates.ago_before")
AGO_AFTER = word_set("dates.ago_after")
AGO_UNITS = word_set("dates.ago_units")

DAY_NAMES = number_table("dates.days_back")
JUST_NOW = word_set("dates.just_now")
ONE_AGO: dict[str, Unit] = word_table("dates.one_ago")

# The name of a day may hold a hyphen or an apostrophe, and some scripts are not cut into words.
ODD_WORDS = sorted(
    (word for word in {*DAY_NAMES, *MONTHS, *UNITS, *AGO_AFTER} if not re.fullmatch(WORD, word)),
    key=lambda word: (-len(word), word),
)
ANY_WORD = "|".join([*map(re.escape, ODD_WORDS), WORD])

ROLES: Phrases[Role] = Phrases.by_meaning("dates.roles")
BEFORE_DATE = word_set("dates.before_date")
BYLINES = tuple(word_set("dates.bylines"))
OTHER_EVENTS = word_set("dates.other_events")
THE_POSTING = word_set("dates.the_posting")
BEFORE_DEADLINE = word_set("dates.before_deadline")
ENDINGS = frozenset(" ".join(tokens(phrase)) for phrase in languages.words("dates.endings"))

MONTH_FIRST_COUNTRIES = frozenset({"US", "PH", "PR", "GU", "AS", "VI", "MP", "FM", "MH", "PW", "BZ"})
# Both orders are common in Canada, so there the language has to decide.
MIXED_ORDER_COUNTRIES = frozenset({"CA"})
MONTH_FIRST_LOCALES = frozenset({"en-us", "en-ph", "es-us", "tl", "fil"})
UNDECIDED_LOCALES = frozenset({"", "en", "en-ca", "zh", "ja", "ko"})
YEAR_FIRST_COUNTRIES = frozenset({"CN", "JP", "KR", "TW"})
YEAR_FIRST_LANGUAGES = frozenset({"ja", "ko", "zh"})
