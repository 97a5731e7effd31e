"""The post date and the closing date as days of the calendar."""

import re
from dataclasses import dataclass
from datetime import date

from jobextract.fields.draft import CAPTIONED, STATED, Basis, Draft, once_a_page
from jobextract.fields.place import job_country
from jobextract.fields.singles import chosen
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.mentions.mention import Source
from jobextract.segment import Zone
from jobextract.values.dates.grammar import DateMention, find_dates
from jobextract.values.dates.words import Role

_NUMERIC_DATE = re.compile(r"(\d\d?)[/-](\d\d?)[/-]\d\d")
_REAL_YEARS = range(1990, 2099)  # publishers write 1970 or 9999 for no date
_MONTH_FIRST, _DAY_FIRST = "US", "GB"  # a country of each habit


@dataclass(frozen=True, slots=True)
class Calendar:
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
        day = calendar.day(stated, "posted") or day
    if day:
        draft.put("post_date", day, Basis.of(choice), post_date_text=mention.text)
    else:
        draft.put("post_date_text", mention.text, Basis.of(choice))


def closing_date(draft: Draft) -> None:
    document, posted, calendar = draft.document, draft.get("post_date"), calendar_of(draft)
    for mention in draft.features.mentions:
        when = mention.date
        if when and when.role == "closing" and not when.is_relative and mention.fragment >= 0:
            day = calendar.day(when, "closing", posted)
            if day and not document.fragments[mention.fragment].zones & Zone.RELATED:
                draft.put("closing_date", day, Basis("rule", CAPTIONED, mention.element, mention.fragment))
                return
    if posting := document.posting:
        for when in find_dates((posting.text("validThrough") or "")[:100])[:1]:
            day = calendar.day(when, "closing", posted)
            draft.put("closing_date", day, Basis("embedded", STATED, posting.element))
