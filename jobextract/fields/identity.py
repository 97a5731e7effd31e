"""The page's own address, and the reference that it gives the job."""

import re

from jobextract import languages
from jobextract.fields.draft import CAPTIONED, STATED, Basis, Draft
from jobextract.fields.extent import FACTS_AFTER_BODY, extent_of
from jobextract.labeler.mentions.in_text import captioned
from jobextract.segment import Document, Zone

_WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*")
_JOB, _NUMBER, _CAPTION = (
    languages.alternation(f"reference.{name}") for name in ("jobs", "numbers", "captions")
)
_REFERENCE = re.compile(
    rf"(?:^|[(|·•] ?)(?:{_JOB} ?(?:{_NUMBER}|#)|(?:{_JOB} ?)?{_CAPTION}(?: {_NUMBER})?)"
    r"[ .:#-]{1,4}(?=[\w/.-]{0,30}\d)(\w(?:[\w/.-]{0,40}\w)?)",
    re.IGNORECASE,
)
_CODE = re.compile(r"[^\s:]{1,80}(?: \S{1,12})?")  # some publishers give the title or address instead
_DIGIT = re.compile(r"\d")
_LONGEST_REFERENCE_LINE = 12  # words


def page_url(document: Document) -> str | None:
    meta = document.embedded.meta_text
    stated = (meta("canonical"), meta("og:url"), document.posting and document.posting.text("url"))
    return next((url for url in stated if url and _WEB_ADDRESS.fullmatch(url)), None)


def job_id(draft: Draft) -> None:
    document, last_fragment = draft.document, extent_of(draft).ad[-1] + FACTS_AFTER_BODY
    for index, fragment in enumerate(document.fragments[:last_fragment]):
        if fragment.word_count <= _LONGEST_REFERENCE_LINE and not fragment.zones & (Zone.RELATED | Zone.MENU):
            text = fragment.text
            if match := _DIGIT.search(text) and (
                _REFERENCE.search(text) or _REFERENCE.match(captioned(fragment))
            ):
                draft.put("job_id", match[1], Basis("rule", CAPTIONED, document.element_of(fragment), index))
                return
    if posting := document.posting:
        identifier = posting.text("identifier", "value") or posting.text("identifier")
        if identifier and _CODE.fullmatch(identifier):
            draft.put("job_id", identifier, Basis("embedded", STATED, posting.element))
