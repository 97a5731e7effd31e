"""The words and shapes that stand around place names."""

import re
from itertools import product

from jobextract.values.words import word_set

REMOTE_WORDS = word_set(
    """remote remotely anywhere worldwide nationwide telecommute telecommuter telework virtual wfh homebased
    homeoffice télétravail remoto remota teletrabajo zdalnie zdalna thuiswerken удалённо"""
)
MODE_WORDS = word_set("hybrid hybride híbrido ibrido hybrydowa onsite")
# Wider than a country: places, but with no city, region or country.
WORLD_AREAS = word_set(
    "europe america emea apac amer latam americas asia africa eu dach nordics benelux mena"
)

# What is left of "Hybrid remote in Leeds" or "Greater Boston Area" without these is the place.
LEADING_FILLER = (
    REMOTE_WORDS
    | MODE_WORDS
    | word_set(
        """hiring fully full temporarily partially partly flexible based located location locations in
        within from near around across throughout at work working home site office greater central
        downtown metro various multiple any or and only job raum großraum région"""
    )
)
TRAILING_FILLER = (
    REMOTE_WORDS
    | MODE_WORDS
    | word_set(
        """area metropolitan metro metroplex region office offices hq headquarters only based preferred cbd
        surrounds surrounding umgebung und and or cedex wide job possible friendly first"""
    )
)

STREET_WORDS = word_set(
    """street st road rd avenue ave boulevard blvd drive dr lane ln way highway hwy parkway pkwy plaza
    square suite ste floor unit building bldg tower box broadway rue allée chemin straße strasse str
    platz weg calle avenida av rua via viale piazza ul ulica straat laan náměstí třída"""
)
# Premises and other words that no unknown town's name holds.
NOT_TOWN_WORDS = (
    STREET_WORDS
    | WORLD_AREAS
    | word_set(
        """hospital infirmary clinic centre center campus university college school house trust airport
        station unit surgery department division branch depot warehouse store plant facility
        headquarters hq offices office site sites locations location travel with negotiable unknown
        other tbd tbc unspecified specified not international global national days week time hours inc
        ltd llc team services field flexible home"""
    )
)
REGION_WORDS = word_set("county province state region district prefecture oblast kraj megye kanton canton")
STREET_ENDINGS = ("straße", "strasse", "straat", "gasse", "gatan", "vej", "katu")

# Postcodes whose shape names the country, and then the rest.
POSTCODE = re.compile(
    r"\b(?:(?P<CA>[A-Z]\d[A-Z] ?\d[A-Z]\d)|(?P<GB>[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2})|(?P<US>\d{5}-\d{4})"
    r"|\d{4} ?[A-Z]{2}(?= [A-Z][a-z])|(?:[A-Z]{1,2}-)?\d{4,6}(?:-\d{3})?|\d{3} \d\d|\d\d-\d{3})\b"
)

# Country domains that are sold for their spelling, so that they say nothing of a site's country.
GENERIC_DOMAINS = word_set(
    "ac ad ag ai am as bz cc cd co dj fm gg gl im io is la ly me ms nu sc sh so st tk to tv vc ws"
)
# Under these, even a generic domain is the country's own: example.com.co.
NATIONAL_SECOND_LEVELS = word_set("com gov gob edu org net")
NATIONAL_DOMAINS = {"uk": "GB", "gov": "US", "mil": "US", "edu": "US", "scot": "GB", "wales": "GB"}

# Codes that mean a place even alone, and codes that mostly mean something else ("Jane Roe, MD").
COUNTRY_SHORT_NAMES = word_set("us usa uk uae ksa")
PLAIN_CODES = COUNTRY_SHORT_NAMES | word_set("nyc sf ny nj tx dc nsw qld nz nrw cdmx hcmc")
WORD_LIKE_CODES = word_set("md ms ma pa or in ok me hi id hr pr ba bs sc ce ts act on pe sa mg rs sp df ct")
# "North Leeds" lies in Leeds, where "New Boston" does not lie in Boston.
COMPASS = word_set("north south east west northern southern eastern western") | {
    gap.join(pair) for pair in product(("north", "south"), ("east", "west")) for gap in ("", " ")
}
BRITISH_NATIONS = frozenset({"england", "scotland", "wales", "northern ireland"})
CITY_STATES = frozenset({"singapore", "luxembourg", "hong kong", "monaco", "macao", "macau", "gibraltar"})
# Words that join or qualify places, and count neither for nor against a text being one.
LINKING_WORDS = word_set("in or and near greater area metro metropolitan only based on site")
PLACE_PREPOSITIONS = word_set("in near around")
