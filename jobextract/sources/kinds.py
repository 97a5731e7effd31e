"""What kind of file this is, from its first bytes and its name."""

import re
from enum import Enum, auto

from jobextract.patterns import on_first_use

HEAD_BYTES = 8192
REPORT_SIGNATURE = b'<meta name="generator" content="jobextract review">'


class FileKind(Enum):
    HTML = auto()
    MHTML = auto()
    TEXT = auto()
    CSV = auto()
    JSON = auto()
    XLSX = auto()
    PARQUET = auto()
    MAIL = auto()
    PDF = auto()
    DOCX = auto()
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
    **dict.fromkeys([".xlsx", ".xlsm"], FileKind.XLSX),
    **dict.fromkeys([".parquet", ".pq"], FileKind.PARQUET),
    ".eml": FileKind.MAIL,
    ".pdf": FileKind.PDF,
    ".docx": FileKind.DOCX,
    ".zip": FileKind.ZIP,
    ".tar": FileKind.TAR,
    ".warc": FileKind.WARC,
}
SINGLE_PAGE_KINDS = (FileKind.HTML, FileKind.MHTML, FileKind.TEXT, FileKind.MAIL, FileKind.PDF, FileKind.DOCX)
TABLE_KINDS = (FileKind.CSV, FileKind.JSON, FileKind.XLSX, FileKind.PARQUET)
JSON_SUFFIXES = (".json", ".jsonld")  # read only if named: folders hold settings and manifests too
# For each kind that needs one, its entry in `extras.EXTRAS`.
NEEDS = {
    FileKind.XLSX: "xlsx input",
    FileKind.PARQUET: "parquet",
    FileKind.PDF: "pdf",
    FileKind.DOCX: "docx",
    FileKind.WARC: "warc",
}

# Formats that users may well try: why each is refused, its suffixes, and how its content starts.
_AS_TABLE = "is not read; save its ads as CSV or JSON Lines"
_XML_PROLOGUE = rb"(?:<\?[^>]*+>\s*+|<!--.*?-->\s*+)"
NOT_READ = [
    (f"an RSS or Atom feed {_AS_TABLE}", ".rss .atom", _XML_PROLOGUE + rb"*+<(?:rss|feed|rdf:RDF)[\s>]"),
    (
        f"an XML feed or dump {_AS_TABLE}",
        ".xml",
        _XML_PROLOGUE + rb"*+<(?:jobs?|source|urlset|sitemapindex|root|data|vacancies)(?:\s[^>]*+)?>\s*+<"
        rb"|<\?xml[^>]*+>\s*+" + _XML_PROLOGUE + rb"*+<(?!!|(?:html|head|body|div|p|h\d|meta|title)\b)",
    ),
    (
        f"an SQL dump {_AS_TABLE}",
        ".sql",
        rb"(?:(?:--|/\*).*+\s*+)*+(?:CREATE TABLE|INSERT INTO|DROP TABLE|PRAGMA \w++=|SET \w++ ?=)",
    ),
    (f"a database {_AS_TABLE}", ".db .sqlite .sqlite3 .duckdb .mdb .accdb", rb"SQLite format 3"),
    (f"a data set in this format {_AS_TABLE}", ".pkl .pickle .feather .arrow .avro .orc .dta .sav .rds", b""),
    (f"a printed Python value {_AS_TABLE}", "", rb"(?:\[\s*+)?\{\s*+'[^'\n]++':"),
    (f"YAML {_AS_TABLE}", ".yaml .yml", b""),
    ("a browser's network log is not read; save the page itself", ".har", b""),
    ("a mailbox is not read; save each message as .eml", ".mbox .pst", rb"From \S++ ++\w{3} \w{3} .*+\n\S+:"),
    ("an Outlook message is not read; save it as .eml or as HTML", ".msg", b""),
    ("this kind of workbook is not read; save it as XLSX or CSV", ".xls .xlsb .ods .numbers", b""),
    ("this kind of document is not read; save it as DOCX or as text", ".doc .odt .rtf .pages", rb"\{\\rtf"),
    ("an old or password-protected Office file is not read; save it anew", "", rb"\xd0\xcf\x11\xe0"),
    ("this kind of archive is not read; unpack it first", ".7z .rar .bz2 .xz .zst", b""),
    ("a Safari web archive is not read; save the page as 'Page Source'", ".webarchive", b""),
]
_TEXT_START = rb"(?:\xef\xbb\xbf)?\s*+"
_REFUSED_SUFFIXES = {suffix: advice for advice, suffixes, _ in NOT_READ for suffix in suffixes.split()}
_REFUSED_STARTS = re.compile(
    _TEXT_START + b"(?:%b)" % b"|".join(b"(%b)" % (s or b"(?!)") for *_, s in NOT_READ)
)

