"""What the words around an amount say of it: whether it is pay, and for what period."""

from jobextract.record import Period
from jobextract.values.pay import words as pay_words
from jobextract.values.pay.amounts import Amount, MoneyText
from jobextract.values.pay.currencies import obvious_period, times_typical
from jobextract.values.pay.words import Cue
from jobextract.values.words import LONGEST_ABBREVIATION

# How far context reaches, in tokens.
_REACH_BEFORE = 40
_CLOSE_BEFORE = 6
_CUE_AFTER = 4
_PERIOD_AFTER = 8

# Yearly pay as a multiple of what is typical in its currency.
_LEAST_PAY, _MOST_PAY = 0.08, 30
_MOST_SUPPLEMENT = 0.16
_LEAST_WHOLE_SALARY = 0.6
_MOST_LIKELY_PAY = 10

_LIKE_SIZE = 4  # amounts of one list are within this factor of each other
_CALENDAR_YEARS = range(1990, 2041)
_LAST_YEAR_OF_A_SPAN = 2049
_LEAST_SUM = 1000  # a smaller bare number may be a grade or a count, and is no year's pay
_LEAST_RATE = 7  # for an hour
_MILLION = 1e6
_FACT_EDGES = ("", ":", "|", "·", "•")
_RETIREMENT_PLANS = ("401", "403", "457")


def could_be_bare_pay(money: MoneyText, amount: Amount) -> bool:
    """Whether a number without a currency is more than a count, a grade, a year or a pension plan."""
    words = money.words[amount.start : amount.end]
    if money.word(amount.start - 1) in pay_words.NUMBERED_THINGS and amount.size < _LEAST_SUM:
        return False
    if words[0] in _RETIREMENT_PLANS and amount.low == amount.high:
        return False
    if amount.period:
        return True
    if money.word(amount.end) in pay_words.COUNTED_THINGS or words[0].startswith("0"):
        return False
    if len(words) == len(money.words):
        return True
    is_year = words[0].isdecimal() and amount.size in _CALENDAR_YEARS
    if is_year and (amount.high or amount.size) <= _LAST_YEAR_OF_A_SPAN:
        return False
    has_cents = words[-1][-3:-2] in (".", ",")
    follows_caption = money.word(amount.start - 1) == ":" and amount.end == len(money.words)
    return amount.size >= _LEAST_SUM or (amount.size >= _LEAST_RATE and (has_cents or follows_caption))


