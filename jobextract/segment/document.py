"""A page as fragments and embedded data, with the ad's text wherever the page keeps it."""

import html
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from jobextract import languages
from jobextract.segment.dom import Element, Line, open_inner_documents, parse, read_lines
from jobextract.segment.embedded import Embedded, Posting, read_embedded, unescaped
from jobextract.segment.fragments import Fragment, cut
from jobextract.segment.markup import Zone
from jobextract.segment.sentences import word_count
from jobextract.segment.state_ads import state_postings
from jobextract.sources.tags import unescaped_markup

# These only decide which text is read at all.
AD_STEMS = languages.words("page.ad_stems")
_ASCII_STEMS = tuple(filter(str.isascii, AD_STEMS))
FEWEST_AD_STEMS = 3
# Further JobPosting properties that hold the ad's text, with the heading that each stands for.
TEXT_PROPERTIES = {
    "responsibilities": "Responsibilities",
    "qualifications": "Qualifications",
    "skills": "Skills",
    "educationRequirements": "Education",
    "experienceRequirements": "Experience",
    "jobBenefits": "Benefits",
}
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]{0,9}[\s/>]")
_BREAKING_TAG = re.compile(r"<(?:p|div|li|br|tr|h[1-6])\b", re.IGNORECASE)
_NEWLINE_IN_TEXT = re.compile(r"\n(?![ \t]{0,80}[a-z])")  # before a small letter, it only wraps a sentence
_ESCAPED_NEWLINE = re.compile(r"(?:\\r)?\\n(?![a-z])")
_WORD = re.compile(r"[^\W\d_]{3,}")
_SITE_WORDS = frozenset(languages.words("notices.many_jobs") + languages.words("branding.careers"))
_FEWEST_OWN_POINTS, _SHORTEST_POINT = 4, 3  # lines and words of a page that has an ad of its own
_PROBES = 12  # lines of an embedded description that are looked for in the page
_SHORTEST_PROBE = 21  # characters
_PROBED = slice(3, 33)  # past any bullet
_OPENING = 30  # characters by which a property's text is known in the description
_PAGE_WIDE = 0.7  # of the words
_MOST_ITEMS = 100
_LONGEST_SUMMARY = 450  # characters


@dataclass(slots=True)
class Document:
    fragments: list[Fragment] = field(default_factory=list)
    embedded: Embedded = field(default_factory=Embedded)
    posting: Posting | None = None  # the one that describes the page's main job

    def element_of(self, fragment: Fragment) -> Element:
        """The page's element that holds the fragment; for an embedded description, its script."""
        return (
            self.posting.element if self.posting and fragment.zones & Zone.EMBEDDED else fragment.scope.block
        )


def segment(page: str) -> Document:
    """Cut a page's HTML into fragments. Raises PageError past the limits on nesting and length."""
    root = parse(page)
    if root is None:
        return Document()
    open_inner_documents(root)
    embedded = read_embedded(root, has_microdata="JobPosting" in page)
    lines = _without_hidden(read_lines(root))
    shown = " ".join([line.text for line in lines]).lower()
    posting = _main_posting(embedded) or _state_posting(root, embedded, shown)
    if posting and not _is_shown(description := _description(posting), shown):
        if _is_of_another_job(posting, embedded, lines):
            posting = None
        elif not _is_summary(description, shown):
            lines += description + _further_properties(posting)
    fragments = cut(lines)
    _clear_page_wide_zones(fragments)
    _clear_dialog_around_headline(fragments, embedded.meta_text("title"))
    return Document(fragments, embedded, posting)


def _ad_stems(text: str) -> int:
    return sum(map(text.__contains__, _stems_for(text)))


def _has_ad_stems(text: str) -> bool:
    found = filter(text.__contains__, _stems_for(text))
    return next(islice(found, FEWEST_AD_STEMS - 1, None), None) is not None


def _stems_for(text: str) -> tuple[str, ...]:
    return _ASCII_STEMS if text.isascii() else AD_STEMS


def _without_hidden(lines: list[Line]) -> list[Line]:
    """Drop hidden text, but for an element that holds the ad, as a closed tab or a "show more" does."""
    parts: dict[Element | None, list[Line]] = {None: []}
    for line in lines:
        parts.setdefault(line.runs[0][1].hidden_in, []).append(line)
    if len(parts) == 1:
        return lines
    stems = {key: _ad_stems(" ".join([line.text for line in part]).lower()) for key, part in parts.items()}
    needed = max(FEWEST_AD_STEMS, stems[None]) if parts[None] else 0
    kept, shallowest = [], None
    for line in lines:
        hidden_in = line.runs[0][1].hidden_in
        shallowest = line.shared_depth if shallowest is None else min(shallowest, line.shared_depth)
        if hidden_in is None or stems[hidden_in] >= needed:
            line.shared_depth, shallowest = shallowest, None
            kept.append(line)
    return kept


def _main_posting(embedded: Embedded) -> Posting | None:
    """The page's only posting or, among several jobs, the one that its <title> names."""
    by_title: dict[str, Posting] = {}
    for posting in embedded.postings:
        by_title.setdefault((posting.text("title") or posting.text("name") or "").lower(), posting)
    if len(by_title) > 1:
        page_title = embedded.meta_text("title").lower()
        by_title = {title: posting for title, posting in by_title.items() if title and title in page_title}
    return by_title[max(by_title, key=len)] if by_title else None


