"""A PDF file's text as HTML: its printed lines are joined into paragraphs, bullets and headings again."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

import pypdfium2
from pypdfium2 import raw

from jobextract.errors import PageError
from jobextract.sources.days import iso_day
from jobextract.sources.limits import MAX_PDF_CHARACTERS, MAX_PDF_PAGES
from jobextract.sources.page import Page
from jobextract.sources.pdf_lines import Line, lines_of
from jobextract.sources.plaintext import BULLET, NUMBERED

LEAST_TEXT = 40  # characters; a scan may have a stamp or a page number
ADDRESS = re.compile(r"https?://[^\s…]++")
FILE_NAME = re.compile(
    r"\.(?:docx?|pdf|html?|odt|txt)$|^(?:untitled|about:blank|\(anonymous\))|://", re.IGNORECASE
)
CREATION_DAY = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)")
PAGE_NUMBER = re.compile(r"(?:\w++ )?\d++(?: ?/ ?| \w++ )\d++|(?:\w++ )?\d{1,3}")
BROWSERS = ("Skia/PDF", "cairo", "Quartz")  # makers of a PDF whose creation is the saving of a page
LIGATURE = re.compile("[\ufb00-\ufb06]")

MARGIN = 0.045  # of the page's height, within which a browser prints its header and footer
LARGER = 1.12  # than the body's type, for a heading
WIDEST_LEADING, LOOSEST_LEADING = 1.9, 2.4  # times the type's size
SHORTEST_WRAPPED = 25  # characters in a line that runs on
TITLE_SIZE = 18  # in points; in such type, a few words fill a line
ITEM_INDENT = 3  # times the type's size, from a typed mark to its item's further lines
SLACK = 0.3  # of a column's width
CHARACTER_WIDTH = 0.62  # of the type's size, a little over the mean


@dataclass(slots=True)
class Block:
    lines: list[Line]
    is_item: bool


def read_pdf(data: bytes) -> Page:
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            about = {key: document.get_metadata_value(key) for key in ("Title", "Producer", "CreationDate")}
            lines, margins = _body_and_margins(document)
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        if getattr(error, "err_code", None) == raw.FPDF_ERR_PASSWORD:
            raise PageError("the PDF file is protected by a password") from error
        raise PageError("the PDF file is damaged or cut short") from error
    if sum(len(line.text) for line in lines) < LEAST_TEXT:
        raise PageError("the PDF file holds no text, as a scan does not; run it through OCR first")
    title = "" if FILE_NAME.search(about["Title"]) else html.escape(about["Title"], quote=False)
    head = f"<head><title>{title}</title></head>" if title else ""
    markup = LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), _markup(lines))
    # A browser cuts a long address short with dots.
    urls = (line.text for line in margins if ADDRESS.fullmatch(line.text) and not line.text.endswith("..."))
    created = CREATION_DAY.match(about["CreationDate"])
    is_saved_page = any(maker in about["Producer"] for maker in BROWSERS)
    return Page(
        html=f"<html>{head}<body>{markup}</body></html>",
        url=next(urls, None),
        saved_date=iso_day("-".join(created.groups())) if created and is_saved_page else None,
    )


def _body_and_margins(document: Any) -> tuple[list[Line], list[Line]]:
    if len(document) > MAX_PDF_PAGES:
        raise PageError(f"the PDF file has more than the limit of {MAX_PDF_PAGES} pages")
    body: list[Line] = []
    margins: list[Line] = []
    characters = 0
    for number, page in enumerate(document):
        with closing(page), closing(page.get_textpage()) as text:
            characters += text.count_chars()
            if characters > MAX_PDF_CHARACTERS:
                raise PageError(f"the PDF file has more than the limit of {MAX_PDF_CHARACTERS:,} characters")
            height = page.get_height()
            lines = list(lines_of(page, text, number))
        at_edge = [not MARGIN < line.base / height < 1 - MARGIN for line in lines]
        # A page printed without margins has its own text there, and no page number.
        has_margins = any(
            PAGE_NUMBER.fullmatch(line.text) for line, is_at in zip(lines, at_edge, strict=True) if is_at
        )
        for line, is_at_edge in zip(lines, at_edge, strict=True):
            (margins if is_at_edge and has_margins else body).append(line)
    return body, margins


def _markup(lines: list[Line]) -> str:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    body_size, largest = sizes.most_common(1)[0][0], max(sizes)
    parts = []
    for is_item, blocks in groupby(_blocks(lines), key=lambda block: block.is_item):
        elements = "\n".join(_element(block, body_size, largest) for block in blocks)
        parts.append(f"<ul>{elements}</ul>" if is_item else elements)
    return "\n".join(parts)


def _blocks(lines: list[Line]) -> Iterator[Block]:
    edges: dict[int, float] = {}  # how far right the lines reach that start at about one place
    for line in lines:
        edges[_column(line)] = max(edges.get(_column(line), 0), line.right)
    leading = _widest_leading(lines)
    block = None
    for line in lines:
        typed = BULLET.fullmatch(line.text) or NUMBERED.fullmatch(line.text)
        if block and not block.lines[-1].text:  # a mark that stands apart from its item
            block.lines = [line]
        elif block and not (typed or line.has_bullet) and _runs_on(block, line, edges, leading):
            block.lines.append(line)
        else:
            yield from [block] if block else []
            line.text = typed[1] if typed else line.text
            block = Block([line], bool(typed) or line.has_bullet)
    yield from [block] if block else []


def _column(line: Line) -> int:
    return round(line.left / 6)


def _widest_leading(lines: list[Line]) -> float:
    """The usual bound, or more if the lines that go on in mid-sentence show a looser setting."""
    steps = [
        (last.base - line.base) / line.size
        for last, line in pairwise(lines)
        if line.text[:1].islower() and not line.has_bullet and len(last.text) > SHORTEST_WRAPPED
    ]
    loose = min((step for step in steps if step > 1), default=0)
    return max(WIDEST_LEADING, loose * 1.05) if loose < LOOSEST_LEADING else WIDEST_LEADING


def _runs_on(block: Block, line: Line, edges: dict[int, float], leading: float) -> bool:
    """Whether the line before was broken only because the next word did not fit."""
    last = block.lines[-1]
    is_below = line.page > last.page or 0 < last.base - line.base < leading * line.size
    if not is_below or line.size != last.size or line.left > last.right:
        return False
    is_level = abs(line.left - last.left) < line.size * (ITEM_INDENT if block.is_item else 1)
    is_short = len(last.text) <= SHORTEST_WRAPPED and last.size < TITLE_SIZE
    if not is_level or is_short or (line.bold and last.bold < len(last.text)):
        return False
    edge = max(edges.get(_column(last) + step, 0) for step in (-1, 0, 1))
    word = (len(line.text.partition(" ")[0]) + 1) * CHARACTER_WIDTH * line.size
    is_ended = last.text[-1] in ".!?:"
    if line.text[0].islower() and not is_ended:  # a picture or a narrower box may have ended the line early
        return last.right + word > edge - SLACK * (edge - last.left)
    return last.right + word > edge and not (line.page > last.page and is_ended)


def _element(block: Block, body_size: float, largest: float) -> str:
    first, text = block.lines[0], block.lines[0].text
    bold = first.bold
    for line in block.lines[1:]:
        is_all_bold = bold >= len(text)
        text += line.text if text.endswith("-") and not text.endswith(" -") else f" {line.text}"
        bold = len(text) - len(line.text) + line.bold if is_all_bold else bold
    strong, rest = (html.escape(part, quote=False) for part in (text[:bold], text[bold:]))
    if block.is_item:
        tag = "li"
    elif first.size >= LARGER * body_size:
        return f"<h{(level := 1 if first.size == largest else 2)}>{strong}{rest}</h{level}>"
    else:
        tag = "p"
    return f"<{tag}><b>{strong}</b>{rest}</{tag}>" if strong else f"<{tag}>{rest}</{tag}>"
