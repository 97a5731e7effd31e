"""Cut the stretches of a text that could be a title, a company or a place. The labeler judges them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from jobextract.languages import alternation, words
from jobextract.patterns import on_first_use
from jobextract.values.places.grammar import place_share

Span = tuple[int, int]

MOST_PARTS = 6
# In a script without spaces, branding may stand anywhere in a headline: "华光招聘会计".
_UNSPACED_BRANDING = sorted(
    filter(
        re.compile("[\u0e00-\u0e7f\u3040-\u9fff]+").fullmatch,
        (*words("branding.before"), *words("branding.after"), *words("names.hiring")),
    ),
    key=len,
    reverse=True,
)
_SEPARATOR = re.compile(
    r" (?:[|·•»›] ?|[-–—/@>]{1,2} |:{1,2} "
    rf"|(?:{alternation('names.jobs')} )?{alternation('names.at')} (?=[^a-z]|\w+$)"
    rf"|{alternation('names.hiring')}:? (?:{alternation('names.articles')} )?"
    rf"|{alternation('names.on_a_date')} (?=\w+,? \d|\d))|[|·•»›｜／] ?|:{{1,2}} |："
    f"|(?=[^\x00-\u0dff])(?:{'|'.join(_UNSPACED_BRANDING)}) ?"
)
_BEFORE_PLACE = frozenset(f" {word} " for word in words("names.at_a_place"))
_LEADING_BRANDING = re.compile(
    rf"(?:{alternation('branding.careers')} (?:{alternation('branding.at')}|@)"
    rf"|{alternation('branding.before')}|[-–|]) "
    r"|(?:copyright|©|\(c\))(?:copyright|©|\(c\)|\d{4}|[-–,. ]){0,12}(?:by )?",
    re.IGNORECASE,
)
_TRAILING_BRANDING = re.compile(
    rf" (?:{alternation('branding.after')}|{alternation('branding.rights')}.{{0,80}}|©? ?\d{{4}}|[-–|•/>])$",
    re.IGNORECASE,
)
_DOUBTFUL_BRANDING = frozenset(words("branding.doubtful"))
_RIGHTS = re.compile(alternation("branding.rights"))
_LONGEST_BRANDING = 1 + max(map(len, words("branding.after")))  # characters, but for a copyright line
_KEEPS_ITS_STOP = re.compile(rf"(?:\b{alternation('names.dotted')}|\.\w)\.$", re.IGNORECASE)
_LONGEST_DOTTED = 2 + max(map(len, words("names.dotted")))
_LONGEST_CODE = 3  # characters after a comma that are no name of their own, as in "Austin, TX"
# A bracket, a reference number or a head count, which may or may not be part of the name.
_APPENDAGE = re.compile(
    r"(?: [-–] | ?)[(\[（【]([^()\[\]（【]{1,40})[)\]）】]$"
    r"|[ #-]{1,3}[A-Z]{0,4}-?\d{3,12}[A-Z]{0,3}$"
    rf"|[ ，,-]{{0,3}}\d\d? ?{alternation('names.head_counts')}(?: ?[(（].{{1,30}})?$"
)

# A tag or a postcode, which may or may not be part of the name after it.
_PREFIX = re.compile(r"[(\[（【]([^()\[\]（【]{1,20})[)\]）】] ?|\d{2,3}-?\d{2,3} (?=[^\W\d])")
_CAPITAL = "A-ZÀ-ÞĄĆČĐĞİŁŘŚŞŠŹŻŽΑ-ΩА-ЯЄІЇ"
_CAPITALISED = r"[\w&-]{0,30}(?:[.'’](?!s\b|re\b|ll\b|ve\b)\w{1,20}){0,3}"
_AFTER_SHORT_WORD = "|".join(f"(?<={word}\\.)" for word in words("names.short_words"))
_JOINER = (
    rf"(?:['’]s| (?:{alternation('names.joiners')}|[&+])|\.(?:{_AFTER_SHORT_WORD})"
    r"|,(?=(?: [A-Z]\w{1,20},?){1,3} & ))"  # "Pruitt, Okafor & Lind"
)
_NAME = re.compile(
    rf"[{_CAPITAL}](?<![\w'’].){_CAPITALISED}(?:{_JOINER}? [{_CAPITAL}]{_CAPITALISED}){{0,7}}"
    rf"(?:,? {alternation('names.endings')}\b\.?)?"
)
_OPENER = re.compile(f"{alternation('names.openers')} ")
_ARTICLES, _BEFORE_TOWN = frozenset(words("names.articles")), frozenset(words("hints.before_place"))
_BEFORE_NAME = frozenset([*words("names.before"), "©"])
_LONGEST_BEFORE_NAME = 3 + max(map(len, _BEFORE_NAME))
_AFTER_NAME = re.compile(
    rf"['’]s\b| \([A-Z“\"]|, {alternation('names.appositions')} | {alternation('names.verbs')}\b"
)
_NOT_NAMES = frozenset(words("names.not_names"))
# Where capitals do not mark a name, its legal form does: "Công ty Hoa Sen", "株式会社さくら", "华光有限公司".
_FOREIGN_LETTER = re.compile("[^\x00-\xbf\u2000-\u2bff]")  # as against a dash or a curly quote
_LEGAL_MARK = on_first_use(f"{alternation('names.legal_prefixes')}|{alternation('names.legal_suffixes')}")
_UNSPACED_NAME = r"[^\W\u3041-\u309f]{2,20}"  # hiragana mostly end a name
_BY_LEGAL_FORM = on_first_use(
    rf"(?<![^\W\u3041-\u309f])(?:{_UNSPACED_NAME}{alternation('names.legal_suffixes')}"
    rf"|(?i:{alternation('names.legal_prefixes')})"
    rf"(?:(?: [«\"]?[{_CAPITAL}][\w&-]*[»\"]?){{1,8}}| ?(?![a-zà-ỹа-я]){_UNSPACED_NAME}))"
)
LEGAL_FORMS = frozenset(words("names.legal_forms"))


@lru_cache(maxsize=20_000)
def parts(text: str) -> tuple[Span, ...]:
    """The parts of a short line between its separators, alone and joined, with and without branding."""
    starts, ends = [0], []
    for separator in _SEPARATOR.finditer(text):
        if separator[0] in _BEFORE_PLACE and not place_share(text[separator.end() :].partition(" | ")[0]):
            continue  # "Lecturer in Law" is one title
        ends.append(separator.start())
        starts.append(separator.end())
    ends.append(len(text))
    spans = list(zip(starts[:MOST_PARTS], ends, strict=False))
    if len(spans) > 1:  # a title may itself hold a dash
        spans += [(0, end) for end in ends[1:3]] + [(starts[1], end) for end in ends[2:3]] + [(0, len(text))]
    return tuple(
        (start, end)
        for start, end in dict.fromkeys([form for span in spans for form in _forms(text, *span)])
        if end - start > 1 and (start == 0 or not text[start].islower() or " " not in text[start:end])
    )


def _forms(text: str, whole_start: int, whole_end: int) -> Iterator[Span]:
    """A part without its branding, and with or without whatever else may or may not belong to it."""
    start, end = _unbranded(text, whole_start, whole_end)
    yield start, end
    if start > whole_start and text[whole_start : start - 1].lower() in _DOUBTFUL_BRANDING:
        yield whole_start, end
    if (cut_off := text[end:whole_end].lstrip(", ")).isdigit() or cut_off.lower() in _DOUBTFUL_BRANDING:
        yield start, whole_end  # a year may be part of a title too
    appendage = not text[end - 1 : end].islower() and _APPENDAGE.search(text, start, end)
    prefix = not text[start : start + 1].isalpha() and _PREFIX.match(text, start, end)
    if appendage:
        yield start, appendage.start()
    if prefix:
        yield prefix.end(), end
    for tag in (appendage, prefix):
        if tag and tag[1] and place_share(tag[1]):  # "Nurse (Leeds)"
            yield tag.span(1)
    if text.count(", ", start, end) == 1:  # "Acme, Berlin"
        comma = text.find(", ", start, end)
        tail = text[comma + 2 : end]
        if len(tail) > _LONGEST_CODE and tail.lower().rstrip(".") not in LEGAL_FORMS:
            yield from ((start, comma), (comma + 2, end))


def _unbranded(text: str, start: int, end: int) -> Span:
    leading = _LEADING_BRANDING.match(text, start, end)
    if leading and not text[leading.end() : leading.end() + 1].islower():
        start = leading.end()
    reach = len(text) if _RIGHTS.search(text.lower()) else _LONGEST_BRANDING
    while end > start:
        if text[end - 1] in ".!?,;: " and not _KEEPS_ITS_STOP.search(
            text, max(start, end - _LONGEST_DOTTED), end
        ):
            end -= 1
        elif trailing := _TRAILING_BRANDING.search(text, max(start, end - reach), end):
            end = trailing.start()
        else:
            break
    return start, end


def names_by_legal_form(text: str) -> list[Span]:
    if text.isascii() or not (_FOREIGN_LETTER.search(text) and _LEGAL_MARK.search(text.lower())):
        return []
    return [match.span() for match in _BY_LEGAL_FORM.finditer(text)]


def names_in_prose(sentence: str, *, any_long_name: bool = False) -> Iterator[Span]:
    """Capitalised names that a sentence introduces or has act: "at Acme", "Acme is", "a Ward Clerk"."""
    for match in _NAME.finditer(sentence):
        start, end = match.span()
        is_long = " " in match[0]
        opener = is_long and _OPENER.match(sentence, start, end)
        if opener:
            start = opener.end()
        before = sentence[max(0, start - _LONGEST_BEFORE_NAME) : start].rstrip().rpartition(" ")[2].lower()
        name = sentence[start:end].lower()
        if name not in _NOT_NAMES and (
            opener
            or before in _BEFORE_NAME
            or (any_long_name and (is_long or before in _ARTICLES))
            or (any_long_name and before in _BEFORE_TOWN and not place_share(match[0]))  # a village, perhaps
            or _AFTER_NAME.match(sentence, end)
            or (is_long and name.rpartition(" ")[2].rstrip(".") in LEGAL_FORMS)
        ):
            yield start, end
