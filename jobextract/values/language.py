"""The language of a text, by its script and its commonest words."""

import re
import unicodedata
from collections import Counter
from functools import cache

_STOP_WORDS = {
    "en": "the and of to with for you our will are is in we your that this be or as have on an experience",
    "de": """und der die das mit für von sie wir ist ein eine im zu den bei auf oder du ihre sowie in
        des unsere""",
    "fr": "et le la les des de du vous nous pour une un dans est en sur avec au aux votre vos que à",
    "es": "y el la los las de del en para con que una un por se es al experiencia nuestro como más",
    "pt": "e o a os as de do da dos das em para com que uma um não você na no ao experiência",
    "it": "e il la le di del della delle dei per con che una un in è nel sono al alla si esperienza",
    "nl": "en de het een van je voor met op wij zijn is te bij aan jij ons onze dat naar in als",
    "pl": "i w z na do się oraz jest dla nie od po pracy przez lub że o ze doświadczenie",
    "cs": "a v na se s pro je do z že nebo jsme práce které který ve budete u k o jako při",
    "sk": "a v na sa s pre je do z že alebo sme práce ktoré ktorý vo budete o ako pri",
    "sv": "och att i för med som är av på du vi en ett till har det inom våra hos",
    "da": "og at i for med som er af på du vi en et til har det vores hos dig ikke være arbejde",
    "no": "og å i for med som er av på du vi en et til har det våre hos deg ikke være arbeid",
    "fi": "ja on että sekä tai ei myös kanssa olet meillä ovat joka sinulla kuin jos työ tehtävä",
    "hu": "és a az hogy egy vagy nem is való munka meg van számára valamint tapasztalat",
    "ro": "și şi si de în la cu pentru din pe să este un o care sau al experiență",
    "tr": "ve bir ile için bu olarak en veya olan da de konusunda sahibi iş deneyimli",
    "hr": "i u za na je se od sa s te ili su koji rada iskustvo što kao",
    "id": "dan yang di dengan untuk dalam dari atau kami ini pada memiliki kerja pengalaman",
    "vi": "và của các có cho với trong được công việc là tại theo làm không năng",
    "ru": "и в на с по для не от что мы или работы опыт к из как",
    "uk": "і та в у на з для не від що ми або роботи досвід до як",
    "bg": "и в на с за от да се е по или работа опит към че ще",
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
_CLOSE = 0.8  # a declared language this near the best is believed
_LEAST_STOP_SHARE = 0.12  # below this, the text may be in a language that has no list here


def detect_language(text: str, declared: str | None = None) -> str | None:
    """ISO 639-1. `declared`, the page's `lang`, counts only where the text leaves room for doubt."""
    tag = _TAG.match(declared.lower()) if declared else None
    claimed = _OTHER_CODES.get(tag[1], tag[1]) if tag else None
    sample = _sample(text).lower()
    if by_script := _by_script(sample):
        return claimed if claimed in _SAME_SCRIPT.get(by_script, ()) else by_script
    words = Counter(sample.split())
    hits = {language: stop_words.intersection(words) for language, stop_words in _stop_words().items()}
    # Each different word counts once and its repeats little, so that one shared word cannot decide.
    scores = {language: sum(words[word] ** 0.5 for word in found) for language, found in hits.items()}
    best = max(scores, key=scores.__getitem__)
    if len(hits[best]) < _LEAST_STOP_WORDS:
        return claimed
    if claimed in scores:
        return claimed if scores[claimed] >= _CLOSE * scores[best] else best
    is_sure = sum(words[word] for word in hits[best]) >= _LEAST_STOP_SHARE * words.total()
    return best if is_sure or claimed is None else claimed


@cache
def _stop_words() -> dict[str, frozenset[str]]:
    return {language: frozenset(words.split()) for language, words in _STOP_WORDS.items()}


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
    if letters["ja"] * 10 > letters["zh"]:  # Japanese mixes its own scripts with Chinese characters
        letters["ja"] += letters.pop("zh", 0)
    total = letters.total()
    del letters[None]
    language, count = max(letters.items(), key=lambda item: item[1], default=(None, 0))
    return language if count and count >= _LEAST_SCRIPT_SHARE * total else None
