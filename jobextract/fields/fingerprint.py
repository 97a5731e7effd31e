"""What the copies of one ad share, whatever their address, reference and dates.

It is a hash of the job's facts and of the ad's words. Dropping a real ad costs more than keeping a
copy, so no word of the body may differ. The words are taken from the page and not from the list fields,
which change with the model, and as one stream, so that line breaks and bullets do not count.
"""

import hashlib
import re
import unicodedata
from dataclasses import replace
from functools import cache

from jobextract import languages
from jobextract.fields.draft import Draft
from jobextract.fields.extent import extent_of
from jobextract.fields.given import row_of
from jobextract.fields.place import place_country
from jobextract.patterns import on_first_use
from jobextract.segment import Zone
from jobextract.sources.page import ROW_MARK
from jobextract.values.dates.grammar import date_role, find_dates
from jobextract.values.places.grammar import country_code
from jobextract.values.words import ascii_words, fold

DIGEST_BYTES = 10  # among 100 million ads, two share one by chance with odds of 4 in a billion
TERMS = ("employment_type", "work_mode", "salary_min", "salary_max", "salary_currency", "salary_period")
COLUMNS = ("experience_years", "education_level", "seniority")  # a row may state these beside its text
SHORTEST_PROSE = 8  # words; before the first such line and after the last, links are the site's
LONGEST_DATELINE = 5  # words beside a date, in a line that only gives that
LONGEST_LABEL = 15  # words, in a line that may only repeat the facts
SHORTEST_BARE_REFERENCE = 4  # characters; without its caption, a shorter one may be any number
_SITE = Zone.MENU | Zone.FOOTER | Zone.DIALOG | Zone.RELATED
_SITE_LINES = Zone.LINK | Zone.LABEL | Zone.FORM

