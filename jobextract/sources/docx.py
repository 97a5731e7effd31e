"""A Word document as HTML."""

import io
import re
from html import escape
from typing import Any
from zipfile import ZipFile

import mammoth
from lxml import etree

from jobextract.errors import PageError
from jobextract.sources.limits import MAX_PAGE_SIZE, too_large
from jobextract.sources.page import Page
from jobextract.sources.tags import visible_text

# Word's own styles that mammoth has no rule for.
STYLE_MAP = """
p[style-name='Title'] => h1:fresh
p[style-name^='List Bullet'] => ul > li:fresh
p[style-name^='List Number'] => ol > li:fresh
"""
MARKUP = (".xml", ".rels")
HEADER = re.compile(r"word/header\d*\.xml")
WORD = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
IS_HIDDEN = "w:rPr/w:vanish[not(@w:val='0' or @w:val='false')]"
SHOWN_TEXT = f"(. | w:hyperlink | w:sdt/w:sdtContent)/w:r[not({IS_HIDDEN})]/w:t/text()"


def read_docx(data: bytes) -> Page:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            size = sum(info.file_size for info in archive.infolist() if info.filename.endswith(MARKUP))
            if size > MAX_PAGE_SIZE:
                raise too_large("document's markup", MAX_PAGE_SIZE)
            letterhead, shown = _letterhead(archive), _without_hidden_text(archive)
        html = mammoth.convert_to_html(
            shown,
            style_map=STYLE_MAP,
            include_embedded_style_map=False,
            convert_image=lambda _: [],
        ).value
    except PageError:
        raise
    except Exception as error:  # mammoth lets through whatever a damaged part raises
        raise PageError(f"the document is damaged or cut short ({error})") from error
    if not visible_text(html):
        raise PageError("the document holds no text")
    return Page(html=f"<html><body>{letterhead}{html}</body></html>")


def _letterhead(archive: ZipFile) -> str:
    """The pages' headers, where the employer is often named. Mammoth leaves them out."""
    lines = (
        "".join(paragraph.xpath(SHOWN_TEXT, namespaces=WORD)).strip()
        for name in filter(HEADER.fullmatch, archive.namelist())
        for paragraph in _parsed(archive, name).iterfind(".//w:p", WORD)
    )
    markup = "".join(f"<p>{escape(line, quote=False)}</p>" for line in dict.fromkeys(lines) if line)
    return markup and f"<header>{markup}</header>"


def _without_hidden_text(archive: ZipFile) -> io.BytesIO:
    """The document's markup alone, less the runs that Word does not show. Mammoth would."""
    copy = io.BytesIO()
    with ZipFile(copy, "w") as shown:
        for name in dict.fromkeys(name for name in archive.namelist() if name.endswith(MARKUP)):
            content = archive.read(name)
            if b":vanish" in content:
                tree = _parsed(archive, name)
                for run in tree.xpath(f".//w:r[{IS_HIDDEN}]", namespaces=WORD):
                    run.clear()
                content = etree.tostring(tree)
            shown.writestr(name, content)
    return copy


def _parsed(archive: ZipFile, name: str) -> Any:
    return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False))
