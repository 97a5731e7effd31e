"""Plain text and Markdown, rendered to HTML so that one pipeline serves every input.

Ads are seldom valid Markdown: a line break means a new line, bullets are any of a dozen marks, and
"**Pay: **" is meant to be bold. A CommonMark parser gets each of those wrong, so this works line by line.
"""

import html
import re
from dataclasses import dataclass
from itertools import groupby, pairwise

from jobextract.errors import PageError
from jobextract.sources.breaks import BULLET_MARKS, restore_breaks
from jobextract.sources.limits import MAX_TEXT_LINES
from jobextract.sources.tags import ATTRIBUTES, BLOCKS

# The odd tag that scrapers leave in text, and what stands for it.
STRAY_TAGS = (
    (re.compile(rf"</?(?:br|hr|{BLOCKS}){ATTRIBUTES}", re.IGNORECASE), "\n"),
    (re.compile(rf"</?(?:b|strong){ATTRIBUTES}", re.IGNORECASE), "**"),
    (re.compile(rf"</?(?:a|i|u|em|span|font|img|sup){ATTRIBUTES}", re.IGNORECASE), ""),
    (re.compile(r"\x1b\[[\d;]*+m"), ""),  # a terminal's colours
)
ENTITY = re.compile(r"&#?\w{1,8};")

LINE_END = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
HEADING = re.compile(r"(#{1,6})\s++(.+)")
BULLET = re.compile(rf"(?:[·{BULLET_MARKS}]\ufe0f?\s*+|(?:\\?[-*+]|[–—]|o(?=\t|  ))\s++)(.*)")
NUMBERED = re.compile(r"(?:\d{1,2}\\?[.)]|\(?[a-z]\))\s++(.+)")
RULE = re.compile(r"(?:[-=_*~] ?){3,}+")
UNDERLINES = {"=": "h1", "-": "h2"}
TABLE_RULE = re.compile(r"\|[-:| ]++")
CAPTION = re.compile(r"\**+[A-Z][\w /&'-]{0,30}+\**+:")

ANY_MARK = re.compile(r"[\\&\[*_]")  # a text without one holds no entity and none of the four below
LINK = re.compile(r"(!?)\[([^\[\]]*+)\]\((?:[^()]|\([^()]*+\))*+\)")
BOLD = re.compile(r"\*{2,3}([^*]++)\*{2,3}|(?<!\w)__([^_]++)__(?!\w)")
ITALIC = re.compile(r"(?<![\w*])([*_])(?=\S)([^*_]++)(?<=\S)\1(?![\w*])")
ESCAPED_MARK = re.compile(r"\\([!-/:-@\[-`{-~])")

WRAP_WIDTHS = range(40, 133)
MARGIN_QUANTILE = 0.95  # of the lines' widths; a long link may overrun the margin
NEARLY_FULL = 0.9  # of the margin


@dataclass(slots=True)
class _Line:
    tag: str  # empty for a blank line
    text: str = ""
    width: int = 0  # as typed, with its indent and its mark


def render_text(text: str, names: str = "") -> str:
    """HTML that keeps the lines, bullets, headings, tables and bold of a text, and escapes the rest.

    Lost line breaks are put back, though not within `names`.
    """
    for tag, replacement in STRAY_TAGS:
        text = tag.sub(replacement, text)
    typed = LINE_END.split(text, maxsplit=MAX_TEXT_LINES)
    if len(typed) > MAX_TEXT_LINES:
        raise PageError(f"the text has more than the limit of {MAX_TEXT_LINES:,} lines")
    typed = restore_breaks(typed, names)
    lines = [line for line in _unwrap(_classify(typed)) if line.tag]
    blocks = []
    for tag_name, run in groupby(lines, key=lambda line: line.tag):
        elements = "\n".join(map(_element, run))
        parent = {"li": "ul", "tr": "table"}.get(tag_name)
        blocks.append(f"<{parent}>\n{elements}\n</{parent}>" if parent else elements)
    return "\n".join(blocks)


