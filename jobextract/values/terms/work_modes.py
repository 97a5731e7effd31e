"""Whether a job is remote, hybrid or on site.

A cue's reading says how it was put: "stated" in a line of facts, "said" of the job in a sentence, as a
"share" of the week, or "denied", which rules remote work out. The weaker ones are for the model to judge.
"""

from collections.abc import Iterator, Sequence

from jobextract import languages
from jobextract.record import WorkMode
from jobextract.values.terms.cues import Cue, answer_after, read_words
from jobextract.values.words import Phrases, number_table, word_set, word_table

# schema.org has no value for hybrid, so sites give this one to hybrid jobs too.
EMBEDDED_REMOTE = "TELECOMMUTE"

_NAMES: Phrases[WorkMode] = Phrases.by_meaning("work_mode.names")
_STATEMENTS: Phrases[WorkMode] = Phrases.by_meaning("work_mode.statements")
_HINTS: Phrases[WorkMode] = Phrases.by_meaning("work_mode.hints")
_PLACES_OF_WORK: Phrases[WorkMode] = Phrases.by_meaning("work_mode.places")
_DEMANDS = Phrases.listed("work_mode.demands")

_JOB_NOUNS = word_set("work_mode.job_nouns")
SETTINGS = _JOB_NOUNS | word_set("work_mode.settings")
_LINKS = word_set("work_mode.links", marks=":,")
_OTHER_THINGS = word_set("work_mode.other_things")
_NEGATIONS = word_set("work_mode.negations")
_LIMITS = word_set("work_mode.limits")
_NOT_NEGATED = word_set("work_mode.not_negated")
_ALTERNATIVES = word_set("work_mode.alternatives")
_HEDGES = word_set("work_mode.hedges")
_WORK = word_set("work_mode.work")
_OPTIONS = {word for word, kind in word_table("work_mode.classes").items() if kind == "option"}

_DAYS = word_set("work_mode.days")
_WEEK = word_set("work_mode.week")
_DAY_COUNTS = word_table("work_mode.day_counts")
_WEEKDAYS = number_table("work_mode.weekdays")
_DAY_LINKS = word_set("work_mode.day_links", marks="&")
_MIXES = word_set("work_mode.mixes")
_SPELLS = word_set("work_mode.spells")
_YEARLY = word_set("work_mode.yearly")
_LEAVE = word_set("work_mode.leave")

# How far from a mode other words count, in words.
_DAYS_REACH = 8
_PERK_REACH = 10
_NEGATION_REACH = 6
_CAPTION_REACH = 3
_OPTION_REACH = 5
_NOUN_BEFORE, _NOUN_AFTER = 6, 5
_MONDAY, _FRIDAY = 1, 5


def phrases() -> list[str]:
    """A text without one of these has no cue."""
    tables = (languages.meanings(f"work_mode.{name}") for name in ("names", "statements", "hints", "places"))
    return [phrase for table in tables for phrases in table.values() for phrase in phrases]


def work_mode(stated: Sequence[str], prose: Sequence[str] = ()) -> WorkMode | None:
    """The mode that short `stated` values (title, location, facts) give, else clear statements in `prose`."""
    cues = [cue for text in stated for cue in stated_cues(text)]
    return verdict(cues + [cue for text in prose for cue in mode_cues(read_words(text), is_fact=False)])


def stated_cues(text: str) -> list[Cue]:
    if text.upper() == EMBEDDED_REMOTE:
        return [Cue("remote", "embedded", 0, 1)]
    return mode_cues(read_words(text), is_fact=True)


def verdict(cues: Sequence[Cue]) -> WorkMode | None:
    """What the grammar alone makes of an ad's cues."""
    if any(cue.reading == "denied" for cue in cues):
        is_hybrid = any(cue.value == "hybrid" and cue.reading in ("stated", "said", "share") for cue in cues)
        return "hybrid" if is_hybrid else "onsite"
    for readings in (("stated",), ("said", "share", "embedded"), ("implied",)):
        values = [cue.value for cue in cues if cue.reading in readings]
        for mode in ("hybrid", "remote", "onsite"):  # "an office-based role ... two days a week at home"
            if mode in values:
                return mode
    return None


