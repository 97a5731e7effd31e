"""The word tables that define a model's features. A model keeps its own, so the language files may grow."""

import json
import re
from functools import cache, cached_property
from typing import Any

import numpy as np

from jobextract.labeler.features.hashing import Floats, Ints, WordHasher, Words, WordTable
from jobextract.labeler.mentions.cues import Cues
from jobextract.labeler.mentions.glossary import Glossary

Tables = dict[str, Any]  # in JSON's types; a list where the order numbers the entries


class Lexicon:
    """Get one from `lexicon_of`, so that equal tables share their caches."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        plain = {word: plain for plain, words in tables["glossary"].items() for word in words.split()}
        glossary = Glossary(plain, cuts_unspaced=tables.get("cuts_unspaced", False))
        self.words = WordHasher(glossary).words
        cue_words = {name: words.split() for name, words in tables["cue_words"]}
        self.cues = Cues(cue_words, tables["caption_fillers"].split(), glossary)
        self.tags = {tag: code for code, tag in enumerate(tables["tags"].split(), 1)}
        self.phrases = {name: phrases.split("|") for name, phrases in tables["phrases"].items()}
        # How many values of a field the second stage weighs, and how far behind the best a name may be.
        self.shortlist = int(tables["shortlist"])
        self.shortlist_reach = float(tables.get("shortlist_reach", "inf"))

    def __reduce__(self) -> tuple[Any, ...]:
        return lexicon_of, (self.tables,)  # a worker gets the tables, not the caches

    def any_phrase(self, name: str) -> re.Pattern[str]:
        """A pattern for the whole words of any phrase in a table."""
        return _alternation(self, name)

    @cached_property
    def word_classes(self) -> "WordClasses":
        """A class lets the weight that "diploma" earned in training serve "doctorate", which it never met."""
        return WordClasses(self.tables["word_classes"], self)

    @cached_property
    def signs(self) -> "WordClasses":
        """Words that hint at what a name is, or what the lines around it are about."""
        return WordClasses(self.tables["signs"], self)


class WordClasses:
    def __init__(self, classes: list[tuple[str, str]], lexicon: Lexicon) -> None:
        self.names = [name for name, _ in classes]
        numbers = {
            form: number
            for number, (_, entries) in enumerate(classes)
            for entry in entries.split()
            for form in _forms(entry.replace("_", " "))
        }
        self._table, self._classes = WordTable(lexicon.words(list(numbers))), np.array(list(numbers.values()))

    def __call__(self, words: Words) -> tuple[Ints, Ints]:
        """The places in `words` that belong to a class, and the numbers of their classes."""
        places, entries = self._table.find(words)
        return places, self._classes[entries]

    def in_texts(self, words: Words, count: int) -> Floats:
        """Whether each of the `count` texts has a word of each class, of shape (texts, classes)."""
        places, classes = self(words)
        found = np.zeros((count, len(self.names)), np.float32)
        found[words.row[places], classes] = 1
        return found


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
