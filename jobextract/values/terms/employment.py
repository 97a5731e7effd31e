"""The kinds of employment that an ad offers.

A cue's reading says how it was put: "stated" in a line of facts or behind a caption, or "said" of the job in
a sentence. The weaker ones are for the model to judge.
"""

from collections.abc import Iterator, Sequence
from typing import get_args

from jobextract import languages
from jobextract.record import EmploymentType
from jobextract.values.terms.cues import Cue, answer_after, read_words
from jobextract.values.words import Phrases, word_set, word_table

TYPES: tuple[EmploymentType, ...] = get_args(EmploymentType)

_NAMES: Phrases[str] = Phrases.by_meaning("employment.types")
_HINTS: Phrases[str] = Phrases.by_meaning("employment.hints")
_PAIRS = Phrases.listed("employment.full_or_part_time")
_WHOLE_VALUES: dict[str, EmploymentType] = word_table("employment.whole_values")

_CONTRACT_TRADES = word_set("employment.contract_trades")
_JOB_NOUNS = word_set("employment.job_nouns")
CAPTION_WORDS = word_set("employment.captions")
_CONTRACT_WORDS = word_set("employment.contract_words")
_TERM_LENGTHS = word_set("employment.term_lengths")
_LOOSE_WORDS = word_set("employment.loose_words")
_OPENERS = word_set("employment.openers")
_POLICY_WORDS = word_set("employment.policy_words")
_NOT_IF_PRECEDED_BY = word_set("employment.not_if_preceded_by")
_NOT_IF_FOLLOWED_BY = word_set("employment.not_if_followed_by")
_SUBJECT_LINKS = word_set("employment.subject_links")
_SUBJECT_HEADS = word_set("employment.subject_heads")
_STAFFING = word_set("employment.staffing")
_HOURS = word_set("employment.hours")
_WEEK = word_set("work_mode.week")
_NEGATIONS = word_set("work_mode.negations")
_UNITS_A_YEAR = word_table("experience.units")
_COUNTED_UNITS = _HOURS | {word for word, count in _UNITS_A_YEAR.items() if count == "12"}

_LONGEST_CAPTION, _LONGEST_FACT = 5, 12  # words
_REACH_BEFORE, _REACH_AFTER, _OPENER_REACH, _WEEK_REACH = 6, 2, 3, 4  # words
_WEEKLY_HOURS = {"part_time": range(4, 33), "full_time": range(35, 61)}


def phrases() -> list[str]:
    """A text without one of these has no cue. Zeros stand for digits."""
    tables = (languages.meanings(f"employment.{name}") for name in ("types", "hints", "whole_values"))
    named = [phrase for table in tables for kind in TYPES for phrase in table.get(kind, ())]
    units = [*languages.words("employment.hours"), *languages.meanings("experience.units")["12"]]
    counted = [f"{count} {unit}" for count in ("0", "00") for unit in units]
    return [*named, *languages.words("employment.full_or_part_time"), *counted]


def employment_types(stated: Sequence[str], prose: Sequence[str] = ()) -> tuple[EmploymentType, ...]:
    """The types that short `stated` values (title, facts) give, else clear statements in `prose`."""
    cues = [cue for text in stated for cue in type_cues(read_words(text), is_fact=True)]
    return verdict(cues + [cue for text in prose for cue in type_cues(read_words(text), is_fact=False)])


def verdict(cues: Sequence[Cue]) -> tuple[EmploymentType, ...]:
    """What the grammar alone makes of an ad's cues."""
    found = {cue.value for cue in cues if cue.reading == "stated"}
    found = found or {cue.value for cue in cues if cue.reading == "said"}
    return tuple(kind for kind in TYPES if kind in found)


def type_cues(words: list[str], *, is_fact: bool) -> list[Cue]:
    """Every phrase that may tell a type, in a line of facts or in a sentence."""
    value_start = words.index(":") + 1 if ":" in words[:_LONGEST_CAPTION] else 0
    is_captioned = not CAPTION_WORDS.isdisjoint(words[:value_start])
    facts_end = len(words) if is_fact else value_start + _LONGEST_FACT if is_captioned else 0
    cues = [Cue(kind, "hint", start, end) for kind, start, end in _HINTS.find(words)]
    if facts_end and len(words) == value_start + 1 and words[-1] in _WHOLE_VALUES:
        cues.append(Cue(_WHOLE_VALUES[words[-1]], "stated", value_start, len(words)))
    for kind, start, end in _NAMES.find(words):
        if kind == "none" or _is_refused(words, start, end) or _is_subject(words, kind, start, end):
            continue
        reading = _as_fact(words, start, end) if start < facts_end else _in_prose(words, start, end)
        is_pair = kind in _WEEKLY_HOURS and _PAIRS.occur_in(words[max(start - 2, 0) : end])
        cues += [Cue(each, reading, start, end) for each in (_WEEKLY_HOURS if is_pair else [kind])]
    if not cues and facts_end and (pair := next(_PAIRS.find(words), None)):
        cues += [Cue(each, "stated", *pair[1:]) for each in _WEEKLY_HOURS]
    return cues if _COUNTED_UNITS.isdisjoint(words) else cues + list(_numbers(words))


