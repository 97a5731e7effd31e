"""Words that announce a field in a caption or a class name. They are features: the labeler weighs them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from jobextract import languages
from jobextract.labeler.mentions.glossary import Glossary

_MOST_CACHED = 20_000


class Cues:
    """`fillers` are the rest of a caption's words: "Date of posting", "Primary work location(s)"."""

    def __init__(
        self, words: Mapping[str, Iterable[str]], fillers: Iterable[str], glossary: Glossary
    ) -> None:
        self.bits = {name: 1 << bit for bit, name in enumerate(words)}
        self._word_bits = {word: self.bits[name] for name in words for word in words[name]}
        self._fillers, self._glossary = frozenset(fillers), glossary
        self._phrases = glossary.phrases()
        self.of_names = lru_cache(_MOST_CACHED)(self._of_names)
        self.of_caption = lru_cache(_MOST_CACHED)(self._of_caption)

    def _of_names(self, names: tuple[str, ...]) -> int:
        """A bit for each cue that the class names have a word of."""
        return sum({self._word_bits.get(name, 0) for name in names})

    def _of_caption(self, text: str) -> int:
        """The same for a caption and nothing else: "Hospital" is one, and "Mercy Hospital" is not."""
        plain = self._phrases.get(text.lower())
        words = [plain] if plain else self._glossary.tokens(text)
        bits = [self._word_bits.get(word, 0) for word in words if word not in self._fillers]
        if all(bits) or (len(bits) > 2 and bits.count(0) == 1):
            return self.bits["company"] if text.lower().endswith(" by") and len(bits) == 1 else sum(set(bits))
        return 0


# Mentions are cut by today's words, whatever the model. Features use the model's own.
_TODAY = Cues(
    languages.meanings("captions.cues"),
    languages.words("captions.fillers"),
    Glossary(
        {
            word.replace(" ", "_"): plain
            for plain, words in languages.meanings("glossary").items()
            for word in words
        },
        cuts_unspaced=True,
    ),
)
CUE_BITS, name_cues, caption_cues = _TODAY.bits, _TODAY.of_names, _TODAY.of_caption