_MAIL_HEADERS = re.compile(_TEXT_START + rb"(?:[\w-]++:.*+\n(?:[ \t].*+\n)*+)++")
_HEADER_NAME = on_first_use(rb"^[\w-]++(?=:)", re.MULTILINE)
_MULTIPART = on_first_use(rb"^content-type:\s*+multipart/(\w++)", re.IGNORECASE | re.MULTILINE)
_SENT = {b"to", b"received", b"return-path", b"delivered-to"}
_MACHINE_WRITTEN = {b"mime-version", b"content-type", b"message-id", b"received"}
_OFFICE_START = on_first_use(rb"PK\x03\x04.{26}(?:\[Content_Types]|_rels/|docProps/|xl/|word/)", re.DOTALL)
_OFFICE_MEMBER = on_first_use(rb"PK\x03\x04.{26}(xl|word)/", re.DOTALL)
JSON_START = on_first_use(r'\s*+(?:\[\s*+)?\{\s*+"|\s*+\[\s*+\[?\s*+"')

SIGNATURES = {
    FileKind.PDF: re.compile(rb"\s*+%PDF-"),
    FileKind.PARQUET: re.compile(rb"PAR1[\x00-\x1f]"),
    FileKind.GZIP: re.compile(rb"\x1f\x8b\x08"),
    FileKind.ZIP: re.compile(rb"PK(?:\x03\x04|\x05\x06)"),
    FileKind.TAR: re.compile(rb".{257}ustar(?:\x00|  \x00)", re.DOTALL),
    FileKind.WARC: re.compile(rb"WARC/\d\.\d"),
}
HTML_START = on_first_use(
    rb"(?:\xef\xbb\xbf)?\s*+(?:<[!?][^>]*+>\s*+)*?<(?:!doctype html|html|head|body)\b", re.I
)


def suffix_of(name: str) -> str:
    _, dot, suffix = name.rpartition("/")[2].rpartition(".")
    return dot + suffix.strip().lower() if dot else ""


def kind_by_name(name: str) -> FileKind | None:
    return SUFFIXES.get(suffix_of(name))


def kind_by_signature(head: bytes) -> FileKind | None:
    by_start = (kind for kind, signature in SIGNATURES.items() if signature.match(head))
    return next(by_start, None) or _mime_kind(head)


def kind_of_zip(by_name: FileKind | None, head: bytes) -> FileKind:
    """Office files are zip archives. Without a telling name, their first members show what they are."""
    if by_name in (FileKind.XLSX, FileKind.DOCX):
        return by_name
    member = _OFFICE_MEMBER.search(head) if _OFFICE_START.match(head) else None
    return FileKind.ZIP if member is None else FileKind.XLSX if member[1] == b"xl" else FileKind.DOCX


def _mime_kind(head: bytes) -> FileKind | None:
    """A saved page and a mail share their format, but only the mail was sent to someone."""
    if not (block := _MAIL_HEADERS.match(head)):
        return None
    headers = block[0].removeprefix(b"\xef\xbb\xbf")
    names = {name.lower() for name in _HEADER_NAME.findall(headers)}
    if names & _SENT and names & _MACHINE_WRITTEN:
        return FileKind.MAIL
    if multipart := _MULTIPART.search(headers):
        is_draft = multipart[1].lower() != b"related" and b"subject" in names
        return FileKind.MAIL if is_draft else FileKind.MHTML
    return None


def refusal(name: str, head: bytes) -> str | None:
    """Why a file is not read, if it is a feed, a dump or the like, which would give one false record."""
    start = _REFUSED_STARTS.match(head)
    by_start = NOT_READ[(start.lastindex or 1) - 1][0] if start else None
    by_name = _REFUSED_SUFFIXES.get(suffix := suffix_of(name))
    if suffix == ".xml":  # which is also XHTML's, and a feed's
        return None if HTML_START.match(head) else by_start or by_name
    return by_name or by_start


def is_more_than_a_page(head: bytes) -> bool:
    """Whether content without a name is something other than HTML, MHTML or text."""
    if HTML_START.match(head):
        return False
    is_json = JSON_START.match(head.decode("utf-8-sig", "replace"))
    return bool(is_json or refusal("", head)) or kind_by_signature(head) not in (None, FileKind.MHTML)


def starts_like_a_page(head: bytes) -> bool:
    """Whether a file such as `view.php?id=7`, whose name says nothing, is a saved page."""
    return bool(HTML_START.match(head)) or _mime_kind(head) is FileKind.MHTML


def unpacked_name(name: str) -> str:
    """The name of what a gzip file holds."""
    return re.sub(r"(?i)\.gz$", "", re.sub(r"(?i)\.tgz$", ".tar", name))
