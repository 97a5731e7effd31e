"""What the first stage sees of a mention: its own words, the words around it and its markup."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from jobextract.labeler.features.hashing import Ints, RowBuilder, Rows, Words
from jobextract.labeler.features.of_sentences import TAGS, FragmentTable
from jobextract.labeler.mentions.cues import CUE_WORDS, caption_cues, name_cues
from jobextract.labeler.mentions.mention import Mention, MentionType, Source, name_key
from jobextract.segment import Document, Zone
from jobextract.values.places.grammar import place_share

TEXT_VIEW, AROUND_VIEW, MARKUP_VIEW, AGREEMENT_VIEW = range(4)
# Besides the five fields, the first stage says what a phrase is by its text alone, wherever it stands.
PHRASE_TYPES = ("title", "company", "location")
_LENGTH_STEPS = np.array([1, 2, 3, 4, 6, 9, 14])
_SITE_WORD = re.compile(r"job|career|hire|hiring|recruit|vacanc|talent|\.com\b", re.IGNORECASE)
_CODE = re.compile(r"\d{3}|[@/]\w+\.\w")
_SEPARATED = re.compile(r"[|·•:]| [-–—] | at ")
_NEAR_HEADLINE = 6  # fragments
_LONGEST_PLACE = 9  # words
_NO_SHAPE = (0,) * 9


@dataclass(slots=True)
class MentionTable:
    """The mentions as arrays, one entry a mention."""

    kind: Ints
    source: Ints
    fragment: Ints
    group: Ints  # equal for spellings of one value
    in_page_title: Ints
    is_first: Ints  # in its line
    is_last: Ints
    cues: Ints  # (mentions, 2 * cues), 0 or 1: of the caption, then of the class names
    shapes: Ints  # (mentions, shapes), see `_shape`

    @classmethod
    def of(cls, mentions: list[Mention], document: Document) -> "MentionTable":
        meta = document.embedded.meta_text
        page_title = name_key(f"{meta('title')} {meta('og:title')}")
        groups: dict[str, int] = {}
        table = [
            (
                mention.kind,
                mention.source,
                mention.fragment,
                groups.setdefault(mention.key, len(groups)),
                mention.key in page_title,
                not mention.before,
                not mention.after,
                caption_cues(mention.caption) | name_cues(mention.names) << len(CUE_WORDS),
                *(_shape(mention.text) if mention.kind is MentionType.NAME else _NO_SHAPE),
            )
            for mention in mentions
        ]
        array = np.array(table, np.int64).reshape(-1, 8 + len(_NO_SHAPE))
        kind, source, fragment, group, in_title, is_first, is_last = array[:, :7].T
        cues = array[:, 7:8] >> np.arange(2 * len(CUE_WORDS)) & 1
        return cls(kind, source, fragment, group, in_title, is_first, is_last, cues, array[:, 8:])

    def group_sources(self) -> Ints:
        """For each mention, the sources in which its value occurs, of shape (mentions, sources)."""
        found = np.zeros((len(self.group), len(Source)), np.int64)
        found[self.group, self.source] = 1
        return found[self.group]


@lru_cache(maxsize=20_000)
def _shape(text: str) -> tuple[int, ...]:
    """Word count, quarters of the words that are places, letter case, and then yes-or-no traits."""
    return (
        text.count(" ") + 1,
        round(4 * place_share(text)) if text.count(" ") < _LONGEST_PLACE else 0,
        1 if text.isupper() else 2 if text.istitle() else 3 if text[0].isupper() else 4,
        "(" in text,
        "," in text,
        bool(_SEPARATED.search(text)),
        bool(_CODE.search(text)),
        bool(_SITE_WORD.search(text)),
        text.count(" ") < 4 and bool(caption_cues(text)),
    )


def _add_text(rows: RowBuilder, words: Words, shapes: Ints) -> None:
    rows.add_bag(TEXT_VIEW, "word", words, 0.7)
    rows.add_bag(TEXT_VIEW, "stem", words, 0.5, stems=True)
    rows.add_at(TEXT_VIEW, "first", words, words.place == 0, 0.3)
    rows.add_at(TEXT_VIEW, "last", words, words.place == words.length - 1, 0.4)
    length = np.searchsorted(_LENGTH_STEPS, shapes[:, 0]) + (shapes[:, 0] > 0)
    rows.add_codes(TEXT_VIEW, "shape", np.column_stack([length, shapes[:, 1:]]), 0.6)


def phrase_rows(texts: list[str]) -> Rows:
    """Rows for phrases out of any context."""
    rows = RowBuilder(len(texts))
    _add_text(
        rows,
        Words.of(texts),
        np.array([_shape(text) for text in texts], np.int64).reshape(-1, len(_NO_SHAPE)),
    )
    return rows.rows()


def mention_rows(mentions: list[Mention], traits: MentionTable, layout: FragmentTable) -> Rows:
    rows = RowBuilder(len(mentions))
    _add_text(rows, Words.of([mention.cues or mention.text for mention in mentions]), traits.shapes)

    before, after = Words.of([m.before for m in mentions]), Words.of([m.after for m in mentions])
    rows.add_bag(AROUND_VIEW, "before", before, 0.4, stems=True)
    rows.add_at(AROUND_VIEW, "just before", before, before.place == before.length - 1, 0.4)
    rows.add_bag(AROUND_VIEW, "after", after, 0.4, stems=True)
    rows.add_at(AROUND_VIEW, "just after", after, after.place == 0, 0.4)
    rows.add_bag(AROUND_VIEW, "caption", Words.of([mention.caption for mention in mentions]), 0.5)
    rows.add_codes(AROUND_VIEW, "cue", traits.cues, 0.7)

    rows.add_bag(MARKUP_VIEW, "class", Words.of([" ".join(mention.names) for mention in mentions]), 0.25)
    place_in_line = 1 + traits.is_first + 2 * traits.is_last + 4 * traits.source
    codes = np.column_stack([traits.source + 1, place_in_line, of_fragments(_markup(layout), traits)])
    rows.add_codes(MARKUP_VIEW, "markup", codes, 0.4)

    agreement = np.column_stack([traits.group_sources(), traits.in_page_title])
    rows.add_codes(AGREEMENT_VIEW, "agreement", agreement, 0.4)
    return rows.rows()


def _markup(layout: FragmentTable) -> Ints:
    place, is_h1 = np.arange(len(layout.tag)), layout.tag == TAGS["h1"]
    since_h1 = place - np.maximum.accumulate(np.where(is_h1, place, -_NEAR_HEADLINE))
    after_h1 = since_h1 * (since_h1 < _NEAR_HEADLINE)
    # A link is mostly a menu item, but just under the headline it is mostly the employer.
    link_after_h1 = after_h1 * layout.within(Zone.LINK)
    return np.column_stack([layout.tag, after_h1, link_after_h1, np.roll(is_h1, -1), layout.shape()])


def of_fragments(table: Ints, traits: MentionTable) -> Ints:
    """For each mention its fragment's row of the table; zeros for a mention in embedded data."""
    return np.concatenate([table, np.zeros((1, table.shape[1]), table.dtype)])[traits.fragment]
