"""What the skill tagger sees of each span of one to four words: first alone, then beside its rivals."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from jobextract.labeler.features.blocks import DenseBlocks
from jobextract.labeler.features.hashing import KEY_BITS, Floats, Ints
from jobextract.labeler.profile.ad import READ_FIELDS, Ads
from jobextract.labeler.profile.tokens import Gap, Shape, Tokens, crc
from jobextract.labeler.stages.network import sigmoid
from jobextract.labeler.stages.tables import Lookup

LONGEST_SKILL = 4  # words
MOST_WORDS = 20_000  # of an ad's sentences, in which skills are sought; each takes some 2 kB
PRIOR_LOGIT = -3.0  # about one span in twenty is a skill
SHORTLIST_ODDS = 0.03  # keeps one span in seven, and 95% of the skills
VECTOR_STEP = 1 / 64
# Few ads go past these. Larger inputs would be new to the network, which then finds no skill at all.
_MOST_REPEATS, _MOST_RIVALS = 20, 30.0
_FIELD_CODES = {field: code for code, field in enumerate(READ_FIELDS)}
_MIXER = np.int64(0x2545F4914F6CDD1D)


def _mix(first: Ints, *others: Ints) -> Ints:
    for other in others:
        first = first * _MIXER + other
    return first


def _numbered(codes: Ints) -> Ints:
    """Small numbers in place of the codes, equal where those are."""
    order = codes.argsort()
    ordered, numbers = codes[order], np.zeros(len(codes), np.intp)
    numbers[order[1:]] = (ordered[1:] != ordered[:-1]).cumsum()
    return numbers


class Spans:
    """Each run of words with no filler at either end and no punctuation inside. Single words come first."""

    def __init__(self, tokens: Tokens, is_read: NDArray[np.bool_] | bool = True) -> None:
        self.tokens = tokens
        word, is_edge = tokens.word, (tokens.is_filler == 0) & is_read
        joins = (tokens.shape != Shape.BREAK) & (tokens.gap <= Gap.AMPERSAND)
        hashes = np.zeros((LONGEST_SKILL, len(word)), np.int64)
        is_open = np.zeros(hashes.shape, bool)  # by extra words, and by the place of the last word
        hashes[0], is_open[0] = word, is_edge
        for extra in range(1, LONGEST_SKILL):
            hashes[extra, 1:] = hashes[extra - 1, :-1] * _MIXER + word[1:]
            is_open[extra, 1:] = is_open[extra - 1, :-1] & joins[1:]
        is_span = is_open & is_edge
        self.extra, self.last = is_span.nonzero()  # `extra` counts the words after the first
        self.first, self.phrase = self.last - self.extra, hashes[is_span]

    @classmethod
    def of(cls, ads: Ads) -> "Spans":
        """Ad by ad, and none in a title."""
        ends = np.minimum(ads.title_starts, ads.starts + MOST_WORDS)
        spans = cls(ads.tokens, np.arange(len(ads.ad_of_word)) < ends[ads.ad_of_word])
        order = ads.ad_of_word[spans.last].argsort(kind="stable")
        spans.extra, spans.first = spans.extra[order], spans.first[order]
        spans.last, spans.phrase = spans.last[order], spans.phrase[order]
        return spans

    def text(self, span: int) -> str:
        return self.tokens.text(self.first[span], self.last[span])


def phrase_hashes(phrases: Sequence[str]) -> Ints:
    """What `Spans.phrase` would hold for each whole text."""
    tokens = Tokens(phrases)
    first, lengths = tokens.breaks[:-1] + 1, np.diff(tokens.breaks) - 1
    hashes = np.zeros(len(phrases), np.int64)
    for place in range(lengths.max(initial=0)):
        goes_on = lengths > place
        hashes[goes_on] = _mix(hashes[goes_on], tokens.word[first[goes_on] + place])
    return hashes


class SpanFacts:
    """Some ads' spans, with what is known of their phrases.

    `counts` says, for each, how many employers' ads have it, have it as a skill, and have it inside one.
    `lists` gives a phrase a bit for each public list that holds it.
    """

    def __init__(self, ads: Ads, spans: Spans, counts: Ints, lists: Lookup) -> None:
        self.spans, self.tokens, self.listed = spans, ads.tokens, lists(spans.phrase)[:, 0].astype(np.int64)
        self.ad, self.sentence = ads.ad_of_word[spans.first], self.tokens.sentence[spans.first]
        self.field = np.array([_FIELD_CODES.get(s.field, 0) for s in ads.sentences])[self.sentence]
        self.is_single = spans.extra == 0
        self.start = self.tokens.breaks[self.sentence]
        self.sentence_size = np.log2(self.tokens.breaks[self.sentence + 1] - self.start)

        self.seen, self.tagged, inside = counts.T.astype(np.float32)
        familiarity = np.minimum(np.log2(self.seen + 1), 5).astype(np.int64) * 16
        self.record = familiarity + np.ceil(7 * self.tagged / (self.seen + 0.5)).astype(np.int64)
        singles = self.is_single.nonzero()[0]
        places = spans.first[singles]
        # The same by word: its record as a skill of its own, and as a part of any.
        self.alone, self.as_part = np.zeros((2, len(self.tokens.word)), np.int64)
        self.alone[places] = self.record[singles]
        self.part_share = np.full(len(self.tokens.word), 0.2, np.float32)
        self.part_share[places] = (inside[singles] + 0.2) / (self.seen[singles] + 1)
        self.as_part[places] = familiarity[singles] + (self.part_share[places] * 8).astype(np.int64)

        phrase = _numbered(_mix(spans.phrase, self.ad))
        self.repeats = np.bincount(phrase)[phrase]
        words = ads.by_ad(self.tokens.word)
        title = np.sort(words[ads.is_title])
        is_in_title = title.take(title.searchsorted(words), mode="clip") == words
        self.in_title = is_in_title[spans.first] * 1 + is_in_title[spans.last]


# A block gives some categorical features, each an array with a code for every span.
SPAN_BLOCKS: dict[str, Callable[[SpanFacts], Sequence[Ints]]] = {}


def _block(name: str) -> Callable[[Callable[[SpanFacts], Sequence[Ints]]], object]:
    return lambda function: SPAN_BLOCKS.setdefault(name, function)


@_block("phrase@1")
def _phrase(seen: SpanFacts) -> Sequence[Ints]:
    spans, shape, extra = seen.spans, seen.tokens.shape, seen.spans.extra
    record, listed = seen.record * 4, seen.listed * 4
    outline = (shape[spans.first] * 16 + shape[spans.last]) * 16 + seen.tokens.gap[spans.last] * (extra > 0)
    return (
        spans.phrase,
        record + extra,
        record + seen.field,
        listed + extra,
        listed + (seen.seen > 0) * 2 + (seen.tagged > 0),
        (np.minimum(seen.repeats, 4) * 4 + extra) * 4 + seen.in_title,
        (outline * 4 + extra) * 2 + (spans.first == seen.start + 1),
    )


@_block("own words@1")
def _own_words(seen: SpanFacts) -> Sequence[Ints]:
    tokens, spans = seen.tokens, seen.spans
    traits = np.array([tokens.word, tokens.stem, tokens.suffix, seen.alone, seen.as_part]) * 2
    inner = tokens.word[[spans.first + 1, spans.last - 1]] * (spans.extra > 1)
    ends = traits.take([spans.first, spans.last], axis=1) + seen.is_single
    return (*ends.reshape(2 * len(traits), len(spans.first)), *inner)


def _neighbour(seen: SpanFacts, end: Ints, side: int) -> Sequence[Ints]:
    """The words on one side of the spans that end at `end` on that side, with the gap between."""
    tokens, near = seen.tokens, end + side
    gap, far = tokens.gap[near if side > 0 else end], tokens.word[near + side]
    traits = np.array([tokens.word, tokens.suffix, seen.as_part, tokens.shape]).take(near, axis=1) * 16 + gap
    word, suffix, as_part, shape = traits
    return (
        word,
        suffix,
        as_part,
        far,
        _mix(word, far),
        _mix(word, tokens.suffix[end]),
        shape * 16 + tokens.shape[end],
    )


@_block("before@1")
def _before(seen: SpanFacts) -> Sequence[Ints]:
    return _neighbour(seen, seen.spans.first, -1)


@_block("after@1")
def _after(seen: SpanFacts) -> Sequence[Ints]:
    return _neighbour(seen, seen.spans.last, 1)


@_block("sentence@1")
def _sentence(seen: SpanFacts) -> Sequence[Ints]:
    tokens, first, after = seen.tokens, seen.spans.first, seen.spans.last + 1
    place = seen.sentence_size.astype(np.int64) * 8 + np.minimum(first - seen.start, 4)
    bounds = (tokens.gap[first] * 2 + tokens.is_filler[first - 1]) * 32
    bounds += tokens.gap[after] * 2 + tokens.is_filler[after]
    return tuple(np.array([seen.spans.extra, tokens.word[seen.start + 1], place, bounds]) * 4 + seen.field)


def span_keys(names: Sequence[str], seen: SpanFacts) -> tuple[Ints, Floats]:
    """Keys of shape (features, spans), and a matrix that sums the features' weights by block."""
    blocks = [SPAN_BLOCKS[name](seen) for name in names]
    salts, by_block = _layout(tuple(names), tuple(map(len, blocks)))
    codes = np.array([column for block in blocks for column in block])
    codes += salts
    codes *= _MIXER
    np.right_shift(codes.view(np.uint64), np.uint64(64 - KEY_BITS), out=codes.view(np.uint64))
    return codes, by_block


