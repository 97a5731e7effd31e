"""Put back the line breaks that a scraper dropped: "skillsDegree in", or a list run into one line.

A text is mended only if it shows such damage. Whether a capital inside a word starts a line ("ExcelStrong")
or not ("JavaScript") is told by words learned from intact ads.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from jobextract import languages

LEARNED_WORDS = Path(__file__).with_name("line_words.txt")
LINKING_WORDS = frozenset(languages.words("files.linking_words"))
SURNAME_PREFIXES = frozenset(languages.words("files.surname_prefixes"))

BULLET_MARKS = "•●○◦▪■□‣⁃∙➢➤►✓✔✅☑❖🔹🔸👉\uf0a7\uf0b7"

_SMALL, _CAPITAL = "a-zß-öø-ÿа-яąćčďęěłńňřśšťůźżž", "A-ZÀ-ÖØ-ÞА-ЯĆČĎŁŘŚŠŹŻŽ"
_COUNT = rf"\d\d?(?:\+| ?[-–] ?\d\d?\+? [a-z]| years?\b| days\b| to \d|[.)] [{_CAPITAL}]|1\(?k)"
SEAM = re.compile(
    rf"(?<=[^\s(\[/\"“‘'’*_#&@=<–—{_CAPITAL}-])(?=[{_CAPITAL}])"  # skills|Degree
    rf"|(?<=[{_CAPITAL}]{{2}})(?=[{_CAPITAL}][{_SMALL}]{{2}})"  # SQL|Strong
    rf"|(?<=[{_SMALL}]{{3}}[{_SMALL}.:)])(?={_COUNT})"  # skills|3+ years
    rf"|(?<=[{_SMALL})]{{3}}[,;:])(?=[{_SMALL}]+ )"  # a list in small letters,|one item a line
)
# Any seam is at one of these. As it starts with a set of characters, it is searched for far faster.
NEAR_SEAM = re.compile(rf"[{_CAPITAL}\d,;:](?:(?<=\S[{_CAPITAL}\d])|(?<=[,;:])[{_SMALL}])")
LAST_WORD = re.compile(rf"(?:[{_CAPITAL}]?[{_SMALL}]++|[{_CAPITAL}]++)$")
FIRST_WORD = re.compile(rf"[{_CAPITAL}][{_SMALL}]*+|")
WHOLE_WORD = re.compile(r"\w*+")
ADDRESS = re.compile(r"://|www\.|@|\]\(")
SITE_ENDINGS = ("com", "org", "uk", "au", "sg")
DOTTED_ENDINGS = ("NET", "Net", "JS", "Js", "Com", "AI", "IO")
INLINE_BULLET = re.compile(
    rf"[{BULLET_MARKS}]\ufe0f?|â€¢|·(?=\s)|(?<!\w)·|·(?=[{_CAPITAL}])"
    rf"|(?<=[^\s*\\]) ?\\?\* (?=[{_CAPITAL}\d])|(?<=[^\s\d-])\\?- (?=[{_CAPITAL}\d])"
    rf"|(?<=[.:;!]) [-–] (?=[{_CAPITAL}\d])"
)
# Marks that prose has too. They are bullets in a line where one of them also opens a list.
DOUBTFUL_BULLETS = [
    (re.compile(rf"(?:^|:){opening}"), re.compile(rf"{mark}(?=[{_CAPITAL}]|{_COUNT})"))
    for opening, mark in [
        (" ?[-–] ", r"(?<=\D) [-–] "),
        (f" ?-[{_CAPITAL}]", r"(?<=[^\d-]) ?-"),
        (" ?o ", " o "),  # Word's second level
        (r" ?\? ", r" \? "),  # a mark that an encoding lacked
    ]
]
ITEM_NUMBER = re.compile(rf"(?<![^\s:;])(\d\d?)[.)] (?=[{_CAPITAL}\d])")
WIDE_GAP = re.compile(rf"(?<=\S)(?:\s{{2,}}+|\t)(?=[{_CAPITAL}]|{_COUNT})")
PADDING = re.compile(rf"\S  ++[{_SMALL}]")  # of a justified line
SECTION = re.compile(rf"(?i:{languages.alternation('files.section_headings')}):")
SPACE_BEFORE_CAPITAL = re.compile(rf"(?<=\S) ++(?=[{_CAPITAL}][{_SMALL} ]|{_COUNT})")
CAPTION = re.compile(r"(?:[\w’'&/-]++ ){0,3}[\w/-]++:")

LEAST_SIGNS = 2  # sure seams in a text, or bullets or capitals in a line, for it to count as damaged
SHORTEST_LIST = 120  # characters in a line; "Full-time · Remote · Senior" is no list
SHORTEST_BLOB, BLOB_SHARE = 800, 0.9  # a line that is most of so many characters is no single paragraph
SHORTEST_ITEM = 20  # characters
LONGEST_HEADING = 6  # words
SHORT_WORD = 3  # letters; as in "eBay", "gRPC" and "NetSuite"
LONGEST_AD = 100_000  # characters; a longer text is left as it is
REACH = 60  # characters around a seam that are looked at


class LineWords(NamedTuple):
    openers: frozenset[str]  # start many lines
    sure_openers: frozenset[str]  # and hardly ever have their capital within one
    headings: frozenset[str]  # end a heading; in lower case
    names: frozenset[str]  # have a capital inside; in lower case


class Seam(NamedTuple):
    """A place where two lines may have met without a space."""

    at: int
    is_sure: bool
    word: str = ""  # that their letters made, if that could be a name


@cache
def line_words() -> LineWords:
    lines = (line.split() for line in LEARNED_WORDS.read_text("utf-8").splitlines() if line[:1].isalpha())
    words: dict[str, list[str]] = {kind: [] for kind in LineWords._fields}
    for kind, *listed in lines:
        words[kind] += listed
    words["openers"] += words["sure_openers"]
    words["names"] += map(str.lower, languages.words("files.names_with_capitals"))
    return LineWords(*map(frozenset, words.values()))


def restore_breaks(lines: list[str], names: str = "") -> list[str]:
    """A line for each item and heading. No word of `names`, such as the employer's, is cut."""
    if (size := sum(map(len, lines))) > LONGEST_AD:
        return lines
    seams = list(map(_seams, lines))
    # A name comes again, and two lines seldom meet in the same words twice.
    counts = Counter(seam.word for found in seams for seam in found if seam.word)
    kept = {word for word, count in counts.items() if count > 1}.union(re.findall(r"\w+", names))
    seams = [[seam for seam in found if seam.word not in kept] for found in seams]
    is_glued = sum(seam.is_sure for found in seams for seam in found) >= LEAST_SIGNS
    mended = []
    for line, found in zip(lines, seams, strict=True):
        pieces = _cut(line, [seam.at for seam in found]) if is_glued and found else [line]
        if len(line) >= SHORTEST_LIST and not line.startswith("|"):
            pieces = _cut_at_bullets(_cut_at_gaps(pieces), line)
            pieces = _cut_at_sections(pieces, line)
            pieces = _cut_at_spaces(
                pieces, is_blob=len(line) > BLOB_SHARE * max(size, SHORTEST_BLOB) and not is_glued
            )
        mended += pieces
    return mended


