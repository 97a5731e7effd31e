"""A feature block never changes under its name, since stored weights depend on it.

The fragments, mentions and first-stage scores here are fixed, so the segmenter and grammars may improve.
If this fails for a block that you changed, restore it and give the new meaning a new name. For a new
block, add the checksum that the failure shows to checksums.json.
"""

import json
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from lxml import etree

import jobextract
from jobextract.labeler.features.lexicon import lexicon_of
from jobextract.labeler.features.of_context import CONTEXT_BLOCKS, Context
from jobextract.labeler.features.of_mentions import MENTION_BLOCKS
from jobextract.labeler.features.of_rivals import CHOOSER_BLOCKS, Rivals
from jobextract.labeler.features.of_sentences import SENTENCE_BLOCKS, Sentences
from jobextract.labeler.features.of_terms import TERM_BLOCKS, Peers
from jobextract.labeler.features.of_topic import TOPIC_BLOCKS
from jobextract.labeler.features.of_verdict import VERDICT_BLOCKS, WholePages
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.features.survey import Survey
from jobextract.labeler.mentions.mention import Mention, MentionType, Source
from jobextract.labeler.mentions.of_terms import Setting, Term
from jobextract.record import SINGLE_FIELDS
from jobextract.segment import Document, Fragment, Zone
from jobextract.segment.dom import Scope
from jobextract.segment.embedded import Embedded
from jobextract.values.terms.cues import Cue

HERE = Path(__file__).parent
CHECKSUMS = json.loads((HERE / "checksums.json").read_text())
TABLES = {
    "terms": TERM_BLOCKS,
    "sentences": SENTENCE_BLOCKS,
    "context": CONTEXT_BLOCKS,
    "mentions": MENTION_BLOCKS,
    "choosers": CHOOSER_BLOCKS,
    "topic": TOPIC_BLOCKS,
    "gate": VERDICT_BLOCKS,
}
SIGNS = [["organisation", "co inc"], ["contact", "apply_now"], ["site", "post results"]]
LINES = [  # tag, zones, depth, heading, text
    ("li", Zone.MENU | Zone.LINK | Zone.ITEM, 4, "", "Post a job"),
    ("p", Zone.HEADER, 3, "", "This job is no longer available."),
    ("h1", Zone.HEADING | Zone.MAIN, 3, "", "Night Baker (jobs in Leeds)"),
    ("div", Zone.LINK | Zone.MAIN, 4, "", "Crumb & Co"),
    ("dd", Zone.MAIN | Zone.BOLD, 5, "", "Location: Leeds, UK"),
    ("td", Zone.CELL, 5, "", "Salary: £13 an hour, posted 3 March 2025"),
    ("p", Zone.DESCRIPTION, 4, "", "At Crumb & Co we have baked bread for the whole town for three decades."),
    ("h2", Zone.HEADING, 4, "", "Deine Aufgaben:"),
    ("li", Zone.ITEM, 5, "Deine Aufgaben:", "Preparing dough and shaping the morning's loaves;"),
    ("li", Zone.ITEM, 5, "Deine Aufgaben:", "keep the ovens clean"),
    ("h2", Zone.HEADING, 4, "", "About you"),
    ("li", Zone.ITEM, 5, "About you", "A high school diploma and two yrs of experience are required."),
    ("button", Zone.CONTROL | Zone.FORM, 4, "About you", "Apply now"),
    ("h3", Zone.RELATED | Zone.LINK | Zone.HEADING | Zone.ASIDE, 5, "", "Pastry Chef"),
    ("div", Zone.LABEL | Zone.DIALOG, 2, "", "Showing 20 results"),
    ("div", Zone.FOOTER, 2, "", "Crumb & Co"),
]
MENTIONS = [  # type, source, fragment, text, caption, cues
    (MentionType.NAME, Source.PAGE_TITLE, -1, "Night Baker", "", ""),
    (MentionType.NAME, Source.POSTING_COMPANY, -1, "Crumb & Co", "", ""),
    (MentionType.NAME, Source.PART, 2, "Night Baker", "", ""),
    (MentionType.NAME, Source.LINE, 2, "Night Baker (jobs in Leeds)", "", ""),
    (MentionType.NAME, Source.LINE, 3, "Crumb & Co", "", ""),
    (MentionType.NAME, Source.LINE, 4, "Leeds, UK", "Location", ""),
    (MentionType.SALARY, Source.LINE, 5, "£13 an hour", "Salary", "currency period pay hour"),
    (MentionType.DATE, Source.LINE, 5, "3 March 2025", "Salary", "posted absolute"),
    (MentionType.NAME, Source.PROSE, 6, "Crumb & Co", "", ""),
    (MentionType.NAME, Source.LINE, 13, "Pastry Chef", "", ""),
    (MentionType.NAME, Source.LINE, 15, "Crumb & Co", "", ""),
]


