"""How far apart two sets of job ads are in their wording."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from jobextract.adaptation import GapTest, permutation_test
from jobextract.errors import JobExtractError
from jobextract.labeler.features.hashing import Ints
from jobextract.learning.adapting.intake import Ad, Intake, plain_words

FEWEST_ADS = 5
MOST_COMPARED = 500  # of each set; more would only slow the permutations down
WORDS_SHOWN = 12
SIGNIFICANCE = 0.05
WIDE_GAP = 0.04  # halves of one industry are about 0.01 apart, and two industries 0.06 or more


@dataclass(frozen=True)
class Gap:
    mmd: GapTest
    stein: GapTest
    width: float  # the MMD without the part that is due to having only so many ads
    words_of_a: list[str]  # those that set A apart the most
    words_of_b: list[str]

    @property
    def verdict(self) -> str:
        # Two tests, so each gets half the chance of a false alarm.
        if min(self.mmd.p_value, self.stein.p_value) > SIGNIFICANCE / 2:
            return "Chance could explain this gap, so it is no reason for adapting; more ads might show one."
        if self.width < WIDE_GAP:
            return "The gap is real but narrow, so a model that suits A would gain little by adapting to B."
        return "The gap is real and wide, so a model that suits A is worth adapting to B."

    def lines(self) -> Iterator[str]:
        for name, test in (("MMD", self.mmd), ("Symmetric Stein's loss", self.stein)):
            yield f"{name:<24}{test.statistic:.3f}  (p = {test.p_value:.3f})"
        yield f"{'More often in A':<24}{', '.join(self.words_of_a) or '-'}"
        yield f"{'More often in B':<24}{', '.join(self.words_of_b) or '-'}"
        yield self.verdict


def check_comparable(name: str, intake: Intake) -> None:
    if len(intake.ads) < FEWEST_ADS:
        raise JobExtractError(
            f"measuring a gap needs at least {FEWEST_ADS} different job ads; {name} has {intake.describe()}"
        )


def measure_gap(a: Sequence[Ad], b: Sequence[Ad]) -> Gap:
    """A row is the set of one sentence's words. A page's rows are not independent, so they move together."""
    sentences = [ad.own_texts() for ad in (*a, *b)]
    vectorizer = CountVectorizer(analyzer=plain_words, binary=True)
    try:
        uses = sparse.csr_array(vectorizer.fit_transform(text for texts in sentences for text in texts))
    except ValueError as error:
        raise JobExtractError("the ads hold no words to compare") from error
    page = np.repeat(np.arange(len(sentences)), [len(texts) for texts in sentences])
    rows, in_a = normalize(uses), page < len(a)
    mmd, stein = (
        permutation_test(rows[in_a], rows[~in_a], measure=name, groups_a=page[in_a], groups_b=page[~in_a])
        for name in ("mmd", "stein")
    )
    by_page = _page_sums(uses, page) > 0
    lead = by_page[: len(a)].sum(axis=0) / len(a) - by_page[len(a) :].sum(axis=0) / len(b)
    share = by_page.sum(axis=0) / len(sentences)
    surprise = lead / np.sqrt(share * (1 - share) + 0.05)  # a z-score, damped for the rarest words
    words = vectorizer.get_feature_names_out()
    of_a, of_b = (
        [str(words[i]) for i in np.argsort(-side, kind="stable")[:WORDS_SHOWN] if side[i] > 0]
        for side in (surprise, -surprise)
    )
    return Gap(mmd, stein, _width(rows, page, len(a), mmd.statistic), of_a, of_b)


def _page_sums(rows: sparse.csr_array, page: Ints) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(page)), (page, np.arange(len(page))))) @ rows


def _width(rows: sparse.csr_array, page: Ints, pages_of_a: int, mmd: float) -> float:
    """Take from the squared MMD the variance of each side's mean row, with pages as the independent draws."""
    variance = 0.0
    for side in (page < pages_of_a, page >= pages_of_a):
        sums, sizes, mean = (
            _page_sums(rows[side], page[side]),
            np.bincount(page[side]),
            rows[side].mean(axis=0),
        )
        deviations = sums.power(2).sum() - 2 * sizes @ (sums @ mean) + (sizes @ sizes) * (mean @ mean)
        variance += deviations / side.sum() ** 2
    return float(np.sqrt(max(mmd**2 - variance, 0)))
