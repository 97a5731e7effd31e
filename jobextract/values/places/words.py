"""The words and shapes that stand around place names."""

import re

from jobextract.values.words import word_set

REMOTE_WORDS = word_set("places.remote")
MODE_WORDS = word_set("places.modes")
WORLD_AREAS = word_set("places.world_areas")
WIDER_THAN_COUNTRIES = WORLD_AREAS | word_set("places.whole_world")

LEADING_FILLER = REMOTE_WORDS | MODE_WORDS | word_set("places.before")
TRAILING_FILLER = REMOTE_WORDS | MODE_WORDS | word_set("places.after")

STREET_WORDS = word_set("places.streets")
NOT_TOWN_WORDS = STREET_WORDS | WORLD_AREAS | word_set("places.not_towns")
REGION_SUFFIXES = word_set("places.region_suffixes")
REGION_WORDS = word_set("places.regions") | REGION_SUFFIXES
STREET_ENDINGS = tuple(word_set("places.street_endings"))
COMPASS = word_set("places.compass")
CASE_PREPOSITIONS = word_set("places.case_prepositions")
LINKING_WORDS = word_set("places.links") | CASE_PREPOSITIONS
PLACE_PREPOSITIONS = word_set("places.prepositions") | CASE_PREPOSITIONS

# Postcodes whose shape names the country, and then the rest.
POSTCODE = re.compile(
    r"\b(?:(?P<CA>[A-Z]\d[A-Z] ?\d[A-Z]\d)|(?P<GB>[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2})|(?P<US>\d{5}-\d{4})"
    r"|\d{4} ?[A-Z]{2}(?= [A-Z][a-z])|(?:[A-Z]{1,2}-)?\d{4,6}(?:-\d{3})?|\d{3} \d\d|\d\d-\d{3})\b"
)

# Country domains that are sold for their spelling, so that they say nothing of a site's country.
GENERIC_DOMAINS = frozenset(
    "ac ad ag ai am as bz cc cd co dj fm gg gl im io is la ly me ms nu sc sh so st tk to tv vc ws".split()
)
# Under these, even a generic domain is the country's own: example.com.co.
NATIONAL_SECOND_LEVELS = frozenset("com gov gob edu org net".split())
NATIONAL_DOMAINS = {"uk": "GB", "gov": "US", "mil": "US", "edu": "US", "scot": "GB", "wales": "GB"}

# Codes that mean a place even alone, and codes that mostly mean something else ("Jane Roe, MD").
COUNTRY_SHORT_NAMES = frozenset("us usa uk uae ksa".split())
PLAIN_CODES = COUNTRY_SHORT_NAMES | frozenset("nyc sf ny nj tx dc nsw qld nz nrw cdmx hcmc".split())
WORD_LIKE_CODES = frozenset(
    "md ms ma pa or in ok me hi id hr pr ba bs sc ce ts act on pe sa mg rs sp df ct".split()
)
BRITISH_NATIONS = frozenset({"england", "scotland", "wales", "northern ireland"})
CITY_STATES = frozenset({"singapore", "luxembourg", "hong kong", "monaco", "macao", "macau", "gibraltar"})
