"""The post date and the closing date as days of the calendar."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from jobextract.fields.country import job_country
from jobextract.fields.draft import Basis, Draft, once_a_page
from jobextract.fields.singles import chosen
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.mentions.in_text import LONGEST_TEXT
from jobextract.labeler.mentions.mention import Mention, Source
from jobextract.segment import Zone
from jobextract.values.dates.grammar import DateMention, deadline_in, embedded_date
from jobextract.values.dates.words import Role

_NUMERIC_DATE = re.compile(r"(\d\d?)[/-](\d\d?)[/-]\d\d")
_REAL_YEARS = range(1990, 2099)  # publishers write 1970 or 9999 for no date
_MONTH_FIRST, _DAY_FIRST = "US", "GB"  # a country of each habit

# How often a closing date is right, by what it rests on.
_CONFIRMED, _CAPTIONED, _STATED, _IN_PROSE, _DOUBTFUL = 0.99, 0.96, 0.93, 0.8, 0.6
_LONGEST_OPENING = 400  # days; boards put a far day where the ad has none
_LONGEST_DATE = 100  # characters
_SPAN_GAP = 8  # characters between the two ends of a span of days
_AGE_GAP = 3  # and between an age and its date
_SHORTEST_SENTENCE = 4  # words
_YEAR = re.compile(r"20\d\d")
_ELSEWHERE = Zone.RELATED | Zone.MENU | Zone.FOOTER | Zone.DIALOG | Zone.LINK


class Calendar(NamedTuple):
    """What settles 04/02/2026 and "3 days ago" on one page."""

    country: str | None
    language: str | None
    today: date | None

    @classmethod
    def of(
        cls, features: PageFeatures, country: str | None, language: str | None, today: date | None
    ) -> "Calendar":
        """A date such as 25/12/2026 elsewhere on the page shows the order better than the country does."""
        numeric = filter(
            None, (_NUMERIC_DATE.match(mention.text) for mention in features.mentions if mention.date)
        )
        pairs = [(int(match[1]), int(match[2])) for match in numeric]
        habits = {
            _DAY_FIRST if first > 12 else _MONTH_FIRST for first, second in pairs if max(first, second) > 12
        }
        declared = features.document.embedded.meta_text("lang")
        language = declared if language and declared.lower().startswith(language) else language
        return cls(habits.pop() if len(habits) == 1 else country, language, today)

    def day(self, when: DateMention | None, role: Role, today: date | None = None) -> date | None:
        day = when.day(self.country, self.today or today, self.language, role=role) if when else None
        return day if day and day.year in _REAL_YEARS else None


@once_a_page
def calendar_of(draft: Draft) -> Calendar:
    today = draft.page.saved_date or draft.options.as_of
    return Calendar.of(draft.features, job_country(draft), draft.get("language"), today)


def post_date(draft: Draft) -> None:
    choice = chosen(draft).get("post_date")
    if choice is None:
        return
    mention, mentions, calendar = choice.mention, draft.features.mentions, calendar_of(draft)
    day = calendar.day(mention.date, "posted")
    stated = next((m.date for m in mentions if m.date and m.source == Source.POSTING_VALUE), None)
    # "2 weeks ago" is rounded, and counts from a day that may itself be a guess.
    if day is None or (mention.date and mention.date.is_relative):
        day = calendar.day(stated, "posted") or _day_beside(mention, mentions, calendar) or day
    if day:
        draft.put("post_date", day, Basis.of(choice), post_date_text=mention.text)
    else:
        draft.put("post_date_text", mention.text, Basis.of(choice))


def _day_beside(age: Mention, mentions: list[Mention], calendar: Calendar) -> date | None:
    """The full date that spells an age out: "6 days ago — 29 Oct 2020"."""
    if age.date is None or not age.date.is_relative or age.fragment < 0:
        return None
    for when in (other.date for other in mentions if other.fragment == age.fragment):
        if when and when.has_year and when.role in (None, "posted"):
            gap = max(when.start - age.date.end, age.date.start - when.end)
            day = calendar.day(when, "posted")
            if day and gap <= _AGE_GAP and day <= (calendar.today or day):
                return day
    return None


def closing_date(draft: Draft) -> None:
    """The deadline that the page shows, else the JobPosting's, else one that a sentence asks for."""
    document, posted, calendar = draft.document, draft.get("post_date"), calendar_of(draft)
    posting = document.posting
    valid_through = posting.text("validThrough") if posting else None
    stated = calendar.day(embedded_date(valid_through[:_LONGEST_DATE]), "closing") if valid_through else None

    def put_first(deadlines: Iterator[tuple[DateMention, int]], reliability: float) -> bool:
        for when, index in deadlines:
            if day := calendar.day(when, "closing", posted):
                is_doubtful = not when.has_year or (posted and day < posted)
                sureness = _CONFIRMED if day == stated else _DOUBTFUL if is_doubtful else reliability
                element = document.element_of(document.fragments[index])
                draft.put("closing_date", day, Basis("rule", sureness, element, index))
                return True
        return False

    if put_first(_captioned_deadlines(draft), _CAPTIONED):
        return
    if posting and stated:
        is_doubtful = posted and not 0 <= (stated - posted).days <= _LONGEST_OPENING
        draft.put(
            "closing_date", stated, Basis("embedded", _DOUBTFUL if is_doubtful else _STATED, posting.element)
        )
    else:
        put_first(_deadlines_in_prose(draft), _IN_PROSE)


def _captioned_deadlines(draft: Draft) -> Iterator[tuple[DateMention, int]]:
    days = [(m.date, m.fragment) for m in draft.features.mentions if m.date and m.fragment >= 0]
    for (when, index), (later, later_index) in pairwise([*days, *days[-1:]]):
        if when.role == "closing" and not when.is_relative:
            # "Applications accepted: 1 May - 15 May"
            ends_span = (
                later_index == index and later.role is None and 0 < later.start - when.end <= _SPAN_GAP
            )
            yield later if ends_span else when, index


def _deadlines_in_prose(draft: Draft) -> Iterator[tuple[DateMention, int]]:
    for index, fragment in enumerate(draft.document.fragments):
        if (
            "20" in fragment.text
            and fragment.word_count >= _SHORTEST_SENTENCE
            and not fragment.zones & _ELSEWHERE
        ):
            text = fragment.text[:LONGEST_TEXT]
            if _YEAR.search(text) and (when := deadline_in(text)):
                yield when, index
