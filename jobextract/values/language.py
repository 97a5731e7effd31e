"""The language of a text, by its script and its commonest words."""

import re
import unicodedata
from collections import Counter

from jobextract import languages

_STOP_WORDS = {
    code: frozenset(words) for code, words in languages.by_language("detection.stop_words").items()
}
_LANGUAGES_OF = {
    word: [code for code, words in _STOP_WORDS.items() if word in words]
    for word in frozenset().union(*_STOP_WORDS.values())
}
# The first word of a letter's Unicode name, for scripts that all but name their language.
_SCRIPTS = {
    "ARABIC": "ar",
    "ARMENIAN": "hy",
    "BENGALI": "bn",
    "CJK": "zh",
    "DEVANAGARI": "hi",
    "GEORGIAN": "ka",
    "GREEK": "el",
    "HANGUL": "ko",
    "HEBREW": "he",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "TAMIL": "ta",
    "THAI": "th",
}
_SAME_SCRIPT = {"ar": ("fa", "ur"), "hi": ("mr", "ne"), "zh": ("ja",)}
_OTHER_CODES = {"nb": "no", "nn": "no", "iw": "he", "in": "id", "cz": "cs", "jp": "ja"}
_TAG = re.compile(r"\s{0,9}([a-z]{2})(?![a-z])")

_SLICES, _SLICE = 3, 600  # the sample: this many stretches of this many characters
_LEAST_STOP_WORDS = 3  # different ones
_LEAST_SCRIPT_SHARE = 0.25
_LEAST_KANA_SHARE = 0.1  # Japanese mixes its own scripts with Chinese characters
_CLOSE = 0.8  # a declared language this near the best is believed
_LEAST_STOP_SHARE = 0.12  # below this, the text may be in a language that has no list here


def detect_language(text: str, declared: str | None = None) -> str | None:
    """ISO 639-1. `declared`, the page's `lang`, counts only where the text leaves room for doubt."""
    tag = _TAG.match(declared.lower()) if declared else None
    claimed = _OTHER_CODES.get(tag[1], tag[1]) if tag else None
    sample = _sample(text).lower()
    if by_script := _by_script(sample):
        return claimed if claimed in _SAME_SCRIPT.get(by_script, ()) else by_script
    words = sample.split()
    counts = Counter(filter(_LANGUAGES_OF.__contains__, words))
    scores = dict.fromkeys(_STOP_WORDS, 0.0)
    for word, count in counts.items():
        for language in _LANGUAGES_OF[word]:
            # Each different word counts once and its repeats little, so that one shared word cannot decide.
            scores[language] += count**0.5
    best = max(scores, key=scores.__getitem__)
    hits = _STOP_WORDS[best].intersection(counts)
    if len(hits) < _LEAST_STOP_WORDS:
        return claimed
    if claimed in scores:
        return claimed if scores[claimed] >= _CLOSE * scores[best] else best
    is_sure = sum(counts[word] for word in hits) >= _LEAST_STOP_SHARE * len(words)
    return best if is_sure or claimed is None else claimed


def _sample(text: str) -> str:
    """Stretches from within the text, as its two ends are often a site's menus in another language."""
    if len(text) <= _SLICES * _SLICE:
        return text
    middles = (len(text) * (2 * index + 1) // (2 * _SLICES) for index in range(_SLICES))
    return " ".join(text[middle - _SLICE // 2 : middle + _SLICE // 2] for middle in middles)


def _by_script(sample: str) -> str | None:
    if len(sample.encode("ascii", "ignore")) > (1 - _LEAST_SCRIPT_SHARE) * len(sample):
        return None
    letters: Counter[str | None] = Counter()
    for character, count in Counter(sample).items():
        if character.isalpha():
            letters[_SCRIPTS.get(unicodedata.name(character, "?").split()[0])] += count
    if letters["ja"] > _LEAST_KANA_SHARE * letters["zh"]:
        letters["ja"] += letters.pop("zh", 0)
    total = letters.total()
    del letters[None]
    language, count = max(letters.items(), key=lambda item: item[1], default=(None, 0))
    return language if count and count >= _LEAST_SCRIPT_SHARE * total else None
