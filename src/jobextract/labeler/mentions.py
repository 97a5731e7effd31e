"""Every place where a page may state its title, company, location, salary or post date."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from jobextract.labeler.phrases import LEGAL_FORMS, names_in_prose, parts
from jobextract.record import Salary
from jobextract.segment import Document, Fragment, Zone
from jobextract.segment.dom import Element
from jobextract.segment.embedded import Embedded, Posting
from jobextract.values.dates import DateMention, find_dates
from jobextract.values.places import find_places
from jobextract.values.salary import SalaryMention, find_salaries, make_salary, mentions_money, parse_salary


class Kind(IntEnum):
    NAME = 0
    SALARY = 1
    DATE = 2


FIELD_KINDS = {
    "title": Kind.NAME,
    "company": Kind.NAME,
    "location": Kind.NAME,
    "salary": Kind.SALARY,
    "post_date": Kind.DATE,
}


class Source(IntEnum):
    """Where a mention was cut from. Those before LINE are embedded data."""

    POSTING_TITLE = 0
    POSTING_COMPANY = 1
    POSTING_LOCATION = 2
    POSTING_VALUE = 3
    PAGE_TITLE = 4
    SHARED_TITLE = 5
    SITE_NAME = 6
    META = 7
    LOGO = 8
    LINE = 9
    RUN = 10
    PART = 11
    PROSE = 12
    PROSE_PLACE = 13


META_NAMES = {
    "title": Source.PAGE_TITLE,
    "og:title": Source.SHARED_TITLE,
    "twitter:title": Source.SHARED_TITLE,
    "og:site_name": Source.SITE_NAME,
    "application-name": Source.SITE_NAME,
    "author": Source.META,
}
META_DATES = ("article:published_time", "datepublished", "dateposted", "date", "dc.date")
LONGEST_LINE = 18  # words; in a longer fragment, names are looked for as in prose
LONGEST_TEXT = 1500  # characters of one fragment that are searched
MOST_MENTIONS = 4000
_LEADS_TO_PLACE = re.compile(r"\b(?:in|[Bb]ased|[Ll]ocated|[Ll]ocation|offices?|[Rr]emote(?:ly)?|near|à)\b")
_MAY_HOLD_DATE = re.compile(r"\d|ago|oday|esterday|ust |eute|estern|hier|hoy|ayer")
_ABOUT_POSTING = re.compile(r"[Pp]osted|[Pp]ublish|[Dd]ate")
_WORD = re.compile(r"\w+")
_FILLERS = LEGAL_FORMS | {"the"}
_PLACEHOLDERS = frozenset(("unavailable", "n/a", "na", "none", "null", "-", "confidential", "not specified"))


@dataclass(slots=True)
class Mention:
    kind: Kind
    source: Source
    text: str
    key: str  # equal for spellings of one value
    element: Element
    fragment: int = -1  # its index, or -1 in embedded data
    before: str = ""  # the text on either side, within the fragment
    after: str = ""
    names: tuple[str, ...] = ()  # words in the class names around it
    cues: str = ""  # what the value grammars noticed, as words
    salary: Salary | None = None
    date: DateMention | None = None


def name_key(text: str) -> str:
    return "".join([word for word in _WORD.findall(text.lower().replace(".", "")) if word not in _FILLERS])


def find_mentions(document: Document) -> list[Mention]:
    mentions = list(_in_meta(document.embedded))
    if document.posting:
        mentions += _in_posting(document.posting)
    page_title = document.embedded.meta_text("title").lower()
    for index, fragment in enumerate(document.fragments):
        is_menu_link = fragment.zones & Zone.LINK and fragment.zones & (Zone.MENU | Zone.FOOTER)
        if is_menu_link and fragment.text.lower() not in page_title and "©" not in fragment.text:
            continue
        mentions += _in_fragment(fragment, index, document.element_of(fragment))
        if len(mentions) > MOST_MENTIONS:
            break
    return [mention for mention in mentions if mention.key]


def _name(source: Source, text: str, start: int, end: int, element: Element) -> Mention:
    value = text[start:end]
    before, after = text[max(0, start - 40) : start], text[end : end + 30]
    return Mention(Kind.NAME, source, value, name_key(value), element, -1, before, after)


def _in_fragment(fragment: Fragment, index: int, element: Element) -> list[Mention]:
    text = fragment.text[:LONGEST_TEXT]
    is_sentence = fragment.word_count - text.count(" ", 0, fragment.value_start) > 7 and text[-1] in ".!?;"
    is_line = fragment.word_count <= LONGEST_LINE and not is_sentence
    spans: dict[tuple[int, int], Source] = {}
    if fragment.word_count > 4:
        if _LEADS_TO_PLACE.search(text) or fragment.value_start:
            spans.update(dict.fromkeys(find_places(text), Source.PROSE_PLACE))
        spans.update({span: Source.PROSE for span in names_in_prose(text) if span not in spans})
    run_names = {}
    if is_line and not (
        fragment.zones & Zone.ITEM
        and fragment.word_count > 6
        and not fragment.runs
        and not fragment.value_start
        and not fragment.zones & (Zone.LINK | Zone.HEADING)
    ):
        skip = fragment.value_start
        spans.update({(start + skip, end + skip): Source.PART for start, end in parts(text[skip:])})
        if skip:  # the colon may belong to the value
            spans[0, len(text)] = Source.PART
        for run, scope in fragment.runs:
            run = run.strip(" ,:|·•-–")
            start = text.find(run)
            if start >= 0 and len(run) > 1:
                spans[start, start + len(run)] = Source.RUN
                run_names[run] = scope.names
        if (skip, len(text)) in spans:
            spans[skip, len(text)] = Source.LINE
    mentions = [_name(source, text, *span, element) for span, source in spans.items()]
    mentions += _salaries_and_dates(fragment, element)
    for mention in mentions:
        mention.fragment = index
        mention.names = run_names.get(mention.text, fragment.scope.names)
    return mentions


def captioned(fragment: Fragment) -> str:
    """The fragment's text behind its caption, where that stands apart from it."""
    text = fragment.text[:LONGEST_TEXT]
    return f"{fragment.caption}: {text}" if fragment.caption and not fragment.value_start else text


