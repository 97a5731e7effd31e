"""Learn the usual spelling of words and phrases from running text."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from jobextract.labeler.profile.of_spans import Spans
from jobextract.labeler.profile.spelling import (
    LAST_WORD,
    NAME,
    PHRASE,
    WORD,
    Spellings,
    letters_of,
    pattern_of,
    spelled,
    split,
)
from jobextract.labeler.profile.tokens import Shape, Tokens, crc, word_of
from jobextract.learning.profile.cases import Case

FEWEST_USES = 3  # a tool's name, or a labelled skill, counts as this many
LOWER_CASE_VOTES = 4  # ads capitalise any word that they think important, but seldom write a name small
# A plural must be this many times as common as its singular: in a known phrase, and at the end of a new one.
PLURAL_OF_PHRASE, PLURAL_OF_WORD = 2, 8

Forms = Counter[str]


def forms_in(sentences: Sequence[str], names: Sequence[str]) -> Forms:
    """How often each word and common phrase is written each way. `names` are spelled rightly."""
    prose = (text for text in sentences if not (text.isupper() or text.istitle() or "://" in text))
    tokens = Tokens(prose)
    spans = Spans(tokens)
    _, phrase, counts = np.unique(spans.phrase, return_inverse=True, return_counts=True)
    fillers = Counter(
        word_of(tokens.pieces[i]) for i in np.flatnonzero(tokens.is_filler * tokens.word).tolist()
    )
    common = _forms(spans, (counts[phrase] >= FEWEST_USES) | (spans.extra == 0))
    return common + fillers + Counter(dict.fromkeys(names, FEWEST_USES))


def spellings_of(forms: Forms, cases: Sequence[Case]) -> Spellings:
    skills = [form for case in cases for form in _forms(case.spans, case.is_skill)]
    words = [word for skill in skills if " " in skill for word in skill.split() if not word.istitle()]
    entries = {}
    for kind, letters, spelling in _entries(forms + Counter([*skills, *words] * FEWEST_USES)):
        pattern = pattern_of(letters, spelling)
        if spelled(letters, pattern) == spelling:
            entries[crc(kind + letters)] = pattern
    keys = sorted(entries)
    patterns, numbers = np.unique([entries[key] for key in keys], return_inverse=True)
    packed = np.frombuffer("\n".join(patterns).encode(), np.uint8)
    return Spellings(np.array(keys, np.uint32), numbers.astype(np.uint32), packed)


def _forms(spans: Spans, wanted: NDArray[np.bool_]) -> Forms:
    """The wanted spans' texts, but for those that may owe their capital to the start of a sentence."""
    tokens = spans.tokens
    kept = wanted & ((tokens.word[spans.first - 1] != 0) | (tokens.shape[spans.first] != Shape.TITLE))
    return Counter(map(tokens.text, spans.first[kept].tolist(), spans.last[kept].tolist()))


def _entries(forms: Forms) -> Iterator[tuple[str, str, str]]:
    """Each entry's kind, its letters and its spelling."""
    by_letters: dict[str, Forms] = defaultdict(Counter)
    for form, count in forms.items():
        by_letters[letters_of(form)][form.replace("’", "'")] += count
    for letters, own in by_letters.items():
        if own.total() < FEWEST_USES:
            continue
        cases: dict[str, Forms] = defaultdict(Counter)
        for form, count in own.items():
            if len(split(form)) == 1:
                cases[form.lower()][form] = count
        usual = {word: _usual(written) for word, written in cases.items()}
        yield from ((WORD, word, spelling) for word, spelling in usual.items() if spelling != word)
        if name := _name_among(usual.get(letters), usual.get(letters + "s")):
            yield NAME, name.lower(), name
            own = own - cases.pop(name.lower())
        yield PHRASE, letters, _usual(own, PLURAL_OF_PHRASE)
        if cases:
            yield LAST_WORD, letters, _usual(sum(cases.values(), Counter()), PLURAL_OF_WORD)


def _usual(forms: Forms, singular_votes: int = 1) -> str:
    def votes(form: str) -> tuple[int, str]:
        is_plain = not form.isupper() and all(
            w.islower() or w.isupper() for w in form.replace("-", " ").split()
        )
        weight = (LOWER_CASE_VOTES if is_plain else 1) * (1 if form.endswith("s") else singular_votes)
        return forms[form] * weight, form

    return max(forms, key=votes)


def _name_among(one: str | None, several: str | None) -> str | None:
    """The name, where two words only look like one and its plural: "Flask" and "flasks", "CMM" and "CMMS"."""
    if one is None or several is None:
        return None
    if several.isupper() or (one.islower() and not several.islower()):
        return several
    return one if several.islower() and not one.islower() else None
