"""Everything about pages that no weights are needed for, worked out once for labelling or for training.

One page's arrays are so small that calling NumPy costs more than the work. So features are computed for a
stack of pages, whose fragments and mentions stand end to end. A page alone is a stack of one.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from jobextract.labeler.features.fragment_table import FragmentTable
from jobextract.labeler.features.hashing import Floats, Ints, Rows, Words
from jobextract.labeler.features.mention_table import MentionTable
from jobextract.labeler.features.of_mentions import MENTION_BLOCKS, Mentions
from jobextract.labeler.features.of_sentences import SENTENCE_BLOCKS, Sentences
from jobextract.labeler.features.signature import Design
from jobextract.labeler.mentions.cues import CUE_BITS, caption_cues
from jobextract.labeler.mentions.in_text import captioned, find_mentions
from jobextract.labeler.mentions.mention import Mention
from jobextract.labeler.mentions.posting_pay import posting_salary
from jobextract.segment import Document, Fragment, Zone
from jobextract.values.pay.salary import find_salaries, mentions_money

_LONGEST_NOTICE, _LONGEST_MENU_ITEM = 16, 4  # words


class Stack:
    """The features of pages with at least one fragment each, as one design defines them."""

    def __init__(self, pages: Sequence["PageFeatures"], design: Design) -> None:
        self._pages, self.design = pages, design

    @property
    def pages(self) -> Sequence["PageFeatures"]:
        return self._pages

    @cached_property
    def fragments(self) -> list[Fragment]:
        return [fragment for page in self.pages for fragment in page.document.fragments]

    @cached_property
    def layout(self) -> FragmentTable:
        return FragmentTable.of([page.document for page in self.pages], self.design.lexicon.tags)

    @cached_property
    def words(self) -> Words:
        return self.design.lexicon.words([fragment.text for fragment in self.fragments])

    @cached_property
    def mentions(self) -> list[Mention]:
        return [mention for page in self.pages for mention in page.mentions]

    @cached_property
    def traits(self) -> MentionTable:
        return MentionTable.of([(p.document, p.mentions) for p in self.pages], self.design.lexicon.cues)

    @cached_property
    def mention_view(self) -> Mentions:
        return Mentions(self.mentions, self.traits, self.layout, self.design.lexicon, self.words)

    @property
    def sentence_rows(self) -> Rows:
        seen = Sentences(self.fragments, self.layout, self.words, self.design.lexicon)
        return SENTENCE_BLOCKS.rows(self.design.stages["sentences"].blocks, len(self.fragments), seen)

    @property
    def mention_rows(self) -> Rows:
        blocks = self.design.stages["mentions"].blocks
        return MENTION_BLOCKS.rows(blocks, len(self.mentions), self.mention_view)

    @cached_property
    def fragment_signs(self) -> Floats:
        return self.design.lexicon.signs.in_texts(self.words, len(self.fragments))

    @cached_property
    def has_address(self) -> Ints:
        """For each fragment, whether it has a copyright sign or an e-mail address."""
        return np.array(["@" in f.text or "©" in f.text for f in self.fragments])

    @cached_property
    def lookalikes(self) -> Ints:
        """For each fragment, how many on its page are marked up just like it, as the cards of a list are."""
        counts: list[int] = []
        for page in self.pages:
            looks = [(f.tag, f.depth, f.scope.names) for f in page.document.fragments]
            counts += map(Counter(looks).__getitem__, looks)
        return np.array(counts)


class PageFeatures(Stack):
    """One page. Unlike a larger stack it keeps its rows, as training reads them again and again."""

    def __init__(self, document: Document, url: str | None, design: Design) -> None:
        self.document, self.url, self.design = document, url, design

    def under(self, design: Design) -> "PageFeatures":
        """The same page as another model sees it."""
        return self if design == self.design else PageFeatures(self.document, self.url, design)

    @property
    def pages(self) -> Sequence["PageFeatures"]:
        return (self,)

    @cached_property
    def mentions(self) -> list[Mention]:
        return find_mentions(self.document)

    @cached_property
    def has_amounts(self) -> bool:
        """Whether it mentions any money. Seeing that it cannot is far cheaper than cutting its mentions."""
        is_possible = "mentions" in vars(self) or _may_state_pay(self.document)
        return is_possible and any(mention.salary for mention in self.mentions)

    @cached_property
    def sentence_rows(self) -> Rows:
        return super().sentence_rows

    @cached_property
    def mention_rows(self) -> Rows:
        return super().mention_rows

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


def _may_state_pay(document: Document) -> bool:
    return bool(document.posting and posting_salary(document.posting)) or any(
        (mentions_money(text := captioned(fragment)) and find_salaries(text))
        or (fragment.caption and caption_cues(fragment.caption) & CUE_BITS["salary"])
        for fragment in document.fragments
    )
