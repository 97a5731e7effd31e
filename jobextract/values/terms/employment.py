"""The kinds of employment that an ad offers."""

from collections.abc import Iterator, Sequence
from typing import get_args

from jobextract.record import EmploymentType
from jobextract.values.words import Phrases, plain_words, sentences_with, word_set

_TYPES: Phrases[EmploymentType | str] = Phrases(
    {
        "full_time": """full time, fulltime, vollzeit, temps plein, plein temps, temps complet,
            tiempo completo, jornada completa, tempo pieno, tempo integral, voltijd, voltijds,
            pełny etat, plný úvazek, plný úväzok, heltid, fuldtid, kokoaikainen, teljes munkaidő,
            полная занятость, toàn thời gian, 正社員, 全职""",
        "part_time": """part time, parttime, teilzeit, minijob, werkstudent, temps partiel,
            mi temps, tiempo parcial, media jornada, jornada parcial, tempo parziale,
            meio período, deeltijd, deeltijds, część etatu, zkrácený úvazek, částečný úvazek,
            skrátený úväzok, deltid, osa aikainen, részmunkaidő, частичная занятость,
            bán thời gian, 兼职""",
        "contract": """contract, contractor, contractual, fixed term, ftc, freelance, freelancer,
            limited term, max term, maximum term, contract to hire, contract to perm,
            contract to permanent, maternity cover, befristet, befristete, freiberuflich, cdd,
            durée déterminée, tempo determinato, bepaalde tijd, dobu určitou, määräaikainen""",
        "temporary": """temporary, temp, casual, locum, seasonal, per diem, prn, bank staff,
            bank contract, zero hours, zero hour, aushilfe, zeitarbeit, intérimaire, temporaire,
            saisonnier, tijdelijk, vikariat, brigáda""",
        "internship": """internship, internships, intern, praktikum, praktikant, praktikantin,
            stagiaire, stagiair, prácticas, becario, pasantía, estágio, tirocinio, staż, praktyki,
            стажировка, thực tập, 实习""",
        # Longer phrases that hide a word above.
        "": """permanent contract, contract type, type of contract, contract of employment,
            employment contract, contract length, contract duration, contract hours, smart contract,
            full time equivalent, casual dress, casual friday, casual fridays, temporary staffing,
            business casual, vast contract, indefinite contract""",
    }
)
_PAIRS = Phrases(
    {
        True: """full or part time, part / full time, full and part time, full / part time,
            part or full time, voll oder teilzeit, voll / teilzeit"""
    }
)
# These name a type only as a whole value: "Stage", but not "Early stage".
_WHOLE_VALUES: dict[str, EmploymentType] = {
    "bank": "temporary",
    "stage": "internship",
    "interim": "temporary",
    "ft": "full_time",
    "pt": "part_time",
}
_STEMS = (
    "time",
    "contract",
    "term",
    "temp",
    "casual",
    "locum",
    "seasonal",
    "internship",
    "zeit",
    "tiempo",
)

# "Contract Manager" is a trade, not a term.
_CONTRACT_TRADES = word_set(
    """manager management administrator administration specialist negotiation negotiations negotiator
    analyst officer coordinator lead director logistics manufacturing research review law compliance
    support services attorney lawyer counsel sales catering"""
)
_JOB_NOUNS = word_set(
    """role roles position positions job opportunity opportunities post vacancy basis appointment assignment
    contract work shifts stelle poste puesto"""
)
_CAPTION_WORDS = word_set(
    "type types status hours schedule pattern employment term terms commitment contract"
)
# In prose, "contract" is a type only before a word for the job or after its length. Words with other
# senses need a word for the job too, or an opening such as "we are hiring a".
_CONTRACT_WORDS = word_set("contract contractor contractual")
_TERM_LENGTHS = word_set("month months weeks year years annual term")
_LOOSE_WORDS = word_set("temporary temp casual seasonal intern internships prn per freelance")
_OPENERS = word_set("is seeking looking hiring recruiting arisen")
# Words that make a type that of a class of staff, of a past job or of a later one.
_POLICY_WORDS = word_set("benefits rewards eligible eligibility rata prorated share sharing")
_NOT_YET = word_set(
    """convert converted conversion lead leading transition progress potential possibility become not no
    previous prior experience years"""
)
_NOT_THE_JOB = word_set(
    """employees staff staffing workers deposits salary experience equivalent study studies student students
    education dress friday fridays"""
)

_LONGEST_SENTENCE = 600  # characters
_LONGEST_FACT = 12  # words
_REACH_BEFORE, _REACH_AFTER = 6, 2  # words


def employment_types(stated: Sequence[str], prose: Sequence[str]) -> tuple[EmploymentType, ...]:
    """The types that short `stated` values (title, facts) give, else clear statements in `prose`."""
    found = {kind for text in stated for kind in _stated_types(plain_words(text[:_LONGEST_SENTENCE]))}
    if not found:
        for sentence in sentences_with(_STEMS, prose):
            found.update(_prose_types(plain_words(sentence[:_LONGEST_SENTENCE])))
    return tuple(kind for kind in get_args(EmploymentType) if kind in found)


def _stated_types(words: list[str]) -> Iterator[str]:
    value = words[words.index(":") + 1 :] if ":" in words else words
    if len(value) == 1 and value[0] in _WHOLE_VALUES:
        yield _WHOLE_VALUES[value[0]]
    if any(_PAIRS.find(words)):
        yield from ("full_time", "part_time")
    for kind, start, end in _TYPES.find(words):
        if words[start:end] != ["contract"] or _is_contract_work(words[:start], words[end:]):
            yield kind


def _is_contract_work(before: list[str], after: list[str]) -> bool:
    """Whether "contract" is a type, not a caption ("Contract: permanent"), a trade or just the paper."""
    if after[:1] == [":"]:
        return any(word.isdecimal() for word in after[:2])  # "Contract: 6 months"
    return _CONTRACT_TRADES.isdisjoint(after[:1]) and not (
        "permanent" in before and before[-1] in ("time", "permanent")
    )


def _prose_types(words: list[str]) -> Iterator[str]:
    caption = words[: words.index(":")] if ":" in words[:5] else []
    if not _CAPTION_WORDS.isdisjoint(caption):
        yield from _stated_types(words[: len(caption) + _LONGEST_FACT])
        return
    if not _POLICY_WORDS.isdisjoint(words):
        return
    for kind, start, end in _TYPES.find(words):
        before, after = words[max(start - _REACH_BEFORE, 0) : start], words[end : end + _REACH_AFTER]
        if before == ["for"] or not (_NOT_YET.isdisjoint(before) and _NOT_THE_JOB.isdisjoint(after)):
            continue
        if words[start] in _CONTRACT_WORDS and end == start + 1:
            is_clear = not _JOB_NOUNS.isdisjoint(after) or not _TERM_LENGTHS.isdisjoint(before[-1:])
            is_clear = is_clear and _CONTRACT_TRADES.isdisjoint(after[:1])
        elif words[start] in _LOOSE_WORDS:
            is_clear = not _JOB_NOUNS.isdisjoint(after) or not _OPENERS.isdisjoint(before[-3:])
        else:
            is_clear = True
        if is_clear or len(words) == end - start:
            yield kind
            if any(_PAIRS.find(words[max(start - 2, 0) : end])):
                yield from ("full_time", "part_time")
