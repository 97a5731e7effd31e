"""A page as fragments and embedded data, with the ad's text wherever the page keeps it."""

import html
import re
from collections import Counter
from dataclasses import dataclass, field

from jobextract import languages
from jobextract.segment.dom import Element, Line, parse, read_lines
from jobextract.segment.embedded import Embedded, Posting, read_embedded, unescaped
from jobextract.segment.fragments import Fragment, cut
from jobextract.segment.markup import Zone
from jobextract.segment.state import state_postings
from jobextract.sources.tags import unescaped_markup

# These only decide which text is read at all.
AD_STEMS = languages.words("page.ad_stems")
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
_PROBES = 12  # lines of an embedded description that are looked for in the page
_SHORTEST_PROBE = 21  # characters
_PROBED = slice(3, 33)  # past any bullet
_OPENING = 30  # characters by which a property's text is known in the description
_PAGE_WIDE = 0.7  # of the words
_MOST_ITEMS = 100
_LONGEST_SUMMARY = 500  # characters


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
    embedded = read_embedded(root, has_microdata="JobPosting" in page)
    lines = _without_hidden(read_lines(root))
    shown = " ".join([line.text for line in lines]).lower()
    posting = _main_posting(embedded) or _state_posting(embedded, shown)
    if posting:
        lines += _unshown_description(posting, shown)
    fragments = cut(lines)
    _clear_page_wide_zones(fragments)
    _clear_dialog_around_headline(fragments, embedded.meta_text("title"))
    return Document(fragments, embedded, posting)


def _ad_stems(text: str) -> int:
    return sum(stem in text for stem in AD_STEMS)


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


def _state_posting(embedded: Embedded, shown: str) -> Posting | None:
    if _ad_stems(shown) >= FEWEST_AD_STEMS:
        return None
    ads = [posting for posting in state_postings(embedded.scripts) if _reads_like_ad(posting)]
    return _main_posting(Embedded(ads, embedded.meta))


def _reads_like_ad(posting: Posting) -> bool:
    facts = sum(bool(posting.all(name)) for name in ("jobLocation", "employmentType", "baseSalary"))
    return facts + _ad_stems(posting.data["description"].lower()) >= FEWEST_AD_STEMS


def _unshown_description(posting: Posting, shown: str) -> list[Line]:
    """The lines of the posting's description, unless the page shows most of them."""
    markup = "".join(map(_as_html, posting.all("description")))
    lines = _lines_of(markup)
    long_lines = [text.lower() for line in lines if len(text := line.text) >= _SHORTEST_PROBE]
    probes = long_lines[:: len(long_lines) // _PROBES + 1]
    is_summary = len(markup) < _LONGEST_SUMMARY and _ad_stems(shown) >= FEWEST_AD_STEMS
    if is_summary or 2 * sum(text[_PROBED] in shown for text in probes) >= len(probes):
        return []
    for name, heading in TEXT_PROPERTIES.items():
        texts = [
            text
            for text in posting.all(name)[:_MOST_ITEMS]
            if isinstance(text, str) and text[:_OPENING] not in markup
        ]
        if texts:
            lines += _lines_of(f"<h3>{heading}</h3>" + "".join(map(_as_html, texts)))
    return lines


def _lines_of(markup: str) -> list[Line]:
    root = parse(markup)
    return [] if root is None else read_lines(root, Zone.EMBEDDED | Zone.DESCRIPTION)


def _as_html(text: object) -> str:
    """A property's text as HTML, whether it came as HTML, escaped HTML or plain text."""
    if not isinstance(text, str):
        return ""
    text = unescaped_markup(text)
    return f"<div>{text}</div>" if _TAG.search(text) else f"<pre>{html.escape(unescaped(text))}</pre>"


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
