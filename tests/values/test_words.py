import sys

from jobextract.values.words import Phrases, fold, tokens


def test_fold_plains_accents_dashes_and_digits():
    assert fold("Łódź — ZÜRICH’s １２\u00a0€") == "lodz - zurich's 12 €"


def test_fold_keeps_every_offset():
    characters = "".join(map(chr, range(min(sys.maxunicode, 0x1FFFF))))
    assert len(fold(characters)) == len(characters)


def test_the_longest_phrase_wins():
    phrases = Phrases({"short": ["up", "to"], "long": ["up to"]})
    words = tokens("Up to ten, up")
    assert list(phrases.find(words)) == [("long", 0, 2), ("short", 4, 5)]
    assert phrases.ending(words, 2) == ("long", 0)
    assert phrases.starting(words, 2) == (None, 2)
