"""As test_block_checksums.py, for the blocks of the profile's stages."""

import json
from pathlib import Path

import numpy as np
import pytest

from jobextract.labeler.features.blocks import DenseBlocks
from jobextract.labeler.profile.ad import Ads, AdText, Sentence
from jobextract.labeler.profile.of_occupations import GroupShortlist
from jobextract.labeler.profile.of_spans import SpanFacts, Spans, SpanShortlist, span_keys
from jobextract.labeler.profile.spelling import letters_of
from jobextract.labeler.profile.stages import PROFILE_BLOCK_TABLES
from jobextract.labeler.profile.tokens import crc
from jobextract.labeler.stages.tables import Lookup

CHECKSUMS = json.loads(Path(__file__).with_name("profile_checksums.json").read_text())
BLOCKS = [f"{stage}: {name}" for stage, table in PROFILE_BLOCK_TABLES.items() for name in table]
SENTENCES = [
    Sentence("Shape loaves and run the deck ovens", "duty", "Tasks"),
    Sentence("HACCP, food-safety policies (ISO 22000) preferred", "requirement", "You", "Tasks"),
    Sentence("Sourdough and pastry baking", "experience", "Desirable", "You"),
]
AD = AdText("Senior Pastry Baker - Nights", SENTENCES, "No direct reports")
ADS = Ads([AD])


def waves(*shape):
    return np.sin(1.7 * np.arange(np.prod(shape)) ** 1.3).reshape(shape).astype(np.float32)


def table_of(hashes, columns):
    return Lookup.of(hashes, (hashes[:, None] % (5 + np.arange(columns))).astype(np.uint8))


def output_of(stage, name):
    spans, table = Spans.of(ADS), PROFILE_BLOCK_TABLES[stage]
    facts = SpanFacts(ADS, spans, table_of(spans.phrase, 3)(spans.phrase), table_of(spans.phrase, 1))
    if stage == "tables":
        letters = np.array([crc(letters_of("Food-Safety Policies"))])
        hashes = {"word": ADS.tokens.word, "stem": ADS.tokens.stem, "phrase": spans.phrase}
        return hashes.get(name.split()[0], letters) % 97
    if stage == "skill spans":
        return span_keys([name], facts)[0] % 97
    seen = {
        "skill": SpanShortlist(facts, waves(5, len(spans.first)), table_of(ADS.tokens.word, 4)),
        "occupation": GroupShortlist(3 * waves(1, 5, 436), waves(1, 5) ** 2, [20], [30]),
        "title votes": [AD.title],
        "text votes": (ADS, table_of(ADS.tokens.stem, 1)),
        "same ask@1": AD.asks,
        "same title@1": AD,
        "same phrase@1": spans,
    }
    own = seen.get(name, seen.get(stage, ADS))
    if stage == "occupation":  # a shortlist has no order
        return table[name](own)[0, own.groups[0].argsort()]
    if isinstance(table, DenseBlocks):
        return table[name](own)
    rows = table.rows([name], len(spans.first), own)
    return np.array([rows.value @ (rows.key % 97), rows.row @ (rows.key % 7)])


@pytest.mark.parametrize("block", BLOCKS)
def test_a_block_gives_what_it_gave(block):
    output = np.asarray(output_of(*block.split(": ")), float).ravel()
    assert output.any()
    checksum = [len(output), round(float(output @ np.cos(np.arange(len(output)))), 3)]
    assert checksum == pytest.approx(CHECKSUMS.get(block, []), abs=1e-2), f'"{block}": {checksum}'


def test_no_block_is_taken_away():
    assert set(CHECKSUMS) <= set(BLOCKS)
