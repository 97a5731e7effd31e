"""A place where a page may state its title, company, location, salary or post date."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from jobextract.labeler.mentions.phrases import LEGAL_FORMS
from jobextract.record import Salary
from jobextract.segment.dom import Element
from jobextract.values.dates.grammar import DateMention
from jobextract.values.pay.currencies import times_typical
from jobextract.values.pay.salary import SalaryMention, is_total


class MentionType(IntEnum):
    NAME = 0
    SALARY = 1
    DATE = 2


MENTION_TYPES = {
    "title": MentionType.NAME,
    "company": MentionType.NAME,
    "location": MentionType.NAME,
    "salary": MentionType.SALARY,
    "post_date": MentionType.DATE,
}


class Source(IntEnum):
    """What a mention was cut from. Those before LINE are embedded data."""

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


LEAST_PAY, MOST_PAY = 0.2, 8  # as multiples of typical pay; beyond them, an amount is seldom a salary
# Characters before and after a mention that the features see.
_CONTEXT = {MentionType.NAME: (30, 24), MentionType.SALARY: (80, 50), MentionType.DATE: (60, 30)}
# A pin or an arrow before a value.
_ICON = re.compile(r"[\u2190-\u2bff\ue000-\uf8ff\ufe0f\U0001f000-\U0001faff ]+")
_NAME = MentionType.NAME  # an enum's member is slow to look up
_WORD = re.compile(r"\w+")
_FILLERS = LEGAL_FORMS | {"the"}


@dataclass(slots=True)
class Mention:
    kind: MentionType
    source: Source
    text: str
    key: str  # equal for spellings of one value
    element: Element
    fragment: int  # its index, or -1 in embedded data
    before: str  # the text on either side, within the fragment
    after: str
    names: tuple[str, ...] = ()  # words in the class names around it
    caption: str = ""
    cues: str = ""  # what the value grammars noticed, as words
    salary: Salary | None = None
    date: DateMention | None = None

    @property
    def is_on_line(self) -> bool:
        """Whether the page shows it as a line or a part of one, as against in prose or embedded data."""
        return Source.LINE <= self.source <= Source.PART

    @property
    def is_total(self) -> bool:
        """Whether it is an amount that counts commission or a bonus in."""
        return is_total(self.before, self.text + self.after)


@lru_cache(maxsize=20_000)
def name_key(text: str) -> str:
    return "".join([word for word in _WORD.findall(text.lower().replace(".", "")) if word not in _FILLERS])


def name_mention(
    source: Source, text: str, span: tuple[int, int], element: Element, index: int = -1
) -> Mention:
    start, end = span
    if not text[start : start + 1].isascii() and (icon := _ICON.match(text, start, end)):
        start = icon.end()
    value = text[start:end]
    before, after = _around(_NAME, text, start, end)
    return Mention(_NAME, source, value, name_key(value), element, index, before, after)


def salary_mention(
    source: Source, pay: SalaryMention, text: str, element: Element, index: int = -1
) -> Mention:
    salary = pay.salary
    traits = {
        "currency": pay.has_currency,
        "period": pay.has_period,
        "range": salary.min != salary.max,
        "pay": pay.cue == "pay",
        "other": pay.cue == "other",
        "odd": not LEAST_PAY
        < times_typical(salary.min or salary.max or 0, salary.currency, salary.period or "year")
        < MOST_PAY,
    }
    cues = " ".join([trait for trait, holds in traits.items() if holds] + [salary.period or ""])
    before, after = _around(MentionType.SALARY, text, pay.start, pay.end)
    key = f"${salary.min} {salary.max}"
    return Mention(
        MentionType.SALARY, source, salary.text, key, element, index, before, after, cues=cues, salary=salary
    )


def date_mention(source: Source, day: DateMention, text: str, element: Element, index: int = -1) -> Mention:
    before, after = _around(MentionType.DATE, text, day.start, day.end)
    cues = f"{day.role or 'bare'} {'relative' if day.is_relative else 'absolute'}"
    key = f"@{day.day() or day.text.lower()}"
    return Mention(
        MentionType.DATE, source, day.text, key, element, index, before, after, cues=cues, date=day
    )


def _around(kind: MentionType, text: str, start: int, end: int) -> tuple[str, str]:
    before, after = _CONTEXT[kind]
    return text[max(0, start - before) : start], text[end : end + after]
