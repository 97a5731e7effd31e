"""The stages that are learned from public data and unlabelled ads, and from none of our labels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from jobextract.labeler.features.hashing import Ints
from jobextract.labeler.features.signature import Design, Signature
from jobextract.labeler.model import Model
from jobextract.labeler.profile.ad import AdText, Sentence
from jobextract.labeler.profile.of_spans import LONGEST_SKILL, VECTOR_STEP, phrase_hashes
from jobextract.labeler.profile.stages import LISTED_PHRASES, RARITIES, SPELLINGS, WORD_VECTORS
from jobextract.labeler.profile.tokens import Tokens
from jobextract.labeler.stages.tables import Lookup, Votes
from jobextract.learning.design import todays_design
from jobextract.learning.matrices import FEWEST_OWNERS
from jobextract.learning.profile.cases import Case
from jobextract.learning.profile.public_data import Coded, PublicData
from jobextract.learning.profile.train import trained
from jobextract.learning.profile.train_occupations import (
    BY_TEXT,
    BY_TITLE,
    TITLE_OWNERS,
    BareTitles,
    code_matrix,
    text_matrix,
    text_voter,
    title_matrix,
    title_voter,
)
from jobextract.learning.profile.train_spellings import Forms, forms_in, spellings_of
from jobextract.learning.profile.voting import shared_keys
from jobextract.segment import segment
from jobextract.sources import Page

DIMENSIONS = 32
VECTOR_LENGTH = 1.5  # makes their entries about as wide as the network's other inputs
WINDOW = 5  # words on each side that say what a word is about; its two neighbours say what kind it is
TOPIC_WEIGHT = 0.6
CONTEXT_POWER = 0.75  # flattens the contexts' counts, so that rare ones do not get the highest PMI
LEAST_VOTE = 0.25  # dropping the taxonomies' weaker weights shrinks the file and changes next to nothing
HELD_OUT_BOARD, HELD_OUT_OTHER = 3000, 800  # titles that the network learns from


@dataclass(frozen=True)
class Knowledge:
    model: Model
    bare_titles: Sequence[BareTitles]
    forms: Forms

    def with_labels(self, cases: Sequence[Case]) -> Model:
        """All the profile's stages, as they are shipped."""
        spellings = {SPELLINGS: spellings_of(self.forms, cases)}
        model = self.model.with_stages(spellings, {SPELLINGS: Signature(("pattern",), ("letters@1",))})
        return trained(model, cases, bare=self.bare_titles)

    @classmethod
    def of(cls, public: PublicData, unlabelled: Iterable[Page]) -> "Knowledge":
        ads = [
            [fragment.text for fragment in segment(page.html).fragments] for page in unlabelled if page.html
        ]
        sentences = list(dict.fromkeys([*(text for ad in ads for text in ad), *public.sentences()]))
        tokens = Tokens([*sentences, *public.tools()])
        texts, codes = zip(*public.descriptions(), strict=True)
        described = [AdText("", [Sentence(text, "duty")]) for text in texts]
        rarities = _rarities([*(Tokens([text]) for text in texts), *map(Tokens, ads)])
        lists = public.phrase_lists()
        taxonomies, other = _voter(
            "taxonomies", [*public.english_titles()], public.other_titles(), HELD_OUT_OTHER
        )
        board, of_board = _voter("board", [], public.board_titles(), HELD_OUT_BOARD)
        stages = {
            WORD_VECTORS: (_word_vectors(tokens), Signature(("vector",), ("word hash@1",))),
            RARITIES: (rarities, Signature(("rarity",), ("stem hash@1",))),
            LISTED_PHRASES: (_listed(list(lists.values())), Signature(tuple(lists), ("phrase hash@1",))),
            "title votes.taxonomies": (taxonomies, BY_TITLE),
            "title votes.board": (board, BY_TITLE),
            "text votes.taxonomies": (
                text_voter(text_matrix(described, rarities), code_matrix(codes)),
                BY_TEXT,
            ),
        }
        design = Design({name: signature for name, (_, signature) in stages.items()}, todays_design().lexicon)
        model = Model(design, {name: stage for name, (stage, _) in stages.items()}, b"")
        return cls(model, [other, of_board], forms_in(sentences, public.tools()))


