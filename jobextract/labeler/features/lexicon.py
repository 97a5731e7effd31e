"""The word tables that define a model's features. A model keeps its own, so the language files may grow."""

import json
import re
from functools import cache, cached_property
from typing import Any

import numpy as np

from jobextract.labeler.features.hashing import Ints, WordHasher, Words
from jobextract.labeler.mentions.cues import Cues

Tables = dict[str, Any]  # in JSON's types; a list where the order numbers the entries

_PAIR_MIXER = np.uint64(0x2545F4914F6CDD1D)


class Lexicon:
    """Get one from `lexicon_of`, so that equal tables share their caches."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        glossary = {word: plain for plain, words in tables["glossary"].items() for word in words.split()}
        self.words = WordHasher(glossary).words
        cue_words = {name: words.split() for name, words in tables["cue_words"]}
        self.cues = Cues(cue_words, tables["caption_fillers"].split(), glossary)
        self.tags = {tag: code for code, tag in enumerate(tables["tags"].split(), 1)}
        self.class_names = [name for name, _ in tables["word_classes"]]
        self.phrases = {name: phrases.split("|") for name, phrases in tables["phrases"].items()}
        self.shortlist = int(tables["shortlist"])  # how many values of a field the second stage weighs

    def __reduce__(self) -> tuple[Any, ...]:
        return lexicon_of, (self.tables,)  # a worker gets the tables, not the caches

    def any_phrase(self, name: str) -> re.Pattern[str]:
        """A pattern for the whole words of any phrase in a table."""
        return _alternation(self, name)

    def word_classes(self, words: Words) -> tuple[Ints, Ints]:
        """The places in `words` that belong to a class, and the numbers of their classes.

        A class lets the weight that "diploma" earned in training serve "doctorate", which it never met.
        """
        hashes, classes = self._class_table
        seconds = np.flatnonzero(words.place)
        places = np.concatenate([np.arange(len(words.word)), seconds - 1])
        sought = np.concatenate([words.word, words.word[seconds - 1] * _PAIR_MIXER ^ words.word[seconds]])
        nearest = np.searchsorted(hashes[:-1], sought)
        found = hashes[nearest] == sought
        return places[found], classes[nearest[found]]

    @cached_property
    def _class_table(self) -> tuple[Ints, Ints]:
        numbers = {
            form: number
            for number, (_, entries) in enumerate(self.tables["word_classes"])
            for entry in entries.split()
            for form in _forms(entry.replace("_", " "))
        }
        words = self.words(list(numbers))
        first, last = words.word[words.place == 0], words.word[words.place == words.length - 1]
        hashes = np.where(words.length[words.place == 0] == 1, first, first * _PAIR_MIXER ^ last)
        order = np.argsort(hashes, kind="stable")
        return hashes[order], np.array(list(numbers.values()))[order]


def lexicon_of(tables: Tables) -> Lexicon:
    return _lexicon(json.dumps(tables, sort_keys=True))


@cache
def _lexicon(tables: str) -> Lexicon:
    return Lexicon(json.loads(tables))


@cache
def _alternation(lexicon: Lexicon, name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, lexicon.phrases[name]))})\b")


def _forms(entry: str) -> list[str]:
    """A final "+" also takes the usual endings."""
    word = entry.removesuffix("+")
    return [word, f"{word}s", f"{word.removesuffix('e')}ing"] if word != entry else [word]
