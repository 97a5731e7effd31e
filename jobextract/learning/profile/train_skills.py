"""Train the skill tagger: a record of phrases, a linear model of spans, and a network over its shortlist."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jobextract.labeler.features.hashing import KEY_BITS, Floats, Ints
from jobextract.labeler.features.signature import Signature
from jobextract.labeler.model import Model
from jobextract.labeler.profile.of_spans import PRIOR_LOGIT, SKILL_BLOCKS, SpanFacts, SpanShortlist, span_keys
from jobextract.labeler.profile.stages import LISTED_PHRASES, SPAN_WEIGHTS, TAGGED_PHRASES, WORD_VECTORS
from jobextract.labeler.stages.network import sigmoid
from jobextract.labeler.stages.tables import Lookup, Weights
from jobextract.learning.agreement import MOST_EXTRA_WORDS
from jobextract.learning.matrices import FEWEST_OWNERS
from jobextract.learning.profile.cases import PARTS, Case, employers_of
from jobextract.learning.profile.second_stages import fit_second_stage

RECORD = Signature(("seen", "tagged", "inside"), ("phrase hash@1",))
SPANS = Signature(("skill",), ("phrase@1", "own words@1", "before@1", "after@1", "sentence@1"))
SKILL = Signature(
    ("exact", "near"), ("span scores@1", "span record@1", "span form@1", "rival spans@1", "word vectors@1")
)
EPOCHS, BATCH, RATE, FIRST_SQUARE = 3, 4096, 0.06, 0.3  # of AdaGrad
UNITS, PASSES, MEMBERS = 48, 12, 2  # of the network


def with_skills(model: Model, cases: Sequence[Case]) -> Model:
    """`model` must have the tables that are learned from public data."""
    cases = [case for case in cases if len(case.is_skill)]
    employers = employers_of(cases)
    record, counts = _record(cases, employers)
    facts = [
        SpanFacts(case.alone, case.spans, own, model.stages[LISTED_PHRASES])
        for case, own in zip(cases, counts, strict=True)
    ]
    by_block = span_keys(SPANS.blocks, facts[0])[1]
    keys = [span_keys(SPANS.blocks, seen)[0].astype(np.int32) for seen in facts]
    kept, by_part = _fit_spans(cases, keys, employers)

    held_out = [_weights(kept, weights) for weights in by_part]
    shortlists = [
        SpanShortlist(seen, held_out[case.part].sums(own, by_block), model.stages[WORD_VECTORS])
        for case, seen, own in zip(cases, facts, keys, strict=True)
    ]
    inputs = np.concatenate([SKILL_BLOCKS.inputs(SKILL.blocks, shortlist) for shortlist in shortlists])
    targets = np.concatenate([*map(_targets, cases, shortlists)])
    network = fit_second_stage(inputs, targets, units=UNITS, passes=PASSES, members=MEMBERS)
    stages = {TAGGED_PHRASES: record, SPAN_WEIGHTS: _weights(kept, by_part.mean(axis=0)), "skill": network}
    skill = replace(SKILL, widths=SKILL_BLOCKS.widths(SKILL.blocks, shortlists[0]))
    return model.with_stages(stages, {TAGGED_PHRASES: RECORD, SPAN_WEIGHTS: SPANS, "skill": skill})


def _record(cases: Sequence[Case], employers: Ints) -> tuple[Lookup, list[Ints]]:
    """Each phrase's counts of employers; and for each case's spans, the counts without its own employer."""
    sizes = [len(case.is_skill) for case in cases]
    hashes = np.concatenate([case.spans.phrase for case in cases]).astype(np.uint32)
    marks = np.concatenate([_marks(case) for case in cases])
    phrases, phrase = np.unique(hashes, return_inverse=True)
    pairs, pair = np.unique(phrase * len(cases) + employers.repeat(sizes), return_inverse=True)
    own = np.column_stack([np.bincount(pair, column) > 0 for column in marks.T])
    totals = np.column_stack([np.bincount(pairs // len(cases), column) for column in own.T])

    def kept(counts: NDArray[Any]) -> Ints:
        """A phrase that was never a skill may be a name, unless several employers use it."""
        is_kept = (counts[:, 0] >= FEWEST_OWNERS) | counts[:, 1:].any(axis=1)
        return np.asarray(counts.clip(max=np.iinfo(np.uint16).max) * is_kept[:, None], np.uint16)

    table = kept(totals)
    others = np.split(kept(totals[phrase] - own[pair]), np.cumsum(sizes)[:-1])
    return Lookup(phrases[table[:, 0] > 0], table[table[:, 0] > 0]), others


def _marks(case: Case) -> NDArray[np.bool_]:
    spans, is_skill = case.spans, case.is_skill
    is_inside = np.zeros(len(spans.tokens.word), bool)
    for first, last in zip(spans.first[is_skill], spans.last[is_skill], strict=True):
        is_inside[first : last + 1] = True
    return np.column_stack([np.ones_like(is_skill), is_skill, is_inside[spans.first] & (spans.extra == 0)])


def _fit_spans(cases: Sequence[Case], keys: Sequence[Ints], employers: Ints) -> tuple[Ints, Floats]:
    """The keys that several employers share, and their weights as learned without each part of the cases."""
    owners = np.zeros(1 << KEY_BITS, np.int32)
    for employer in range(employers.max() + 1):
        own = np.flatnonzero(employers == employer).tolist()
        owners[np.concatenate([keys[case].ravel() for case in own])] += 1  # once, however often a key stands
    is_kept = owners >= FEWEST_OWNERS
    columns = (is_kept.cumsum() * is_kept).astype(np.int32)[np.concatenate([own.T for own in keys])]
    targets = np.concatenate([case.is_skill for case in cases])
    parts = np.repeat([case.part for case in cases], [len(case.is_skill) for case in cases])
    by_part = [
        _logistic(columns, targets, np.flatnonzero(parts != part), int(is_kept.sum()))
        for part in range(PARTS)
    ]
    return np.flatnonzero(is_kept), np.array(by_part)


def _logistic(columns: Ints, targets: NDArray[np.bool_], rows: Ints, width: int) -> Floats:
    """Logistic regression on features numbered from 1. Column 0 stands for any that was dropped."""
    weights, squares = np.zeros(width + 1, np.float32), np.full(width + 1, FIRST_SQUARE, np.float32)
    chance = np.random.default_rng(0)
    for _ in range(EPOCHS):
        for batch in np.array_split(chance.permutation(rows), max(len(rows) // BATCH, 20)):
            features = columns[batch]
            errors = sigmoid(weights[features].sum(axis=1) + PRIOR_LOGIT) - targets[batch]
            slopes = np.bincount(features.ravel(), errors.repeat(features.shape[1]), width + 1).astype(
                np.float32
            )
            slopes[0] = 0
            squares += slopes**2
            weights -= RATE * slopes / np.sqrt(squares)
    return weights[1:]


def _weights(keys: Ints, weights: Floats) -> Weights:
    step = np.abs(weights).max(initial=1.0) / 127
    rounded = np.rint(weights / step).astype(np.int8)
    return Weights(keys[rounded != 0].astype(np.int32), rounded[rounded != 0], np.array(step, np.float32))


def _targets(case: Case, shortlist: SpanShortlist) -> Floats:
    """Whether each span is a labelled skill; and whether it holds or is within one of about its length."""
    first, last = shortlist.ends[:, :, None]
    start, end = case.spans.first[case.is_skill], case.spans.last[case.is_skill]
    is_nested = (first - start) * (last - end) <= 0
    is_near = (is_nested & (np.abs((last - first) - (end - start)) <= MOST_EXTRA_WORDS)).any(axis=1)
    return np.column_stack([case.is_skill[shortlist.spans], is_near]).astype(np.float32)
