"""The printed lines of one PDF page, in the order drawn, which for a browser is the order of the page."""

import ctypes
import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import median
from typing import Any

from pypdfium2 import raw

BOLD_NAMES = (b"bold", b"black", b"heavy", b"semib")
WIDEST_SPACE = 1.0  # times the type's size; a wider gap parts two cells
NARROWEST_SPACE = 0.15
LEAST_TRACKING, FEWEST_SPACED = 0.1, 4  # the usual gap between spaced letters, and how many gaps show it
BULLET_SIZES = (1.5, 8.0)  # in points
BULLET_REACH = 2.0  # times the type's size, from the mark to its item
MOST_SHAPES = 20_000
HYPHEN_AT_BREAK = 2  # the code that PDFium gives it


@dataclass(slots=True)
class Line:
    """A run of text on one baseline. Positions are in points from the page's bottom left."""

    text: str
    page: int
    left: float
    right: float
    base: float
    size: float
    bold: int = 0  # how many of its first characters are
    has_bullet: bool = False  # drawn as a shape, as browsers do


def lines_of(page: Any, text: Any, number: int) -> Iterator[Line]:
    dots = sorted(_dots(page))
    for line in _runs(text.raw, text.count_chars(), number):
        line.text = line.text.rstrip()
        first = bisect_left(dots, (line.base,))
        near = (dot for dot in islice(dots, first, first + 20) if dot[0] < line.base + 0.7 * line.size)
        line.has_bullet = any(0 < line.left - x < BULLET_REACH * line.size for _, x in near)
        yield line


def _runs(text: Any, count: int, number: int) -> Iterator[Line]:
    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    line: Line | None = None
    has_space = False
    gaps: list[float] = []  # before each of the line's characters but the first, times the type's size
    for index in range(count):
        code = raw.FPDFText_GetUnicode(text, index)
        character = "-" if code == HYPHEN_AT_BREAK else chr(code) if code < 0x110000 else " "
        if character.isspace() or (code < 32 and code != HYPHEN_AT_BREAK):
            has_space = True
            continue
        raw.FPDFText_GetLooseCharBox(text, index, box)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        if line and (
            abs(y.value - line.base) > line.size / 2
            or not -2 < (box.left - line.right) / line.size < WIDEST_SPACE
        ):
            yield _closed_up(line, gaps)
            line = None
        if line is None:
            line = Line("", number, box.left, box.right, y.value, _size(text, index))
            has_space, gaps = False, []
        else:
            gaps += [(box.left - line.right) / line.size] * (1 + has_space)
        is_bold = line.bold == len(line.text) and _is_bold(text, index)
        line.text += f" {character}" if has_space else character
        line.bold = len(line.text) if is_bold else line.bold
        line.right, has_space = max(line.right, box.right), False
    if line:
        yield _closed_up(line, gaps)


def _closed_up(line: Line, gaps: list[float]) -> Line:
    """PDFium puts a space in every wide gap, which takes a heading with spaced letters apart."""
    between = [gap for gap, character in zip(gaps, line.text[1:], strict=True) if character.isalpha()]
    if len(between) < FEWEST_SPACED or (tracking := median(between)) < LEAST_TRACKING:
        return line
    kept = [
        "" if character == " " and gap < tracking + NARROWEST_SPACE else character
        for gap, character in zip([0, *gaps], line.text, strict=True)
    ]
    line.text, line.bold = "".join(kept), len("".join(kept[: line.bold]))
    return line


def _size(text: Any, index: int) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, index, matrix)
    return max(1.0, round(float(raw.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d), 1))


def _is_bold(text: Any, index: int) -> bool:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(text, index, name, len(name), None)
    return any(word in name.value.lower() for word in BOLD_NAMES)


def _dots(page: Any) -> Iterator[tuple[float, float]]:
    """The height and the right edge of each small round or square shape."""
    least, most = BULLET_SIZES
    for shape in islice(page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1), MOST_SHAPES):
        left, bottom, right, top = shape.get_bounds()
        if least < right - left < most and abs(top - bottom - (right - left)) < 1:
            yield (top + bottom) / 2, right
