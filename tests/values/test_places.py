import pytest

from jobextract.values.places.grammar import (
    Place,
    country_code,
    country_of_url,
    find_places,
    parse_place,
    place_share,
    region_code,
    split_places,
)
from jobextract.values.places.regions import region_name

PLACES = {
    "Boise, ID": ("Boise", "ID", "US"),
    "Tulsa, Ok": ("Tulsa", "Ok", "US"),
    "Leeds": ("Leeds", None, "GB"),
    "Oregon": (None, "Oregon", "US"),
    "New York": ("New York", None, "US"),
    "New York, New York": ("New York", "New York", "US"),
    "Washington, D.C.": ("Washington", "D.C.", "US"),
    "Singapore": ("Singapore", None, "SG"),
    "Otley, West Yorkshire, England": ("Otley", "West Yorkshire", "GB"),
    "León, Guanajuato": ("León", None, "MX"),
    "Ubud, Bali": ("Ubud", "Bali", "ID"),
    "Santa Rosa, Laguna": ("Santa Rosa", "Laguna", "PH"),
    "Perth, Perth and Kinross": ("Perth", "Perth and Kinross", "GB"),
    "Tampere, Häme, Finland": ("Tampere", "Häme", "FI"),
    "Muenchen, Deutschland": ("Muenchen", None, "DE"),
    "Saint Louis, Missouri": ("Saint Louis", "Missouri", "US"),
    "Москва": ("Москва", None, "RU"),
    # Codes and names with two meanings
    "Fresno, CA": ("Fresno", "CA", "US"),
    "Calgary, CA": ("Calgary", None, "CA"),
    "Surrey, BC, CA": ("Surrey", "BC", "CA"),
    "Hamburg, DE": ("Hamburg", None, "DE"),
    "Dover, DE": ("Dover", "DE", "US"),
    "Jaipur, IN": ("Jaipur", None, "IN"),
    "Muncie, IN": ("Muncie", "IN", "US"),
    "Haifa, IL": ("Haifa", None, "IL"),
    "Perth, WA": ("Perth", "WA", "AU"),
    "Tacoma, WA": ("Tacoma", "WA", "US"),
    "London, ON": ("London", "ON", "CA"),
    "Paris, TX": ("Paris", "TX", "US"),
    "Lebanon, PA": ("Lebanon", "PA", "US"),
    "Macon, Georgia": ("Macon", "Georgia", "US"),
    "Batumi, Georgia": ("Batumi", None, "GE"),
    # From the country down
    "US-TX-Waco": ("Waco", "TX", "US"),
    "US-NC-Winston-Salem": ("Winston-Salem", "NC", "US"),
    "Germany, Bremen": ("Bremen", None, "DE"),
    "US, NY, New York": ("New York", "NY", "US"),
    "APAC - Australia - Queensland - Cairns": ("Cairns", "Queensland", "AU"),
    # Addresses
    "18 Dayton Street, Akron, OH 44308": ("Akron", "OH", "US"),
    "Suite 210 Salem OR 97301-2210 US": ("Salem", "OR", "US"),
    "Lindenstraße 4, 04109 Leipzig": ("Leipzig", None, "DE"),
    "1012 AB Amsterdam": ("Amsterdam", None, "NL"),
    "Geelong VIC 3220": ("Geelong", "VIC", "AU"),
    "Boston PE21 6AA": ("Boston", None, "GB"),
    "Lincoln County Hospital, Grantham": ("Grantham", None, "GB"),
    "Camden Town, London": ("London", None, "GB"),
    "South East London": ("South East London", None, "GB"),
    "Dallas-Fort Worth Metroplex": ("Dallas", None, "US"),
    "Kings Lynn": ("Kings Lynn", None, "GB"),
    "Lyon 3e": ("Lyon", None, "FR"),
    # Words around the name
    "Greater Denver Area": ("Denver", None, "US"),
    "San Francisco Bay Area": ("San Francisco", None, "US"),
    "Hybrid remote in Derby DE1": ("Derby", None, "GB"),
    "Cardiff, Wales (On-site)": ("Cardiff", "Wales", "GB"),
    "Remote (US)": (None, None, "US"),
    "Remote-Canada": (None, None, "CA"),
    # Towns that the table lacks
    "Tumble Creek, MT": ("Tumble Creek", "MT", "US"),
    "Tumble Creek, CA": ("Tumble Creek", "CA", "US"),
    "Dallas Crossing, OR": ("Dallas Crossing", "OR", "US"),
    "Nether Wopping, Norfolk, UK": ("Nether Wopping", "Norfolk", "GB"),
    "Nether Wopping": ("Nether Wopping", None, None),
    # Premises, codes, exclusions and time zones
    "Depot-Akron, OH": ("Akron", "OH", "US"),
    "Manufacturing-Erie, PA": ("Erie", "PA", "US"),
    "US-MA-ANDOVER-AN1": ("ANDOVER", "MA", "US"),
    "Remote (US, ex-NY)": (None, None, "US"),
    "Remote (CAT)": (None, None, None),
    "DC-Akron, OH": ("Akron", "OH", "US"),
    "Plant 2_Akron, OH": ("Akron", "OH", "US"),
    "US-TX-WACO-BLDG 7 ~ 12 Mill Rd": ("WACO", "TX", "US"),
    "USA OH Akron": ("Akron", "OH", "US"),
    "Remote, US except CA, NY and WA": (None, None, "US"),
    "Remote (not available in Texas)": (None, None, None),
    "Anywhere in the UK": (None, None, "GB"),
    "Remote - CST or EST": (None, None, None),
    "Remote - MT hours": (None, None, None),
    "Remote, Pacific": (None, None, None),
    "Tallinn, EST": ("Tallinn", None, "EE"),
    # Other scripts
    "广东省深圳市南山区": ("深圳市", "广东省", "CN"),
    "神奈川県横浜市": ("横浜市", "神奈川県", "JP"),
    "경기도 성남시 분당구": ("성남시", "경기도", "KR"),
    "г. Казань": ("Казань", None, "RU"),
    "الرياض، السعودية": ("الرياض", None, "SA"),
    # No place
    "Remote": (None, None, None),
    "Work from home": (None, None, None),
    "Multiple Locations": (None, None, None),
    "APAC": (None, None, None),
    "North America": (None, None, None),
    "": (None, None, None),
}


