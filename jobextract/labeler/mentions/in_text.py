"""Find a page's mentions. Cutting is generous, since the labeler judges, but it skips menus and lists."""

import re
from collections.abc import Iterator
from dataclasses import replace

from jobextract.labeler.mentions.cues import CUE_BITS, caption_cues, name_cues
from jobextract.labeler.mentions.in_embedded import in_meta, in_posting, is_fully_named_row
from jobextract.labeler.mentions.mention import Mention, Source, date_mention, name_mention, salary_mention
from jobextract.labeler.mentions.phrases import Span, names_by_legal_form, names_in_prose, parts
from jobextract.languages import alternation, words
from jobextract.segment import Document, Fragment, Zone
from jobextract.segment.dom import Element
from jobextract.values.dates.grammar import DateMention, find_dates, may_tell_age
from jobextract.values.pay.currencies import LOCAL_MARKS
from jobextract.values.pay.salary import find_salaries, mentions_money
from jobextract.values.places.grammar import find_places

LONGEST_LINE = 18  # words; in a longer fragment, names are looked for as in prose
LONGEST_TEXT = 1500  # characters of one fragment that are searched
MOST_MENTIONS = 2000
# Headlines and facts come early. After these many lines, one needs a caption, class or h1 to vouch for it.
FIRST_LINES, LINES_AFTER_HEADLINE = 60, 25
MOST_REPEATS = 2
MOST_LINKS_IN_A_ROW = 4  # any more are a menu, marked up as one or not
OPENING_SENTENCES = 8  # these introduce the job, so any long name in them may be its title or employer
MOST_VALUES = 4  # amounts or dates in one fragment
LONGEST_CAPTION = 100  # characters

# In words. Something "marked" has a caption, a link or styled parts.
_LONGEST_FACT, _LONGEST_MARKED_FACT = 4, 7  # even with a full stop
_LONGEST_ITEM_WITH_COMMA, _LONGEST_MARKED_ITEM = 8, 11  # in a list; beyond them, an item is a point
_LONGEST_AGE = 6
_SHORTEST_SENTENCE = 9

_SITE_FURNITURE = Zone.DIALOG | Zone.CONTROL
_ANNOUNCING = CUE_BITS["company"] | CUE_BITS["post_date"]
_RUN_EDGES = " ,:|·•-–"
_PLACE_STEMS = words("hints.place_stems")
_LEADS_TO_PLACE = re.compile(
    rf" (?:{alternation('hints.before_place')} [A-ZÀ-ÞĀ-žΆ-ΩЁ-Я]|(?<=, )[A-Z][A-Za-z]\b)"
)
_DIGIT = re.compile(r"\d")
_DATE_STEMS = [form for stem in words("hints.date_stems") for form in (stem, stem.capitalize())]
_RANGE_LINK = re.compile(f" ?(?:[-–—]|{alternation('hints.until')}) ?")
_ABOUT_OPENING = re.compile(alternation("hints.opening_stems"), re.IGNORECASE)


def find_mentions(document: Document) -> list[Mention]:
    mentions = list(in_meta(document.embedded))
    if document.posting:
        mentions += in_posting(document.posting)
    page_title = document.embedded.meta_text("title").lower()
    seeks_names = not (document.posting and is_fully_named_row(document.posting))
    repeats: dict[str, int] = {}
    links = sentences = 0
    lines_left = FIRST_LINES
    for index, fragment in enumerate(document.fragments):
        zones, text = fragment.zones, fragment.text
        links = links + 1 if zones & Zone.LINK and not zones & Zone.HEADING else 0
        is_menu = links and (links > MOST_LINKS_IN_A_ROW or zones & (Zone.MENU | Zone.FOOTER))
        if fragment.tag == "h1":
            lines_left = max(lines_left, LINES_AFTER_HEADLINE)
        is_doubtful = is_menu or zones & _SITE_FURNITURE or lines_left <= 0
        has_warrant = not is_doubtful or text.lower() in page_title or "©" in text or _is_announced(fragment)
        is_line = has_warrant and _is_line(fragment)
        if (is_menu or zones & _SITE_FURNITURE) and not is_line:
            continue
        element = document.element_of(fragment)
        if zones & Zone.RELATED:  # other jobs give no value, but their titles tell a listing
            if is_line and zones & (Zone.LINK | Zone.HEADING):
                mentions.append(name_mention(Source.LINE, text, (0, len(text)), element, index))
            continue
        repeats[text] = count = repeats.get(text, 0) + 1
        if (count <= MOST_REPEATS or fragment.caption) and (seeks_names or fragment.tag == "h1"):
            sentences += fragment.word_count >= _SHORTEST_SENTENCE and not zones & Zone.CHROME
            lines_left -= is_line
            spans = _prose_spans(fragment, is_opening=sentences <= OPENING_SENTENCES and not is_line)
            if is_line or spans:
                mentions += _names(
                    fragment, index, element, spans | _line_spans(fragment) if is_line else spans
                )
        if _DIGIT.search(text) or (fragment.word_count <= _LONGEST_AGE and may_tell_age(text)):
            mentions += _salaries_and_dates(fragment, index, element)
        if len(mentions) > MOST_MENTIONS:
            break
    return [mention for mention in mentions if mention.key]


