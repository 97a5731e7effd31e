"""The profile's stages as a model file names them, with their kinds and their tables of feature blocks."""

from collections.abc import Mapping
from typing import Any

from jobextract.labeler.profile.of_asks import ASK_BLOCKS
from jobextract.labeler.profile.of_corrections import CORRECTION_BLOCKS
from jobextract.labeler.profile.of_occupations import OCCUPATION_BLOCKS, TEXT_BLOCKS
from jobextract.labeler.profile.of_seniority import SENIORITY_BLOCKS
from jobextract.labeler.profile.of_spans import SKILL_BLOCKS, SPAN_BLOCKS
from jobextract.labeler.profile.of_titles import TITLE_BLOCKS
from jobextract.labeler.profile.spelling import Spellings
from jobextract.labeler.stages.tables import Lookup, Votes, Weights

PROFILE_FIELDS = ("seniority", "preferred", "skill", "occupation")  # each also names its last stage
CORRECTIONS = "corrections."  # before a field's name
SPAN_WEIGHTS, SPELLINGS = "skill spans", "tables.spellings"
WORD_VECTORS, RARITIES = "tables.word vectors", "tables.rarities"
LISTED_PHRASES, TAGGED_PHRASES = "tables.listed phrases", "tables.tagged phrases"

PROFILE_KINDS = {"lookup": Lookup, "votes": Votes, "weights": Weights, "spellings": Spellings}
PROFILE_BLOCK_TABLES: dict[str, Mapping[str, Any]] = {
    "preferred": ASK_BLOCKS,
    "seniority": SENIORITY_BLOCKS,
    SPAN_WEIGHTS: SPAN_BLOCKS,
    "skill": SKILL_BLOCKS,
    "title votes": TITLE_BLOCKS,
    "text votes": TEXT_BLOCKS,
    "occupation": OCCUPATION_BLOCKS,
    "corrections": CORRECTION_BLOCKS,
    "tables": dict.fromkeys(["word hash@1", "stem hash@1", "phrase hash@1", "letters@1"]),  # their keys
}
