"""The page's own address, and the reference that it gives the job."""

import re

from jobextract.fields.draft import CAPTIONED, STATED, Basis, Draft
from jobextract.labeler.mentions.in_text import captioned
from jobextract.segment import Document, Zone

_WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*")
_REFERENCE = re.compile(
    r"(?:^|[(|·•] ?)(?:(?:job|vacancy|position|posting|req(?:uisition)?\.?|role|announcement|ad|opening) ?"
    r"(?:id|ref(?:erence)?(?: (?:number|no|code|id))?|number|no|code|#)"
    r"|(?:our )?ref(?:erence|erenz)?(?: (?:number|no|code|id))?|(?:job )?requisition(?: id)?|kennziffer"
    r"|référence|réf)[ .:#-]{1,4}(?=[\w/.-]{0,30}\d)(\w(?:[\w/.-]{0,40}\w)?)",
    re.IGNORECASE,
)
_CODE = re.compile(r"[^\s:]{1,80}(?: \S{1,12})?")  # some publishers give the title or address instead
_DIGIT = re.compile(r"\d")
_LONGEST_REFERENCE_LINE = 12  # words


def page_url(document: Document) -> str | None:
    meta = document.embedded.meta_text
    stated = (meta("canonical"), meta("og:url"), document.posting and document.posting.text("url"))
    return next((url for url in stated if url and _WEB_ADDRESS.fullmatch(url)), None)


def put_job_id(draft: Draft, document: Document, last_fragment: int) -> None:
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
