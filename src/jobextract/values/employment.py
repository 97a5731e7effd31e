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
            limited term, maternity cover, befristet, befristete, freiberuflich, cdd, durée déterminée,
            tempo determinato, bepaalde tijd, dobu určitou, määräaikainen""",
        "temporary": """temporary, temp, casual, locum, seasonal, per diem, prn, bank staff, zero hours,
            zero hour, aushilfe, zeitarbeit, intérimaire, temporaire, saisonnier, tijdelijk, vikariat,
            brigáda""",
        "internship": """internship, internships, intern, praktikum, praktikant, praktikantin,
            stagiaire, stagiair, prácticas, becario, pasantía, estágio, tirocinio, staż, praktyki,
            стажировка, thực tập, 实习""",
        # Longer phrases that hide a word above.
        "": """permanent contract, contract type, type of contract, contract of employment,
            employment contract, contract length, contract duration, contract hours, smart contract,
            full time equivalent, casual dress, business casual, vast contract, indefinite contract""",
    }
)
_PAIRS = Phrases(
    {
        True: """full or part time, full and part time, full / part time, part or full time,
            voll oder teilzeit, voll / teilzeit"""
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
    "fixed",
    "temporary",
    "casual",
    "locum",
    "seasonal",
    "internship",
    "zeit",
    "temps ",
    "tiempo",
)

# "Contract Manager" is a trade, not a term.
_CONTRACT_TRADES = word_set(
    """manager management administrator administration specialist negotiation negotiations negotiator
    analyst officer coordinator lead director logistics manufacturing research review law compliance
    support services attorney lawyer counsel sales catering"""
)
_JOB_NOUNS = word_set(
    "role position job opportunity post vacancy basis appointment assignment contract stelle poste puesto"
)
_CAPTION_WORDS = word_set(
    "type types status hours schedule pattern employment term terms commitment contract"
)
_BETWEEN = word_set(
    "permanent , / or and remote hybrid onsite exempt non salaried hourly paid on site term regular"
)
_OPENERS = word_set("is seeking for hiring recruiting")
# Sentences about a class of staff, a past job or a later one.
_NOT_THIS_JOB = word_set(
    """employees eligible eligibility experience previous prior benefits equivalent potential
    possibility convert converted conversion lead leading transition not if students education study
    rata"""
)

_LONGEST_SENTENCE = 600  # characters
_LONGEST_FACT = 6  # words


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
    if not _NOT_THIS_JOB.isdisjoint(words):
        return
    caption = words[: words.index(":")] if ":" in words[:5] else []
    if not _CAPTION_WORDS.isdisjoint(caption):
        yield from _stated_types(words[: len(caption) + 2 * _LONGEST_FACT])
        return
    found = [(kind, start, end) for kind, start, end in _TYPES.find(words) if kind]
    typed = {index for _, start, end in found for index in range(start, end)}
    for kind, start, end in found:
        following = (
            words[index]
            for index in range(end, len(words))
            if index not in typed or words[index] == "contract"
        )
        noun = next((word for word in following if word not in _BETWEEN), "")
        leading = [word for word in words[max(start - 5, 0) : start] if word not in _BETWEEN]
        if words[start] in ("contract", "contractor", "contractual"):
            is_clear = noun in _JOB_NOUNS or leading[-1:] in (["month"], ["months"], ["year"])
        else:
            is_opener = leading[-1:] in (["a"], ["an"]) and not _OPENERS.isdisjoint(leading[-2:])
            is_clear = (
                noun in _JOB_NOUNS or is_opener or leading[-1:] == ["is"] or len(words) <= _LONGEST_FACT
            )
        if is_clear:
            yield kind
