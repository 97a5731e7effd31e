"""A saved frame's document, put where its frame stands: applicant trackers show the ad in one."""

import html
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from urllib.parse import urldefrag, urljoin

from jobextract import languages
from jobextract.errors import PageError
from jobextract.sources.mhtml import HtmlPart
from jobextract.sources.tags import visible_text

FRAME_TAG = re.compile(r"<i?frame\s([^<>]*+)>(?:[^<]*+</iframe>)?", re.IGNORECASE)
ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++))""")
CONTENT_ID = re.compile(r"""cid:[^\s"'<>]++""")
HIDDEN = re.compile(r"display:\s*+none|visibility:\s*+hidden", re.IGNORECASE)
NAME_WORD = re.compile(r"[A-Z]?[a-z]++|[A-Z]++")
NAMING_ATTRIBUTES = ("id", "class", "name", "title", "aria-label")
WIDGET_WORDS = frozenset(languages.words("files.widget_frames"))
JOB_WORDS = re.compile(languages.alternation("reference.jobs"), re.IGNORECASE)
TITLE = re.compile(r"<title>[^<]++</title>", re.IGNORECASE)
# What would speak for the whole page, or end it, if it were left in a frame's markup.
DOCUMENT_TAGS = re.compile(
    r"<title>[^<]*+</title>|</?(?:!doctype|html|head|body|meta|link|base|frameset)\b[^<>]*+>", re.IGNORECASE
)

LEAST_TEXT = 300  # characters; buttons, players and display ads have less
CHARACTERS_A_COOKIE = 400  # a consent notice names them more often than this
MAX_DEPTH = 3


def with_frames(
    page: str, address: str, parts: dict[str, list[HtmlPart]], read: Callable[[HtmlPart], str], depth: int = 1
) -> str:
    """The page with those frames inlined that hold a document. Each is taken out of `parts` as it is used."""
    documents: list[str] = []
    known, spare = (set(parts), _unclaimed(parts, page)) if depth == 1 else (set(), [])

    def document_of(part: HtmlPart) -> str:
        try:
            document = read(part)
        except PageError:  # an empty frame
            return ""
        if depth < MAX_DEPTH:
            document = with_frames(document, part.location, parts, read, depth + 1)
        text = visible_text(document).lower()
        return document if len(text) >= max(LEAST_TEXT, text.count("cookie") * CHARACTERS_A_COOKIE) else ""

    def inlined(tag: re.Match[str]) -> str:
        attributes = {m[1].lower(): html.unescape(m[m.lastindex or 0]) for m in ATTRIBUTE.finditer(tag[1])}
        if not _is_widget(attributes) and (source := attributes.get("src")):
            with suppress(ValueError):  # a malformed address
                source = source if source in parts else urldefrag(urljoin(address, source)).url
            shown = parts.pop(source, [])
            if source.startswith("cid:") and source not in known and spare:
                shown = [spare.pop() for _ in range(len(spare))]
            if document := _longest(map(document_of, shown)):
                documents.append(document)
                return f"<div>{DOCUMENT_TAGS.sub('', document)}</div>"
        return tag[0]

    whole = FRAME_TAG.sub(inlined, page)
    # The page around a tracker's frame is called "Careers", and the frame's own title names the job.
    main = _longest(documents)
    if (title := TITLE.search(main)) and 2 * len(visible_text(main)) > len(visible_text(page)):
        return TITLE.sub(lambda _: title[0], whole, count=1)
    return whole


def _unclaimed(parts: dict[str, list[HtmlPart]], page: str) -> list[HtmlPart]:
    """The parts that no frame names. A tool that removes e-mail addresses takes a frame's `cid:` for one."""
    named = set(CONTENT_ID.findall(page))
    return [
        part
        for address, found in parts.items()
        if address[:4] == "cid:" and address not in named
        for part in found
    ]


def _is_widget(attributes: dict[str, str]) -> bool:
    if HIDDEN.search(attributes.get("style", "")) or attributes.get("height") in ("0", "1"):
        return True
    names = " ".join(attributes.get(name, "") for name in NAMING_ATTRIBUTES)
    words = {word.lower() for word in NAME_WORD.findall(names)}
    # "job-ad" names no widget
    return bool(words & WIDGET_WORDS) and not any(map(JOB_WORDS.fullmatch, words - WIDGET_WORDS))


def _longest(documents: Iterable[str]) -> str:
    return max(documents, key=lambda document: len(visible_text(document)), default="")