def _cut(line: str, places: list[int]) -> list[str]:
    return [line[start:end] for start, end in pairwise([0, *places, len(line)])]


def _cut_each(pieces: list[str], places: Iterable[list[int]]) -> list[str]:
    cut = (_cut(piece, at) for piece, at in zip(pieces, places, strict=True))
    return [part for parts in cut for part in parts if part.strip()]


def _seams(line: str) -> list[Seam]:
    first = NEAR_SEAM.search(line)
    matches = SEAM.finditer(line, first.start()) if first else ()
    return [seam for match in matches if (seam := _seam(line, match.start()))]


def _seam(line: str, at: int) -> Seam | None:
    before, after = line[max(at - REACH, 0) : at].rpartition(" ")[2], line[at : at + REACH]
    left, right = _matched(LAST_WORD.search(before)), _matched(FIRST_WORD.match(after))
    known = line_words()
    opens = right in known.openers and (len(right) > 1 or after[1:2] == " ")
    if ADDRESS.search(before) and not (opens and before.rpartition(".")[2] in SITE_ENDINGS):
        return None
    if left and "@" in after.partition(" ")[0]:
        return None
    if not right:  # a number, or a small letter after a mark that is not one of several
        return Seam(at, False) if before.count(",") < 2 else None
    if not left:
        return _seam_after_mark(at, before, after, opens)
    word = before[-len(_matched(WHOLE_WORD.match(before[::-1]))) :] + _matched(WHOLE_WORD.match(after))
    if {(left + right).lower(), word.lower()} & known.names or left in SURNAME_PREFIXES:
        return None
    if left.islower():
        if len(left) > SHORT_WORD:
            return Seam(at, len(right) > 1, "" if opens else word)
        return Seam(at, False, word) if opens and len(left) > 1 else None
    if left.lower() in known.headings and len(left) > SHORT_WORD:
        return Seam(at, opens and len(left) > 2 * SHORT_WORD, "" if opens else word)
    starts_a_line = (opens and len(right) > 1) or (
        len(right) > SHORT_WORD and right.lower() in known.headings
    )
    return Seam(at, False, word) if starts_a_line else None


