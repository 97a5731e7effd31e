"""Cut lines into fragments, and give each its section heading and caption."""

import re
from dataclasses import dataclass

from jobextract import languages
from jobextract.errors import PageError
from jobextract.patterns import on_first_use
from jobextract.segment.dom import MAX_PIECES, TOO_MANY_PIECES, Element, Line, Scope
from jobextract.segment.markup import Zone
from jobextract.segment.sentences import STOPS, is_one_piece, split_bullets, split_sentences, word_count

LONGEST_HEADING = 12  # words
LONGEST_LEAD_IN = 30
LONGEST_CAPTION = 5
MOST_RUNS = 12
MOST_CONTEXT = 300  # characters of a heading or caption, which many fragments may repeat
_LONGEST_UNCUT_HEADING = 120  # characters; a longer one is cut into sentences
_LONGEST_STYLED_CAPTION = 3  # words, where no colon ends it
_LONGEST_ACRONYM = 5  # characters; a longer line in capitals is a heading
_SECTION_SLACK = 2  # levels of wrapping that a section's text may climb out of
_STYLES = Zone.BOLD | Zone.LINK | Zone.LABEL
_EMPHASIS = Zone.BOLD | Zone.HEADING | Zone.LABEL
_ITEM_OR_LINK = Zone.ITEM | Zone.LINK
_HEADING_ENDS = ":：】〗＞〉》〕］]>"
_GENDER_ENDING = languages.alternation("page.gender_endings")
_INLINE_CAPTION = re.compile(
    rf"([^\W\d][^:：.,|，。]{{0,40}}?\.?) ?[:：](?!//|(?<=\w:){_GENDER_ENDING}\b)[ -]{{0,3}}(?=.)"
)
# East Asian ads put a heading or a caption in brackets: "【勤務地】", "[자격요건]".
_BRACKETED = on_first_use(
    r"(?:[【〖＜〈《〔［]|[\[<](?= ?[^\x00-\u0dff])) ?"
    r"([^】〗＞〉》〕］\]>]{1,30}?) ?[】〗＞〉》〕］\]>][ :：]{0,3}"
)
_OTHER_JOBS_OPENERS = languages.words("page.other") + languages.words("page.other_jobs")
_OTHER_JOBS = on_first_use(
    f"{languages.alternation('page.other')}(?: {languages.alternation('page.open')})?"
    f" {languages.alternation('page.jobs')}|{languages.alternation('page.other_jobs')}"
)
_MOST_OTHER_JOB_FRAGMENTS = 150
_HEADING_NAMES = frozenset("heading headline subheading subtitle title label".split())

Runs = tuple[tuple[str, Scope], ...]


@dataclass(slots=True)
class Fragment:
    """A sentence, list item, cell or short line, with its place in the page."""

    text: str
    word_count: int
    tag: str
    scope: Scope
    zones: int
    line: int
    depth: int
    shared_depth: int  # of the deepest element that also holds the fragment before
    runs: Runs  # the separately marked-up parts of a line that has several
    is_whole_line: bool = True
    is_heading: bool = False
    section: int = 0
    heading: str = ""
    outer_heading: str = ""  # the heading before, which governs when this one is a subheading
    caption: str = ""
    value_start: int = 0  # where the text goes on after a caption of its own

    @property
    def value(self) -> str:
        return self.text[self.value_start :]

    @property
    def xpath(self) -> str:
        return xpath_of(self.scope.block)


def xpath_of(element: Element) -> str:
    return str(element.getroottree().getpath(element))


