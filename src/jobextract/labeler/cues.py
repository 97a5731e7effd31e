"""Words that announce a field in a caption or a class name. They are features: the labeler weighs them."""

from functools import lru_cache

from jobextract.labeler.glossary import GLOSSARY
from jobextract.labeler.hashing import tokens

CUE_WORDS = {
    "title": "title jobtitle position role post vacancy designation opening headline poste puesto stelle",
    "company": """company companyname employer organisation organization org advertiser recruiter institution agency
        firm authority trust council hospital school business""",
    "location": """location locations city based where town place address locality site office workplace station
        region county state country base""",
    "salary": "salary pay compensation rate wage wages remuneration stipend ctc package range",
    "post_date": "posted posting published date dateposted opening advertised listed added created time age",
    "other": """department category type industry sector reference ref id contact manager reports reporting closing
        close closes deadline start hours schedule shift level headquarters hq similar search""",
}
_CUE_BITS = {word: 1 << bit for bit, words in enumerate(CUE_WORDS.values()) for word in words.split()}


@lru_cache(maxsize=20_000)
def cue_bits(text: str) -> int:
    """A bit for each entry of CUE_WORDS that the text has a word of."""
    bits = 0
    for token in tokens(text):
        bits |= _CUE_BITS.get(GLOSSARY.get(token, token), 0)
    return bits
