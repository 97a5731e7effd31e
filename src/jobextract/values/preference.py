"""Whether something that an ad asks for is required, or only preferred."""

from collections.abc import Sequence
from typing import Literal

from jobextract.values.words import Phrases, plain_words, word_set

Ask = tuple[str, str | None]  # a sentence, and the heading of its section

LONGEST_ASK = 1500  # characters; the rest is not read

# An "opens" cue weakens what follows it, a "closes" cue the whole of its clause.
_CUES: Phrases[Literal["opens", "closes", "required"]] = Phrases(
    {
        "opens": """preferably, ideally, preference, preferentially, bonus points, bonus if, prefer, idealerweise,
            vorzugsweise, idéalement, de préférence, preferiblemente, bij voorkeur, ideálně""",
        "closes": """preferred, preferable, desirable, desired, advantage, advantageous, a plus, big plus, huge plus,
            strong plus, definite plus, an asset, a bonus, nice to have, good to have, beneficial, helpful, optional,
            highly regarded, well regarded, favourably, favorably, is ideal, be ideal, not required, not essential,
            not necessary, not mandatory, not a requirement, recommended, wünschenswert, von vorteil, un plus, un atout,
            souhaité, souhaitée, deseable, valorable, een pré, mile widziane, výhodou""",
        "required": "required, essential, must, mandatory, minimum, at least, requires, erforderlich, requis, exigé",
    }
)
_WEAK_HEADINGS = word_set(
    """preferred desirable desired nice bonus plus pluses advantageous optional preferences extra stand
    wünschenswert deseable atouts widziane"""
)
_STRONG_HEADINGS = word_set("required essential minimum must basic mandatory")


def is_preferred_section(heading: str | None) -> bool:
    """Whether a heading such as "Nice to have" makes all that stands under it optional."""
    words = plain_words(heading[:LONGEST_ASK]) if heading else []
    return not _WEAK_HEADINGS.isdisjoint(words) and _STRONG_HEADINGS.isdisjoint(words)


def is_preferred(words: Sequence[str], start: int, end: int) -> bool:
    """Whether the sentence only prefers the thing at `words[start:end]`."""
    first, last = _clause(words, start, end)
    cues = [(cue, first + left, first + right) for cue, left, right in _CUES.find(words[first:last])]
    before = [(cue, right) for cue, _, right in cues if right <= start]
    if before and before[-1][0] != "required":
        cue, right = before[-1]
        is_caption = right - first <= 2 or ":" in words[right : right + 3] or start - right <= 1
        if (cue == "opens" and "," not in words[right + 1 : start]) or is_caption:
            return True
    for cue, left, right in cues:
        if left < end or (cue == "required" and words[left] in ("minimum", "at")):
            continue
        if cue == "opens" and right < last and words[right] not in ".)":
            return False  # "a degree, preferably in law" still asks for the degree
        if cue == "required":
            return False
        between = words[end:left]
        if between.count("(") > between.count(")"):
            if between[-1] == "(":
                return True
            continue  # "a degree (law preferred)"
        if "," in between and _is_afterthought(between):
            return False
        return words[right : right + 1] not in (["in"], ["with"])
    return False


def _clause(words: Sequence[str], start: int, end: int) -> tuple[int, int]:
    """The stretch around a thing that its cues can stand in: its brackets, else up to a ";" or a full stop."""
    first, depth = start, 0
    while first > 0 and not _ends_clause(words, first - 1):
        depth += (words[first - 1] == ")") - (words[first - 1] == "(")
        if depth < 0:
            break
        first -= 1
    last = end
    while last < len(words) and not _ends_clause(words, last):
        last += 1
    if depth < 0 and any(_CUES.find(words[first : (close := _index(words, ")", end, last))])):
        return first, close
    return (_clause(words, first - 1, end)[0] if depth < 0 and words[:first].count("(") < 4 else first), last


def _index(words: Sequence[str], word: str, start: int, end: int) -> int:
    return next((index for index in range(start, end) if words[index] == word), end)


def _ends_clause(words: Sequence[str], index: int) -> bool:
    return words[index] == ";" or (words[index] == "." and index > 0 and len(words[index - 1]) > 3)


def _is_afterthought(between: Sequence[str]) -> bool:
    """Whether the words after the last comma are a wish of their own: "five years in audit, CPA preferred"."""
    tail = between[len(between) - between[::-1].index(",") :]
    return bool(tail) and not {"or", "and", "etc"}.intersection(tail[:-1] or tail)