@pytest.mark.parametrize(("text", "expected"), PLACES.items())
def test_parse_place(text, expected):
    assert parse_place(text) == Place(*expected)


@pytest.mark.parametrize(
    ("text", "hint", "country"),
    [
        ("Birmingham", None, "GB"),
        ("Birmingham", "US", "US"),
        ("Paris", "US", "FR"),
        ("Tumble Creek, WA", "AU", "AU"),
        ("Nether Wopping", "gb", "GB"),
        ("Boise, ID", "GB", "US"),
        ("Remote", "GB", None),
    ],
)
def test_a_hint_decides_only_what_is_in_doubt(text, hint, country):
    assert parse_place(text, country_hint=hint).country == country


REGION_CODES = {
    "Fresno, California": "US-CA",
    "Tacoma": "US-WA",
    "Portland": "US-OR",
    "Portland, Maine": "US-ME",
    "Springfield": None,
    "Washington, D.C.": "US-DC",
    "Laval, Québec": "CA-QC",
    "Geelong": "AU-VIC",
    "München": "DE-BY",
    "Kleinhausen, Bavaria": "DE-BY",
    "Milano, MI, IT": "IT-25",
    "Lyon": "FR-ARA",
    "Kent, UK": "GB-ENG",
    "Cardiff": "GB-WLS",
    "Pune": "IN-MH",
    "北京市朝阳区": "CN-BJ",
    "Hà Nội": "VN-HN",
    "Germany": None,
    "Remote": None,
}


@pytest.mark.parametrize(("text", "expected"), REGION_CODES.items())
def test_region_code(text, expected):
    assert region_code(parse_place(text)) == expected


def test_a_code_has_its_name():
    assert list(map(region_name, ["US-CA", "DE-BY", "NO-30", "US-XX"])) == [
        "California",
        "Bavaria",
        "Viken",
        None,
    ]


def test_a_stated_country_is_not_weighed():
    assert parse_place("Windsor, CA", country="CA") == Place("Windsor", None, "CA")


LISTS = {
    "Remote - US (excluding Ohio and Utah)": ["Remote - US"],
    "Reno, NV; Boise, ID": ["Reno, NV", "Boise, ID"],
    "Reno, NV, Boise, ID": ["Reno, NV", "Boise, ID"],
    "Reno, NV, New York, NY, Remote": ["Reno, NV", "New York, NY", "Remote"],
    "Lyon, France, Porto, Portugal": ["Lyon, France", "Porto, Portugal"],
    "York or Leeds": ["York", "Leeds"],
    "York, Hull and Leeds": ["York", "Hull", "Leeds"],
    "Bonn / Essen": ["Bonn", "Essen"],
    "Berlin, Paris, London": ["Berlin", "Paris", "London"],
    "London, Bristol": ["London", "Bristol"],
    "Spain, Portugal": ["Spain", "Portugal"],
    "Salem, OR or Remote (US)": ["Salem, OR", "Remote (US)"],
    "Leeds (Hybrid) | Leeds | +2 more": ["Leeds"],
    "Leeds - Hybrid": ["Leeds"],
    "Remote (US or Canada)": ["Remote (US or Canada)"],
    "Soho, London": ["Soho, London"],
    "Buffalo, New York, USA": ["Buffalo, New York, USA"],
    "Otley, West Yorkshire, England, United Kingdom": ["Otley, West Yorkshire, England, United Kingdom"],
    "USA, WA, Tacoma": ["USA, WA, Tacoma"],
    "Jarrow, Tyne and Wear": ["Jarrow, Tyne and Wear"],
    "Trinidad & Tobago": ["Trinidad & Tobago"],
    "Macon/Georgia": ["Macon/Georgia"],
    "Lipová 12/4, Brno": ["Lipová 12/4, Brno"],
    "Hybrid": [],
}