def cut(lines: list[Line]) -> list[Fragment]:
    """The fragments of these lines, in reading order."""
    fragments: list[Fragment] = []
    lone_bullet = False
    for number, line in enumerate(lines):
        text, scope = line.text, line.scope
        zones, runs = _styles_and_runs(line.runs, scope.zones) if line.runs else (scope.zones, ())
        if lone_bullet:
            zones |= Zone.ITEM
        if is_one_piece(text):
            words, tag = text.count(" ") + 1, scope.block.tag
            fragments.append(
                Fragment(text, words, tag, scope, zones, number, line.depth, line.shared_depth, runs)
            )
            lone_bullet = False
            continue
        pieces = _cut_line(line, number, zones, runs)
        lone_bullet = not pieces and len(line.text) == 1 and line.text != ":"
        fragments += pieces
        if len(fragments) > MAX_PIECES:
            break
    if len(fragments) > MAX_PIECES:
        raise PageError(TOO_MANY_PIECES)
    _add_captions(fragments)
    _add_sections(fragments)
    return fragments


def _styles_and_runs(runs: list[tuple[str, Scope]], zones: int) -> tuple[int, Runs]:
    worded = [(text.lstrip(), scope) for text, scope in runs if text.strip(" :")]
    for _, scope in worded:  # a style counts only if the whole line has it
        zones &= scope.zones | ~_STYLES
    return zones, tuple(worded) if 1 < len(worded) <= MOST_RUNS else ()


def _cut_line(line: Line, number: int, zones: int, runs: Runs) -> list[Fragment]:
    scope, depth, shared_depth = line.scope, line.depth, line.shared_depth
    tag = scope.block.tag
    fragments: list[Fragment] = []
    for item, marked in split_bullets(line.text):
        item_zones = zones | Zone.ITEM if marked else zones
        is_heading = zones & Zone.HEADING and len(item) < _LONGEST_UNCUT_HEADING
        for text in [item] if is_heading else split_sentences(item):
            fragments.append(
                Fragment(text, word_count(text), tag, scope, item_zones, number, depth, shared_depth, runs)
            )
            shared_depth = depth
    if len(fragments) > 1:
        for fragment in fragments:
            fragment.is_whole_line = False
            fragment.runs = runs and tuple(run for run in runs if run[0] in fragment.text)
    return fragments


def _add_captions(fragments: list[Fragment]) -> None:
    columns = _column_captions(fragments)
    before = None
    for fragment in fragments:
        text = fragment.text
        may_have_own = fragment.runs or ":" in text or not text.isascii()
        if may_have_own and (own := _own_caption(fragment)):
            fragment.caption, fragment.value_start = own
        elif columns and fragment.scope.block in columns:
            fragment.caption = columns[fragment.scope.block]
        elif before and before.word_count <= LONGEST_CAPTION and _captions(before, fragment):
            fragment.caption = before.text[:MOST_CONTEXT].rstrip(" :：")
        before = fragment


def _captions(before: Fragment, fragment: Fragment) -> bool:
    """Whether a short line captions the next: it says so, stands out, or opens their shared element."""
    if before.value_start or before.tag == "h1":
        return False
    if before.text[-1] in ":：】":
        return True
    if before.zones & Zone.LINK and not fragment.zones & Zone.LINK:
        return False
    stands_out = before.zones & _EMPHASIS and not before.caption
    return bool(stands_out or fragment.shared_depth > before.shared_depth or before.tag in ("dt", "th", "td"))


def _own_caption(fragment: Fragment) -> tuple[str, int] | None:
    text = fragment.text
    if not text[0].isalnum() and (match := _BRACKETED.match(text)):
        is_caption = match.end() < len(text) and word_count(match[1]) <= _LONGEST_STYLED_CAPTION
        return (match[1], match.end()) if is_caption and not fragment.zones & Zone.HEADING else None
    match = _INLINE_CAPTION.match(text) if ":" in text or "：" in text else None
    if match and word_count(match[1]) <= LONGEST_CAPTION and not match[1][-1].isdigit():
        return match[1], match.end()
    if len(fragment.runs) > 1:
        (lead, lead_scope), (_, next_scope) = fragment.runs[:2]
        stands_out = lead_scope.zones & _EMPHASIS & ~next_scope.zones or "label" in lead_scope.names
        rest = text[len(lead) :].lstrip(" -–—")
        is_short = word_count(lead) <= _LONGEST_STYLED_CAPTION
        if stands_out and is_short and text.startswith(lead) and rest and not rest[0].islower():
            return lead, len(text) - len(rest)
    return None


