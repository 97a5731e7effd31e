"""The page's own address, and the reference that it gives the job."""

import re
from collections.abc import Iterator

from jobextract import languages
from jobextract.fields.draft import Basis, Draft
from jobextract.fields.extent import FACTS_AFTER_BODY, extent_of
from jobextract.fields.sieve import promising
from jobextract.labeler.mentions.in_text import LONGEST_TEXT, captioned
from jobextract.patterns import on_first_use
from jobextract.segment import Document, Fragment, Zone

_WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*")
_JOB, _NUMBER, _CAPTION, _VAGUE = (
    languages.alternation(f"reference.{name}") for name in ("jobs", "numbers", "captions", "vague_captions")
)
# It holds a digit, and may start with capitals that stand apart: "JR 1024".
_VALUE = (
    r"[ .:：#№°=-]{1,5}((?:(?-i:[A-Z]{1,4}) (?=\d{3}))?(?=[\w/.-]{0,30}\d)\w(?:[\w/.-]{0,40}\w)?)(?![\w%+])"
)
_REFERENCE = on_first_use(
    rf"\b(?:{_JOB}[ .-]{{0,2}}(?:{_NUMBER}|(?=#))|{_CAPTION})(?:[ .-]{{1,2}}{_NUMBER})?{_VALUE}",
    re.IGNORECASE,
)
_VAGUE_REFERENCE = on_first_use(rf"(?:{_VAGUE}(?= ?[:#]| \w*\d{{4}})|(?=#\d{{4}})){_VALUE}$", re.IGNORECASE)
_AFTER_TITLE = on_first_use(r" ?(?:[(\[]|- |#)#?((?=[A-Z_-]{0,6}\d{3})[\dA-Z_-]{5,20})[)\]]?$")
_REQUISITION = on_first_use(r"\b((?:(?:JR|REQ|Req)[-_]?|R[-_0])\d{4,12})\b")  # "R45000" may be rand
_BARE_CODE = on_first_use(r"#?((?=[A-Za-z_-]{0,6}\d{3})[\w-]{5,24})")
# Under the headline. Pay grades look alike, but their numbers are small: "GS-12", "P-4".
_LONE_CODE = on_first_use(r"#?([A-Z]{1,6}(?:[/_-][A-Z]{1,6}){0,3}[/_-](?!0?\d$|1[0-5]$)\d{2,12})")
_YEARS = on_first_use(r"20\d\d(?:[-/](?:20)?\d\d)?")
_CODE = on_first_use(r"[^\s:]{1,80}(?: \S{1,12})?")  # some publishers give the title or address instead
_DIGIT = re.compile(r"\d")
_LONGEST_REFERENCE_LINE = 12  # words
_TITLE_OPENING, _LONGEST_CAPTION = 15, 40  # characters
_SHORTEST_IN_PROSE = 3  # characters of a reference
_ELSEWHERE = Zone.RELATED | Zone.MENU

# How often a reference is right, by what it rests on. Where the page shows none, a JobPosting's is often the
# board's own key.
_CAPTIONED, _CONFIRMED, _IN_PROSE, _UNCAPTIONED, _STATED = 0.97, 0.92, 0.85, 0.8, 0.6


def page_url(document: Document) -> str | None:
    meta = document.embedded.meta_text
    stated = (meta("canonical"), meta("og:url"), document.posting and document.posting.text("url"))
    return next((url for url in stated if url and _WEB_ADDRESS.fullmatch(url)), None)


def job_id(draft: Draft) -> None:
    document, posting = draft.document, draft.document.posting
    stated = posting and (posting.text("identifier", "value") or posting.text("identifier"))
    best: tuple[float, str, int] | None = None
    for found in _references(draft, f"{stated or ''} {draft.features.url or ''}"):
        if not _YEARS.fullmatch(found[1]) and (best is None or found[0] > best[0]):
            best = found
            if found[0] == _CAPTIONED:
                break
    if best:
        sureness, reference, index = best
        draft.put(
            "job_id",
            reference,
            Basis("rule", sureness, document.element_of(document.fragments[index]), index),
        )
    elif posting and stated and _CODE.fullmatch(stated):
        draft.put("job_id", stated, Basis("embedded", _STATED, posting.element))


def _references(draft: Draft, known: str) -> Iterator[tuple[float, str, int]]:
    """Each with its confidence and its fragment. A code without a caption has to be in the `known` text."""
    fragments, title = draft.document.fragments, (draft.get("title") or "")[:_TITLE_OPENING]
    last, hinted = extent_of(draft).ad[-1] + FACTS_AFTER_BODY, set(promising(draft)["job_id"])
    for index, fragment in enumerate(fragments):
        text, is_line = fragment.text, fragment.word_count <= _LONGEST_REFERENCE_LINE
        is_hinted = index in hinted or "#" in text or (is_line and index - 1 in hinted)
        if not (is_hinted or (is_line and index < last)) or fragment.zones & _ELSEWHERE:
            continue
        if not _DIGIT.search(text):
            continue
        if match := is_hinted and _REFERENCE.search(_behind_caption(fragments, index)):
            if is_line:
                yield _CAPTIONED if index < last else _UNCAPTIONED, match[1], index
            elif index < last and len(match[1]) >= _SHORTEST_IN_PROSE:
                yield _IN_PROSE, match[1], index
        elif is_line and index < last and (code := _uncaptioned(fragments, index, title, known)):
            yield _CONFIRMED if code in known else _UNCAPTIONED, code, index


def _behind_caption(fragments: list[Fragment], index: int) -> str:
    """A code that stands alone has its caption in the line before, marked up as one or not."""
    fragment = fragments[index]
    if index and not fragment.caption and fragment.word_count == 1 and not fragments[index - 1].value_start:
        return f"{fragments[index - 1].text[-_LONGEST_CAPTION:]} {fragment.text[:LONGEST_TEXT]}"
    return captioned(fragment)


def _uncaptioned(fragments: list[Fragment], index: int, title: str, known: str) -> str | None:
    fragment = fragments[index]
    text = fragment.text[:LONGEST_TEXT]
    match = _VAGUE_REFERENCE.match(captioned(fragment)) or _REQUISITION.search(text)
    if not match and title and title in text:
        match = _AFTER_TITLE.search(text)
    if not match and title and index and fragments[index - 1].text.startswith(title):
        match = _LONE_CODE.fullmatch(text)
    if not match and fragment.value in known:
        match = _BARE_CODE.fullmatch(fragment.value)
    return match[1] if match else None