@cache
def _layout(names: tuple[str, ...], sizes: tuple[int, ...]) -> tuple[Ints, Floats]:
    salts = [crc(f"{name} {n}") << 31 for name, size in zip(names, sizes, strict=True) for n in range(size)]
    return np.array(salts)[:, None], np.eye(len(names), dtype=np.float32).repeat(sizes, axis=1)


class SpanShortlist:
    """The spans that the first stage finds possible. `block_scores` has the shape (blocks, spans)."""

    def __init__(self, facts: SpanFacts, block_scores: Floats, vectors: Lookup) -> None:
        logits = block_scores.sum(axis=0) + PRIOR_LOGIT
        odds = sigmoid(logits)
        self.facts, self.vectors = facts, vectors
        self.spans = kept = (odds > SHORTLIST_ODDS).nonzero()[0]
        self.block_scores, self.logits, self.odds = block_scores[:, kept], logits[kept], odds[kept]
        self.ad, self.first, self.last = facts.ad[kept], facts.spans.first[kept], facts.spans.last[kept]
        self.ends = np.array([self.first, self.last])
        self.around = np.array([self.first, self.last, self.first - 1, self.last + 1])


SKILL_BLOCKS = DenseBlocks[SpanShortlist]()
_ONE_HOT = np.eye(16, dtype=np.float32)
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, count=5, bitorder="little")


