"""The syntax of money: one figure or a range, with its currency marks, scale and period."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from jobextract import languages
from jobextract.patterns import on_first_use
from jobextract.record import Period
from jobextract.values.pay import words as pay_words
from jobextract.values.pay.currencies import (
    MARKS,
    SHARED_MARKS,
    TELLING_LOCAL_MARKS,
    WORD_LIKE_CODES,
    WORD_LIKE_MARKS,
    currency_of,
    is_local_mark,
)
from jobextract.values.words import WORD, fold

# Groups of three after a space ("50 000") are one number, but "20 401k" is two.
_SPACED = r"[1-9]\d{0,2}(?:(?: \d{3}){1,3}|, \d{3}(?! \d{3}))(?:[.,]\d\d?)?(?![.,]?\d|k\b| ?\(k|%)"
_TOKEN = on_first_use(rf"{WORD}|{_SPACED}|\d+(?:[.,']\d+)*|\S", re.ASCII)
_NUMBER = on_first_use(
    r"(\d{1,12}|[1-9]\d{0,2}(?:[.,' ]{1,2}\d{2,3}){0,3}[.,' ]{1,2}\d{3})(?:[.,](\d\d?|\d{4}))?"
)
_NOT_DIGIT = re.compile(r"\D")
_DONG = on_first_use(r"(?:(?<=000)|(?<=000 ))[đĐ]\b")
_SCALE = "|".join(re.escape(word) for words in languages.meanings("pay.scales").values() for word in words)
# How a figure ends that may be money with no known mark: "3,500", "25k", "120/day".
ROUND_SUM = on_first_use(rf"\d(?:[05]0(?!\d)|[05]/[^\W\d]| ?(?i:{_SCALE})(?![A-Za-z]))")
_TELLING_WORDS = frozenset(map(str.lower, TELLING_LOCAL_MARKS))
_BRACKETS = {"(": ")", "[": "]"}

_LONGEST_ASIDE = 14  # tokens between the two ends of a range
_RANGE_TOKENS = 6  # from a currency mark to the period, as in "CAD 25 - 30 per hour"
_CUE_REACH = 12  # tokens from a word for pay to such a mark
_WIDEST_RANGE = 12  # the top of a real range, as a multiple of its bottom
_LEAST_BESIDE_WORD = 100  # "PHP 8" is no sum of money
_LEAST_BESIDE_NAME = 1000  # before such a word in small letters: "40 000 rub"
_MYRIAD = 1e4
_MOST_BEFORE_INITIAL = 999  # after a larger number, a single letter is no scale
_MOST_SCALED = 1e5  # nor is any word after a number of this size
_IN_FULL = 1e4  # a number of this size has its thousands written out
_LEAST_BOTTOM = 0.3  # as a share of the top, where the bottom's thousands are left out: "28 - 32,000"
_SCALE_GAP = 100  # a top this many times below its bottom lacks the bottom's scale
_NARROW_RANGE = 2  # the ratio of the ends, where the joiner is weak or the top comes first
_MOST_GRADE = 100
# These are written with three decimals, as in "KWD 450.000", which read as thousands would be no wage.
_IN_THOUSANDTHS, _NO_WAGE = ("BHD", "JOD", "KWD", "OMR"), 1e5
_MOST_SUFFIXES = 5  # marks, periods and qualifiers after a number
_LONGEST_PREFIX = 5  # tokens from a joiner to its number


@dataclass(slots=True)
class Figure:
    """One number with what clings to it. `start` and `end` count tokens."""

    number: float
    start: int
    end: int
    scale: float = 1
    mark: str | None = None
    period: Period | None = None

    @property
    def value(self) -> float:
        return round(self.number * self.scale, 2)


@dataclass(slots=True)
class Amount:
    """A figure or a range. An open end is None; `start` and `end` count tokens."""

    low: float | None
    high: float | None
    mark: str | None
    period: Period | None
    start: int
    end: int

    @property
    def size(self) -> float:
        return self.low or self.high or 0


def read_number(digits: str) -> float | None:
    """A number in any country's separators: a last group of three is thousands, of one or two decimals."""
    match = _NUMBER.fullmatch(digits)
    return float(f"{_NOT_DIGIT.sub('', match[1])}.{match[2] or 0}") if match else None


def with_dong_sign(text: str) -> str:
    """The "đ" after an amount as a currency's sign, which folding would make a plain letter."""
    return _DONG.sub("₫", text) if not text.isascii() and ("đ" in text or "Đ" in text) else text