def mode_cues(words: list[str], *, is_fact: bool) -> list[Cue]:
    """Every phrase that may tell the mode, in a line of facts or in a sentence."""
    names = list(_NAMES.find(words))
    if share := _share_of_week(words, names):
        return [share]
    statements = list(_STATEMENTS.find(words))
    if not names and not statements:
        return [_hint(words, *found) for found in _HINTS.find(words)]
    apart = [
        name for name in names if not any(name[1] < end and start < name[2] for _, start, end in statements)
    ]
    cues = [_read(words, *found, is_fact=is_fact, is_statement=True) for found in statements]
    cues += [_read(words, *found, is_fact=is_fact, is_statement=False) for found in apart]
    found = [cue for cue in cues if cue]
    if _is_choice(words, found):
        return [cue._replace(reading="choice") if cue.value != "remote" else cue for cue in found]
    return found


def is_option(words: list[str], cue: Cue) -> bool:
    """Whether the mode is something that one may have, as in "working from home is possible"."""
    around = words[max(cue.start - _OPTION_REACH, 0) : cue.end + _OPTION_REACH]
    return cue.reading in ("bare", "hedged") and not _OPTIONS.isdisjoint(around)


def _hint(words: list[str], mode: str, start: int, end: int) -> Cue:
    """A word with other senses is clear enough in "this is not a virtual position"."""
    if mode == "remote" and not _JOB_NOUNS.isdisjoint(words[end : end + 1]) and _is_negated(words, start):
        return Cue("onsite", "denied", start, end)
    return Cue(mode, "hint", start, end)


def _is_choice(words: list[str], cues: list[Cue]) -> bool:
    """In "Remote or hybrid", whoever wants to may work remotely."""
    is_offered = any(cue.value == "remote" and cue.reading in ("stated", "said") for cue in cues)
    return is_offered and any(not _ALTERNATIVES.isdisjoint(words[cue.end : cue.end + 1]) for cue in cues[:-1])


def _read(
    words: list[str], mode: str, start: int, end: int, *, is_fact: bool, is_statement: bool
) -> Cue | None:
    answer = answer_after(words, end)
    if answer is None and not _OTHER_THINGS.isdisjoint(words[end : end + 1]):
        return Cue(mode, "other", start, end)
    if answer in ("no", "blank") or _is_negated(words, start):
        if mode != "remote" or answer == "blank":
            return None
        if answer is None and "?" in words[end:]:
            return None
        return _denial(words, start, end, is_plain=is_fact or answer == "no")
    if mode == "remote" and _is_yearly_perk(words, start, end) and not _names_job(words, start, end):
        return None
    is_hedged = not _HEDGES.isdisjoint(words[:start])
    if is_statement and mode == "onsite" and not is_hedged and not _JOB_NOUNS.isdisjoint(words):
        reading = "denied"  # "this role is fully on site"
    elif is_fact:
        is_caption = not {":", "?"}.isdisjoint(words[end : end + _CAPTION_REACH])
        if is_caption and (_NAMES.occur_in(words[end:]) or words[-1] in ":?"):
            return None  # "Remote type: On-site"
        reading = "hedged" if is_hedged else "stated"
    elif is_hedged:
        reading = "hedged"
    elif is_statement:
        reading = "implied" if words[end - 1] == "first" else "said"  # "remote-first" is the company
    elif answer or _describes_job(words, start, end):
        reading = "said"
    else:
        is_demanded = _DEMANDS.ending(words, start)[0] and _HEDGES.isdisjoint(words[end:])
        reading = "implied" if is_demanded else "bare"
    return Cue(mode, reading, start, end)


def _denial(words: list[str], start: int, end: int, *, is_plain: bool) -> Cue | None:
    """Whether remote work is ruled out, or only ruled out abroad, or the negation is of something else."""
    if not _LIMITS.isdisjoint(words[max(start - 1, 0) : start + 1]):
        return Cue("hybrid", "implied", start, end)  # "not fully remote"
    if not _LIMITS.isdisjoint(words[end:]):
        return None
    is_about_work = not _WORK.isdisjoint(words[max(start - 1, 0) : end + 1])
    follows_negation = not _NEGATIONS.isdisjoint(words[max(start - 2, 0) : start])
    is_clear = is_plain or is_about_work or follows_negation or not _JOB_NOUNS.isdisjoint(words)
    return Cue(
        "onsite", "denied" if is_clear and _HEDGES.isdisjoint(words[:start]) else "negated", start, end
    )


def _describes_job(words: list[str], start: int, end: int) -> bool:
    """Whether the words are "a remote role", "a remote, full-time role" or "this role is based remotely"."""
    following, leading = _nouns_around(words, start, end)
    return (
        (following in SETTINGS and following != "location")
        or leading in SETTINGS
        or end - start == len(words)
    )


def _names_job(words: list[str], start: int, end: int) -> bool:
    return not _JOB_NOUNS.isdisjoint(_nouns_around(words, start, end))