# Signs that tell jobs apart are kept: C++, C#, "5+ years", €, £.
_SIGNS = "+#$¢-¥\u20a0-\u20c0"
_ASCII_MARKS = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) not in "+#$")
_ASCII_LOWER = bytes(range(256)).lower()
_OTHER_MARKS = re.compile(rf"[^\w{_SIGNS}]")
# "9.5" and "2-3" are not "95" and "23", but "28,000" is "28000".
_WITHIN_NUMBER = re.compile(r"(\d)(?: ?[-‐‑–—] ?|[:/]|[.,](?!\d{3}(?!\d)))(?=\d)")
_WORD = re.compile(rf"[\w{_SIGNS}]+")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+")
_JOB, _NUMBER, _CAPTION = (
    languages.alternation(f"reference.{name}") for name in ("jobs", "numbers", "captions")
)
_REFERENCE = on_first_use(
    rf"\b(?:{_JOB} ?(?:{_NUMBER}|#)|(?:{_JOB} ?)?{_CAPTION}(?: {_NUMBER})?)"
    r"[ .:#-]{1,4}(?=[\w/.-]{0,30}\d)[\w/.-]+",
    re.IGNORECASE,
)
_WEEKDAY_BEFORE = on_first_use(rf"\b{languages.alternation('dates.weekdays')}\W*$", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_TRACKING = re.compile(
    r"(?:utm_\w+|\w*clid|mc_[ce]id|gh_src|trk\w*|tracking_?id|ref_?id|referr?er|source|src|from)=",
    re.IGNORECASE,
)


def fingerprint(draft: Draft) -> None:
    # A value that is too doubtful to show still tells two jobs apart.
    full = draft
    if draft.options.min_confidence:
        full = Draft(draft.page, draft.scores, replace(draft.options, min_confidence=0.0))
    reference = full.get("job_id")
    title, company = (_letters(_lasting(full.get(key) or "", reference)) for key in ("title", "company"))
    # With no text to compare, only an address or a reference shows two records to be one ad.
    if identity := _body(full, reference) or _untracked(full.features.url or "") or reference:
        parts = [title, company, _places(full), *(str(full.get(key) or "") for key in TERMS), identity]
        if row := row_of(full):
            parts += [f"{key} {cell}" for key in COLUMNS if (cell := row.text(ROW_MARK, key))]
        digest = hashlib.blake2b("\n".join(parts).encode(errors="replace"), digest_size=DIGEST_BYTES)
        draft.values["fingerprint"] = digest.hexdigest()


def _body(draft: Draft, reference: str | None) -> str:
    """The ad's letters, without the lines that copies arrange in their own ways."""
    fragments, extent = draft.document.fragments, extent_of(draft)
    said = _words_of_facts(draft)
    # A row or a text file is all ad, even where the model sees it end early.
    has_site = any(fragment.zones & _SITE for fragment in fragments)
    ad = extent.ad if has_site else range(len(fragments))
    prose = [index for index in ad if fragments[index].word_count >= SHORTEST_PROSE] + extent.listed
    first, last = min(prose, default=0), max(prose, default=len(fragments))
    lines = []
    for index in ad:
        fragment = fragments[index]
        is_in_body = first <= index <= last
        if not is_in_body and fragment.zones & _SITE_LINES:
            continue
        is_label = fragment.word_count <= LONGEST_LABEL and not (is_in_body and fragment.zones & Zone.ITEM)
        if is_label and said.issuperset(_words(fragment.value)):
            continue  # "Location: Leeds" says what another copy holds in a column
        lasting = _lasting(
            fragment.text, reference, may_be_dated=is_label and fragment.word_count <= LONGEST_DATELINE
        )
        if lasting == fragment.text or not _is_dateline(lasting):
            lines.append(lasting)
    return "".join(map(_letters, lines))


def _words_of_facts(draft: Draft) -> set[str]:
    texts = [draft.get(key) or "" for key in ("title", "company", "salary", "work_mode")]
    texts += [*(draft.get("locations") or ()), *(draft.get("employment_type") or ())]
    return set(_words(" ".join(texts).replace("_", " ")))


def _is_dateline(rest: str) -> bool:
    """Whether the words beside a date only say that the ad was posted, or closes, on it."""
    return len(rest.split()) <= LONGEST_DATELINE and date_role(rest) is not None


def _lasting(text: str, reference: str | None, *, may_be_dated: bool = False) -> str:
    """The text without its dates, references and web addresses. "Today" is a date only if `may_be_dated`."""
    if "/" in text or "www." in text:
        text = _ADDRESS.sub(" ", text)
    if _DIGIT.search(text):
        text = _REFERENCE.sub(" ", text) if _may_have_reference(text) else text
        if reference and len(reference) >= SHORTEST_BARE_REFERENCE:
            text = text.replace(reference, " ")
    elif not may_be_dated:
        return text
    for mention in reversed(find_dates(text)):
        text = f"{_WEEKDAY_BEFORE.sub('', text[: mention.start])} {text[mention.end :]}"
    return text


def _may_have_reference(text: str) -> bool:
    """A quick way to spare most lines the slow pattern."""
    plain = fold(text).replace("£", " ").replace("€", " ")
    return "#" in plain or not plain.isascii() or not _caption_ends().isdisjoint(ascii_words(plain))


@cache
def _caption_ends() -> set[bytes]:
    """The last word of any reference's caption, which may be a compound: "id", "jobid"."""

    def last_words(table: str) -> set[bytes]:
        phrases = filter(str.isascii, map(fold, languages.words(f"reference.{table}")))
        return {word for phrase in phrases for word in ascii_words(phrase)[-1:]}

    ends = last_words("numbers") | last_words("captions")
    return {job + end for job in (b"", *last_words("jobs")) for end in ends}


def _places(draft: Draft) -> str:
    """The same for "Atlanta, GA" and "Atlanta, Georgia, US". A district or a postcode counts."""
    first, *others = draft.get("locations") or [""]
    country = place_country(draft)
    region_code = draft.get("region_code")
    parts = [part for part in first.split(",") if not country or country_code(part) != country]
    words = set(_words(" ".join(parts)))
    if region_code:
        words -= set(_words(draft.get("region") or ""))
    words |= set(_words(draft.get("city") or ""))
    return "|".join([*sorted(words), region_code or country or "", *sorted(map(_letters, others))])


def _untracked(url: str) -> str:
    page, _, query = url.partition("?")
    return "&".join([page, *(pair for pair in query.split("&") if pair and not _TRACKING.match(pair))])


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _letters(text: str) -> str:
    """Without case, spaces or punctuation. Most of these are ASCII, where deleting is ten times as fast."""
    if _WITHIN_NUMBER.search(text):
        text = _WITHIN_NUMBER.sub(r"\1#", text)
    if text.isascii():
        return text.encode().translate(_ASCII_LOWER, _ASCII_MARKS).decode()
    folded = unicodedata.normalize("NFKC", text).casefold()
    letters = folded.encode(errors="ignore").translate(None, _ASCII_MARKS).decode()
    return letters if letters.isascii() else _OTHER_MARKS.sub(_kept_if_vowel, letters)


def _kept_if_vowel(mark: re.Match[str]) -> str:
    """Indian and Thai scripts write vowels as combining marks, which patterns do not count as letters."""
    return mark[0] if unicodedata.category(mark[0]).startswith("M") else ""