class Context:
    """An amount in its sentence. `previous` is the amount before it, with its cue."""

    def __init__(
        self,
        money: MoneyText,
        amount: Amount,
        currency: str | None,
        previous: tuple[Amount, Cue | None] | None,
    ) -> None:
        self._money, self._amount, self._currency = money, amount, currency
        start = self._sentence_start(max(previous[0].end if previous else 0, amount.start - _REACH_BEFORE))
        if previous and previous[0].end == start and previous[1] == "other":
            start = self._past_label(start)
        self._before = money.words[start : amount.start]
        self._previous = previous if previous and previous[0].end == start else None

    def calls_bare_number_pay(self) -> bool:
        """Whether the number follows a word for pay, or is spelt as only pay is ("90K-120K", "150/day")."""
        if pay_words.CUES.meanings(self._before[-_CLOSE_BEFORE:])[-1:] == ["pay"]:
            return True
        money, amount = self._money, self._amount
        if not money.is_round(amount.start, amount.end):
            return False
        is_range = bool(amount.low and amount.high and amount.low < amount.high)
        is_first = money.word(amount.start - 1) in _FACT_EDGES
        if amount.period:
            is_rate = is_first and amount.period in ("hour", "day") and "/" in self._words()
            return amount.size >= _LEAST_SUM or is_rate
        is_scaled = is_range and pay_words.SCALES.occur_in(self._words())
        # Millions are more often a firm's than a worker's, unless they stand alone.
        is_alone = is_first and money.word(amount.end) in _FACT_EDGES
        return is_scaled and (amount.size < _MILLION or is_alone)

    def _words(self) -> list[str]:
        return self._money.words[self._amount.start : self._amount.end]

    def period(self) -> Period | None:
        """A period stated a few words away, unless it would make the pay absurd ("£30,000, weekly pay")."""
        money, amount = self._money, self._amount
        places = []
        for index in range(amount.end, min(amount.end + _PERIOD_AFTER, len(money.words))):
            if money.words[index][0].isdecimal() or money.words[index] in pay_words.PERIOD_STOPS:
                break
            places.append(index)
        places += range(amount.start - 1, amount.start - len(self._before) - 1, -1)
        for index in places:
            period = money.period_at(index)[0]
            if (
                period
                and _LEAST_PAY <= times_typical(amount.size, self._currency, period) <= _MOST_LIKELY_PAY
            ):
                return period
        return None

    def cue(self, period: Period | None, *, about_pay: bool) -> Cue | None:
        """What the amount is, by its size and the nearest word that says."""
        amount = self._amount
        size = times_typical(
            amount.size, self._currency, period or obvious_period(amount.size, self._currency)
        )
        if size > _MOST_PAY and amount.mark and amount.period in (None, "year"):
            return "other"
        leading = list(pay_words.CUES.find(self._before))
        following = self._cues_after()
        # A whole salary, called one, stays one beside other words: "pay before bonus and equity is $90,000".
        is_called_pay = any(cue == "pay" for cue, _, _ in leading) or (about_pay and amount.start == 0)
        is_whole = size >= _LEAST_WHOLE_SALARY and (period is not None or amount.size >= _LEAST_SUM)
        is_complete = amount.low != amount.high or amount.period is not None
        if "other" in following and not (is_called_pay and is_whole and is_complete):
            return "other"
        if not leading:
            return self._inherited_cue() or ("pay" if "pay" in following else None)
        nearest, _, end = leading[-1]
        if nearest == "pay":  # but not "a night differential, which pays $2 an hour"
            is_slight = size < _MOST_SUPPLEMENT and any(cue == "other" for cue, _, _ in leading)
            return "other" if is_slight else "pay"
        is_close = len(self._before) - end <= _CLOSE_BEFORE
        if "pay" in following or (is_called_pay and (is_whole or not is_close)):
            return "pay"
        return "other" if is_close or not is_whole else None

    def _sentence_start(self, limit: int) -> int:
        words = self._money.words
        for index in range(self._amount.start - 2, max(limit, 1) - 1, -1):
            # A short word before a full stop is likely an abbreviation, as in "U.S." or "inc.".
            if words[index] in ".!?" and len(words[index - 1]) > LONGEST_ABBREVIATION:
                return index + 1
        return limit

    def _past_label(self, start: int) -> int:
        """In "$2,000 signing bonus, then $24 an hour", the first amount's label is not the second's."""
        words = self._money.words[start : self._amount.start]
        stop = _first_stop(words)
        return start + stop if stop < len(words) and any(pay_words.CUES.find(words[:stop])) else start

    def _cues_after(self) -> list[Cue]:
        after = self._money.words[self._amount.end : self._amount.end + _CUE_AFTER + 2]
        stop = _first_stop(after)
        return [cue for cue, start, _ in pay_words.CUES.find(after) if start < min(stop, _CUE_AFTER)]

    def _inherited_cue(self) -> Cue | None:
        """In a list by region or grade, a range is what the last was. A small sum added on is an extra."""
        if self._previous is None:
            return None
        amount, cue = self._previous
        if amount.size / _LIKE_SIZE <= self._amount.size <= amount.size * _LIKE_SIZE:
            return cue
        return "other" if "+" in self._before or "plus" in self._before else None


def _first_stop(words: list[str]) -> int:
    """Where the words that follow an amount cease to describe it."""
    stops = (index for index, word in enumerate(words) if word in pay_words.ADDITIONS or word[0].isdecimal())
    return next(stops, len(words))