def _seam_after_mark(at: int, before: str, after: str, opens: bool) -> Seam | None:
    if before[-1] == ".":  # but not in "Ph.D", "B.Tech" or "ASP.NET"
        stem = before[:-1].rpartition(".")[2]
        is_end = len(stem) >= SHORT_WORD and _matched(WHOLE_WORD.match(after)) not in DOTTED_ENDINGS
        return Seam(at, opens) if is_end or (opens and stem.islower()) else None
    if before[-1] in ":;!?)":
        return Seam(at, opens and before[-1] == ":" and before[-4:-1].islower())
    word = _matched(WHOLE_WORD.match(after))  # after a figure, but not as in "B2B"
    return Seam(at, False, before + word) if opens and len(word) > 1 else None


def _matched(match: re.Match[str] | None) -> str:
    return match[0] if match else ""


def _cut_at_gaps(pieces: list[str]) -> list[str]:
    """Typists put two spaces after a sentence. Between words, they are what is left of a line's end."""
    gaps = [list(WIDE_GAP.finditer(piece)) for piece in pieces]
    signs = sum(gap.string[gap.start() - 1] not in ".!?" for found in gaps for gap in found)
    if signs <= LEAST_SIGNS or signs < sum(len(PADDING.findall(piece)) for piece in pieces):
        return pieces
    return _cut_each(pieces, ([gap.end() for gap in found] for found in gaps))


def _cut_at_sections(pieces: list[str], line: str) -> list[str]:
    """A line with several of an ad's usual headings gives each a line of its own."""
    if line.count(":") < LEAST_SIGNS or len(SECTION.findall(line)) < LEAST_SIGNS:
        return pieces
    return _cut_each(pieces, (sorted({at for ends in _sections(piece) for at in ends}) for piece in pieces))


def _sections(text: str) -> Iterator[tuple[int, int]]:
    for heading in SECTION.finditer(text):
        before = text[max(heading.start() - REACH, 0) : heading.start()].rstrip().rpartition(" ")[2]
        if heading[0][0].isupper() and before.lower() not in LINKING_WORDS and "*" not in before:
            is_longer = text[:1].isupper() and heading.start() < SHORTEST_ITEM  # "Travel Requirements:"
            yield 0 if is_longer else heading.start(), heading.end()


