"""What kind of file this is, from its first bytes and its name."""

import re
from enum import Enum, auto

HEAD_BYTES = 8192
REPORT_SIGNATURE = b'<meta name="generator" content="jobextract review">'


class FileKind(Enum):
    HTML = auto()
    MHTML = auto()
    TEXT = auto()
    CSV = auto()
    JSON = auto()
    GZIP = auto()
    ZIP = auto()
    TAR = auto()
    WARC = auto()


SUFFIXES = {
    **dict.fromkeys([".html", ".htm", ".xhtml", ".shtml"], FileKind.HTML),
    **dict.fromkeys([".mhtml", ".mht"], FileKind.MHTML),
    **dict.fromkeys([".txt", ".text", ".md", ".markdown"], FileKind.TEXT),
    **dict.fromkeys([".csv", ".tsv"], FileKind.CSV),
    **dict.fromkeys([".jsonl", ".ndjson"], FileKind.JSON),
    **dict.fromkeys([".gz", ".tgz"], FileKind.GZIP),
    ".zip": FileKind.ZIP,
    ".tar": FileKind.TAR,
    ".warc": FileKind.WARC,
}
SINGLE_PAGE_KINDS = (FileKind.HTML, FileKind.MHTML, FileKind.TEXT)

# Formats that users may well try, with what to do instead.
NOT_READ = {
    **dict.fromkeys([".xlsx", ".xls", ".ods", ".numbers"], "a workbook is not read; save it as CSV"),
    **dict.fromkeys(
        [".docx", ".doc", ".odt", ".rtf"], "a word processor's file is not read; save it as text"
    ),
    **dict.fromkeys(
        [".7z", ".rar", ".bz2", ".xz", ".zst"], "this kind of archive is not read; unpack it first"
    ),
    ".pdf": "a PDF file is not read; save the page as HTML, or its text as .txt",
    ".parquet": "Parquet is not read; save the table as CSV or JSON Lines",
    ".webarchive": "a Safari web archive is not read; save the page as 'Page Source'",
}

SIGNATURES = {
    FileKind.GZIP: re.compile(rb"\x1f\x8b\x08"),
    FileKind.ZIP: re.compile(rb"PK(?:\x03\x04|\x05\x06)"),
    FileKind.TAR: re.compile(rb".{257}ustar(?:\x00|  \x00)", re.DOTALL),
    FileKind.WARC: re.compile(rb"WARC/\d\.\d"),
    # Mail headers, one of which announces the parts.
    FileKind.MHTML: re.compile(
        rb"(?:\xef\xbb\xbf)?\s*+(?:[\w-]++:.*+\n(?:[ \t].*+\n)*+)*?content-type:\s*+multipart/", re.IGNORECASE
    ),
}
HTML_START = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+(?:<[!?][^>]*+>\s*+)*?<(?:!doctype html|html|head|body)\b", re.I
)


def suffix_of(name: str) -> str:
    _, dot, suffix = name.rpartition("/")[2].rpartition(".")
    return dot + suffix.strip().lower() if dot else ""


def kind_by_name(name: str) -> FileKind | None:
    return SUFFIXES.get(suffix_of(name))


def kind_by_signature(head: bytes) -> FileKind | None:
    return next((kind for kind, signature in SIGNATURES.items() if signature.match(head)), None)


def starts_like_a_page(head: bytes) -> bool:
    """Whether a file such as `view.php?id=7`, whose name says nothing, is a saved page."""
    return bool(HTML_START.match(head) or SIGNATURES[FileKind.MHTML].match(head))


def unpacked_name(name: str) -> str:
    """The name of what a gzip file holds."""
    return re.sub(r"(?i)\.gz$", "", re.sub(r"(?i)\.tgz$", ".tar", name))
