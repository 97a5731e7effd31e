"""What adapting changed, in a user's terms."""

from collections.abc import Iterator, Sequence
from itertools import compress, islice

import numpy as np

from jobextract.fields.lists import list_labels
from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.model import Model
from jobextract.learning.adapting.intake import Ad
from jobextract.learning.adapting.lists import own_odds
from jobextract.learning.adapting.terms import own_terms, term_lines
from jobextract.learning.adapting.unlearned import account_of_corrections
from jobextract.learning.examples import Example

CHANGES_SHOWN = 5
LONGEST_SHOWN = 90  # characters of a sentence


def account(base: Model, adapted: Model, ads: Sequence[Ad], corrected: Sequence[Example]) -> Iterator[str]:
    if ads:
        old, new = own_odds(ads, base), own_odds(ads, adapted)
        yield from term_lines("Terms learned", own_terms(ads, new, base, adapted))
        yield from _changes(ads, old, new, base.design.list_fields)
    if corrected:
        yield from account_of_corrections(base, adapted, corrected)


def _changes(ads: Sequence[Ad], old: Floats, new: Floats, fields: Sequence[str]) -> Iterator[str]:
    """The examples are drawn at random, so that they are no better than the rest."""
    before, after = (list_labels(odds[:, :-1]) for odds in (old, new))
    changed = np.flatnonzero((before != after).any(axis=1))
    ending = ", such as:" if len(changed) else "."
    yield f"Sentences whose field changes: {len(changed):,} of {len(new):,}{ending}"
    texts = [text for ad in ads for text in ad.own_texts()]
    drawn = {texts[row]: row for row in np.random.default_rng(0).permutation(changed)}
    for text, row in islice(drawn.items(), CHANGES_SHOWN):
        was, now = (" and ".join(compress(fields, labels[row])) or "none" for labels in (before, after))
        yield f"  {was} -> {now}: {text[:LONGEST_SHOWN]}{'...' * (len(text) > LONGEST_SHOWN)}"