def _nouns_around(words: list[str], start: int, end: int) -> tuple[str, str]:
    following = (word for word in words[end : end + _NOUN_AFTER] if word not in _LINKS)
    leading = (word for word in reversed(words[max(start - _NOUN_BEFORE, 0) : start]) if word not in _LINKS)
    return next(following, ""), next(leading, "")


def _is_negated(words: list[str], start: int) -> bool:
    for index in range(start - 1, max(start - _NEGATION_REACH, 0) - 1, -1):
        word = words[index]
        if word in _NEGATIONS:
            return words[index + 1] not in _NOT_NEGATED
        if not word.isalnum() and word not in "%/":
            break
    return False


def _is_yearly_perk(words: list[str], start: int, end: int) -> bool:
    """Whether it is "three weeks a year of remote working" or "work from anywhere for up to 30 days"."""
    for index in range(max(start - _PERK_REACH, 1), min(end + _PERK_REACH, len(words))):
        if words[index] in _SPELLS and _LEAVE.isdisjoint(words[index + 1 : index + 4]):
            between = words[index:start] or words[end:index]
            is_yearly = not _YEARLY.isdisjoint(words[max(min(index, start) - 3, 0) : max(index, end) + 6])
            is_capped = "up" in words[max(index - 3, 0) : index] and _WEEK.isdisjoint(words[index:])
            if (is_yearly or is_capped) and {"and", ";", "+"}.isdisjoint(between):
                return True
    return False


def _share_of_week(words: list[str], names: list[tuple[WorkMode, int, int]]) -> Cue | None:
    """The mode of "three days a week in the office", "at home on Fridays" and "between home and office"."""
    has_days, has_weekdays = not _DAYS.isdisjoint(words), not _WEEKDAYS.keys().isdisjoint(words)
    if not (has_days or has_weekdays or not _MIXES.isdisjoint(words)):
        return None
    places = [
        (mode, start, end)
        for mode, start, end in [*names, *_PLACES_OF_WORK.find(words)]
        if _OTHER_THINGS.isdisjoint(words[end : end + 1]) and not _is_negated(words, start)
    ]
    if not places:
        return None
    for index in _counted_days(words) if has_days else ():
        nearby = [place for place in places if abs(place[1] - index) <= _DAYS_REACH]
        is_weekly = not _WEEK.isdisjoint(words[max(index - _DAYS_REACH, 0) : index + _DAYS_REACH + 1])
        is_direct = any(0 < start - index <= _CAPTION_REACH for _, start, _ in names)
        if nearby and (is_weekly or (is_direct and _YEARLY.isdisjoint(words[index:]))):
            mode, start, end = nearby[0]
            is_all = _DAY_COUNTS[words[index - 1 - (words[index - 1] == "+")]] == "all"
            is_firm = is_all and {name[0] for name in names} == {"onsite"} and _HEDGES.isdisjoint(words)
            return Cue(mode if is_all else "hybrid", "denied" if is_firm else "share", start, end)
    _, start, end = places[0]
    is_both = {"remote", "onsite"} <= {mode for mode, _, _ in places}
    days = {_WEEKDAYS[word] for word in words if word in _WEEKDAYS}
    is_whole_week = days == {_MONDAY, _FRIDAY} and not _lists_weekdays(words)
    is_some_days = bool(days) and not is_whole_week and max(days) <= _FRIDAY and len(days) < _FRIDAY
    if (is_both and days) or (is_some_days and _is_beside_weekday(words, names)):
        return Cue("hybrid", "share", start, end)
    if is_both and not _MIXES.isdisjoint(words):
        return Cue("hybrid", "share" if _HEDGES.isdisjoint(words) else "hedged", start, end)
    return None


def _lists_weekdays(words: list[str]) -> bool:
    """Whether it is "Monday and Friday", and not "Monday to Friday"."""
    return any(
        first in _WEEKDAYS and link in _DAY_LINKS and last in _WEEKDAYS
        for first, link, last in zip(words, words[1:], words[2:], strict=False)
    )


def _is_beside_weekday(words: list[str], names: list[tuple[WorkMode, int, int]]) -> bool:
    around = (words[max(start - _NOUN_BEFORE, 0) : end + _NOUN_AFTER] for _, start, end in names)
    return any(not _WEEKDAYS.keys().isdisjoint(nearby) for nearby in around)


def _counted_days(words: list[str]) -> Iterator[int]:
    for index in range(1, len(words)):
        if words[index] in _DAYS and words[index - 1 - (words[index - 1] == "+")] in _DAY_COUNTS:
            is_fraction = index > 2 and words[index - 2] == "." and words[index - 3].isdecimal()
            if not is_fraction:
                yield index