class MoneyText:
    """A text as tokens, and the amounts in it."""

    def __init__(self, text: str, country: str | None) -> None:
        self.text = text
        self._country = country.upper() if country else None
        self._folded = fold(with_dong_sign(text))
        self.words: list[str] = _TOKEN.findall(self._folded)
        self._starts: list[int] = []  # of the tokens, as far as they have been asked for

    def word(self, index: int) -> str:
        """The token at `index`, or nothing outside the text."""
        return self.words[index] if 0 <= index < len(self.words) else ""

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The character offsets of a run of tokens."""
        return self._start(start), self._start(end - 1) + len(self.words[end - 1])

    def _start(self, index: int) -> int:
        starts, words = self._starts, self.words
        if index >= len(starts):
            at = starts[-1] + len(words[len(starts) - 1]) if starts else 0
            for word in words[len(starts) : index + 1]:
                at = self._folded.index(word, at)
                starts.append(at)
                at += len(word)
        return starts[index]

    def amounts(self) -> Iterator[Amount]:
        """Every figure or range that could be money, from left to right."""
        taken = 0
        for index in [index for index, word in enumerate(self.words) if word[0].isdecimal()]:
            if index >= taken and (first := self._figure(index, taken)):
                amount = self._amount(first, taken)
                taken = amount.end
                if (
                    amount.mark in _IN_THOUSANDTHS
                    and first.number >= _NO_WAGE
                    and self.words[index][-4] == "."
                ):
                    amount.low, amount.high = (end and end / 1000 for end in (amount.low, amount.high))
                yield amount

    def period_at(self, index: int) -> tuple[Period | None, int]:
        """The period written at `index` ("per hour", "/yr", "p.a."), and where it ends."""
        period, end = pay_words.PERIOD_PHRASES.starting(self.words, index)
        if period:
            return period, end
        per, end = pay_words.PER.starting(self.words, index)
        if per and (period := pay_words.PERIOD_NOUNS.get(self.word(end))):
            return period, end + 1
        if self.word(index) == "/":
            period, end = pay_words.PERIOD_PHRASES.starting(self.words, index + 1)
        return (period, end) if period else (None, index)

    def is_round(self, start: int, end: int) -> bool:
        """Whether a run of tokens holds a `ROUND_SUM`."""
        first, last = self.span(start, min(end, len(self.words)))
        return bool(ROUND_SUM.search(self.text, first, last + 1))

    def _touches_previous(self, index: int) -> bool:
        return 0 < index < len(self.words) and self.span(index - 1, index)[1] == self._start(index)

    def _mark(self, edge: int, number: float, *, before: bool) -> tuple[str | None, int]:
        """The currency mark that ends or starts at `edge`, and its other edge."""
        mark, far = MARKS.ending(self.words, edge) if before else MARKS.starting(self.words, edge)
        if mark is None:
            mark = self._local_mark(edge - before, before=before)
            return mark, edge if mark is None else edge - 1 if before else edge + 1
        start, end = self.span(*sorted((edge, far)))
        written = self.text[start:end]
        if written.lower() in WORD_LIKE_MARKS and not self._is_meant_as_mark(written, edge, number):
            return None, edge
        # In "a $500 bonus" and "it's $20" the letter is no part of the sign.
        if before and (written[1:] == " $" or (written[1:] == "$" and self.word(far - 1) == "'")):
            return "$", edge - 1
        return (None, edge) if written[1:] == " $" else (mark, far)

    def _local_mark(self, index: int, *, before: bool) -> str | None:
        """The currency of a mark such as "R": in its own country, or beside what can only be a sum."""
        word = self.word(index)
        if is_local_mark(word, self._country):
            return currency_of(self._country)
        if word not in _TELLING_WORDS:
            return None
        mark = TELLING_LOCAL_MARKS.get(self.text[slice(*self.span(index, index + 1))])
        if not before:
            return mark if len(word) > 1 and self.is_round(max(index - 2, 0), index) else None
        # "R104500" is a reference.
        is_grouped = not self.word(index + 1).isdecimal() or self.word(index + 2) == "k"
        is_sum = len(word) > 1 or is_grouped or self.period_at(index + 2)[0]
        return mark if is_sum and self.is_round(index + 1, index + 3) else None

    def _is_meant_as_mark(self, written: str, edge: int, number: float) -> bool:
        is_rate = any(self.period_at(index)[0] for index in range(edge, edge + _RANGE_TOKENS))
        is_sum = is_rate or number >= _LEAST_BESIDE_WORD
        is_capital = written.isupper() if len(written) == 3 and number < _IN_FULL else not written.islower()
        if is_capital and written.lower() not in WORD_LIKE_CODES:
            return is_sum
        if not (written.isupper() or (number >= _LEAST_BESIDE_NAME and self.word(edge - 1)[:1].isdecimal())):
            return False
        if written.lower() in WORD_LIKE_CODES and not written.isupper():
            return False
        return is_sum and (
            is_rate or "pay" in pay_words.CUES.meanings(self.words[max(edge - _CUE_REACH, 0) : edge])
        )

    def _figure(self, index: int, taken: int) -> Figure | None:
        number = read_number(self.words[index])
        if number is None:
            return None
        figure = Figure(number, index, index + 1)
        scale, end = pay_words.SCALES.starting(self.words, figure.end)
        word = self.word(figure.end)
        # The letters of "£30,000 M-F" and "$20 T&E" are no scales.
        is_initial = (
            len(word) == 1
            and word.isascii()
            and word != "k"
            and (number > _MOST_BEFORE_INITIAL or self.word(end) == "&")
        )
        if scale and number < _MOST_SCALED and not is_initial:
            # "$50,000K" says its thousands twice.
            figure.scale, figure.end = (1 if word == "k" and number >= _IN_FULL else scale), end
            figure.mark = pay_words.SCALE_CURRENCIES.get(word)
            figure.period = "year" if word == "lpa" else None
            if scale == _MYRIAD:
                self._read_lower_digits(figure)
        self._read_prefix(figure, taken)
        if figure.start == index and self._touches_previous(index) and self.word(index - 1).isalpha():
            glued = self.word(index - 1)
            if glued.isascii() and glued != "to" and word.isascii():
                return None
        self._read_suffix(figure)
        return figure

    def _read_lower_digits(self, figure: Figure) -> None:
        """Chinese, Japanese and Korean go on after the ten thousands: 25万5000 and 25万5千 are 255,000."""
        rest = read_number(self.word(figure.end)) if self._touches_previous(figure.end) else None
        scale, end = pay_words.SCALES.starting(self.words, figure.end + 1)
        if rest and rest * (scale or 1) < _MYRIAD:
            figure.number += rest * (scale or 1) / _MYRIAD
            figure.end = end

    def _read_prefix(self, figure: Figure, taken: int) -> None:
        for _ in range(2):  # "CAD $90,000" has two marks
            mark, start = self._mark(figure.start, figure.value, before=True)
            if mark is None or start < taken:
                return
            figure.mark, figure.start = _more_exact(figure.mark, mark), start

    def _read_suffix(self, figure: Figure) -> None:
        index = figure.end
        if (
            self.word(index) in (",", ".", "/")
            and self.word(index + 1) == "-"
            and self._touches_previous(index)
        ):
            # "3.000,-" and "25,000/-" have no cents; in "26,100. - 31,500." the dash joins a range.
            is_cents = self._touches_previous(index + 1) and not self.word(index + 2)[:1].isdecimal()
            index = figure.end = index + (2 if is_cents else 1)
        for _ in range(_MOST_SUFFIXES):
            bracket = self.word(index) == "("
            inner = index + bracket
            mark, end = self._mark(inner, figure.value, before=False)
            opens_next = self.word(end)[:1].isdecimal() and (figure.mark or self._touches_previous(end))
            if mark == "EUR" and self._is_cents(figure, end):
                figure.number, figure.mark, end = figure.number + int(self.word(end)) / 100, mark, end + 1
            elif mark and not (opens_next and mark == (figure.mark or mark)):
                figure.mark = _more_exact(figure.mark, mark)
            elif figure.period is None and (found := self.period_at(inner))[0]:
                figure.period, end = found
            elif self.word(inner) in pay_words.QUALIFIERS and not bracket:
                index += 1
                continue
            else:
                return
            if bracket and self.word(end) != ")":
                return
            index = figure.end = end + bracket

    def _is_cents(self, figure: Figure, index: int) -> bool:
        """The French put the sign for the decimal point: "11€65"."""
        is_pair = len(self.word(index)) == 2 and self.word(index).isdecimal()
        is_glued = is_pair and self._touches_previous(index) and self._touches_previous(index - 1)
        return is_glued and figure.mark is None and figure.scale == 1

    def _amount(self, first: Figure, taken: int) -> Amount:
        bound, start = pay_words.BOUNDS.ending(self.words, first.start)
        if start < taken:
            bound, start = None, first.start
        if second := self._other_end(first, bound):
            low, high = sorted((first.value, second.value))
            mark = _more_exact(first.mark, second.mark)
            amount = Amount(low, high, mark, second.period or first.period, start, second.end)
            self._read_plus(amount)
            return amount
        if bound == "between":
            start = first.start
        amount = Amount(first.value, first.value, first.mark, first.period, start, first.end)
        if bound == "max":
            amount.low = None
        elif (end := pay_words.CLOSED_ENDS.starting(self.words, amount.end)[1]) > amount.end:
            self._read_on(amount, end)
            amount.low = None
        elif self._read_plus(amount) or bound == "min":
            amount.high = None
        return amount

    def _read_plus(self, amount: Amount) -> bool:
        """Take in a closing "+" or "and up". The plus of "$80k + bonus" is neither."""
        is_open, end = pay_words.OPEN_ENDS.starting(self.words, amount.end)
        if self.word(end) == "+":
            following = self.words[end + 1 : end + 3]
            adds = (
                self._touches_previous(end + 1) and following[0].isalnum() and not self.period_at(end + 1)[0]
            )
            adds = adds or "other" in pay_words.CUES.meanings(following[:1])
            adds = adds or not pay_words.EXTRAS.isdisjoint(following[:1])
            is_open, end = not following or (self._touches_previous(end) and not adds), end + 1
        if is_open:
            self._read_on(amount, end)
        return bool(is_open)

    def _read_on(self, amount: Amount, end: int) -> None:
        """Extend an amount to `end`, and over any mark or period there."""
        rest = Figure(amount.size, end, end, mark=amount.mark, period=amount.period)
        self._read_suffix(rest)
        amount.mark, amount.period, amount.end = rest.mark, rest.period, rest.end

    def _other_end(self, first: Figure, bound: str | None) -> Figure | None:
        """The figure that makes a range with `first`, whose scale it may then set."""
        joiner, index = self._joiner(first, bound)
        if joiner is None:
            return None
        numbers = (at for at in range(index, index + _LONGEST_PREFIX) if self.word(at)[:1].isdecimal())
        second = self._figure(at, index) if (at := next(numbers, None)) is not None else None
        if second is None or second.start != index:
            return None
        # As in "$20 - 40 hours" and "$20 hourly / 35 to 40 hours".
        is_count = self.word(second.end) in pay_words.COUNTED_THINGS or (joiner == "weak" and first.period)
        if is_count and not (second.mark or second.period):
            return None
        if bound != "between" and self._is_base_and_total(first, second, joiner):
            return None
        if first.period and second.period and first.period != second.period:
            return None
        if {first.mark, second.mark}.isdisjoint({None, *SHARED_MARKS}) and first.mark != second.mark:
            return None
        # A scale said once, as in "28-32k" or "$80k-100", serves both ends.
        low_scale = second.scale if first.scale == 1 and first.number <= second.number else first.scale
        if (
            low_scale == 1
            and second.value >= _IN_FULL
            and _LEAST_BOTTOM < first.number * 1e3 / second.value <= 1
        ):
            low_scale = 1e3
        high_scale = (
            first.scale if second.scale == 1 and second.value < first.value / _SCALE_GAP else second.scale
        )
        low, high = first.number * low_scale, second.number * high_scale
        if joiner == "weak" and (bound is None or low > high):
            fits = low < high <= _NARROW_RANGE * low
        elif first.mark or not second.mark:
            fits = low <= high or (low <= _NARROW_RANGE * high and second.mark is not None)
        else:  # "Grade 5 - £30,000"
            fits = low <= high <= _WIDEST_RANGE * low or low <= 1
        if not fits or (
            first.mark is None
            and self.word(first.start - 1) in pay_words.NUMBERED_THINGS
            and low < _MOST_GRADE
        ):
            return None
        first.scale, second.scale = low_scale, high_scale
        return second

    def _is_base_and_total(self, first: Figure, second: Figure, joiner: str) -> bool:
        """Whether two figures are no range, but "$90k base / $180k OTE"."""
        between, after = self.words[first.end - 1 : second.start], self.words[second.end - 1 : second.end + 2]
        is_set_apart = joiner == "weak" or pay_words.BASES.occur_in(between)
        return is_set_apart and pay_words.TOTALS.occur_in(between + after)

    def _joiner(self, first: Figure, bound: str | None) -> tuple[str | None, int]:
        """The kind and the end of the joiner after `first`, past an aside such as "(step 1)"."""
        index = first.end + (self.word(first.end) in pay_words.QUALIFIERS or self.word(first.end) == "+")
        index += self.words[index : index + 2] == [".", "-"]  # "$25/hr. - $30/hr."
        joiner, end = pay_words.JOINERS.starting(self.words, index)
        if joiner:
            return joiner, end
        ahead = self.words[index : index + _LONGEST_ASIDE]
        if (closer := _BRACKETS.get(self.word(index))) in ahead:
            return pay_words.JOINERS.starting(self.words, index + ahead.index(closer) + 1)
        if first.mark is None:
            return None, index
        aside = list(takewhile(lambda word: word.isalpha() or word == ",", ahead))
        if "to" in aside and (bound == "min" or "lowest" in aside):  # "from $90k in the north up to $120k"
            return "strong", index + aside.index("to") + 1
        # Two figures with nothing between them have lost their dash.
        return ("weak" if self.word(index) == self.word(first.start) else None), index


def _more_exact(mark: str | None, other: str | None) -> str | None:
    """Of two marks on one amount, the one that names a single currency."""
    return (other or mark) if mark is None or mark in SHARED_MARKS else mark
