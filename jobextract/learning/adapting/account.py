"""What adapting changed, in a user's terms."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from jobextract.adaptation import mmd
from jobextract.fields.lists import list_labels
from jobextract.labeler.features.hashing import Floats, Ints, keys_of
from jobextract.labeler.features.of_sentences import WORD_FAMILY
from jobextract.labeler.model import Model
from jobextract.labeler.stages.linear import Linear, column_table
from jobextract.learning.adapting.intake import Ad, plain_words
from jobextract.learning.adapting.lists import own_odds, own_rows
from jobextract.learning.adapting.unlearned import account_of_corrections
from jobextract.learning.examples import Example
from jobextract.learning.matrices import FEWEST_OWNERS
from jobextract.learning.sample import Sample
from jobextract.record import LIST_FIELDS

WORDS_SHOWN = 8
TELLING_WEIGHT = 0.08  # a word with less says next to nothing of a field


def account(base: Model, adapted: Model, ads: Sequence[Ad], corrected: Sequence[Example]) -> Iterator[str]:
    if ads:
        yield from _of_ads(base, adapted, ads)
    if corrected:
        yield from account_of_corrections(base, adapted, corrected)


def _of_ads(base: Model, adapted: Model, ads: Sequence[Ad]) -> Iterator[str]:
    old, new = (list_labels(own_odds(ads, model)) for model in (base, adapted))
    if new.any():
        listed = own_rows(ads, adapted.sentences.keys)[new.any(axis=1)]
        before, after = (mmd(_listed_rows(model, listed.shape[1]), listed) for model in (base, adapted))
        yield f"Gap between these ads and what the model knows: {before:.3f} before, {after:.3f} after."
    yield f"Sentences whose field changes: {(old != new).any(axis=1).sum():,} of {len(new):,}."
    learned = {field: words for field, words in new_words(base, adapted, ads).items() if words}
    yield "New words:" if learned else f"No new words: one counts when {FEWEST_OWNERS} employers use it."
    yield from (f"  {field:<13}{', '.join(words)}" for field, words in learned.items())


def _listed_rows(model: Model, columns: int) -> sparse.csr_array:
    """The sample's rows that are in some list field. Menus and footers would swamp the gap."""
    sample = Sample.unpack(model.sample, columns)
    return sample.X[sample.targets[:, -1] == 1]


def new_words(base: Model, adapted: Model, ads: Sequence[Ad]) -> dict[str, list[str]]:
    """For each list field, the words that the base model did not know and that now point to it most."""
    uses = Counter(word for ad in ads for word in set(plain_words(" ".join(ad.own_texts()))))
    words = np.array(sorted(word for word, count in uses.items() if count >= FEWEST_OWNERS), str)
    keys = keys_of(WORD_FAMILY, base.design.lexicon.words(words.tolist()).word)
    weights = _list_weights(adapted.sentences, keys) * ~np.isin(keys, base.sentences.keys)
    weights *= (weights == weights.max(axis=0)) & (weights >= TELLING_WEIGHT)
    return {
        field: [str(words[i]) for i in np.argsort(-row, kind="stable")[:WORDS_SHOWN] if row[i]]
        for field, row in zip(LIST_FIELDS, weights, strict=True)
    }


def _list_weights(stage: Linear, keys: Ints) -> Floats:
    return np.pad(stage.weights[: len(LIST_FIELDS)], ((0, 0), (1, 0)))[:, column_table(stage.keys)[keys]]
