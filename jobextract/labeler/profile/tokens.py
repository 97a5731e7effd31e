"""Sentences as arrays with an entry a word. Unlike the labeler's bags of words, they keep case and marks."""

import re
import struct
import zlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain

import numpy as np

from jobextract import languages
from jobextract.labeler.features.hashing import Ints, RowBuilder
from jobextract.values.words import fold

STEM_LENGTH = 6
SUFFIX_LENGTH = 3
PADDING = 2  # sentence breaks before the first word, so that every word has two neighbours on each side
_LONGEST_WORD = 40  # characters; a longer run is an address, or text without spaces
_MOST_CACHED_PIECES = 50_000
# Japanese has no spaces, but its hiragana stand between the words that matter.
_LETTERS = r"[^\Wぁ-ゟ]+"
_WORD = re.compile(rf"(?:(?<![^ (/])\.(?=[A-Za-z]))?{_LETTERS}(?:[.'’&]{_LETTERS})*[+#]*|\n")
_PIECE = re.compile(rf" [A-Za-z]++(?= )|[\Wぁ-ゟ]*?(?:{_LETTERS}(?:[.'’&]{_LETTERS})*[+#]*|\n)")
_AMERICAN_Z = re.compile(r"(?<=...[iy])z(?=[aei])")
_TRAITS, _GAP = struct.Struct("<5I"), struct.Struct("<I")


# Plain numbers, since NumPy is slow to compare an array with a member of an enum.
class Shape:
    BREAK, LOWER, TITLE, ACRONYM, UPPER, MIXED, NUMBER, LOWER_CODE, CODE = range(9)


class Gap:
    """What stands before a word. Up to AMPERSAND, it may be inside a phrase."""

    SPACE, HYPHEN, SLASH, AMPERSAND, COMMA, OPENING, CLOSING, COLON, STOP, SEMICOLON, OTHER = range(11)


_GAPS = {marks: gap for gap, marks in enumerate(["", *"-/&,():.;"])}


def crc(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "replace"))


def add_hashes(rows: RowBuilder, family: str, hashes: Sequence[Sequence[int]], weight: float) -> None:
    """Give each row its list of features."""
    row = np.arange(len(hashes)).repeat([*map(len, hashes)])
    rows.add(0, family, row, np.fromiter(chain.from_iterable(hashes), np.int64, len(row)), weight)


def add_names(rows: RowBuilder, family: str, names: Sequence[Sequence[str]], weight: float) -> None:
    add_hashes(rows, family, [[*map(crc, own)] for own in names], weight)


def singular(word: str) -> str:
    """What a lower-case English word shares with its plural and its British spelling. It may be no word."""
    word = _AMERICAN_Z.sub("s", word) if "z" in word else word
    if len(word) < 4 or word[-1] != "s" or word[-2] == "s":
        return word
    if len(word) > 4 and word.endswith(("ies", "sses", "shes", "xes")):
        return word[:-3] + "y" if word[-3] == "i" else word[:-2]
    return word[:-1]


def lemma(word: str) -> str:
    return singular(word.lower() if word.isascii() and word.isalnum() else fold(word))


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def word_of(piece: str) -> str:
    """A piece is a word with the marks and spaces before it."""
    bare = piece.lstrip(" ,-/(")
    return bare if bare.isalpha() and bare.isascii() else words_of(piece)[0]


@cache
def _fillers() -> frozenset[str]:
    return frozenset(map(lemma, languages.words("skills.fillers")))


def _shape(word: str) -> int:
    if word == "\n" or len(word) > _LONGEST_WORD:
        return Shape.BREAK
    if not word.isalpha():
        return Shape.NUMBER if word[0].isdigit() else Shape.LOWER_CODE if word.islower() else Shape.CODE
    if word.islower() or word.istitle():
        return Shape.LOWER if word.islower() else Shape.TITLE
    return Shape.MIXED if not word.isupper() else Shape.ACRONYM if len(word) < 5 else Shape.UPPER


@lru_cache(256)
def _gap(before: str) -> int:
    marks = fold(before).strip()
    if marks == "-" != fold(before):  # a dash, not a hyphen
        return Gap.OTHER
    return Gap.COMMA if "," in marks else _GAPS.get(marks[:1] if len(marks) < 2 else marks, Gap.OTHER)


@lru_cache(_MOST_CACHED_PIECES // 2)  # a word comes in several pieces
def _traits(word: str) -> bytes:
    plain, shape = lemma(word), _shape(word)
    is_filler = shape == Shape.BREAK or (plain in _fillers() and shape != Shape.ACRONYM)  # not "IT"
    hashes = crc(plain) if word != "\n" else 0, crc(plain[:STEM_LENGTH]), crc(word[-SUFFIX_LENGTH:].lower())
    return _TRAITS.pack(*hashes, shape, is_filler)


class _Pieces(dict[str, bytes]):
    def __missing__(self, piece: str) -> bytes:
        word = word_of(piece)
        before = piece[: -len(word)]
        if len(piece) > _LONGEST_WORD:  # too rare and too large to keep
            return _traits.__wrapped__(word) + _GAP.pack(_gap.__wrapped__(before))
        if len(self) > _MOST_CACHED_PIECES:
            self.clear()
        packed = self[piece] = _traits(word) + _GAP.pack(_gap(before))
        return packed


_PIECES = _Pieces()


class Tokens:
    """The words of some sentences, end to end. Each sentence ends in a break, whose hash is 0."""

    def __init__(self, sentences: Iterable[str]) -> None:
        text = "".join([sentence.replace("\n", " ") + "\n" for sentence in sentences])
        self.pieces: list[str] = _PIECE.findall("\n" * PADDING + text + "\n")
        packed = b"".join(map(_PIECES.__getitem__, self.pieces))
        columns = np.frombuffer(packed, "<u4").reshape(-1, 6).T.astype(np.int64, order="C")
        self.word, self.stem, self.suffix, self.shape, self.is_filler, self.gap = columns
        is_break = self.word == 0
        self.breaks: Ints = is_break.nonzero()[0][PADDING - 1 : -1]  # before and after each sentence
        self.sentence: Ints = is_break.cumsum() - PADDING  # of each word

    def text(self, first: int, last: int) -> str:
        return word_of(self.pieces[first]) + "".join(self.pieces[first + 1 : last + 1])
