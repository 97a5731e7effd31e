"""A page as fragments and embedded data, with the ad's text wherever the page keeps it."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import islice
from operator import or_

from jobextract import languages
from jobextract.patterns import on_first_use
from jobextract.segment.dom import Element, Line, parse, read_lines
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
_TAG = on_first_use(r"</?[a-zA-Z][a-zA-Z0-9]{0,9}[\s/>]")
_BREAKING_TAG = on_first_use(r"<(?:p|div|li|br|tr|h[1-6])\b", re.IGNORECASE)
_NEWLINE_IN_TEXT = on_first_use(r"\n(?![ \t]{0,80}[a-z])")  # before a small letter, it only wraps a sentence
_ESCAPED_NEWLINE = on_first_use(r"(?:\\r)?\\n(?![a-z])")
_WORD = on_first_use(r"[^\W\d_]{3,}")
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
    embedded = read_embedded(root, page)
    lines = _without_hidden(read_lines(root))
    posting = _main_posting(embedded) or _state_posting(root, embedded, lines)
    if posting and not _is_shown(description := _description(posting), lines):
        if _is_of_another_job(posting, embedded, lines):
            posting = None
        elif (unshown := description + _further_properties(posting)) and not _is_summary(description, lines):
            lines += unshown
    fragments = cut(lines)
    if _clear_page_wide_zones(fragments) & Zone.DIALOG:
        _clear_dialog_around_headline(fragments, embedded.meta_text("title"))
    return Document(fragments, embedded, posting)


def _lower_text(lines: list[Line]) -> str:
    return " ".join([line.text for line in lines]).lower()


def _ad_stems(text: str) -> Iterator[str]:
    return filter(text.__contains__, _ASCII_STEMS if text.isascii() else AD_STEMS)


def _has_ad_stems(text: str, count: int = FEWEST_AD_STEMS) -> bool:
    return count <= 0 or next(islice(_ad_stems(text), count - 1, None), None) is not None


def _without_hidden(lines: list[Line]) -> list[Line]:
    """Drop hidden text, but for an element that holds the ad, as a closed tab or a "show more" does."""
    hidden = [line for line in lines if line.scope.hidden_in is not None]
    if len(hidden) in (0, len(lines)):
        return lines
    kept, shown_anyway, shallowest = [], _holders_of_the_ad(hidden, lines), None
    for line in lines:
        if shallowest is not None and shallowest < line.shared_depth:
            line.shared_depth = shallowest
        if line.scope.hidden_in is None or line.scope.hidden_in in shown_anyway:
            kept.append(line)
            shallowest = None
        else:
            shallowest = line.shared_depth
    return kept


def _holders_of_the_ad(hidden: list[Line], lines: list[Line]) -> set[Element | None]:
    """The hidden elements that read like an ad, and no less so than all that is shown."""
    stems = list(_ad_stems(_lower_text(hidden)))
    if len(stems) < FEWEST_AD_STEMS:
        return set()
    parts: dict[Element | None, list[Line]] = {}
    for line in lines:
        parts.setdefault(line.scope.hidden_in, []).append(line)
    needed = max(FEWEST_AD_STEMS, len(list(_ad_stems(_lower_text(parts.pop(None))))))
    return {key for key, part in parts.items() if sum(map(_lower_text(part).__contains__, stems)) >= needed}


def _main_posting(embedded: Embedded) -> Posting | None:
    """The page's only posting or, among several jobs, the one that its <title> names."""
    by_title: dict[str, Posting] = {}
    for posting in embedded.postings:
        by_title.setdefault((posting.text("title") or posting.text("name") or "").lower(), posting)
    if len(by_title) > 1:
        page_title = embedded.meta_text("title").lower()
        by_title = {title: posting for title, posting in by_title.items() if title and title in page_title}
    return by_title[max(by_title, key=len)] if by_title else None


def _state_posting(root: Element, embedded: Embedded, lines: list[Line]) -> Posting | None:
    if _has_ad_stems(_lower_text(lines)):
        return None
    ads = [posting for posting in state_postings(root) if _reads_like_ad(posting)]
    return _main_posting(Embedded(ads, embedded.meta))


