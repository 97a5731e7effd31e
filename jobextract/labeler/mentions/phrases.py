"""Cut the stretches of a text that could be a title, a company or a place. The labeler judges them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from jobextract.values.places.grammar import place_share

Span = tuple[int, int]

MOST_PARTS = 6
_SEPARATOR = re.compile(
    r" (?:[|·•»›] ?|[-–—/@>]{1,2} |:{1,2} |(?:[Jj]obs? )?(?:at|in|bei|chez|à) (?=[^a-z]|\w+$)"
    r"|(?:is )?hiring:? (?:an? )?|on (?=\w+,? \d|\d))|[|·•»›] ?|:{1,2} "
)
# Words that sites put before and after a name.
_LEADING_BRANDING = re.compile(
    r"(?:(?:careers?|jobs?|work(?:ing)?|life|employment|opportunities) (?:at|with|@|from)|job application for"
    r"|apply (?:now )?(?:for|to)|welcome to|about|join|why(?: join| work (?:at|for|with))?|posted by|by|at|in"
    r"|logo(?: of)?|(?:we(?:'re|’re| are)|now) hiring(?: an?)?|über|job (?:title|description|opening|vacancy)"
    r"|(?:more )?jobs? (?:from|at)|based(?: in| at)?|werken bij|[-–|]) "
    r"|(?:copyright|©|\(c\))(?:copyright|©|\(c\)|\d{4}|[-–,. ]){0,12}(?:by )?",
    re.IGNORECASE,
)
_TRAILING_BRANDING = re.compile(
    r" (?:careers?(?: site| portal| page| center)?|jobs?|job (?:board|post|details|description|opening)"
    r"|vacanc(?:y|ies)|(?:company )?logo|home ?page|website|recruitment portal|talent acquisition|wanted"
    r"|gesucht|all rights reserved.{0,80}|©? ?\d{4}|[-–|•/>])$",
    re.IGNORECASE,
)
_LONGEST_BRANDING = 20  # characters, but for a copyright line
_KEEPS_ITS_STOP = re.compile(r"(?:\b(?:Inc|Ltd|Co|Corp|Kft|Jr)|\.\w)\.$", re.IGNORECASE)
# A bracket or a reference number, which may or may not be part of the name.
_APPENDAGE = re.compile(r"(?: [-–] | ?)[(\[][^()\[\]]{1,40}[)\]]$|[ #-]{1,3}[A-Z]{0,4}-?\d{3,12}[A-Z]{0,3}$")

_CAPITALISED = r"[\w&-]{0,30}(?:[.'’](?!s\b|re\b|ll\b|ve\b)\w{1,20}){0,3}"
_JOINER = r"(?:['’]s| (?:of|of the|&|and|for|de|en|\+))"
_NAME = re.compile(
    rf"[A-ZÀ-Þ](?<![\w'’].){_CAPITALISED}(?:{_JOINER}? [A-ZÀ-Þ]{_CAPITALISED}){{0,7}}"
    r"(?:,? (?:Inc|LLC|LLP|Ltd|ltd|plc|s\.r\.o)\b\.?)?"
)
_OPENER = re.compile(r"(?:At|About|Join|Why|The|As|With|Bei|Chez|En|Copyright) ")
_BEFORE_NAME = frozenset("at about join joining why by © copyright bei chez we're we’re client".split())
_AFTER_NAME = re.compile(
    r"['’]s\b| \([A-Z“\"]|, (?:we|an?|the) | (?:is|are|has|was|does|ist|est|es|sucht|recherche|busca"
    r"|builds|makes|offers|provides|helps|seeks|needs|operates|delivers|runs|serves|works|develops"
    r"|believes|values|team)\b"
)
_NOT_NAMES = frozenset(
    """a all an and any as at candidate candidates each every experience he here how i if in it must our she
    that the there these they this to we what when where which who work you your""".split()
)
LEGAL_FORMS = frozenset("inc llc llp ltd limited gmbh ag bv nv sa sro pte pty pvt plc corp co".split())


@lru_cache(maxsize=20_000)
def parts(text: str) -> tuple[Span, ...]:
    """The parts of a short line between its separators, alone and joined, with and without branding."""
    starts, ends = [0], []
    for separator in _SEPARATOR.finditer(text):
        if separator[0] == " in " and not place_share(text[separator.end() :].partition(" | ")[0]):
            continue  # "Lecturer in Law" is one title
        ends.append(separator.start())
        starts.append(separator.end())
    ends.append(len(text))
    spans = list(zip(starts[:MOST_PARTS], ends, strict=False))
    if len(spans) > 1:  # a title may itself hold a dash
        spans += [(0, end) for end in ends[1:3]] + [(starts[1], end) for end in ends[2:3]] + [(0, len(text))]
    found = []
    for span in spans:
        start, end = _unbranded(text, *span)
        found.append((start, end))
        if end < span[1] and text[end + 1 : span[1]].isdigit():  # a year may be part of a title
            found.append((start, span[1]))
        if not text[end - 1 : end].islower() and (appendage := _APPENDAGE.search(text, start, end)):
            found.append((start, appendage.start()))
        if text.count(", ", start, end) == 1:  # "Acme, Berlin"
            comma = text.find(", ", start, end)
            if text[comma + 2 : end].lower().rstrip(".") not in LEGAL_FORMS and end - comma > 5:
                found += [(start, comma), (comma + 2, end)]
    return tuple(
        span
        for span in dict.fromkeys(found)
        if span[1] - span[0] > 1
        and (span[0] == 0 or not text[span[0]].islower() or " " not in text[span[0] : span[1]])
    )


def _unbranded(text: str, start: int, end: int) -> Span:
    leading = _LEADING_BRANDING.match(text, start, end)
    if leading and not text[leading.end() : leading.end() + 1].islower():
        start = leading.end()
    reach = len(text) if "eserved" in text or "ESERVED" in text else _LONGEST_BRANDING
    while end > start:
        if text[end - 1] in ".!?,;: " and not _KEEPS_ITS_STOP.search(text, max(start, end - 6), end):
            end -= 1
        elif trailing := _TRAILING_BRANDING.search(text, max(start, end - reach), end):
            end = trailing.start()
        else:
            break
    return start, end


def names_in_prose(sentence: str, *, any_long_name: bool = False) -> Iterator[Span]:
    """Capitalised names that a sentence introduces or has act: "at Acme", "Acme is", "a Ward Clerk"."""
    for match in _NAME.finditer(sentence):
        start, end = match.span()
        is_long = " " in match[0]
        opener = is_long and _OPENER.match(sentence, start, end)
        if opener:
            start = opener.end()
        before = sentence[max(0, start - 12) : start].rstrip().rpartition(" ")[2].lower()
        name = sentence[start:end].lower()
        if name not in _NOT_NAMES and (
            opener
            or before in _BEFORE_NAME
            or (any_long_name and (is_long or before in ("a", "an")))
            or _AFTER_NAME.match(sentence, end)
            or (is_long and name.rpartition(" ")[2].rstrip(".") in LEGAL_FORMS)
        ):
            yield start, end
