"""What the grammars of work mode and employment type share: a phrase as read, and yes/no answers."""

from collections.abc import Sequence
from typing import NamedTuple

from jobextract.values.words import Phrases, plain_words, word_set

LONGEST_SENTENCE = 600  # characters; the rest is not read

REFUSALS = Phrases.listed("work_mode.refusals")
_CONSENTS = word_set("work_mode.consents")
_BEFORE_REFUSAL = word_set("work_mode.before_refusal", marks="'/")
_AFTER_REFUSAL = Phrases.listed("work_mode.after_refusal")
_AFTER_NO = word_set("work_mode.after_no")
_ANSWER_REACH = 7  # words from a term to its refusal
_CAPTION_REACH = 4  # and to the end of a caption that it opens


class Cue(NamedTuple):
    """The phrase at `start:end` of some words, the value that it points to, and how the grammar reads it."""

    value: str
    reading: str
    start: int
    end: int


def read_words(text: str) -> list[str]:
    return plain_words(text[:LONGEST_SENTENCE])


def is_answer(text: str) -> bool:
    """Whether a short text is a bare yes or no."""
    words = plain_words(text.rstrip("."))
    return bool(words) and (_CONSENTS.issuperset(words) or REFUSALS.starting(words, 0)[1] == len(words))


def answer_after(words: Sequence[str], end: int) -> str | None:
    """How the term that ends at `end` is answered: "Remote: yes", "remote work is not possible".

    It is "yes", "no", "blank" for "not specified", or None where no answer follows.
    """
    is_caption = False
    for index in range(end, min(end + _ANSWER_REACH, len(words))):
        word = words[index]
        is_refusal, after = REFUSALS.starting(words, index)
        if is_refusal and words[after : after + 1] != ["'"]:
            if _AFTER_REFUSAL.starting(words, after)[0]:
                return "blank" if is_caption else None
            # "Remote: no commute" refuses something else.
            goes_on = word in ("no", "n") and after < len(words) and words[after].isalnum()
            return None if goes_on and words[after] not in _AFTER_NO else "no"
        if is_caption:
            return "yes" if word in _CONSENTS else None
        if word in ":?":
            is_caption = True
        elif word not in _BEFORE_REFUSAL and {":", "?"}.isdisjoint(words[index : end + _CAPTION_REACH]):
            break
    return None