def _reads_like_ad(posting: Posting) -> bool:
    facts = sum(bool(posting.all(name)) for name in ("jobLocation", "employmentType", "baseSalary"))
    return _has_ad_stems(str(posting.data["description"]).lower(), FEWEST_AD_STEMS - facts)


def _description(posting: Posting) -> list[Line]:
    return _lines_of("".join(map(_as_html, posting.all("description"))))


def _is_shown(description: list[Line], lines: list[Line]) -> bool:
    long_lines = [line.text for line in description if len(line.text) >= _SHORTEST_PROBE]
    probes = long_lines[:: len(long_lines) // _PROBES + 1]
    shown = _lower_text(lines) if probes else ""
    return bool(probes) and 2 * sum(text.lower()[_PROBED] in shown for text in probes) >= len(probes)


def _is_summary(description: list[Line], lines: list[Line]) -> bool:
    is_short = sum(len(line.text) for line in description) < _LONGEST_SUMMARY
    return is_short and _has_ad_stems(_lower_text(lines))


def _is_of_another_job(posting: Posting, embedded: Embedded, lines: list[Line]) -> bool:
    """Whether the page has a headline and an ad of its own, and never names the posting's job.

    An application that moves from job to job without loading a page keeps the first one's JSON-LD.
    """
    title, page_title = (posting.text("title") or "").lower(), embedded.meta_text("title").lower()
    if title in page_title:
        return False
    own = [line for line in lines if not line.scope.zones & (Zone.RELATED | Zone.LINK | Zone.MENU)]
    if any(line.text.lower() == title for line in own):
        return False
    headings = [(line.text.lower(), line.scope.block.tag) for line in own if line.scope.zones & Zone.HEADING]
    in_title = next((text for text, tag in headings if tag in ("h1", "h2") and text in page_title), "")
    headline = in_title or next((text for text, tag in headings if tag == "h1"), "")
    named, words = set(_WORD.findall(title)), set(_WORD.findall(headline))
    if not named or not words or words & _SITE_WORDS or 2 * len(named & words) > min(len(named), len(words)):
        return False
    if headline in (posting.text("hiringOrganization", "name") or "").lower():
        return False
    body = [line for line in own if not line.scope.zones & Zone.CHROME]
    points = sum(word_count(line.text) >= _SHORTEST_POINT for line in body if line.scope.zones & Zone.ITEM)
    return bool(in_title and points >= _FEWEST_OWN_POINTS) or _has_ad_stems(_lower_text(body))


def _further_properties(posting: Posting) -> list[Line]:
    """The lines of the properties that say more than the description."""
    if posting.data.keys().isdisjoint(TEXT_PROPERTIES):
        return []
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


def _clear_page_wide_zones(fragments: list[Fragment]) -> int:
    """A form, menu or unclosed tag around nearly all the text says nothing. Gives the zones left."""
    words: dict[int, int] = {}
    total = 0
    for fragment in fragments:
        total += fragment.word_count
        if zones := fragment.zones & Zone.CHROME:
            words[zones] = words.get(zones, 0) + fragment.word_count
    found = reduce(or_, words, 0)
    for zone in (1 << bit for bit in range(Zone.COUNT)) if sum(words.values()) > _PAGE_WIDE * total else ():
        if sum(count for zones, count in words.items() if zones & zone) > _PAGE_WIDE * total:
            found &= ~zone
            for fragment in fragments:
                fragment.zones &= ~zone
    return found


def _clear_dialog_around_headline(fragments: list[Fragment], page_title: str) -> None:
    """Some boards open the ad itself as a dialog over their list of jobs."""
    in_ad = False
    for fragment in fragments:
        is_headline = fragment.tag == "h1" and fragment.text in page_title
        in_ad = bool(fragment.zones & Zone.DIALOG) and (in_ad or is_headline)
        if in_ad:
            fragment.zones &= ~Zone.DIALOG