def _with_numbers_as_bullets(pieces: list[str]) -> list[str]:
    """Only numbers that count up from 1 mark items."""
    marked = []
    for piece in pieces:
        starts: set[int] = set()
        run: list[int] = []
        for mark in ITEM_NUMBER.finditer(piece):
            if mark[1] == "1" or int(mark[1]) == len(run) + 1:
                run = [mark.start()] if mark[1] == "1" else [*run, mark.start()]
                starts.update(run if len(run) >= LEAST_SIGNS else ())
        parts = _cut(piece, sorted(starts))
        marked.append("•".join([parts[0], *(part.partition(" ")[2] for part in parts[1:])]))
    return marked


def _cut_at_bullets(pieces: list[str], line: str) -> list[str]:
    marked = _with_numbers_as_bullets(pieces)
    for opening, mark in DOUBTFUL_BULLETS:
        if opening.search(line) and len(mark.findall(line)) >= LEAST_SIGNS:
            marked = [mark.sub("•", piece) for piece in marked]
    if marked == pieces and len(INLINE_BULLET.findall(line)) < LEAST_SIGNS:
        return pieces
    cut: list[str] = []
    for piece in marked:
        first, *items = INLINE_BULLET.split(piece)
        if cut and cut[-1] == "• ":  # a seam parted the mark from its item
            cut[-1] += first
        else:
            cut.append(first)
        for item in items:
            cut[-1:] = _with_heading_apart(cut[-1].rstrip())
            cut.append(f"• {item.strip()}")
    return [piece for piece in cut if piece.strip("• ")]


def _with_heading_apart(text: str) -> list[str]:
    """The text before a bullet, cut before the heading that it ends in."""
    words, known = text.split(" "), line_words()
    if not (text.endswith(":") or (words[-1].istitle() and words[-1].lower() in known.headings)):
        return [text]
    first = max(len(words) - LONGEST_HEADING, 2 if words[0] == "•" else 0)
    for place in range(first, len(words)):
        word, previous = words[place].rstrip(":"), words[place - 1] if place else "."
        is_known = word.capitalize() in known.openers or word.lower() in known.headings
        is_last = place == len(words) - 1 and text.endswith(":") and previous.islower()
        if word[:1].isupper() and (previous.endswith((".", "!")) or is_known or is_last):
            return [text] if previous in LINKING_WORDS else [" ".join(words[:place]), " ".join(words[place:])]
    return [text]


def _cut_at_spaces(pieces: list[str], *, is_blob: bool) -> list[str]:
    openings = [list(_openings(piece)) for piece in pieces]
    if not is_blob and sum(is_sure for found in openings for _, is_sure in found) < LEAST_SIGNS:
        return pieces
    return _cut_each(pieces, ([at for at, _ in found] for found in openings))


def _openings(text: str) -> Iterator[tuple[int, bool]]:
    """Where lines may have started before their breaks became spaces, and whether they surely did."""
    known = line_words()
    for gap in SPACE_BEFORE_CAPITAL.finditer(text):
        before = text[max(gap.start() - REACH, 0) : gap.start()].rpartition(" ")[2]
        word = _matched(FIRST_WORD.match(text, gap.end()))
        if before.lower() in LINKING_WORDS or not any(map(str.isalnum, before)) or gap.start() < SHORT_WORD:
            continue
        is_after_word = before.islower() and before[-1].isalpha()
        is_after_heading = before[0].isupper() and before.rstrip(":").lower() in known.headings
        goes_on_small = text[gap.end() + len(word) : gap.end() + len(word) + 2].islower() or not word
        if word in known.sure_openers:
            is_inner_heading = (
                before.istitle() and before.isalpha() and not (goes_on_small or is_after_heading)
            )
            if not is_inner_heading:
                yield gap.end(), is_after_word and goes_on_small
        elif word in known.openers or not word:
            is_heading = not goes_on_small and (
                word.lower() in known.headings or CAPTION.match(text, gap.end())
            )
            is_item = goes_on_small and (is_after_heading or (is_after_word and bool(word)))
            if before[-1] in ".!?;:" or is_item or (is_after_word and is_heading):
                yield gap.end(), False