def _state_posting(root: Element, embedded: Embedded, shown: str) -> Posting | None:
    if _has_ad_stems(shown):
        return None
    ads = [posting for posting in state_postings(root) if _reads_like_ad(posting)]
    return _main_posting(Embedded(ads, embedded.meta))


def _reads_like_ad(posting: Posting) -> bool:
    facts = sum(bool(posting.all(name)) for name in ("jobLocation", "employmentType", "baseSalary"))
    return facts + _ad_stems(str(posting.data["description"]).lower()) >= FEWEST_AD_STEMS


def _description(posting: Posting) -> list[Line]:
    return _lines_of("".join(map(_as_html, posting.all("description"))))


def _is_shown(description: list[Line], shown: str) -> bool:
    long_lines = [line.text for line in description if len(line.text) >= _SHORTEST_PROBE]
    probes = long_lines[:: len(long_lines) // _PROBES + 1]
    return bool(probes) and 2 * sum(text.lower()[_PROBED] in shown for text in probes) >= len(probes)


def _is_summary(description: list[Line], shown: str) -> bool:
    is_short = sum(len(line.text) for line in description) < _LONGEST_SUMMARY
    return is_short and _has_ad_stems(shown)


def _is_of_another_job(posting: Posting, embedded: Embedded, lines: list[Line]) -> bool:
    """Whether the page has a headline and an ad of its own, and never names the posting's job.

    An application that moves from job to job without loading a page keeps the first one's JSON-LD.
    """
    named = set(_WORD.findall((posting.text("title") or "").lower()))
    own = [line for line in lines if not line.runs[0][1].zones & (Zone.RELATED | Zone.LINK | Zone.MENU)]
    headline = next((line.text.lower() for line in own if line.runs[0][1].block.tag == "h1"), "")
    words = set(_WORD.findall(headline))
    if not named or not words or words & _SITE_WORDS or headline not in embedded.meta_text("title").lower():
        return False
    if 2 * len(named & words) > min(len(named), len(words)):
        return False
    if any(line.text.lower() == (posting.text("title") or "").lower() for line in own):
        return False
    body = [line for line in own if not line.runs[0][1].zones & Zone.CHROME]
    points = sum(
        bool(line.runs[0][1].zones & Zone.ITEM) and word_count(line.text) >= _SHORTEST_POINT for line in body
    )
    return points >= _FEWEST_OWN_POINTS or _has_ad_stems(" ".join([line.text for line in body]).lower())


def _further_properties(posting: Posting) -> list[Line]:
    """The lines of the properties that say more than the description."""
    said = "".join(map(_as_html, posting.all("description")))
    markup = ""
    for name, heading in TEXT_PROPERTIES.items():
        values = [*posting.all(name), *posting.all(name, "description")][:_MOST_ITEMS]
        texts = [text for text in values if isinstance(text, str) and text[:_OPENING] not in said]
        if texts:
            markup += f"<h3>{heading}</h3>" + "".join(map(_as_html, texts))
    return _lines_of(markup)


def _lines_of(markup: str) -> list[Line]:
    root = parse(markup) if markup else None
    return [] if root is None else read_lines(root, Zone.EMBEDDED | Zone.DESCRIPTION)


def _as_html(text: object) -> str:
    """A property's text as HTML, whether it came as HTML, escaped HTML or plain text."""
    if not isinstance(text, str):
        return ""
    text = unescaped_markup(text)
    if "\n" not in text:
        text = _ESCAPED_NEWLINE.sub("\n", text)
    if not _TAG.search(text):
        return f"<pre>{html.escape(unescaped(text))}</pre>"
    if "\n" in text and len(_NEWLINE_IN_TEXT.findall(text)) > len(_BREAKING_TAG.findall(text)):
        text = _NEWLINE_IN_TEXT.sub("<br>", text)  # plain lines, with a tag here and there
    return f"<div>{text}</div>"


def _clear_page_wide_zones(fragments: list[Fragment]) -> None:
    """A form, menu or unclosed tag around nearly all the text says nothing about any of it."""
    words: Counter[int] = Counter()
    for fragment in fragments:
        words[fragment.zones] += fragment.word_count
    total, everywhere = words.total(), 0
    for zone in (1 << bit for bit in range(Zone.COUNT)):
        within = sum(count for zones, count in words.items() if zones & zone) if zone & Zone.CHROME else 0
        if within > _PAGE_WIDE * total:
            everywhere |= zone
    if everywhere:
        for fragment in fragments:
            fragment.zones &= ~everywhere


def _clear_dialog_around_headline(fragments: list[Fragment], page_title: str) -> None:
    """Some boards open the ad itself as a dialog over their list of jobs."""
    in_ad = False
    for fragment in fragments:
        is_headline = fragment.tag == "h1" and fragment.text in page_title
        in_ad = bool(fragment.zones & Zone.DIALOG) and (in_ad or is_headline)
        if in_ad:
            fragment.zones &= ~Zone.DIALOG