def _is_line(fragment: Fragment) -> bool:
    """Whether the fragment is a headline or a fact, as against a sentence, a caption or a point in a list."""
    text, zones, skip = fragment.text, fragment.zones, fragment.value_start
    length = fragment.word_count - text.count(" ", 0, skip) if skip else fragment.word_count
    if length > LONGEST_LINE or text[-1] == ":" or len(text) > LONGEST_TEXT:
        return False
    if zones & Zone.HEADING or "©" in text:
        return True
    is_marked = skip or fragment.runs or zones & Zone.LINK
    longest_item = (
        _LONGEST_MARKED_ITEM if is_marked else _LONGEST_ITEM_WITH_COMMA if ", " in text else _LONGEST_FACT
    )
    if zones & Zone.ITEM and length > longest_item:
        return False
    return length <= (_LONGEST_MARKED_FACT if is_marked else _LONGEST_FACT) or text[-1] not in ".!?;"


def _is_announced(fragment: Fragment) -> bool:
    """Whether a caption or class name says that the fragment holds a value."""
    named = name_cues(fragment.scope.names) & _ANNOUNCING
    return bool(named or (fragment.caption and caption_cues(fragment.caption)))


def _prose_spans(fragment: Fragment, *, is_opening: bool) -> dict[Span, Source]:
    text, is_item = fragment.text[:LONGEST_TEXT], fragment.zones & Zone.ITEM
    spans = dict.fromkeys(names_by_legal_form(text), Source.PROSE)
    if fragment.word_count <= _LONGEST_FACT:
        return spans
    names = () if is_item else names_in_prose(text, any_long_name=is_opening)
    spans.update(dict.fromkeys(names, Source.PROSE))
    if any(map(text.__contains__, _PLACE_STEMS)) or (not is_item and _LEADS_TO_PLACE.search(text)):
        spans.update(dict.fromkeys(find_places(text), Source.PROSE_PLACE))
    return spans


def _line_spans(fragment: Fragment) -> dict[Span, Source]:
    text, skip = fragment.text, fragment.value_start
    spans = {(start + skip, end + skip): Source.PART for start, end in parts(text[skip:])}
    if skip and not caption_cues(fragment.caption):  # the colon may belong to the value
        spans[0, len(text)] = spans[0, len(fragment.caption)] = Source.PART
    for run, _ in fragment.runs:
        run = run.strip(_RUN_EDGES)
        start = text.find(run, skip)
        if start >= 0 and len(run) > 1 and not run[0].islower():
            spans[start, start + len(run)] = Source.RUN
    if (skip, len(text)) in spans:
        spans[skip, len(text)] = Source.LINE
    return spans


def _names(fragment: Fragment, index: int, element: Element, spans: dict[Span, Source]) -> list[Mention]:
    run_names = {run.strip(_RUN_EDGES): scope.names for run, scope in fragment.runs}
    mentions = [name_mention(source, fragment.text, span, element, index) for span, source in spans.items()]
    for mention in mentions:
        mention.names = run_names.get(mention.text, fragment.scope.names)
        mention.caption = "" if fragment.value_start and not mention.before else fragment.caption
    return mentions


def captioned(fragment: Fragment) -> str:
    """The fragment's text behind its caption, where that stands apart from it."""
    text = fragment.text[:LONGEST_TEXT]
    stands_apart = fragment.caption and not fragment.value_start
    return f"{fragment.caption[:LONGEST_CAPTION]}: {text}" if stands_apart else text


def _salaries_and_dates(fragment: Fragment, index: int, element: Element) -> Iterator[Mention]:
    text = captioned(fragment)
    own_start = len(text) - len(fragment.text[:LONGEST_TEXT])
    pays = find_salaries(text) if mentions_money(text) else []
    if not pays and caption_cues(fragment.caption) & CUE_BITS["salary"]:  # "R12 000" is money in one country
        pays = next(filter(None, (find_salaries(text, country=country) for country in LOCAL_MARKS)), [])
    may_be_dated = fragment.word_count <= LONGEST_LINE or any(map(text.__contains__, _DATE_STEMS))
    days = find_dates(text)[:MOST_VALUES] if may_be_dated else []
    mentions = [
        salary_mention(Source.LINE, pay, text, element, index)
        for pay in pays[:MOST_VALUES]
        if pay.end > own_start
    ]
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
    if is_range and not days[0].is_relative and _ABOUT_OPENING.search(text, 0, days[0].start):
        return [replace(days[0], role="posted"), replace(days[1], role="closing")]
    return days
