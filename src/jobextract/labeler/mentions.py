"""Find a page's mentions. Cutting is generous, since the labeler judges, but it skips menus and lists."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from jobextract.labeler.cues import CUE_BITS, caption_cues, name_cues
from jobextract.labeler.embedded_mentions import in_meta, in_posting
from jobextract.labeler.mention import Mention, Source, date_mention, name_mention, salary_mention
from jobextract.labeler.phrases import Span, names_in_prose, parts
from jobextract.segment import Document, Fragment, Zone
from jobextract.segment.dom import Element
from jobextract.values.currencies import LOCAL_MARKS
from jobextract.values.dates import DateMention, find_dates
from jobextract.values.places import find_places
from jobextract.values.salary import find_salaries, mentions_money

LONGEST_LINE = 18  # words; in a longer fragment, names are looked for as in prose
LONGEST_TEXT = 1500  # characters of one fragment that are searched
MOST_MENTIONS = 2000
MOST_REPEATS = 2
MOST_LINKS_IN_A_ROW = 4  # any more are a menu, marked up as one or not
OPENING_SENTENCES = 8  # these introduce the job, so any long name in them may be its title or employer

_SITE_FURNITURE = Zone.DIALOG | Zone.CONTROL
_LEADS_TO_PLACE = re.compile(r" (?:in|at|near|à|our|of|from) [A-ZÀ-Þ]|[a-z], [A-Z]{2}\b|[Rr]emote|ocation")
_ABOUT_PLACE = re.compile(r"based|[Ll]ocat|office|[Rr]emote|ite in")
_MAY_HOLD_NUMBER = re.compile(
    r"\d| ago\b|oday|esterday|ust [Ppn]|eute\b|estern\b|\b(?:[Hh]ier|[Hh]oy|[Aa]yer)\b"
)
_ABOUT_DATES = re.compile(r"[Pp]osted|[Pp]ublish|[Dd]ate|[Cc]los|[Dd]eadline|[Aa]ppl")
_RANGE_LINK = re.compile(r" ?(?:[-–—]|to|until|through|thru) ?")
_ABOUT_OPENING = re.compile(r"open|post|appl|advert|filing", re.IGNORECASE)


def find_mentions(document: Document) -> list[Mention]:
    mentions = list(in_meta(document.embedded))
    if document.posting:
        mentions += in_posting(document.posting)
    page_title = document.embedded.meta_text("title").lower()
    seen: Counter[str] = Counter()
    links = sentences = 0
    for index, fragment in enumerate(document.fragments):
        zones, text = fragment.zones, fragment.text
        links = links + 1 if zones & Zone.LINK and not zones & Zone.HEADING else 0
        is_menu = links and (links > MOST_LINKS_IN_A_ROW or zones & (Zone.MENU | Zone.FOOTER))
        is_furniture = is_menu or zones & _SITE_FURNITURE
        if is_furniture and not (text.lower() in page_title or "©" in text or _is_announced(fragment)):
            continue
        element = document.element_of(fragment)
        seen[text] += 1
        if seen[text] <= MOST_REPEATS or fragment.caption:
            sentences += fragment.word_count > 8 and not zones & Zone.CHROME
            mentions += _names(fragment, index, element, is_opening=sentences <= OPENING_SENTENCES)
        if _MAY_HOLD_NUMBER.search(text):
            mentions += _salaries_and_dates(fragment, index, element)
        if len(mentions) > MOST_MENTIONS:
            break
    return [mention for mention in mentions if mention.key]


def _is_announced(fragment: Fragment) -> bool:
    """Whether a caption or class name says that the fragment holds a value."""
    named = name_cues(fragment.scope.names) & (CUE_BITS["company"] | CUE_BITS["post_date"])
    return bool(named or caption_cues(fragment.caption))


def _names(fragment: Fragment, index: int, element: Element, *, is_opening: bool) -> list[Mention]:
    text, zones, skip = fragment.text[:LONGEST_TEXT], fragment.zones, fragment.value_start
    length = fragment.word_count - text.count(" ", 0, skip)
    is_marked = skip or fragment.runs or zones & (Zone.LINK | Zone.HEADING)
    is_item = bool(zones & Zone.ITEM and length > 4 and not (is_marked and length < 12))
    is_sentence = length > 7 and text[-1] in ".!?;" and not zones & Zone.HEADING and "©" not in text
    is_line = length <= LONGEST_LINE and not (is_item or is_sentence or text[-1] == ":")

    spans: dict[Span, Source] = {}
    if length > 4 and (_ABOUT_PLACE if is_item else _LEADS_TO_PLACE).search(text):
        spans = dict.fromkeys(find_places(text), Source.PROSE_PLACE)
    if length > 4 and not is_item:
        spans = (
            dict.fromkeys(names_in_prose(text, any_long_name=is_opening and not is_line), Source.PROSE)
            | spans
        )
    run_names = {}
    if is_line:
        spans.update({(start + skip, end + skip): Source.PART for start, end in parts(text[skip:])})
        if skip and not caption_cues(fragment.caption):  # the colon may belong to the value
            spans[0, len(text)] = spans[0, len(fragment.caption)] = Source.PART
        for run, scope in fragment.runs:
            run = run.strip(" ,:|·•-–")
            start = text.find(run, skip)
            if start >= 0 and len(run) > 1:
                spans[start, start + len(run)] = Source.RUN
                run_names[run] = scope.names
        if (skip, len(text)) in spans:
            spans[skip, len(text)] = Source.LINE
    mentions = [name_mention(source, text, span, element, index) for span, source in spans.items()]
    for mention in mentions:
        mention.names = run_names.get(mention.text, fragment.scope.names)
        mention.caption = "" if skip and not mention.before else fragment.caption
    return mentions


def captioned(fragment: Fragment) -> str:
    """The fragment's text behind its caption, where that stands apart from it."""
    text = fragment.text[:LONGEST_TEXT]
    return f"{fragment.caption[:100]}: {text}" if fragment.caption and not fragment.value_start else text


def _salaries_and_dates(fragment: Fragment, index: int, element: Element) -> Iterator[Mention]:
    text = captioned(fragment)
    own_start = len(text) - len(fragment.text[:LONGEST_TEXT])
    pays = find_salaries(text)[:4] if mentions_money(text) else []
    if not pays and caption_cues(fragment.caption) & CUE_BITS["salary"]:  # "R12 000" is money in one country
        pays = next(filter(None, (find_salaries(text, country=country) for country in LOCAL_MARKS)), [])[:4]
    days = find_dates(text)[:4] if fragment.word_count <= LONGEST_LINE or _ABOUT_DATES.search(text) else []
    mentions = [salary_mention(Source.LINE, pay, text, element, index) for pay in pays if pay.end > own_start]
    mentions += [
        date_mention(Source.LINE, day, text, element, index)
        for day in _as_period(days, text)
        if day.start >= own_start
    ]
    for mention in mentions:
        inner = (scope for run, scope in fragment.runs if mention.text in run)
        mention.names, mention.caption = next(inner, fragment.scope).names, fragment.caption
        yield mention


def _as_period(days: list[DateMention], text: str) -> list[DateMention]:
    """In "Open and closing dates: 1 May to 15 May", the first day is the post date."""
    is_range = len(days) == 2 and _RANGE_LINK.fullmatch(text, days[0].end, days[1].start)
    if is_range and _ABOUT_OPENING.search(text, 0, days[0].start):
        return [replace(days[0], role="posted"), replace(days[1], role="closing")]
    return days