def _voter(
    name: str, always: list[Coded], drawn_from: list[Coded], held_out: int
) -> tuple[Votes, BareTitles]:
    """A voter fitted on all the titles; and some of them, with a voter that was fitted on the rest."""
    titles, codes = zip(*drawn_from, *always, strict=True)
    X, Y = shared_keys(title_matrix(titles), np.arange(len(titles)), TITLE_OWNERS), code_matrix(codes)
    drawn = np.random.default_rng(0).permutation(len(drawn_from))[: min(held_out, len(drawn_from) // 2)]
    rest = np.setdiff1d(np.arange(len(titles)), drawn)
    blind = {f"title votes.{name}": title_voter(X[rest], Y[rest], LEAST_VOTE)}
    bare = BareTitles([titles[row] for row in drawn], [codes[row] for row in drawn], blind)
    return title_voter(X, Y, LEAST_VOTE), bare


def _rarities(documents: Sequence[Tokens]) -> Lookup:
    """Each stem's inverse document frequency."""
    own = [np.unique(tokens.stem[tokens.word != 0]) for tokens in documents]
    stems, counts = np.unique(np.concatenate(own), return_counts=True)
    known = counts >= FEWEST_OWNERS
    return Lookup.of(stems[known], np.log(len(documents) / counts[known, None]).astype(np.float32))


def _listed(lists: Sequence[Sequence[str]]) -> Lookup:
    members = [
        phrase_hashes([text for text in own if text and text.count(" ") < LONGEST_SKILL]) for own in lists
    ]
    hashes = np.unique(np.concatenate(members))
    bits = np.column_stack([np.isin(hashes, own) for own in members])
    return Lookup.of(hashes, np.packbits(bits, axis=1, bitorder="little"))


def _word_vectors(tokens: Tokens) -> Lookup:
    """The leading singular vectors of each word's positive pointwise mutual information with its contexts."""
    hashes, word, counts = np.unique(tokens.word, return_inverse=True, return_counts=True)
    is_known = counts >= FEWEST_OWNERS

    def following(distance: int) -> sparse.csr_array:
        is_near = (tokens.sentence[:-distance] == tokens.sentence[distance:]) | (distance == 1)
        pairs = word[:-distance][is_near], word[distance:][is_near]
        matrix = sparse.csr_array((np.ones(len(pairs[0]), np.float32), pairs), shape=(len(hashes),) * 2)
        return matrix[is_known][:, is_known]

    after = following(1)
    near = sum(map(following, range(2, WINDOW + 1)), after)
    contexts = sparse.hstack([_ppmi(after), _ppmi(after.T), TOPIC_WEIGHT * _ppmi(near + near.T)], "csr")
    weighted = sparse.diags_array(np.log(counts[is_known])) @ normalize(contexts)
    vectors, values, _ = randomized_svd(weighted, DIMENSIONS, n_iter=4, random_state=0)
    rounded: Ints = np.rint(normalize(vectors * values**0.5) * VECTOR_LENGTH / VECTOR_STEP).astype(np.int8)
    return Lookup.of(hashes[is_known], rounded)


def _ppmi(counts: sparse.csr_array) -> sparse.csr_array:
    cells = counts.tocoo()
    words, contexts = counts.sum(axis=1), counts.sum(axis=0) ** CONTEXT_POWER
    pmi = np.log(cells.data * contexts.sum() / words[cells.row] / contexts[cells.col])
    return sparse.csr_array((pmi[pmi > 0], (cells.row[pmi > 0], cells.col[pmi > 0])), shape=counts.shape)