def fixed_page(design):
    element = etree.Element("div")
    scope = Scope(element, element, 0, ("job", "company"), None)
    fragments = []
    for index, (tag, zones, depth, heading, text) in enumerate(LINES):
        fragment = Fragment(
            text, text.count(" ") + 1, tag, scope, zones, index, depth, depth - 1 - index % 2, ()
        )
        fragment.is_heading, fragment.heading, fragment.section = tag[0] == "h", heading, index // 4
        fragment.outer_heading, fragment.value_start = LINES[index - 3][3], text.find(": ") + 1
        fragments.append(fragment)
    meta = {"title": ("Night Baker | 12 bakery jobs", element)}
    page = PageFeatures(
        Document(fragments, Embedded(meta=meta)), "https://crumbco.example/night-baker", design
    )
    page.mentions = []
    for kind, source, index, text, caption, cues in MENTIONS:
        before, _, after = (LINES[index][4] if index >= 0 else text).partition(text)
        key, names = "".join(filter(str.isalnum, text.lower())), scope.names[: index % 3]
        page.mentions.append(
            Mention(kind, source, text, key, element, index, before, after, names, caption, cues)
        )
    return page


def scores(*shape):
    return np.sin(1.7 * np.arange(np.prod(shape)) ** 1.3).reshape(shape).astype(np.float32) / 2


def output_of(stage, name):
    design = jobextract.load_model(HERE.parent / "stored/format-1/model.npz").design
    tables = design.lexicon.tables | {"signs": SIGNS}
    design = replace(
        design, lexicon=lexicon_of(tables | {"phrases": tables["phrases"] | {"conditions": "until"}})
    )
    page = fixed_page(design)
    sentence_views, mention_views = scores(len(LINES), 4, 6), scores(len(MENTIONS), 4, 8)
    survey, table = Survey(page, sentence_views, mention_views), TABLES[stage]
    if stage == "terms":
        setting = Setting(page.document, "Night Baker", (), range(2, 12), {8: "duty"})
        words = "this is a remote role for 6 months".split()
        term = Term(Cue("remote", "stated", 3, 4), words, "ad", 8)
        features = table[name](term, Peers(setting, ["remote"], {"remote", "hybrid"}, ()))
        return np.array([zlib.crc32(feature.encode()) % 1000 for feature in sorted(features)])
    if stage == "context":
        return table[name](Context(sentence_views, page.layout))
    if stage == "choosers":
        return np.concatenate(
            [table[name](Rivals(survey).shortlist(field)).ravel() for field in SINGLE_FIELDS]
        )
    if stage == "gate":
        return table[name](WholePages(survey, np.array([0.7]), scores(1, 4, 3)))
    if stage == "sentences":
        seen = Sentences(page.document.fragments, page.layout, page.words, design.lexicon)
    else:
        seen = survey if stage == "topic" else page.mention_view
    rows = table.rows([name], len(LINES), seen)
    keys = np.sort(rows.key + (rows.row.astype(np.int64) * 4 + rows.view << 22))
    return np.array([zlib.crc32(keys.astype("<i8").tobytes()) % 1000, rows.value @ (rows.key % 7)])


@pytest.mark.parametrize("block", [f"{stage}: {name}" for stage, table in TABLES.items() for name in table])
def test_a_block_gives_what_it_gave(block):
    output = np.asarray(output_of(*block.split(": ")), float).ravel()
    assert output.any()
    checksum = [len(output), round(float(output @ np.cos(np.arange(len(output)))), 4)]
    assert checksum == pytest.approx(CHECKSUMS.get(block, []), abs=1e-3), f'"{block}": {checksum}'


def test_no_block_is_taken_away():
    assert all(name in TABLES[stage] for stage, name in (block.split(": ") for block in CHECKSUMS))