def _is_refused(words: list[str], start: int, end: int) -> bool:
    """Whether it is "Temporary: No" or "not a contract role"."""
    lead = [word for word in words[max(start - 2, 0) : start] if word not in ("a", "an")]
    return not _NEGATIONS.isdisjoint(lead[-1:]) or answer_after(words, end) in ("no", "blank")


def _is_subject(words: list[str], kind: str, start: int, end: int) -> bool:
    """Whether the type is what the job deals with: "Internship Program Manager", "Head of Internships"."""
    if start > 1 and words[start - 1] == "of" and words[start - 2] in _SUBJECT_HEADS:
        return True
    head = end
    while head < len(words) and words[head] in _SUBJECT_LINKS:
        head += 1
    if kind == "internship":
        leads = start > 1 and words[start - 1] == "," and words[start - 2] in _SUBJECT_HEADS and head > end
        return leads or not _SUBJECT_HEADS.isdisjoint(words[head : head + 1])
    # "Temporary Program Manager" is a temporary job; "Temporary Staffing Manager" is not.
    is_about_staff = not _STAFFING.isdisjoint(words[end:head])
    return is_about_staff and not _SUBJECT_HEADS.isdisjoint(words[head : head + 1])


def _as_fact(words: list[str], start: int, end: int) -> str:
    """The word "contract" may also be a caption ("Contract: permanent"), a trade or just the paper."""
    if words[start] not in _CONTRACT_WORDS or end > start + 1 or answer_after(words, end):
        return "stated"
    before, after = words[:start], words[end:]
    if after[:1] == [":"]:
        return "stated" if any(word.isdecimal() for word in after[:2]) else "other"  # "Contract: 6 months"
    is_paper = "permanent" in before and before[-1] in ("time", "permanent")
    return "other" if is_paper or not _CONTRACT_TRADES.isdisjoint(after[:1]) else "stated"


def _in_prose(words: list[str], start: int, end: int) -> str:
    before, after = words[max(start - _REACH_BEFORE, 0) : start], words[end : end + _REACH_AFTER]
    is_this_job = _NOT_IF_PRECEDED_BY.isdisjoint(before) and _NOT_IF_FOLLOWED_BY.isdisjoint(after)
    if before == ["for"] or not is_this_job:
        return "other"
    if not _POLICY_WORDS.isdisjoint(words):
        return "policy"
    # "Contract", and words with other senses, are a type only beside words that make them one.
    if words[start] in _CONTRACT_WORDS and end == start + 1:
        is_clear = not _JOB_NOUNS.isdisjoint(after) or not _TERM_LENGTHS.isdisjoint(before[-1:])
        is_clear = is_clear and _CONTRACT_TRADES.isdisjoint(after[:1])
    elif words[start] in _LOOSE_WORDS:
        is_clear = not _JOB_NOUNS.isdisjoint(after) or not _OPENERS.isdisjoint(before[-_OPENER_REACH:])
    else:
        is_clear = True
    return "said" if is_clear or len(words) == end - start else "bare"


def _numbers(words: list[str]) -> Iterator[Cue]:
    """The hours of a week suggest full or part time, and a count of months a contract."""
    for index in [index for index, word in enumerate(words[:-1]) if word.isdecimal() and len(word) <= 2]:
        if words[index - 1] in ".,:" and words[max(index - 2, 0)].isdecimal() and index > 1:
            continue
        unit = index + (3 if words[index + 1] in ".," else 1)  # past the decimals of 37.5
        if not _HOURS.isdisjoint(words[unit : unit + 1]):
            if not _WEEK.isdisjoint(words[unit : unit + _WEEK_REACH]):
                kinds = (kind for kind, hours in _WEEKLY_HOURS.items() if int(words[index]) in hours)
                yield from (Cue(kind, "hours", unit, unit + 1) for kind in kinds)
        elif _UNITS_A_YEAR.get(words[index + 1]) == "12":
            yield Cue("contract", "length", index + 1, index + 2)
