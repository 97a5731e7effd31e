"""Words that announce a field in a caption or a class name. They are features: the labeler weighs them."""

from functools import lru_cache

from jobextract.labeler.features.glossary import GLOSSARY
from jobextract.labeler.features.hashing import tokens

CUE_WORDS = {
    "title": "title jobtitle position role post vacancy designation headline poste puesto stelle",
    "company": """company companyname employer organisation organization org advertiser recruiter institution
        agency firm authority trust council hospital school business""",
    "location": """location locations city based where town place address locality site office workplace
        station region county state country""",
    "salary": "salary pay compensation rate wage wages remuneration stipend ctc package",
    "post_date": "posted posting published date dateposted opening advertised listed added created time age",
    "other": """department category type industry sector reference ref id number code contact manager
        reports reporting interview closing close closes deadline start hours schedule shift level
        headquarters hq head similar search size website description details summary overview profile
        information""",
}
# The rest of a caption's words: "Date of posting", "Primary work location(s)".
FILLERS = frozenset(
    """job work of the on at in by to for name primary main s hiring range annual base duty working official
    and or offered scale de du d la van : / ? about""".split()
)
CUE_BITS = {name: 1 << bit for bit, name in enumerate(CUE_WORDS)}
_WORD_BITS = {word: CUE_BITS[name] for name, words in CUE_WORDS.items() for word in words.split()}


def _words(text: str) -> list[str]:
    return [GLOSSARY.get(token, token) for token in tokens(text)]


@lru_cache(maxsize=20_000)
def name_cues(names: tuple[str, ...]) -> int:
    """A bit for each entry of CUE_WORDS that the class names have a word of."""
    return sum({_WORD_BITS.get(name, 0) for name in names})


@lru_cache(maxsize=20_000)
def caption_cues(text: str) -> int:
    """The same for a text that is a caption and nothing else: "Hospital" is one, "Mercy Hospital" is not."""
    bits = [_WORD_BITS.get(word, 0) for word in _words(text) if word not in FILLERS]
    if all(bits) or (len(bits) > 2 and bits.count(0) == 1):
        return CUE_BITS["company"] if text.lower().endswith(" by") and len(bits) == 1 else sum(set(bits))
    return 0