def _column_captions(fragments: list[Fragment]) -> dict[Element, str]:
    """For the cells under a row of header cells, the header above each."""
    rows: dict[Element, list[Fragment]] = {}
    for fragment in fragments:
        if fragment.tag in ("td", "th"):
            rows.setdefault(fragment.scope.block.getparent(), []).append(fragment)
    captions = {}
    for (top, headers), (row, _) in zip(rows.items(), list(rows.items())[1:], strict=False):
        if len(top) == len(row) == len(headers) > 1 and all(cell.zones & _EMPHASIS for cell in headers):
            captions.update(
                {
                    cell: header.text[:MOST_CONTEXT].rstrip(" :")
                    for cell, header in zip(row, headers, strict=True)
                }
            )
    return captions


def _add_sections(fragments: list[Fragment]) -> None:
    section, heading, outer_heading = 0, "", ""
    floor: int | None = None  # a section ends where the page leaves the element around it
    other_jobs = []
    for index, fragment in enumerate(fragments, start=1):
        may_head = (
            fragment.zones & Zone.HEADING
            or fragment.text[-1] in _HEADING_ENDS
            or (fragment.word_count <= LONGEST_HEADING and not fragment.zones & _ITEM_OR_LINK)
        )
        if may_head and _is_heading(fragment, fragments[index] if index < len(fragments) else None):
            section, heading, outer_heading, floor = section + 1, fragment.text[:MOST_CONTEXT], heading, None
            fragment.is_heading = True
            if (lower := heading.lower()).startswith(_OTHER_JOBS_OPENERS) and _OTHER_JOBS.match(lower):
                other_jobs.append(index)
        else:
            if floor is None:
                floor = fragment.shared_depth - _SECTION_SLACK
            elif heading and fragment.shared_depth < floor:
                section, heading, outer_heading = section + 1, "", ""
            fragment.heading = heading
        fragment.section = section
        fragment.outer_heading = outer_heading
    for index in other_jobs:
        _mark_other_jobs(fragments[index - 1], fragments[index : index - 1 + _MOST_OTHER_JOB_FRAGMENTS])


def _is_heading(fragment: Fragment, after: Fragment | None) -> bool:
    text, zones = fragment.text, fragment.zones
    opens_list = after is not None and bool(after.zones & Zone.ITEM) and not zones & Zone.ITEM
    if text[-1] in ":：":
        return fragment.word_count <= LONGEST_LEAD_IN and (not zones & Zone.ITEM or bool(zones & _EMPHASIS))
    if fragment.word_count > LONGEST_HEADING or zones & Zone.LINK:
        return bool(zones & Zone.HEADING) and fragment.word_count <= LONGEST_LEAD_IN
    if zones & Zone.HEADING or (not text[0].isalnum() and _BRACKETED.fullmatch(text)):
        return True
    if not fragment.is_whole_line or zones & Zone.ITEM or (text[-1] in STOPS and not text.endswith("...")):
        return False
    if zones & _EMPHASIS or (opens_list and not fragment.value_start):
        return True
    if fragment.value_start or after is None or fragment.word_count > LONGEST_CAPTION:
        return False
    named = not _HEADING_NAMES.isdisjoint(fragment.scope.names)
    starts_prose = after.word_count > LONGEST_CAPTION and text.istitle()
    return named or starts_prose or text[-1] in "?？؟" or (text.isupper() and len(text) > _LONGEST_ACRONYM)


def _mark_other_jobs(opener: Fragment, following: list[Fragment]) -> None:
    """Put what follows a heading such as "Similar jobs", to the end of its box, in the RELATED zone."""
    for fragment in () if opener.zones & Zone.RELATED else following:
        is_next_heading = fragment.tag in ("h1", opener.tag) and fragment.zones & Zone.HEADING
        if fragment.shared_depth < following[0].shared_depth or (
            is_next_heading and not fragment.zones & Zone.LINK
        ):
            break
        fragment.zones |= Zone.RELATED