def _salaries_and_dates(fragment: Fragment, element: Element) -> Iterator[Mention]:
    if not _MAY_HOLD_DATE.search(fragment.text):
        return
    text = captioned(fragment)
    own_start = len(text) - len(fragment.text[:LONGEST_TEXT])
    if mentions_money(text):
        for pay in find_salaries(text)[:4]:
            if pay.end > own_start:
                yield _salary(Source.LINE, pay, text, element)
    if fragment.word_count <= LONGEST_LINE or _ABOUT_POSTING.search(text):
        for day in find_dates(text)[:4]:
            if day.start >= own_start:
                yield _date(Source.LINE, day, text, element)


def _salary(source: Source, pay: SalaryMention, text: str, element: Element) -> Mention:
    salary = pay.salary
    traits = {
        "currency": pay.has_currency,
        "period": pay.has_period,
        "range": salary.min != salary.max,
        "pay": pay.cue == "pay",
        "other": pay.cue == "other",
    }
    cues = " ".join([trait for trait, holds in traits.items() if holds] + [salary.period or ""])
    before, after = text[max(0, pay.start - 80) : pay.start], text[pay.end : pay.end + 50]
    key = f"${salary.min} {salary.max}"
    return Mention(
        Kind.SALARY, source, salary.text, key, element, -1, before, after, cues=cues, salary=salary
    )


def _date(source: Source, day: DateMention, text: str, element: Element) -> Mention:
    before, after = text[max(0, day.start - 60) : day.start], text[day.end : day.end + 30]
    cues = f"{day.role or 'bare'} {'relative' if day.is_relative else 'absolute'}"
    key = f"@{day.day() or day.text.lower()}"
    return Mention(Kind.DATE, source, day.text, key, element, -1, before, after, cues=cues, date=day)


def _in_meta(embedded: Embedded) -> Iterator[Mention]:
    texts = {}
    for name, source in META_NAMES.items():
        if name in embedded.meta:
            text, element = embedded.meta[name]
            texts.setdefault((text[:300], source), element)
    texts.update({(text[:300], Source.LOGO): element for text, element in embedded.logos})
    for (text, source), element in texts.items():
        for span in parts(text):
            yield _name(source, text, *span, element)
    for name in META_DATES:
        for day in find_dates(embedded.meta_text(name))[:1]:
            yield _date(Source.META, day, day.text, embedded.meta[name][1])


def _in_posting(posting: Posting) -> Iterator[Mention]:
    names = {
        Source.POSTING_TITLE: posting.texts("title")[:1] or posting.texts("name")[:1],
        Source.POSTING_COMPANY: posting.texts("hiringOrganization", "name")[:1],
        Source.POSTING_LOCATION: posting_places(posting)[:1],
    }
    for source, texts in names.items():
        for text in texts:
            if text.lower() not in _PLACEHOLDERS and len(text) < 300:
                yield _name(source, text, 0, len(text), posting.element)
    for day in find_dates((posting.text("datePosted") or "")[:100])[:1]:
        yield _date(Source.POSTING_VALUE, day, day.text, posting.element)
    salary = _posting_salary(posting)
    if salary:
        pay = SalaryMention(salary=salary, start=0, end=0, has_currency=True, has_period=True, cue="pay")
        yield _salary(Source.POSTING_VALUE, pay, "", posting.element)


def posting_places(posting: Posting) -> list[str]:
    """The posting's places as people write them: "Austin, TX, US"."""
    places = []
    for place in posting.all("jobLocation"):
        site = Posting({"place": place}, posting.element)
        path = ("place", "address") if site.all("place", "address") else ("place",)
        levels = [
            site.text(*path, key, "name") for key in ("addressLocality", "addressRegion", "addressCountry")
        ]
        known = [level for level in levels if level and level.lower() not in _PLACEHOLDERS]
        places.append(
            ", ".join(dict.fromkeys(known)) or site.text(*path, "name") or site.text("place", "name")
        )
    if not any(places) and posting.text("jobLocationType") == "TELECOMMUTE":
        return ["Remote"]
    return [place for place in dict.fromkeys(places) if place]


def _posting_salary(posting: Posting) -> Salary | None:
    def amount(key: str) -> str | None:
        return posting.text("baseSalary", "value", key) or posting.text("baseSalary", key)

    if stated := posting.text("baseSalary"):
        return parse_salary(stated[:LONGEST_TEXT])
    low, high, exact = amount("minValue"), amount("maxValue"), amount("value")
    currency = posting.text("baseSalary", "currency") or posting.text("salaryCurrency")
    if not (low or high):
        low = high = exact
    return make_salary(low, high, currency, amount("unitText")) if low or high else None
