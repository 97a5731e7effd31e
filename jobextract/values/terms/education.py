"""The lowest level of education that an ad requires."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from jobextract.record import EducationLevel
from jobextract.values.terms.preference import LONGEST_ASK, Ask, is_preferred, is_preferred_section
from jobextract.values.words import Phrases, plain_words, word_set

_LEVELS: tuple[EducationLevel, ...] = get_args(EducationLevel)


# The names of each level, then three vaguer kinds of name, then phrases that only hide one of these.
_NAMES: Phrases[str] = Phrases(
    {
        "secondary": """high school, highschool, ged, hs diploma, hsd, secondary school,
            secondary ( high ) school, secondary education,
            secondary level, higher secondary, gcse, gcses, o level, o levels,
            n level, a levels, gce, year 12, year 10, grade 12, 12th grade, 10th grade, matric,
            matriculation, spm, stpm, dse, hkdse, form 5, sš, ncea, leaving certificate, school diploma,
            abitur, matura, maturita, maturitou, schulabschluss, realschulabschluss, mittlere reife,
            baccalauréat, bachillerato, ensino médio, havo, vwo, středoškolské, wykształcenie średnie""",
        "vocational": """vocational, further education, dep en, trade certificate, trade qualification,
            trade school, technical school, nvq, svq, qcf, btec, city & guilds, city and guilds,
            certificate ii, certificate iii, certificate iv, cert ii, cert iii, cert iv, certificate 3,
            certificate 4, cert 3, cert 4, nitec, ite, iti, apprenticeship, level 2 qualification,
            level 3 qualification, level 2 diploma, level 3 diploma, ausbildung, berufsausbildung,
            lehre, efz, mbo, formación profesional, bac pro, vyučení""",
        "associate": """associate degree, associates degree, associate's, associate s degree,
            associate of, associates in, associate or bachelor, associates or bachelor,
            associates or bachelors, two year degree, 2 year degree, foundation degree, hnd, hnc,
            polytechnic, bac + 2, bts, dut""",
        "bachelor": """bachelor, bachelors, baccalaureate, undergraduate, bsc, beng, btech, bcom, bba,
            bsn, bfa, bsw, llb, mbbs, mbchb, bsee, bscs, four year degree, 4 year degree,
            university graduate, college graduate, university education, tertiary, graduate in, b ed,
            bs, staatsexamen, graduate of an accredited college, graduate of an accredited university,
            graduation from an accredited college, graduation from an accredited university, be degree,
            graduation from an accredited four year, graduation from a four year, four year college,
            be / b, b tech, bds, vš, höhere ausbildung, universitario, universitaria, graduation in,
            any graduate, higher education, studium, hochschulstudium, hochschulabschluss, bac + 3,
            bac + 4, licenciatura, licenciado, laurea, ensino superior, hbo, vysokoškolské,
            wykształcenie wyższe, высшее, đại học""",
        "master": """master's, masters, master degree, master of, master in, master or, msc, meng,
            mtech, mlis, mpa,
            mba, mph, msn, msw, mfa, mca, llm degree, mphil, postgraduate degree,
            post graduate degree, graduate degree, advanced degree, masterabschluss, masterstudium,
            bac + 5, maestría, mestrado, magister""",
        "doctorate": """phd, phds, dphil, doctorate, doctoral, doctor of, juris doctor, juris doctorate,
            pharmd, psyd, dvm, dds, doctorat, doctorado, doutorado""",
        "degree": "degree, degrees",
        "diploma": "diploma, diplomas",
        "training": """certificate in, certificate of, certificate or, certificate /, lcci, graduate of,
            graduation from, journeyman, apprentice""",
        "": """degree of, degrees of, 360 degree, scrum master, master data, degree celsius,
            degrees celsius, postgraduate diploma, post graduate diploma, graduate diploma,
            similar diploma, equivalent diploma, comparable advanced degree, senior secondary school,
            vergleichbare ausbildung, gleichwertige ausbildung, tertiary care, tertiary hospital""",
    }
)
# Letters that are a degree in capitals, before one of `_AFTER_LETTERS`: "MS in", but not "MS Office".
_LETTERS: dict[str, EducationLevel] = {
    "ba": "bachelor",
    **dict.fromkeys(("ms", "ma"), "master"),
    **dict.fromkeys(("aa", "aas", "adn"), "associate"),
    **dict.fromkeys(("jd", "md"), "doctorate"),
}
_AFTER_LETTERS = word_set("in or / , ( ) . + and with from degree degrees required preferred computer")
_DOTTED = re.compile(r"\b(?:[BMAJ]|Ph|PH)\. ?(?:[SAED]|S[cC]|Eng|Tech|Com|B\.A|S\.N)\b\.?")
_SCHOOL_LEVEL = re.compile(r"\b(?:A|[AON]['’\"”])[- ]?[Ll]evel")
# What a name means when no word before it says more.
_MEANINGS: dict[str, EducationLevel] = {
    **{level: level for level in _LEVELS},
    "degree": "bachelor",
    "diploma": "associate",
    "training": "vocational",
}
_ALTERNATIVES = word_set("or / , a")
_ADDITIONS = word_set("with plus")
_NAME_REACH = 3  # words from "high school" to the "diploma" that it qualifies


class _Named(NamedTuple):
    name: str
    start: int
    end: int


def education_level(asks: Sequence[Ask]) -> EducationLevel | None:
    """The lowest level required by `(sentence, section heading)` pairs. Preferred alone does not count."""
    required: set[str] = set()
    for sentence, heading in asks:
        words, named = _names(sentence)
        if named and not is_preferred_section(heading):
            required.update(name for name, start, end in named if not is_preferred(words, start, end))
    # A course or a certificate beside a degree is asked for as well as it, not instead.
    names = required - {"training"} or required
    return min((_MEANINGS[name] for name in names), key=_LEVELS.index, default=None)


def names_degree(text: str) -> bool:
    """Whether `text` names any level of education, required or not."""
    return any(named.name != "training" for named in _names(text)[1])


def _names(sentence: str) -> tuple[list[str], list[_Named]]:
    """The words of a sentence, and the qualifications that they name."""
    sentence = _DOTTED.sub(_without_dots, sentence[:LONGEST_ASK])
    if "evel" in sentence:
        sentence = _SCHOOL_LEVEL.sub("O level", sentence)
    words = plain_words(sentence)
    found: list[_Named] = []
    for name, start, end in sorted(
        [*_NAMES.find(words), *_letters(sentence, words)], key=lambda named: named[1]
    ):
        if name and not (found and _repeats(found[-1].name, words[found[-1].end : start], name)):
            found.append(_Named(name, start, end))
    return words, [_as_alternative(named, words) for named in found] if len(found) > 1 else found


def _as_alternative(named: _Named, words: list[str]) -> _Named:
    """Training that will do in place of another qualification is a level: "certificate or diploma"."""
    edges = words[max(named.start - 1, 0) : named.end + 1]
    is_level = named.name == "training" and ("or" in edges or words[named.end - 1] == "/")
    return named._replace(name="vocational") if is_level else named


def _without_dots(match: re.Match[str]) -> str:
    return match[0].replace(".", "").replace(" ", "") + " degree "


def _letters(sentence: str, words: list[str]) -> Iterator[tuple[str, int, int]]:
    if _LETTERS.keys().isdisjoint(words):
        return
    for index, word in enumerate(words):
        if (
            word in _LETTERS
            and word.upper() in sentence
            and _AFTER_LETTERS.issuperset(words[index + 1 : index + 2])
        ):
            yield _LETTERS[word], index, index + 1


def _repeats(earlier: str, between: list[str], name: str) -> bool:
    """Whether "degree" or "diploma" only completes an earlier name, or adds to it, and is no alternative."""
    if name not in ("degree", "diploma") or earlier == "training":
        return False
    if not _ADDITIONS.isdisjoint(between[-3:]):
        return True
    if not _ALTERNATIVES.isdisjoint(between[-1:]):
        return False
    return len(between) <= _NAME_REACH or (name == "degree" and earlier in ("master", "doctorate"))
