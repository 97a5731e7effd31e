"""Whether a string is HTML, plainly or escaped."""

import html
import re

from jobextract.patterns import on_first_use

BLOCKS = "p|div|ul|ol|li|h[1-6]|table|tr|td|dl|dt|dd|section|article|main|header|pre|center"
ATTRIBUTES = r"(?:[\s/][^<>]*+)?>"
MARKUP_START = on_first_use(
    rf"\s*+<(?:!doctype|!--|\?xml|(?:html|head|body|meta|title|script|style|link|span|{BLOCKS})[\s/>])", re.I
)
BLOCK_TAG = re.compile(rf"</?(?:html|body|{BLOCKS}){ATTRIBUTES}", re.IGNORECASE)
ESCAPED_TAG = on_first_use(
    rf"&(?:amp;)?(?:lt|#0*60|#x0*3c);/?(?:{BLOCKS}|br|b|strong|span|font|em|i|u|a)[\s/&>]", re.IGNORECASE
)
NOT_TEXT = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)|<[^<>]*+>", re.IGNORECASE | re.DOTALL)
LINES_A_TAG = 4  # a text with fewer block tags for its lines is not HTML


def is_markup(text: str) -> bool:
    """Whether a string is HTML, as opposed to text with a stray tag or two."""
    if MARKUP_START.match(text):
        return True
    needed = max(2, text.count("\n") // LINES_A_TAG)
    return any(count >= needed for count, _ in enumerate(BLOCK_TAG.finditer(text), start=1))


def unescaped_markup(text: str) -> str:
    """The HTML that a feed escaped, once or twice. Any other text, and real HTML, is left as it is."""
    for _ in range(2):
        if ESCAPED_TAG.search(text) and not BLOCK_TAG.search(text):
            text = html.unescape(text)
    return text


def visible_text(markup: str) -> str:
    """Roughly what a page shows: enough to tell how much it says, without parsing it."""
    return " ".join(NOT_TEXT.sub(" ", markup).split())
