"""Whether a job is remote, hybrid or on site."""

from collections.abc import Iterator, Sequence
from typing import Literal

from jobextract.record import WorkMode
from jobextract.values.words import Phrases, plain_words, sentences_with, word_set, word_table

# Words for a mode. In prose they count only beside words about the job, as they have other uses.
_MODES: Phrases[WorkMode] = Phrases(
    {
        "remote": """remote, remotely, telecommute, telecommuting, telecommuter, work from home,
            working from home, wfh, home based, homebased, home working, work at home,
            work from anywhere, télétravail, remoto, remota, teletrabajo, zdalna, zdalnie, na dálku,
            удалённо, удалённая""",
        "hybrid": """hybrid, hybrid remote, remote hybrid, hybride, hybrides, híbrido, híbrida, ibrido,
            hybrydowa, hybridní, partially remote, partly remote, partial remote, part remote,
            télétravail partiel, télétravail occasionnel, télétravail ponctuel, teilweise remote, гибрид""",
        "onsite": """onsite, on site, in office, in the office, in person, office based, site based,
            vor ort, sur site, présentiel, presencial, in sede, stacjonarna, op locatie""",
    }
)
# Statements that are clear by themselves.
_STATEMENTS: Phrases[WorkMode] = Phrases(
    {
        "remote": """fully remote, 100% remote, 100% remotely, full remote, entirely remote,
            completely remote, remote first, remote only, #li remote, télétravail total,
            100% télétravail, 100% remoto, 100% homeoffice""",
        "hybrid": """hybrid working, hybrid work, hybrid schedule, hybrid set up, #li hybrid,
            hybrid remote, hybrides arbeiten, hybride werken, travail hybride, mode hybride,
            télétravail partiel, jours de télétravail, modelo híbrido, trabajo híbrido, praca hybrydowa""",
        "onsite": """#li onsite, #li on site, fully onsite, fully on site, 100% onsite, 100% on site,
            fully in person, 100% in office""",
    }
)
# schema.org has no value for hybrid, so sites give this one to hybrid jobs too.
_EMBEDDED_REMOTE = "TELECOMMUTE"
_STEMS = (
    "remot",
    "hybrid",
    "brido",
    "site",
    "office",
    "person",
    "home",
    "wfh",
    "telecommut",
    "travail",
    "hybryd",
)

_JOB_NOUNS = word_set("role position job opportunity post vacancy internship contract basis arrangement")
_SETTINGS = _JOB_NOUNS | word_set("location workplace arrangements model setup mode type")
_LINKS = word_set(
    "is be will a an : fully primarily mostly entirely based can performed done work full time ,"
)
# What else is remote, hybrid or on site.
_OTHER_THINGS = word_set(
    """sensing monitoring access desktop support control patient patients areas area sites communities
    teams team cloud vehicle vehicles app apps mobile electric systems infrastructure parking gym
    interview interviews training meetings events visits cafe canteen childcare employees workers
    candidates colleagues"""
)
_NEGATIONS = word_set("not no non never cannot t unable nicht kein keine pas sans ineligible without")
_REFUSALS = word_set("no not false unavailable none nein non")
_HEDGES = word_set("when occasional occasionally some may if experience unless except")
_DAYS = word_set("day days x")
_DAY_COUNTS = word_table({"some": "1 2 3 4 one two three four", "all": "5 five"})
_PLACES_OF_WORK: Phrases[WorkMode] = Phrases({"onsite": "office", "remote": "from home, at home"})
_WORK = word_set("work working")
_DEMANDS = Phrases(
    {
        True: """you to be, you to work, required to be, required to work, must be, must work,
            will work, will be working, expected to work"""
    }
)

_LONGEST_SENTENCE = 600  # characters
_DAYS_REACH = 8  # words
_NEGATION_REACH = 6  # words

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
        is_caption = ":" in rest[:3] or "?" in rest[:3]  # "Remote work: no", "Remote type: on-site"
        if _is_negated(words, start) or (is_caption and not _REFUSALS.isdisjoint(rest[:5])):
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
        if _is_negated(words, start) or (is_about_work and not _REFUSALS.isdisjoint(words[end : end + 4])):
            if mode == "remote" and (is_about_work or not _JOB_NOUNS.isdisjoint(words)):
                yield "onsite", "implied"
        elif _HEDGES.isdisjoint(words[:start]):
            if _describes_job(words, start, end):
                yield mode, "said"
            elif _DEMANDS.ending(words, start)[0] and _HEDGES.isdisjoint(words[end:]):
                yield mode, "implied"


def _describes_job(words: list[str], start: int, end: int) -> bool:
    """Whether the words are "a remote role", "a remote, full-time role" or "this role is based remotely"."""
    following = (word for word in words[end : end + 5] if word not in _LINKS)
    if next(following, "") in _SETTINGS - {"location"}:
        return True
    leading = (word for word in reversed(words[max(start - 6, 0) : start]) if word not in _LINKS)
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
            if modes and (
                "week" in nearby or "weekly" in nearby or any(_MODES.find(words[index + 1 : index + 4]))
            ):
                return modes[0] if _DAY_COUNTS[count] == "all" else "hybrid"
    return None
