"""Cut a line at its bullets and sentence ends."""

import re

# A full stop after one of these never ends a sentence. Initials and dotted forms (B.S., e.g.) go by shape.
ABBREVIATIONS = frozenset(
    """abs acct admin adv approx appr apr assoc asst attn aug ave avg blvd bsc bzw ca cert cf co comp corp
    dec dept dip dipl dr eg engg esp est evtl ex excl exp ext feb fr ft gen ggf gov govt grad hon hons hr hrs
    ie inc incl ing inkl jan jr jul jun lb lbs lic llc ltd max mgmt mgr min mind misc mos mr mrs ms msc mt no
    nos nov nr oct ph prof pte pty pvt rd ref reg req resp rm rs sci sep sept spec sr st ste tech tel univ
    viz vs wk wks yr yrs zzgl""".split()
)
# These may also stand last in a sentence, so the next word decides.
CLOSING_ABBREVIATIONS = frozenset(
    """admin co corp exp hr hrs inc lb lbs llc ltd max min misc mos req spec tech wk wks yr yrs p.a a.m p.m
    u.s u.k u.s.a d.c""".split()
)
SENTENCE_OPENERS = frozenset(
    "A All An As At For If In It Must Our Please The Their There These They This To We With You Your".split()
)

BULLETS = "•●▪■◦‣⁃∙○◆◇❖➢➤►▶✓✔✅☑\uf0a7\uf0b7\uf0d8\uf0fc\uf076"
_INNER_BULLET = re.compile(f"[{BULLETS}]")
# Marks that are bullets only at the start of a line; once a line starts with one, it may hold more.
_LEADING_MARK = re.compile(
    rf"(?:[{BULLETS}·§»→⇒\ufe0f] ?|[-–—*+>] |[-–*](?=[^\W\d])|o (?=[A-Z])"
    r"|\(?(?:\d{1,2}|[a-h]|[ivx]{2,4})\) ?|\d{1,2}\.(?: |(?=[A-Z]))|[a-h]\. (?=[A-Z])){1,3}"
)
_REPEATED_MARK = re.compile(r" (?:[·*]|\d{1,2}[.)]) (?=[A-Z])")
# A stop before a capital, a CJK stop, or a stop whose space was lost: "the team.You will".
_SENTENCE_END = re.compile(
    r"[.!?。！？](?:[\"'”’)]? (?=[\"“(¿¡]?[^\W\d_a-z])|(?<=[。！？])|(?<=[a-z]{3}\.)(?=[A-Z][a-z]{1,15} ))"
)
_DOTTED = re.compile(r"(?:[^\W\d]{1,4}\.){1,5}[^\W\d]{1,4}|[^\W\d]|\d{1,2}")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\u00ad\x00-\x08\x0e-\x1f\x7f-\x9f]")
_WORD_CHARACTER = re.compile(r"\w")


def split_bullets(line: str) -> list[tuple[str, bool]]:
    """The items in a line without their marks, each with whether it had one."""
    if not line.isprintable():
        line = " ".join(_INVISIBLE.sub("", line).split())
    mark = _LEADING_MARK.match(line)
    if not mark and line.isascii() and line[:1].isalnum():
        return [(line, False)]
    rest = line[mark.end() :] if mark else line
    parts = [rest] if rest.isascii() else _INNER_BULLET.split(rest)
    if mark:
        parts = [item for part in parts for item in _REPEATED_MARK.split(part)]
    return [
        (part.strip(), bool(mark or index))
        for index, part in enumerate(parts)
        if _WORD_CHARACTER.search(part)
    ]


def split_sentences(text: str) -> list[str]:
    sentences, start = [], 0
    for end in _SENTENCE_END.finditer(text):
        if end.group()[0] != "." or _ends_sentence(text, end.start(), end.end()):
            sentences.append(text[start : end.end()].strip())
            start = end.end()
    return [*sentences, text[start:]] if text[start:] else sentences


def _ends_sentence(text: str, stop: int, after: int) -> bool:
    word = text[max(0, stop - 30) : stop].rpartition(" ")[2].rpartition("/")[2].lstrip("(\"'“").lower()
    if text[after].islower():
        return False
    if word not in ABBREVIATIONS and not _DOTTED.fullmatch(word):
        return True
    may_close = word in CLOSING_ABBREVIATIONS or word.isdigit() or len(word) == 1
    return may_close and text[after : after + 12].partition(" ")[0] in SENTENCE_OPENERS
