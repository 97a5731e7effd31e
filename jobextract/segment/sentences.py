"""Cut a line at its bullets and sentence ends, and count its words."""

import re
from itertools import chain
from pathlib import Path

from jobextract import languages
from jobextract.patterns import on_first_use

LEARNED_TABLE = Path(__file__).with_name("abbreviations.txt")
_LEARNED = [line.split() for line in LEARNED_TABLE.read_text("utf-8").splitlines() if line[:1].isalpha()]

# These may stand last in a sentence, so the next word decides.
CLOSING_ABBREVIATIONS = frozenset(
    [
        *(word for word, *marks in _LEARNED if "closing" in marks),
        *languages.words("sentences.closing_abbreviations"),
    ]
)
# A full stop after any other of these never ends one. Initials and dotted forms (B.S., e.g.) go by shape.
ABBREVIATIONS = CLOSING_ABBREVIATIONS.union(
    (word for word, *_ in _LEARNED), languages.words("sentences.abbreviations")
)
SENTENCE_OPENERS = frozenset(languages.words("sentences.openers"))

BULLETS = "•●▪■◦‣⁃∙○◆◇❖➢➤►▶✓✔✅☑\uf0a7\uf0b7\uf0d8\uf0fc\uf076"
# The marks of East Asian lists, which need no space after them: "・", "①", "1、", "（2）", "三、".
_WIDE_NUMBER = (
    r"[①-⑳❶-❿]|（(?:\d{1,2}|[一二三四五六七八九十])）|(?:\d{1,2}|[一二三四五六七八九十])[、．）](?!\d)"
)
_WIDE_MARK = rf"(?:[・･ㆍ※★☆◎〇◉□▼▽▷❑－＊]|{_WIDE_NUMBER}|\d{{1,2}}\.(?=[^\x00-\u058f])) ?"
_INNER_BULLET = on_first_use(
    rf"[{BULLETS}]|(?<=[；。：]) ?(?:・|{_WIDE_NUMBER}|\d{{1,2}}\.(?=[^\x00-\u058f]))"
)
# Marks that are bullets only at the start of a line; once a line starts with one, it may hold more.
_LEADING_MARK = re.compile(
    rf"(?:[{BULLETS}·§»→⇒\ufe0f] ?|[-–—*+>] |[-–*](?=[^\W\d])|o (?=[A-Z])"
    rf"|{_WIDE_MARK}"
    r"|\(?(?:\d{1,2}|[a-h]|[ivx]{2,4})\) ?|\d{1,2}\.(?: |(?=[A-Z]))|[a-h]\. (?=[A-Z])){1,3}"
)
_REPEATED_MARK = on_first_use(r" (?:(?:[·*]|\d{1,2}[.)]) (?=[A-Z])|[・･ㆍ](?=\w)|\d{1,2}、)")
# In "11. März 2025" and "11. 3. 2025" the number is a day, and in "1. May lift 50 pounds" a mark.
_DOTTED_DAY = on_first_use(
    r"\b\d\d?\. ?(?:\d\d?\. ?(?:19|20)\d\d\b|([^\W\d]{3,})\.?(?: (?:19|20)\d\d\b|$|,| [-–|]))"
)
_MONTHS = frozenset(chain(*languages.meanings("dates.months").values()))
STOPS = ".。।۔"
# A stop before a capital, another script's stop, or a stop whose space was lost: "the team.You will".
_SENTENCE_END = re.compile(
    r"[.!?。！？؟۔।](?:[\"'”’)]? (?=[\"“(¿¡]?[^\W\d_a-z])|(?<=[。！？؟۔।])(?![！？」』）】”)])"
    r"|(?<=[a-z]{3}\.)(?=[A-Z][a-z]{1,15} ))"
)
_DOTTED = re.compile(r"(?:[^\W\d]{1,4}\.){1,5}[^\W\d]{1,4}|[^\W\d]|\d{1,2}")
_INVISIBLE = on_first_use("[\u200b\u200e\u200f\u2060\ufeff\u00ad\x00-\x08\x0e-\x1f\x7f-\x9f]")
_WORD_CHARACTER = re.compile(r"\w")
_STRUCK_OUT = on_first_use(r"(?<!~)~~[^~ ][^~]{0,200}~~(?!~)|(?:.\u0336)+")  # Markdown; a combining stroke
# Scripts without spaces, with the letters that say about as much as one English word. Wide ranges are slow to
# compile, so these wait for a text that needs them.
_SOUTH_EAST_ASIAN = "[\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff]"  # Thai, Lao, Burmese, Khmer
_LETTERS_A_WORD = {"[\u3400-\u9fff]": 1.8, "[\u3041-\u30ff]": 3.5, _SOUTH_EAST_ASIAN: 5.5}
_MAY_BE_UNSPACED = re.compile("[^\x00-\u0e00\u2000-\u2bff]")  # none of the earlier scripts, nor a symbol
_LATIN_WORD = re.compile("[A-Za-z0-9]+")

# Most lines need none of that: no mark, and only plain Latin text in which no sentence can end.
_PLAIN = r"[ \"-\-/->@-}£§©®°À-ɏ–—‘’“”€™]*+"
is_one_piece = re.compile(
    r"(?:(?=[A-Z])|(?=[a-z0-9À-ÖØ-öø-ɏ])(?!(?:\d\d?|[a-h]|[ivx]{2,4})[.)]|o ))"
    rf"{_PLAIN}(?:[.!?](?![ \"'”’)A-Z]){_PLAIN})*+"
).fullmatch


def word_count(text: str) -> int:
    """The words between spaces or, in a script that has none, an estimate from the letters."""
    spaced = text.count(" ") + 1
    if text.isascii() or not _MAY_BE_UNSPACED.search(text):
        return spaced
    unspaced = sum(len(re.findall(script, text)) / letters for script, letters in _LETTERS_A_WORD.items())
    return max(spaced, round(unspaced) + len(_LATIN_WORD.findall(text))) if unspaced else spaced


def split_bullets(line: str) -> list[tuple[str, bool]]:
    """The items in a line without their marks, each with whether it had one."""
    if not line.isprintable():
        line = " ".join(_INVISIBLE.sub("", line).split())
    if "~" in line or "\u0336" in line:
        line = " ".join(_STRUCK_OUT.sub("", line).split())
    mark = _leading_mark(line)
    if not mark and line.isascii() and line[:1].isalnum():
        return [(line, False)]
    rest = line[mark.end() :] if mark else line
    parts = [rest] if rest.isascii() else _INNER_BULLET.split(rest)
    if mark:
        parts = [item for part in parts for item in _split_at_repeated_marks(part)]
    return [
        (part.strip(), bool(mark or index))
        for index, part in enumerate(parts)
        if _WORD_CHARACTER.search(part)
    ]


def _leading_mark(line: str) -> re.Match[str] | None:
    mark = _LEADING_MARK.match(line)
    if mark and "." in mark[0]:
        day = next((at for at in range(mark.end()) if _opens_date(line, at)), len(line))
        return _LEADING_MARK.match(line, 0, day)
    return mark


def _split_at_repeated_marks(text: str) -> list[str]:
    items, start = [], 0
    for mark in _REPEATED_MARK.finditer(text):
        if not _opens_date(text, mark.start() + 1):
            items.append(text[start : mark.start()])
            start = mark.end()
    return [*items, text[start:]]


def _opens_date(text: str, at: int) -> bool:
    day = _DOTTED_DAY.match(text, at)
    return day is not None and (day[1] is None or day[1].lower() in _MONTHS)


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
