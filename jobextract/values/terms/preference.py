"""Whether something that an ad asks for is required, or only preferred."""

from collections.abc import Sequence
from typing import Literal

from jobextract.values.words import LONGEST_ABBREVIATION, Phrases, plain_words, word_set

Ask = tuple[str, str | None]  # a sentence, and the heading of its section

LONGEST_ASK = 1500  # characters; the rest is not read

_REACH = 50  # words from a thing to its cue
_WAIVER_REACH = 6
_FAR = 12  # past this, a wish at the end does not undo a "must" at the start

# An "opens" cue weakens what follows it, a "closes" cue the whole of its clause.
CUES: Phrases[Literal["opens", "closes", "required", "floor"]] = Phrases.by_meaning("preference.cues")
_WEAK_HEADINGS = word_set("preference.weak_headings")
_WAIVER_FILLERS = word_set("preference.waiver_fillers")
_NEGATIONS = word_set("preference.negations")
_LIST_ENDS = word_set("preference.list_ends")
_STRONG_HEADINGS = word_set("preference.strong_headings")


def is_preferred_section(heading: str | None) -> bool:
    """Whether a heading such as "Nice to have" makes all that stands under it optional."""
    words = plain_words(heading[:LONGEST_ASK]) if heading else []
    return not _WEAK_HEADINGS.isdisjoint(words) and _STRONG_HEADINGS.isdisjoint(words)


def states_a_wish(sentence: str) -> bool:
    """Whether the sentence's own words make any part of it optional."""
    return not {"opens", "closes"}.isdisjoint(CUES.meanings(plain_words(sentence[:LONGEST_ASK])))


def is_preferred(words: Sequence[str], start: int, end: int) -> bool:
    """Whether the sentence only prefers, or waives, the thing at `words[start:end]`."""
    first, last = _clause(words, start, end)
    if _is_waived(words[max(first, start - _WAIVER_REACH) : start]):
        return True
    cues = [(cue, first + left, first + right) for cue, left, right in CUES.find(words[first:last])]
    before = [(cue, right) for cue, _, right in cues if right <= start and cue != "floor"]
    if before and before[-1][0] != "required":
        lead, right = before[-1]
        is_caption = (
            right - first <= 2
            or start - right <= 1
            or words[right] == "to"
            or ":" in words[right : right + 3]
        )
        if is_caption or (lead == "opens" and "," not in words[right + 1 : start]):
            return True
    is_insisted = any(cue in ("required", "floor") for cue, _, right in cues if right <= start)
    for cue, left, right in cues:
        if left < end or cue == "floor":
            continue
        between = words[end:left]
        leads_on = right < last and words[right].isalnum()
        if cue == "required" or (leads_on and (cue == "opens" or between[-1:] == [","])):
            return False  # "a degree, preferably in law" still asks for the degree
        if between.count("(") > between.count(")") and between[-1] != "(":
            continue  # "a degree (law preferred)"
        if _is_afterthought(between) or (is_insisted and len(between) > _FAR):
            return False
        return not (leads_on and words[right] in ("in", "with"))
    return False


def _is_waived(before: Sequence[str]) -> bool:
    """Whether the words before a thing say that it is not asked for: "no college", "do not need a"."""
    lead = [word for word in before if word not in _WAIVER_FILLERS]
    return lead[-1:] == ["no"] or (
        lead[-1:] in (["need"], ["require"]) and not _NEGATIONS.isdisjoint(lead[-2:-1])
    )


def _clause(words: Sequence[str], start: int, end: int) -> tuple[int, int]:
    """The stretch that a thing's cues stand in: its brackets if they hold one, else up to a ";" or a stop."""
    first, last = start, end
    while first > max(start - _REACH, 0) and not _ends_clause(words, first - 1):
        first -= 1
    while last < min(end + _REACH, len(words)) and not _ends_clause(words, last):
        last += 1
    opening = next((index for index in range(start - 1, first - 1, -1) if words[index] in "()"), None)
    if opening is not None and words[opening] == "(":
        closing = next((index for index in range(end, last) if words[index] == ")"), last)
        if any(CUES.find(words[opening:closing])):
            return opening + 1, closing
    return first, last


def _ends_clause(words: Sequence[str], index: int) -> bool:
    return words[index] == ";" or (
        words[index] == "." and index > 0 and len(words[index - 1]) > LONGEST_ABBREVIATION
    )


def _is_afterthought(between: Sequence[str]) -> bool:
    """Whether the words after the last comma are their own wish: "five years in audit, CPA preferred"."""
    if "," not in between:
        return False
    tail = between[len(between) - between[::-1].index(",") :]
    return bool(tail) and _LIST_ENDS.isdisjoint(tail)
