"""Everything about a page that no weights are needed for, worked out once for labelling or for training."""

from dataclasses import dataclass
from functools import cached_property

from jobextract.labeler.features.hashing import Rows
from jobextract.labeler.features.of_mentions import MentionTable, mention_rows
from jobextract.labeler.features.of_sentences import FragmentTable, sentence_rows
from jobextract.labeler.mentions.in_text import find_mentions
from jobextract.labeler.mentions.mention import Mention
from jobextract.segment import Document, Zone


@dataclass
class PageFeatures:
    """The features of a document with at least one fragment."""

    document: Document
    url: str | None = None

    @cached_property
    def layout(self) -> FragmentTable:
        return FragmentTable.of(self.document.fragments)

    @cached_property
    def sentence_rows(self) -> Rows:
        return sentence_rows(self.document.fragments, self.layout)

    @cached_property
    def mentions(self) -> list[Mention]:
        return find_mentions(self.document)

    @cached_property
    def traits(self) -> MentionTable:
        return MentionTable.of(self.mentions, self.document)

    @cached_property
    def mention_rows(self) -> Rows:
        return mention_rows(self.mentions, self.traits, self.layout)

    @cached_property
    def notices(self) -> str:
        """The fragments outside lists that are short enough to be a menu or a notice, in lower case."""
        fragments = self.document.fragments
        return "\n".join(
            [f.text for f in fragments if f.word_count <= (4 if f.zones & Zone.ITEM else 16)]
        ).lower()

    @cached_property
    def lower_text(self) -> str:
        return "\n".join([fragment.text for fragment in self.document.fragments]).lower()
