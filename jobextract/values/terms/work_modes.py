"""Whether a job is remote, hybrid or on site."""

from collections.abc import Iterator, Sequence
from typing import Literal

from jobextract import languages
from jobextract.record import WorkMode
from jobextract.values.words import Phrases, plain_words, sentences_with, word_set, word_table

_MODES: Phrases[WorkMode] = Phrases.by_meaning("work_mode.names")
_STATEMENTS: Phrases[WorkMode] = Phrases.by_meaning("work_mode.statements")
# schema.org has no value for hybrid, so sites give this one to hybrid jobs too.
_EMBEDDED_REMOTE = "TELECOMMUTE"
_STEMS = languages.words("work_mode.stems")

_JOB_NOUNS = word_set("work_mode.job_nouns")
_SETTINGS = _JOB_NOUNS | word_set("work_mode.settings")
_LINKS = word_set("work_mode.links", marks=":,")
_OTHER_THINGS = word_set("work_mode.other_things")
_NEGATIONS = word_set("work_mode.negations")
_REFUSALS = word_set("work_mode.refusals")
_HEDGES = word_set("work_mode.hedges")
_DAYS = word_set("work_mode.days")
_WEEK = word_set("work_mode.week")
_DAY_COUNTS = word_table("work_mode.day_counts")
_PLACES_OF_WORK: Phrases[WorkMode] = Phrases.by_meaning("work_mode.places")
_WORK = word_set("work_mode.work")
_DEMANDS = Phrases.listed("work_mode.demands")

_LONGEST_SENTENCE = 600  # characters
# How far from a mode other words count, in words.
_DAYS_REACH = 8
_NEGATION_REACH = 6
_CAPTION_REACH, _ANSWER_REACH = 3, 5
_REFUSAL_REACH = 4
_NOUN_BEFORE, _NOUN_AFTER = 6, 5

_Finding = tuple[WorkMode, Literal["said", "implied"]]


def work_mode(stated: Sequence[str], prose: Sequence[str]) -> WorkMode | None:
    """The mode that short `stated` values (title, location, facts) give, else clear statements in `prose`."""
    facts = [text for text in stated if text != _EMBEDDED_REMOTE]
    in_facts = {mode for text in facts for mode in _stated_modes(plain_words(text[:_LONGEST_SENTENCE]))}
    if in_facts:
        return "hybrid" if "hybrid" in in_facts else "remote" if "remote" in in_facts else "onsite"
    findings = [
        finding
        for sentence in sentences_with(_STEMS, prose)
        for finding in _prose_modes(plain_words(sentence[:_LONGEST_SENTENCE]))
    ]
    said = [mode for mode, how in findings if how == "said"]
    if "hybrid" in said and said[0] != "remote":  # "an office-based role ... two days a week at home"
        return "hybrid"
    if len(facts) < len(stated):
        return "remote"
    return said[0] if said else findings[0][0] if findings else None


def _stated_modes(words: list[str]) -> Iterator[WorkMode]:
    if share := _share_of_week(words):
        yield share
        return
    for mode, start, end in _MODES.find(words):
        rest = words[end:]
        is_caption = not {":", "?"}.isdisjoint(rest[:_CAPTION_REACH])  # "Remote work: no"
        if _is_negated(words, start) or (is_caption and not _REFUSALS.isdisjoint(rest[:_ANSWER_REACH])):
            if mode == "remote":
                yield "onsite"
        elif _OTHER_THINGS.isdisjoint(rest[:1]) and not (is_caption and any(_MODES.find(rest))):
            yield mode


def _prose_modes(words: list[str]) -> Iterator[_Finding]:
    if share := _share_of_week(words):
        yield share, "said"
        return
    for mode, start, end in _STATEMENTS.find(words):
        is_plain = _HEDGES.isdisjoint(words[:start]) and _OTHER_THINGS.isdisjoint(words[end : end + 1])
        if is_plain and not _is_negated(words, start):
            yield mode, "implied" if words[end - 1] == "first" else "said"  # "remote-first" is the company
    for mode, start, end in _MODES.find(words):
        if not _OTHER_THINGS.isdisjoint(words[end : end + 1]):
            continue
        is_about_work = not _WORK.isdisjoint(words[max(start - 1, 0) : end + 1])
        is_refused = is_about_work and not _REFUSALS.isdisjoint(words[end : end + _REFUSAL_REACH])
        if is_refused or _is_negated(words, start):
            if mode == "remote" and (is_about_work or not _JOB_NOUNS.isdisjoint(words)):
                yield "onsite", "implied"
        elif _HEDGES.isdisjoint(words[:start]):
            if _describes_job(words, start, end):
                yield mode, "said"
            elif _DEMANDS.ending(words, start)[0] and _HEDGES.isdisjoint(words[end:]):
                yield mode, "implied"


def _describes_job(words: list[str], start: int, end: int) -> bool:
    """Whether the words are "a remote role", "a remote, full-time role" or "this role is based remotely"."""
    following = (word for word in words[end : end + _NOUN_AFTER] if word not in _LINKS)
    if next(following, "") in _SETTINGS - {"location"}:
        return True
    leading = (word for word in reversed(words[max(start - _NOUN_BEFORE, 0) : start]) if word not in _LINKS)
    return next(leading, "") in _SETTINGS or (start == 0 and end == len(words))


def _is_negated(words: list[str], start: int) -> bool:
    for word in reversed(words[max(start - _NEGATION_REACH, 0) : start]):
        if word in _NEGATIONS:
            return True
        if not word.isalnum() and word != "%":
            break
    return False


def _share_of_week(words: list[str]) -> WorkMode | None:
    """The mode of "three days a week in the office" and the like."""
    for index in range(1, len(words)):
        if words[index] not in _DAYS:
            continue
        count = words[index - 1 - (words[index - 1] == "+")]
        is_fraction = index > 2 and words[index - 2] == "." and words[index - 3].isdecimal()
        if count in _DAY_COUNTS and not is_fraction:
            nearby = words[max(index - _DAYS_REACH, 0) : index + _DAYS_REACH + 1]
            modes = _MODES.meanings(nearby) or _PLACES_OF_WORK.meanings(nearby)
            if modes and (not _WEEK.isdisjoint(nearby) or any(_MODES.find(words[index + 1 : index + 4]))):
                return modes[0] if _DAY_COUNTS[count] == "all" else "hybrid"
    return None
