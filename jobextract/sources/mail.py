"""An ad in an e-mail: in its body, or in a document attached to a covering note."""

import html
import io
import re
from collections.abc import Callable
from dataclasses import replace
from email import message_from_bytes, policy
from email.errors import MessageError
from typing import Any

from jobextract import languages
from jobextract.errors import JobExtractError, PageError
from jobextract.sources.days import spelled_day
from jobextract.sources.kinds import SINGLE_PAGE_KINDS, TABLE_KINDS, kind_by_name, refusal
from jobextract.sources.limits import MAX_TEXT_LINES
from jobextract.sources.mhtml import unquoted
from jobextract.sources.page import Page
from jobextract.sources.single import read_single
from jobextract.sources.streams import Stream
from jobextract.sources.tags import visible_text

REPLY_MARKS = re.compile(rf"(?:{languages.alternation('files.reply_marks')} ?: ?|\[[^\[\]]*+\] ?)*+", re.I)
FLOWED_BREAK = re.compile(rb"(?<!\n--) \r?\n(?!\r?\n)(?:>++ ?)?")  # RFC 3676
TOPICS = [
    (topic, *languages.meanings("glossary")[topic])
    for topic in "responsibilities requirements qualifications benefits experience skills salary".split()
]
WORD = re.compile(r"\w+")
FEWEST_TOPICS = 2
LONGEST_NOTE = 600  # characters; a longer body on those topics is taken for the ad, whatever is attached
SUFFIXES = {
    "application/pdf": ".pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "message/rfc822": ".eml",
}
MOST_ATTACHMENTS = 5
MAX_FORWARDS = 5


def read_mail(
    data: bytes,
    encoding: str | None,
    read_attachment: Callable[[bytes, str], Page],
    pass_over: Callable[[str], None],
) -> Page:
    """`read_attachment` takes a file's bytes and name. `pass_over` is told of a document that is not used."""
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    if data.count(b"\n") > 10 * MAX_TEXT_LINES:
        raise PageError(f"the mail has more than the limit of {10 * MAX_TEXT_LINES:,} lines")
    try:
        message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
        return _page(message, encoding, read_attachment, pass_over, MAX_FORWARDS)
    except (MessageError, RecursionError, ValueError, IndexError, AttributeError) as error:
        raise PageError("the mail is damaged") from error


def _page(
    message: Any,
    encoding: str | None,
    read_attachment: Callable[[bytes, str], Page],
    pass_over: Callable[[str], None],
    forwards: int,
) -> Page:
    body = _body(message, encoding)
    is_long = _length(body) > LONGEST_NOTE  # which a note also is, with a legal notice below it
    is_note = not (is_long and _topics(body))
    attached: list[tuple[str, Page]] = []
    for number, part in enumerate(_documents(message)):
        name, page = _name(part), Page()
        try:
            is_read = is_note and number < MOST_ATTACHMENTS
            if is_read and not part.is_multipart() and kind_by_name(name) not in TABLE_KINDS:
                page = read_attachment(part.get_payload(decode=True) or b"", name)
            elif is_read and forwards and part.is_multipart():
                page = _page(part.get_payload(0), encoding, read_attachment, pass_over, forwards - 1)
        except JobExtractError as error:
            name = f"{name} ({error})"
        attached.append((name, page))
    rivals = [page for _, page in attached if not is_long or _topics(page)]
    page = max([body, *rivals], key=lambda page: (_topics(page), _length(page)))
    for name, other in attached:
        if other is not page:
            pass_over(f"the attachment {name}")
    if not page.html:
        raise PageError("the mail holds no text")
    subject = " ".join(str(message.get("subject", "")).encode(errors="replace").decode().split())
    subject = REPLY_MARKS.sub("", subject, count=1)
    has_title = re.search(r"<title>\s*+[^<]", page.html, re.IGNORECASE)
    title = "" if has_title or not subject else f"<title>{html.escape(subject, quote=False)}</title>"
    saved_date = page.saved_date or spelled_day(str(message.get("date", "")))
    return replace(page, html=title + page.html, saved_date=saved_date)


def _body(message: Any, encoding: str | None) -> Page:
    """The HTML version or else the plain one, unless that one has next to no text."""
    pages = []
    for part in filter(lambda part: part is not None, map(message.get_body, [("html",), ("plain",)])):
        if (data := _content(part)).strip():
            if str(part.get_param("format")).lower() == "flowed":
                data = FLOWED_BREAK.sub(b"" if str(part.get_param("delsp")).lower() == "yes" else b" ", data)
            charset = part.get_content_charset("")
            # Mail programs say us-ascii by default, also of UTF-8.
            header = f"charset={charset}" if charset not in ("", "us-ascii") else None
            is_html = part.get_content_subtype() == "html"
            pages.append(
                read_single(Stream(io.BytesIO(data)), None, encoding, is_html=is_html, content_type=header)
            )
            if _length(pages[-1]) > LONGEST_NOTE:
                return pages[-1]
    return next((page for page in pages if 2 * _length(page) >= max(map(_length, pages))), Page())


def _content(part: Any) -> bytes:
    if str(part.get("content-transfer-encoding", "")).strip().lower() == "quoted-printable":
        part.replace_header("content-transfer-encoding", "8bit")  # `email` misses a padded soft break
        return unquoted(part.get_payload(decode=True))
    return part.get_payload(decode=True) or b""


def _documents(message: Any) -> list[Any]:
    """The attachments that could hold an ad."""
    found = []
    for part in message.iter_attachments():
        if part.get_content_maintype() == "multipart":
            found += _documents(part)
        elif kind_by_name(name := _name(part)) in (*SINGLE_PAGE_KINDS, *TABLE_KINDS) or refusal(name, b""):
            found.append(part)
    return found


def _name(part: Any) -> str:
    """A name that tells the attachment's kind, if its own or its type does."""
    name, kind = str(part.get_filename() or "without a name"), part.get_content_type()
    return name if kind_by_name(name) else name + SUFFIXES.get(kind, "")


def _topics(page: Page) -> int:
    """How many of an ad's usual topics a text names, or 0 if too few to tell."""
    words = set(WORD.findall(visible_text(page.html).casefold()))
    topics = sum(not words.isdisjoint(topic) for topic in TOPICS)
    return topics if topics >= FEWEST_TOPICS else 0


def _length(page: Page) -> int:
    return len(visible_text(page.html))
