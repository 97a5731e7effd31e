"""A Word document as HTML."""

import io
from zipfile import ZipFile

import mammoth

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


def read_docx(data: bytes) -> Page:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            size = sum(
                info.file_size for info in archive.infolist() if info.filename.endswith((".xml", ".rels"))
            )
        if size > MAX_PAGE_SIZE:
            raise too_large("document's markup", MAX_PAGE_SIZE)
        html = mammoth.convert_to_html(
            io.BytesIO(data),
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
    return Page(html=f"<html><body>{html}</body></html>")
