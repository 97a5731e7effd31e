"""The words around an amount of money, from the languages' `pay` tables."""

from typing import Literal

from jobextract.record import Period
from jobextract.values.words import Phrases, word_set, word_table

Cue = Literal["pay", "other"]

SCALES: Phrases[float] = Phrases.by_meaning("pay.scales", float)
SCALE_CURRENCIES: dict[str, str] = word_table("pay.scale_currencies")

PER = Phrases.listed("pay.per")
PERIOD_NOUNS: dict[str, Period] = word_table("pay.period_nouns")
PERIOD_PHRASES: Phrases[Period] = Phrases.by_meaning("pay.periods")

QUALIFIERS = word_set("pay.qualifiers")
PRO_RATA = Phrases.listed("pay.pro_rata")

BOUNDS: Phrases[Literal["min", "max", "between"]] = Phrases.by_meaning("pay.bounds")
OPEN_ENDS = Phrases.listed("pay.open_ends")
CLOSED_ENDS = Phrases.listed("pay.closed_ends")

JOINERS: Phrases[Literal["strong", "weak"]] = Phrases.by_meaning("pay.joiners")

COUNTED_THINGS = word_set("pay.counted_things", marks="%")
NUMBERED_THINGS = word_set("pay.numbered_things", marks="#")

CUES: Phrases[Cue] = Phrases.by_meaning("pay.cues")
TOTALS = Phrases.listed("pay.totals")
BASES = Phrases.listed("pay.bases")
ESTIMATES: Phrases[Literal["guess", "perhaps", "own"]] = Phrases.by_meaning("pay.estimates")
ADDITIONS = word_set("pay.additions", marks="+&,;•|·/-().!?:")
EXTRAS = word_set("pay.extras")
PERIOD_STOPS = word_set("pay.period_stops", marks="+&;|•")
