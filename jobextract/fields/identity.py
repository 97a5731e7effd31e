"""The page's own address, and the reference that it gives the job."""

import re
from collections.abc import Iterator

from jobextract import languages
from jobextract.fields.draft import Basis, Draft
from jobextract.fields.extent import FACTS_AFTER_BODY, extent_of
from jobextract.labeler.mentions.in_text import LONGEST_TEXT, captioned
from jobextract.segment import Document, Zone

_WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*")
_JOB, _NUMBER, _CAPTION, _VAGUE = (
    languages.alternation(f"reference.{name}") for name in ("jobs", "numbers", "captions", "vague_captions")
)
# It holds a digit, and may start with capitals that stand apart: "JR 1024".
_VALUE = (
    r"[ .:：#№°=-]{1,5}((?:(?-i:[A-Z]{1,4}) (?=\d{3}))?(?=[\w/.-]{0,30}\d)\w(?:[\w/.-]{0,40}\w)?)(?![\w%+])"
)
_REFERENCE = re.compile(
    rf"\b(?:{_JOB}[ .-]{{0,2}}(?:{_NUMBER}|(?=#))|{_CAPTION})(?:[ .-]{{1,2}}{_NUMBER})?{_VALUE}",
    re.IGNORECASE,
)
_VAGUE_REFERENCE = re.compile(rf"(?:{_VAGUE}(?= ?[:#]| \w*\d{{4}})|(?=#\d{{4}})){_VALUE}$", re.IGNORECASE)
_AFTER_TITLE = re.compile(r" ?(?:[(\[]|- |#)#?((?=[A-Z_-]{0,6}\d{3})[\dA-Z_-]{5,20})[)\]]?$")
_BARE_CODE = re.compile(r"#?((?=[A-Za-z_-]{0,6}\d{3})[\w-]{5,24})")
_YEARS = re.compile(r"20\d\d(?:[-/](?:20)?\d\d)?")
_CODE = re.compile(r"[^\s:]{1,80}(?: \S{1,12})?")  # some publishers give the title or address instead
_DIGIT = re.compile(r"\d")
_STEMS = languages.words("reference.stems")
_LONGEST_REFERENCE_LINE = 12  # words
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
    title, last = draft.get("title"), extent_of(draft).ad[-1] + FACTS_AFTER_BODY
    for index, fragment in enumerate(draft.document.fragments):
        text = fragment.text
        if fragment.zones & _ELSEWHERE or (index >= last and not fragment.caption) or not _DIGIT.search(text):
            continue
        if fragment.word_count > _LONGEST_REFERENCE_LINE:
            match = any(map(text.lower().__contains__, _STEMS)) and _REFERENCE.search(text, 0, LONGEST_TEXT)
            if match and len(match[1]) >= _SHORTEST_IN_PROSE:
                yield _IN_PROSE, match[1], index
        elif match := _REFERENCE.search(text := captioned(fragment)):
            yield _CAPTIONED if index < last else _UNCAPTIONED, match[1], index
        elif match := _VAGUE_REFERENCE.match(text) or (
            title and title in text and _AFTER_TITLE.match(text, text.index(title) + len(title))
        ):
            yield _CONFIRMED if match[1] in known else _UNCAPTIONED, match[1], index
        elif (match := _BARE_CODE.fullmatch(fragment.value)) and match[1] in known:
            yield _CONFIRMED, match[1], index
