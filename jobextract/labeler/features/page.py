"""Everything about a page that no weights are needed for, worked out once for labelling or for training."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jobextract.labeler.features.fragment_table import FragmentTable
from jobextract.labeler.features.hashing import Floats, Ints, Rows, Words
from jobextract.labeler.features.mention_table import MentionTable
from jobextract.labeler.features.of_mentions import MENTION_BLOCKS, Mentions
from jobextract.labeler.features.of_sentences import SENTENCE_BLOCKS, Sentences
from jobextract.labeler.features.signature import Design
from jobextract.labeler.mentions.in_text import find_mentions
from jobextract.labeler.mentions.mention import Mention
from jobextract.segment import Document, Zone

_LONGEST_NOTICE, _LONGEST_MENU_ITEM = 16, 4  # words


@dataclass
class PageFeatures:
    """The features of a document with at least one fragment, as one design defines them."""

    document: Document
    url: str | None
    design: Design

    def under(self, design: Design) -> "PageFeatures":
        """The same page as another model sees it."""
        return self if design == self.design else PageFeatures(self.document, self.url, design)

    @cached_property
    def layout(self) -> FragmentTable:
        return FragmentTable.of(self.document.fragments, self.design.lexicon.tags)

    @cached_property
    def words(self) -> Words:
        return self.design.lexicon.words([fragment.text for fragment in self.document.fragments])

    @cached_property
    def sentence_rows(self) -> Rows:
        fragments = self.document.fragments
        seen = Sentences(fragments, self.layout, self.words, self.design.lexicon)
        return SENTENCE_BLOCKS.rows(self.design.stages["sentences"].blocks, len(fragments), seen)

    @cached_property
    def mentions(self) -> list[Mention]:
        return find_mentions(self.document)

    @cached_property
    def traits(self) -> MentionTable:
        return MentionTable.of(self.mentions, self.document, self.design.lexicon.cues)

    @cached_property
    def mention_view(self) -> Mentions:
        return Mentions(self.mentions, self.traits, self.layout, self.design.lexicon, self.words)

    @cached_property
    def mention_rows(self) -> Rows:
        blocks = self.design.stages["mentions"].blocks
        return MENTION_BLOCKS.rows(blocks, len(self.mentions), self.mention_view)

    @cached_property
    def fragment_signs(self) -> Floats:
        return self.design.lexicon.signs.in_texts(self.words, len(self.document.fragments))

    @cached_property
    def has_address(self) -> Ints:
        """For each fragment, whether it has a copyright sign or an e-mail address."""
        return np.array(["@" in f.text or "©" in f.text for f in self.document.fragments])

    @cached_property
    def lookalikes(self) -> Ints:
        """For each fragment, how many are marked up just like it, as the cards of a list are."""
        looks = [(f.tag, f.depth, f.scope.names) for f in self.document.fragments]
        return np.array(list(map(Counter(looks).__getitem__, looks)))

    @cached_property
    def notices(self) -> str:
        """The fragments outside lists that are short enough to be a menu or a notice, in lower case."""
        return "\n".join(
            [
                fragment.text
                for fragment in self.document.fragments
                if fragment.word_count
                <= (_LONGEST_MENU_ITEM if fragment.zones & Zone.ITEM else _LONGEST_NOTICE)
            ]
        ).lower()

    @cached_property
    def lower_text(self) -> str:
        return "\n".join([fragment.text for fragment in self.document.fragments]).lower()