@SKILL_BLOCKS.block("span scores@1")
def _span_scores(seen: SpanShortlist) -> Floats:
    return np.array([*seen.block_scores / 2, seen.logits / 2, seen.odds]).T


@SKILL_BLOCKS.block("span record@1")
def _span_record(seen: SpanShortlist) -> Floats:
    facts, kept = seen.facts, seen.spans
    tagged, met = facts.tagged[kept], facts.seen[kept]
    sizes = np.log1p([tagged, met, np.minimum(facts.repeats[kept], _MOST_REPEATS)]) / 2
    others = (tagged + 0.1) / (met + 1), facts.in_title[kept], facts.sentence_size[kept] / 3
    return np.array([*sizes, *others, *facts.part_share[seen.around], *_BITS[facts.listed[kept]].T]).T


@SKILL_BLOCKS.block("span form@1")
def _span_form(seen: SpanShortlist) -> Floats:
    facts, tokens, after = seen.facts, seen.facts.tokens, seen.around[3]
    columns = (
        _ONE_HOT[facts.spans.extra[seen.spans], :LONGEST_SKILL],
        _ONE_HOT[facts.field[seen.spans], : len(READ_FIELDS)],
        _ONE_HOT[tokens.gap[seen.first], : Gap.CLOSING],
        _ONE_HOT[tokens.gap[after], : Gap.COLON],
        _ONE_HOT[tokens.shape[seen.last], Shape.LOWER : Shape.NUMBER],
        tokens.is_filler[seen.around[2:]].T,
    )
    return np.concatenate(columns, axis=1)


@SKILL_BLOCKS.block("rival spans@1")
def _rival_spans(seen: SpanShortlist) -> Floats:
    """How likely the spans are that overlap or adjoin this one, and those that share something with it."""
    facts, odds, size = seen.facts, seen.odds, len(seen.facts.tokens.word)
    cover = (np.bincount(seen.first, odds, size) - np.bincount(seen.last + 1, odds, size)).cumsum()
    nearby = cover[[*seen.around, seen.first - 2, seen.last + 2]]
    shared = np.array([facts.spans.phrase, facts.sentence, facts.field]).take(seen.spans, axis=1)
    groups = _mix(np.concatenate([shared, facts.tokens.word[seen.ends]]), seen.ad, np.arange(5)[:, None])
    groups, each = _numbered(groups.ravel()), np.concatenate([odds] * 5)
    best = np.zeros(len(groups), odds.dtype)
    np.maximum.at(best, groups, each)
    others = np.log1p(np.minimum(np.bincount(groups, each)[groups] - each, _MOST_RIVALS))
    page = (np.log1p(np.minimum(np.bincount(seen.ad, odds), 2 * _MOST_RIVALS)) / 3)[seen.ad]
    return np.concatenate([nearby.ravel(), best[groups], others, page]).reshape(17, len(odds)).T


@SKILL_BLOCKS.block("word vectors@1")
def _word_vectors(seen: SpanShortlist) -> Floats:
    vectors = seen.vectors(seen.facts.tokens.word[seen.ends.T.ravel()])
    return np.asarray(vectors.reshape(len(seen.spans), 2 * vectors.shape[1]) * np.float32(VECTOR_STEP))
