"""An industry's own terms: the words and phrases that its employers share, and the model has seldom met."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from nltk.collocations import BigramCollocationFinder
from nltk.metrics import BigramAssocMeasures
from nltk.stem import SnowballStemmer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from jobextract import languages
from jobextract.labeler.features.hashing import Floats, Ints, RowBuilder
from jobextract.labeler.features.of_sentences import PAIR_FAMILY, PHRASE_VIEW, WORD_FAMILY, WORD_VIEW
from jobextract.labeler.model import Model
from jobextract.labeler.stages.linear import column_table
from jobextract.learning.adapting.intake import Ad, plain_words
from jobextract.learning.matrices import FEWEST_OWNERS
from jobextract.learning.sample import Sample
from jobextract.values.places.gazetteer import look_up

MOST_ADS = 1000
SURELY = 0.8  # a sentence with a lower probability is no witness for its field
LEAST_SHARE = 0.6  # of a term's sentences that stand in its field
LEAST_EXCESS = 4.0  # how many times as often as in the model's sample a term must stand
LEAST_ASSOCIATION = 10.83  # the likelihood ratio that chance gives a pair once in a thousand times
NOUNS_IN_CAPITALS = 0.3  # where more of the words have a capital, as in German, it does not mark a name
SHORTEST_WORD, LONGEST_ACRONYM = 3, 5  # letters
STEMMERS = {
    "ar": "arabic",
    "da": "danish",
    "de": "german",
    "en": "english",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "hu": "hungarian",
    "it": "italian",
    "nl": "dutch",
    "no": "norwegian",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
}
_TOKEN = re.compile(r"[^\W\d_]+|\S")  # a mark or a digit parts the words around it

Stems = tuple[str, ...]


@dataclass
class Term:
    """One word, or two in a row, in all its inflections."""

    spellings: Counter[str] = field(default_factory=Counter)
    fields: Counter[int | None] = field(default_factory=Counter)  # its sentences, by their sure column
    employers: set[str] = field(default_factory=set)  # those that write it as no name is written

    @property
    def text(self) -> str:
        return self.spellings.most_common(1)[0][0]

    @property
    def column(self) -> int | None:
        """The list field that it belongs to, if any."""
        column, count = self.fields.most_common(1)[0]
        return column if count >= LEAST_SHARE * self.fields.total() else None


def own_terms(
    ads: Sequence[Ad], odds: Floats, base: Model, adapted: Model | None = None, *, most: int = 8
) -> dict[str, list[str]]:
    """For each list field, the terms that most set the ads apart from what `base` learned from.

    `odds` are those of the ads' own fragments. With `adapted`, only terms whose weight for the field rose.
    """
    terms, sentences = _shared_terms(ads[:MOST_ADS], odds)
    found: dict[str, list[str]] = {name: [] for name in base.design.list_fields}
    if not terms:
        return found
    keys = _keys([term.text for term in terms.values()], base)
    gains = _weights(adapted, keys) - _weights(base, keys) if adapted else None
    ranked = []
    for place, ((stems, term), usual) in enumerate(zip(terms.items(), _shares(base, keys), strict=True)):
        excess = term.spellings[term.text] / sentences / usual
        if excess >= LEAST_EXCESS and (gains is None or gains[term.column, place] > 0):
            ranked.append((len(stems) ** 0.5 * math.log(len(term.employers)) * math.log(excess), stems))
    taken: set[str] = set()
    for _, stems in sorted(ranked, reverse=True):
        shown = found[base.design.list_fields[terms[stems].column or 0]]
        if len(shown) < most and taken.isdisjoint(stems):
            shown.append(terms[stems].text)
            taken.update(stems)
    return found


def term_lines(heading: str, terms: dict[str, list[str]]) -> Iterator[str]:
    lines = [f"  {name:<13}{', '.join(texts)}" for name, texts in terms.items() if texts]
    yield f"{heading}:" if lines else f"{heading}: none. One counts when {FEWEST_OWNERS} employers use it."
    yield from lines


def _shared_terms(ads: Sequence[Ad], odds: Floats) -> tuple[dict[Stems, Term], int]:
    """The terms of a list field that several employers use, and the number of different sentences."""
    columns = iter(np.where(odds[:, :-1].max(axis=1) >= SURELY, odds[:, :-1].argmax(axis=1), -1).tolist())
    terms: dict[Stems, Term] = defaultdict(Term)
    sentences: dict[str, list[str]] = {}
    for ad in ads:
        texts, stem = ad.own_texts(), _stemmer(ad.language)
        is_plain = _plain_word_test(ad)
        for text, column in zip(texts, columns, strict=False):
            if text in sentences:  # boilerplate counts once
                continue
            words = _TOKEN.findall(text)
            stems = sentences[text] = [stem(word.lower()) for word in words]
            for start, end in _spans(words):
                term = terms[tuple(stems[start:end])]
                term.fields[column if column >= 0 else None] += 1
                term.spellings[" ".join(map(_as_shown, words[start:end]))] += 1
                if all(map(is_plain, words[start:end])):
                    term.employers.add(ad.employer)
    shared = {
        stems: term
        for stems, term in terms.items()
        if len(term.employers) >= FEWEST_OWNERS and term.column is not None
    }
    finder = BigramCollocationFinder.from_documents(sentences.values())
    finder.apply_ngram_filter(lambda *stems: stems not in shared)
    phrases = set(finder.above_score(BigramAssocMeasures.likelihood_ratio, LEAST_ASSOCIATION))
    return {stems: term for stems, term in shared.items() if len(stems) == 1 or stems in phrases}, len(
        sentences
    )


def _spans(words: list[str]) -> Iterator[tuple[int, int]]:
    """Each word that carries meaning, and each two such in a row."""
    telling = [len(word) >= SHORTEST_WORD and word.lower() not in _stop_words() for word in words]
    for place in range(len(words)):
        if telling[place]:
            yield place, place + 1
            if place and telling[place - 1]:
                yield place - 1, place + 1


def _plain_word_test(ad: Ad) -> Callable[[str], bool]:
    """Whether this ad writes a word as something other than a name or a place."""
    names = set(plain_words(ad.names))
    inner = [word for text in ad.own_texts() if text.endswith(".") for word in text.split()[1:]]
    has_capital_nouns = sum(map(str.istitle, inner)) > NOUNS_IN_CAPITALS * len(inner) and ad.language != "en"

    def is_plain(word: str) -> bool:
        if word.islower():
            return True
        return (_is_acronym(word) or has_capital_nouns) and word.lower() not in names and not look_up(word)

    return is_plain


def _is_acronym(word: str) -> bool:
    return word.isupper() and len(word) <= LONGEST_ACRONYM


def _as_shown(word: str) -> str:
    return word if _is_acronym(word) else word.lower()


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(languages.words("detection.stop_words")).union(ENGLISH_STOP_WORDS)


@cache
def _stemmer(language: str | None) -> Callable[[str], str]:
    return cache(SnowballStemmer(STEMMERS[language]).stem) if language in STEMMERS else str


def _keys(texts: list[str], model: Model) -> Ints:
    """The feature that stands for each word or pair."""
    words, rows = model.design.lexicon.words(texts), RowBuilder(len(texts))
    rows.add_at(WORD_VIEW, WORD_FAMILY, words, words.length == 1, 1.0)
    rows.add_pairs(PHRASE_VIEW, PAIR_FAMILY, words, 1.0)
    built, keys = rows.rows(), np.zeros(len(texts), np.int32)
    keys[built.row] = built.key
    return keys


def _weights(model: Model, keys: Ints) -> Floats:
    stage = model.sentences
    return np.pad(stage.weights, ((0, 0), (1, 0)))[:, column_table(stage.keys)[keys]]


def _shares(model: Model, keys: Ints) -> Floats:
    """The share of the model's labelled rows that have each key. One that it never met counts as met once."""
    known = model.sentences.keys
    X = Sample.unpack(model.sample, len(known)).X
    counts = np.pad(np.bincount(X.indices, minlength=len(known)), (1, 0))
    return np.asarray((counts[column_table(known)[keys]] + 1) / X.shape[0])
