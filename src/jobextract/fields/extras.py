"""The keys that rules read without the labeler: address, reference and closing date."""

import re

from jobextract.fields.facts import Locale
from jobextract.fields.sheet import Basis, Sheet
from jobextract.labeler.mentions import Mention, captioned
from jobextract.segment import Document, Zone
from jobextract.values.dates import find_dates

# No labels exist to measure these by, so a rule's match and a publisher's statement get a fixed confidence.
CAPTIONED, STATED = 0.8, 0.85
_WEB_ADDRESS = re.compile(r"https?://[^\s/]+\S*")
_REFERENCE = re.compile(
    r"\(?(?:(?:job|vacancy|position|posting|req(?:uisition)?\.?|role|announcement|ad|opening) ?"
    r"(?:id|ref(?:erence)?(?: (?:number|no|code|id))?|number|no|code|#)"
    r"|(?:our )?ref(?:erence|erenz)?(?: (?:number|no|code|id))?|requisition|kennziffer|référence|réf)"
    r"[ .:#-]{1,4}(?=[\w/.-]{0,30}\d)(\w(?:[\w/.-]{0,40}\w)?)",
    re.IGNORECASE,
)
_LONGEST_REFERENCE_LINE = 10  # words


def page_url(document: Document) -> str | None:
    meta = document.embedded.meta_text
    stated = (meta("canonical"), meta("og:url"), document.posting and document.posting.text("url"))
    return next((url for url in stated if url and _WEB_ADDRESS.fullmatch(url)), None)


def put_job_id(sheet: Sheet, document: Document, last_fragment: int) -> None:
    for index, fragment in enumerate(document.fragments[:last_fragment]):
        if fragment.word_count <= _LONGEST_REFERENCE_LINE and not fragment.zones & Zone.RELATED:
            match = _REFERENCE.match(fragment.text) or (
                fragment.caption and _REFERENCE.match(captioned(fragment))
            )
            if match:
                sheet.put("job_id", match[1], Basis("rule", CAPTIONED, fragment.scope.block, index))
                return
    if posting := document.posting:
        identifier = posting.text("identifier", "value") or posting.text("identifier")
        sheet.put("job_id", identifier, Basis("embedded", STATED, posting.element))


def put_closing_date(sheet: Sheet, mentions: list[Mention], document: Document, locale: Locale) -> None:
    today = locale.today or sheet.values.get("post_date")
    for mention in mentions:
        when = mention.date
        if when and when.role == "closing" and not when.is_relative and mention.fragment >= 0:
            day = when.day(locale.country, today, locale.language)
            if day and not document.fragments[mention.fragment].zones & Zone.RELATED:
                sheet.put("closing_date", day, Basis("rule", CAPTIONED, mention.element, mention.fragment))
                return
    if posting := document.posting:
        for when in find_dates((posting.text("validThrough") or "")[:100])[:1]:
            day = when.day(locale.country, today, locale.language, role="closing")
            sheet.put("closing_date", day, Basis("embedded", STATED, posting.element))
