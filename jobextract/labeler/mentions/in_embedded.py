"""The mentions in a page's embedded data: its JobPosting, <title>, meta tags and logos."""

from collections.abc import Iterator
from itertools import islice

from jobextract import languages
from jobextract.labeler.mentions.mention import Mention, Source, date_mention, name_mention, salary_mention
from jobextract.labeler.mentions.phrases import parts
from jobextract.labeler.mentions.posting_pay import posting_salary
from jobextract.segment.dom import Element
from jobextract.segment.embedded import Embedded, Posting
from jobextract.sources.page import ROW_MARK
from jobextract.values.dates.grammar import embedded_date
from jobextract.values.pay.salary import SalaryMention
from jobextract.values.places.grammar import Place, country_code, parse_place

META_NAMES = {
    "title": Source.PAGE_TITLE,
    "og:title": Source.SHARED_TITLE,
    "twitter:title": Source.SHARED_TITLE,
    "og:site_name": Source.SITE_NAME,
    "application-name": Source.SITE_NAME,
    "author": Source.META,
}
META_DATES = ("article:published_time", "datepublished", "dateposted", "date", "dc.date")
ADDRESS_LEVELS = ("addressLocality", "addressRegion", "addressCountry")
PLACEHOLDERS = frozenset([*languages.words("names.placeholders"), "-"])
LONGEST_VALUE = 300  # characters
MOST_PLACES = 100


def in_meta(embedded: Embedded) -> Iterator[Mention]:
    texts: dict[tuple[str, Source], Element] = {}
    for name, source in META_NAMES.items():
        if name in embedded.meta:
            text, element = embedded.meta[name]
            texts.setdefault((text[:LONGEST_VALUE], source), element)
    texts.update({(text[:LONGEST_VALUE], Source.LOGO): element for text, element in embedded.logos})
    for (text, source), element in texts.items():
        for span in parts(text):
            yield name_mention(source, text, span, element)
    for name in filter(embedded.meta.get, META_DATES):
        text, element = embedded.meta[name]
        if day := embedded_date(text):
            yield date_mention(Source.META, day, text, element)


def in_posting(posting: Posting) -> Iterator[Mention]:
    names = {
        Source.POSTING_TITLE: posting.text("title") or posting.text("name"),
        Source.POSTING_COMPANY: posting.text("hiringOrganization", "name"),
        Source.POSTING_LOCATION: next(iter(posting_places(posting)), None),
    }
    for source, text in names.items():
        if text and text.lower() not in PLACEHOLDERS and len(text) < LONGEST_VALUE:
            yield name_mention(source, text, (0, len(text)), posting.element)
    posted = (posting.text("datePosted") or "")[:LONGEST_VALUE]
    if day := embedded_date(posted):
        yield date_mention(Source.POSTING_VALUE, day, posted, posting.element)
    if salary := posting_salary(posting):
        pay = SalaryMention(salary=salary, start=0, end=0, has_currency=True, has_period=True, cue="pay")
        yield salary_mention(Source.POSTING_VALUE, pay, "", posting.element)


def is_fully_named_row(posting: Posting) -> bool:
    """Whether a table's columns give the title, the company and a place, so that the text need not."""
    if ROW_MARK not in posting.data or not posting.all("jobLocation"):
        return False
    place = next(iter(posting_places(posting)), "")
    # The text may name the town in a bare country, or the country of "Remote".
    is_placed = place != posting.text(ROW_MARK, "country") and parse_place(place).country
    return bool(is_placed and posting.text("title") and posting.text("hiringOrganization", "name"))


def posting_places(posting: Posting) -> dict[str, str | None]:
    """The posting's places as people write them, "Austin, TX, US", each with the country that it states."""
    places: dict[str, str | None] = {}
    for place in posting.all("jobLocation")[:MOST_PLACES]:
        site = Posting({"place": place}, posting.element)
        path = ("place", "address") if site.all("place", "address") else ("place",)
        levels = [site.text(*path, level, "name") for level in ADDRESS_LEVELS]
        known = [level for level in levels if level and level.lower() not in PLACEHOLDERS]
        text = ", ".join(dict.fromkeys(known)) or site.text(*path, "name") or site.text("place", "name")
        if text := text or site.text(*path, "streetAddress"):
            places.setdefault(text[:LONGEST_VALUE], levels[-1] and country_code(levels[-1]))
    if not places and (posting.text("jobLocationType") or "").upper() == "TELECOMMUTE":
        return {"Remote": None}
    return places


def posting_sites(posting: Posting, country_hint: str | None) -> dict[str, Place]:
    """Each of those places, read. "CA" is Canada here, as it is given as the country."""
    return {
        text: parse_place(text, country=country, country_hint=country_hint)
        for text, country in posting_places(posting).items()
    }


def applicant_country(posting: Posting) -> str | None:
    """The first country that a remote applicant may live in."""
    areas = posting.texts("applicantLocationRequirements", "name")
    areas += posting.texts("applicantLocationRequirements", "address", "addressCountry", "name")
    is_state = "State" in posting.texts("applicantLocationRequirements", "@type")
    found = ((not is_state and country_code(area)) or parse_place(area).country for area in areas)
    return next(filter(None, islice(found, MOST_PLACES)), None)