def _classify(typed: list[str]) -> list[_Line]:
    lines = [_Line("")]
    for raw in typed:
        text, width, previous = raw.strip().lstrip("> "), len(raw.rstrip()), lines[-1]
        if RULE.fullmatch(text):
            if previous.tag == "p" and text[0] in UNDERLINES and not previous.text.endswith("."):
                previous.tag = UNDERLINES[text[0]]
            lines.append(_Line(""))
        elif not text or TABLE_RULE.fullmatch(text):
            lines.append(_Line(""))
        elif heading := HEADING.fullmatch(text):
            lines.append(_Line(f"h{len(heading[1])}", re.sub(r" #++$", "", heading[2])))
        elif item := BULLET.fullmatch(text) or NUMBERED.fullmatch(text):
            lines.append(_Line("li", item[1], width))
        elif text.startswith("|") and text.endswith("|"):
            lines.append(_Line("tr", text[1:-1]))
        elif previous.tag == "li" and not previous.text:  # a bullet mark on a line of its own
            previous.text = text
        else:
            lines.append(_Line("p", raw.strip() if raw.strip()[1:2].isdigit() else text, width))
    return lines


def _unwrap(lines: list[_Line]) -> list[_Line]:
    """Rejoin the lines that an editor or a mail program broke at a margin."""
    widths = sorted(line.width for line in lines if line.width)
    margin = widths[int(len(widths) * MARGIN_QUANTILE)] if widths else 0
    if margin not in WRAP_WIDTHS:
        return lines
    cut = {i for i, pair in enumerate(pairwise(lines), start=1) if _reaches_margin(*pair, margin)}
    in_mid_sentence = {i for i in cut if lines[i].text[0].islower() or lines[i - 1].text.endswith(",")}
    # Before a capital a line may just as well be complete, unless the text is wrapped throughout.
    if len(in_mid_sentence) >= max(2, len(cut) / 2):
        in_mid_sentence |= {
            i for i in cut if not CAPTION.match(lines[i].text) and lines[i - 1].text[-1] != ":"
        }
    runs: list[list[_Line]] = []
    for i, line in enumerate(lines):
        if i in in_mid_sentence:
            runs[-1].append(line)
        else:
            runs.append([line])
    return [_Line(run[0].tag, " ".join(line.text for line in run)) for run in runs]


def _reaches_margin(line: _Line, following: _Line, margin: int) -> bool:
    """Whether the first word of the following line would hardly have fitted on this one."""
    if not (line.width and line.text and following.tag == "p"):
        return False
    return line.width + 1 + len(following.text.partition(" ")[0]) > margin * NEARLY_FULL


def _element(line: _Line) -> str:
    if line.tag == "tr":
        return "<tr>" + "".join(f"<td>{_inline(cell)}</td>" for cell in line.text.split("|")) + "</tr>"
    return f"<{line.tag}>{_inline(line.text)}</{line.tag}>"


def _inline(text: str) -> str:
    if not ANY_MARK.search(text):
        return html.escape(text.strip(), quote=False)
    # Escaped marks hide as character references until the real marks have been read.
    pieces = ESCAPED_MARK.split(text.strip().removesuffix("\\"))
    pieces[::2] = [html.escape(ENTITY.sub(_character, piece), quote=False) for piece in pieces[::2]]
    pieces[1::2] = [f"&#{ord(mark)};" if mark in "*_[]<>&" else mark for mark in pieces[1::2]]
    text = LINK.sub(lambda link: "" if link[1] else f"<a>{link[2]}</a>", "".join(pieces))
    text = BOLD.sub(lambda bold: f"<b>{bold[1] or bold[2]}</b>", text)
    return ITALIC.sub(r"<i>\2</i>", text).replace("**", "")


def _character(entity: re.Match[str]) -> str:
    return html.unescape(entity[0])