@pytest.mark.parametrize(("text", "expected"), LISTS.items())
def test_split_places(text, expected):
    assert split_places(text) == expected


IN_PROSE = {
    "Open in the US, except for Ohio and Utah": ["US"],
    "Senior Outside Sales Agent, Dallas": ["Dallas"],
    "You will be based in our Waco, TX office.": ["Waco, TX"],
    "The depot is in Tumble Creek, MT 59001.": ["Tumble Creek, MT 59001"],
    "We have teams in Lyon, Porto and São Paulo, Brazil.": ["Lyon", "Porto", "São Paulo, Brazil"],
    "Porter - Stoke-on-Trent - nights": ["Stoke-on-Trent"],
    "Join us in St. Louis or anywhere in the US": ["St. Louis", "US"],
    "The shop is in Mobile, Alabama.": ["Mobile, Alabama"],
    "The clinic is located in Rosebud, South Dakota.": ["Rosebud, South Dakota"],
    "Our Mission: Reading for all. Date to follow.": [],
    "Experience IN retail OR hospitality, with IT skills": [],
    "Open to all in the U.S. who know SAN storage": ["U.S."],
    "Report to Ann Roe, MD and her team": [],
}


@pytest.mark.parametrize(("text", "expected"), IN_PROSE.items())
def test_find_places(text, expected):
    assert [text[start:end] for start, end in find_places(text)] == expected


@pytest.mark.parametrize(
    ("text", "share"),
    [
        ("Akron, OH 44308", 1),
        ("Tulsa, Ok", 1),
        ("Remote in Canada", 1),
        ("Greater Denver Area", 1),
        ("Leeds Bakery", 0.5),
        ("Payroll Officer", 0),
        ("Ref 44308", 0),
        ("", 0),
    ],
)
def test_place_share(text, share):
    assert place_share(text) == share


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("Germany", "DE"),
        ("de", "DE"),
        ("DEU", "DE"),
        ("U.S.A.", "US"),
        ("UK", "GB"),
        ("Scotland", "GB"),
        ("CA", "CA"),
        ("Österreich", "AT"),
        ("The Netherlands", "NL"),
        ("Texas", None),
        ("", None),
    ],
)
def test_country_code(name, code):
    assert country_code(name) == code


@pytest.mark.parametrize(
    ("url", "code"),
    [
        ("https://jobs.example.co.uk/1", "GB"),
        ("HTTP://example.de:8080/?next=a.fr", "DE"),
        ("example.com.au/jobs", "AU"),
        ("https://example.com.co", "CO"),
        ("https://example.gov/jobs", "US"),
        ("https://example.co", None),
        ("https://example.io/de", None),
        ("https://example.eu", None),
        ("file:///saved/page.de", None),
        ("", None),
    ],
)
def test_country_of_url(url, code):
    assert country_of_url(url) == code


INFLECTED = {
    "w Krakowie": "PL",
    "w Katowicach": "PL",
    "v Praze": "CZ",
    "v Brně": "CZ",
    "u Beogradu": "RS",
    "в Казани": "RU",
    "у Львові": "UA",
}


@pytest.mark.parametrize(("text", "country"), INFLECTED.items())
def test_a_town_after_a_preposition_that_inflects_it(text, country):
    town = text.split()[1]
    assert parse_place(text) == Place(town, None, country)
    assert find_places(text) == [(2, len(text))]
    assert place_share(text) == 1


@pytest.mark.parametrize(
    ("text", "country"),
    [("İzmir'de", "TR"), ("Debrecenben", "HU"), ("Helsingissä", "FI"), ("Londonie", None)],
)
def test_an_ending_counts_in_its_own_country(text, country):
    assert parse_place(text).country == country


@pytest.mark.parametrize("text", ["Zlínský kraj", "Тверская область", "г. Самара", "Uppsala län"])
def test_the_word_for_a_region_or_town_is_part_of_the_place(text):
    assert place_share(text) == 1
