"""The lowest level of education that an ad requires."""

import re
from collections.abc import Iterator, Sequence
from typing import get_args

from jobextract.record import EducationLevel
from jobextract.values.preference import LONGEST_ASK, Ask, is_preferred, is_preferred_section
from jobextract.values.words import Phrases, plain_words, word_set

_LEVELS: tuple[EducationLevel, ...] = get_args(EducationLevel)

# A "degree" is a bachelor's and a "diploma" an associate's, unless the words before say which.
_NAMES: Phrases[str] = Phrases(
    {
        "secondary": """high school, highschool, ged, hs diploma, hsd, secondary school, secondary education,
            secondary level, higher secondary, gcse, gcses, o level, o levels, n level, a levels, gce, year 12, year 10,
            grade 12, 12th grade, 10th grade, matric, matriculation, spm, ncea, leaving certificate, school diploma,
            abitur, matura, maturita, maturitou, schulabschluss, realschulabschluss, mittlere reife, baccalauréat,
            bachillerato, ensino médio, havo, vwo, středoškolské, wykształcenie średnie""",
        "vocational": """vocational, trade certificate, trade qualification, trade school, technical school, nvq, svq,
            qcf, btec, city & guilds, city and guilds, certificate ii, certificate iii, certificate iv, cert ii,
            cert iii, cert iv, certificate 3, certificate 4, cert 3, cert 4, nitec, ite, iti, apprenticeship,
            level 2 qualification, level 3 qualification, level 2 diploma, level 3 diploma, ausbildung,
            berufsausbildung, lehre, efz, mbo, formación profesional, bac pro, vyučení""",
        "associate": """associate degree, associates degree, associate's, associate s degree, associate of,
            associates in, associate or bachelor, associates or bachelor, associates or bachelors, two year degree,
            2 year degree, foundation degree, hnd, hnc, polytechnic, bac + 2, bts, dut""",
        "bachelor": """bachelor, bachelors, baccalaureate, undergraduate, bsc, beng, btech, bcom, bba, bsn, bfa, bsw,
            llb, mbbs, mbchb, bsee, bscs, four year degree, 4 year degree, university graduate, college graduate,
            university education, tertiary, graduate in, graduate of, graduation in, any graduate, higher education,
            studium, hochschulstudium, hochschulabschluss, bac + 3, bac + 4, licenciatura, licenciado, laurea,
            ensino superior, hbo, vysokoškolské, wykształcenie wyższe, высшее, đại học""",
        "master": """master's, masters, master degree, master of, master in, master or, msc, meng, mtech, mba, mph, msn,
            msw, mfa, mca, llm degree, mphil, postgraduate degree, post graduate degree, graduate degree, advanced degree,
            masterabschluss, masterstudium, bac + 5, maestría, mestrado, magister""",
        "doctorate": """phd, phds, dphil, doctorate, doctoral, doctor of, juris doctor, juris doctorate, pharmd, psyd,
            doctorat, doctorado, doutorado""",
        "degree": "degree, degrees",
        "diploma": "diploma, diplomas",
        "": """degree of, degrees of, 360 degree, scrum master, master data, degree celsius, degrees celsius,
            postgraduate diploma, post graduate diploma, graduate diploma, tertiary care, tertiary hospital""",
    }
)
# Letters that are a degree in capitals, and only before one of `_AFTER_LETTERS`: "MS in", but not "MS Office".
_LETTERS: dict[str, EducationLevel] = {
    **dict.fromkeys(("bs", "ba", "be"), "bachelor"),
    **dict.fromkeys(("ms", "ma"), "master"),
    **dict.fromkeys(("aa", "aas", "adn"), "associate"),
    **dict.fromkeys(("jd", "md"), "doctorate"),
}
_AFTER_LETTERS = word_set("in or / , degree degrees from ( ) . + and with required preferred computer level")
_DOTTED = re.compile(r"\b(?:[BMAJ]|Ph|PH)\. ?(?:[SAED]|S[cC]|Eng|Tech|Com|B\.A|S\.N)\b\.?")
_A_LEVEL = re.compile(r"\b(?:A|['‘\"“][AON]['’\"”])[- ]?[Ll]evel\b")
_NAME_REACH = 5  # words from "master's" to the "degree" that it qualifies


def education_level(asks: Sequence[Ask]) -> EducationLevel | None:
    """The lowest level required by `(sentence, section heading)` pairs. Preferred alone does not count."""
    required: list[EducationLevel] = []
    for sentence, heading in asks:
        words, named = _levels(sentence)
        if named and not is_preferred_section(heading):
            required += [level for level, start, end in named if not is_preferred(words, start, end)]
    return min(required, key=_LEVELS.index, default=None)


def names_degree(text: str) -> bool:
    """Whether `text` names any level of education, required or not."""
    return bool(_levels(text)[1])


def _levels(sentence: str) -> tuple[list[str], list[tuple[EducationLevel, int, int]]]:
    """The words of a sentence, and each level that they name with its start and end."""
    sentence = _DOTTED.sub(_without_dots, sentence[:LONGEST_ASK])
    if "evel" in sentence:
        sentence = _A_LEVEL.sub("A levels", sentence)
    words = plain_words(sentence)
    names = sorted([*_NAMES.find(words), *_letters(sentence, words)], key=lambda name: name[1])
    found: list[tuple[EducationLevel, int, int]] = []
    for name, start, end in names:
        if name in _GENERAL_NAMES:
            if not (found and _qualifies(words[found[-1][2] : start])):
                found.append((_GENERAL_NAMES[name], start, end))
        else:
            found += [(level, start, end) for level in _LEVELS if level == name]
    return words, found


_GENERAL_NAMES: dict[str, EducationLevel] = {"degree": "bachelor", "diploma": "associate"}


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


def _qualifies(between: list[str]) -> bool:
    """Whether a level, then these words, then "degree" or "diploma" are one name: "master's level degree"."""
    is_alternative = between[-1:] in (["or"], ["/"], [","], ["a"]) and "equivalent" not in between
    return len(between) <= _NAME_REACH and not is_alternative
