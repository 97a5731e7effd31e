"""Cut the stretches of a text that could be a title, a company or a place. The labeler judges them."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

MOST_PARTS = 8
_SEPARATOR = re.compile(
    r" ?[|·•»›] ?| [-–—/@>]{1,2} |:{1,2} | (?:[Jj]obs? )?(?:at|in|bei|chez|à) (?=[^a-z]|\w+$)| (?:is )?hiring:? (?:an? )?"
)
# Words that sites put around a name.
_LEADING_BRANDING = re.compile(
    r"(?:(?:careers?|jobs?|work(?:ing)?|life|employment|opportunities) (?:at|with|@)|job application for"
    r"|apply (?:now )?(?:for|to)|welcome to|about|join|why(?: join| work (?:at|for|with))?|posted by|by|at|logo(?: of)?"
    r"|(?:we(?:'re|’re| are)|now) hiring(?: an?)?|über|(?:copyright|©|\(c\)|\d{4}|[-–,]| )+(?:by)?) ?(?<![^\W\d])"
    r"|job (?:title|description|opening|vacancy) ",
    re.IGNORECASE,
)
_TRAILING_BRANDING = re.compile(
    r"(?: (?:careers?(?: site| portal| page| center)?|jobs?|job (?:board|post|details|description|opening)|vacanc(?:y|ies)"
    r"|(?:company )?logo|home ?page|website|recruitment portal|talent acquisition|wanted|gesucht|\d{4})"
    r"|[.,]? all rights reserved.{0,80}|[.!?,;:]{1,3}| [-–|•])$",
    re.IGNORECASE,
)
_KEEPS_ITS_STOP = re.compile(r"(?:\b(?:Inc|Ltd|Co|Corp|Kft|Jr)|\.\w)\.$", re.IGNORECASE)
_BRACKETED_END = re.compile(r" ?[(\[][^()\[\]]{1,40}[)\]]$")

_CAPITALISED = r"[A-ZÀ-Þ][\w&-]{0,30}(?:[.'’](?!s\b)\w{1,20}){0,3}"
_NAME = re.compile(
    rf"(?<![\w'’]){_CAPITALISED}(?:(?: (?:of|of the|&|and|for|de|\+))? {_CAPITALISED}){{0,7}}"
    r"(?:,? (?:Inc|LLC|LLP|Ltd|ltd|plc|s\.r\.o)\b\.?)?"
)
_OPENER = re.compile(r"(?:At|About|Join|Why|The|As|With|Here at|Bei|Chez|Copyright) ")
_BEFORE_NAME = frozenset(
    "at about join joining why with by a an © copyright bei chez we're we’re client".split()
)
_AFTER_NAME = re.compile(
    r"['’]s\b| \([A-Z“\"]|,? (?:is|are|has|have|was|we|an?|does|will|ist|est|sucht|recherche|[a-z]{3,12}(?<![su])s)\b"
)
_NOT_NAMES = frozenset(
    """a all an and any as at candidate candidates each every experience he here how i if in it must our she that the
    there these they this to we what when where which who work you your""".split()
)
LEGAL_FORMS = frozenset("inc llc llp ltd limited gmbh ag bv nv sa sro pte pty pvt plc corp co".split())


def parts(text: str) -> list[Span]:
    """The parts of a short line between its separators, alone and joined, without the branding around them."""
    starts, ends = [0], []
    for separator in _SEPARATOR.finditer(text):
        ends.append(separator.start())
        starts.append(separator.end())
    ends.append(len(text))
    spans = list(zip(starts[:MOST_PARTS], ends, strict=False))
    if len(spans) > 1:  # a title may itself hold a dash
        spans += [
            (start, end) for first, start in enumerate(starts[:2]) for end in ends[first + 1 : first + 3]
        ]
        spans.append((0, len(text)))
    found = []
    for span in spans:
        start, end = _unbranded(text, *span)
        if end - start > 1:
            found.append((start, end))
            bracket = _BRACKETED_END.search(text, start, end) if text[end - 1] in ")]" else None
            if bracket and bracket.start() > start:
                found.append((start, bracket.start()))
    return list(dict.fromkeys(found))


def _unbranded(text: str, start: int, end: int) -> Span:
    leading = _LEADING_BRANDING.match(text, start, end)
    if leading and not text[leading.end() : leading.end() + 1].islower():
        start = leading.end()
    while trailing := _TRAILING_BRANDING.search(text, start, end):
        if trailing.group() == "." and _KEEPS_ITS_STOP.search(text, start, end):
            break
        end = trailing.start()
    return start, end


def names_in_prose(sentence: str) -> Iterator[Span]:
    """Capitalised names that a sentence introduces or has act: "at Acme", "Acme is", "a Ward Clerk"."""
    for match in _NAME.finditer(sentence):
        start, end = match.span()
        opener = _OPENER.match(sentence, start, end)
        if opener:
            start = opener.end()
        name = sentence[start:end].lower()
        if name in _NOT_NAMES:
            continue
        before = sentence[max(0, start - 12) : start].rstrip().rpartition(" ")[2].lower()
        if (
            opener
            or before in _BEFORE_NAME
            or before.isdigit()
            or _AFTER_NAME.match(sentence, end)
            or (" " in name and (before == "the" or name.rpartition(" ")[2].rstrip(".") in LEGAL_FORMS))
        ):
            yield start, end
