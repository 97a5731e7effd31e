"""The kinds of employment that an ad offers."""

from collections.abc import Iterator, Sequence
from typing import get_args

from jobextract import languages
from jobextract.record import EmploymentType
from jobextract.values.words import Phrases, plain_words, sentences_with, word_set, word_table

_TYPES: Phrases[EmploymentType | str] = Phrases.by_meaning("employment.types")
_PAIRS = Phrases.listed("employment.full_or_part_time")
_WHOLE_VALUES: dict[str, EmploymentType] = word_table("employment.whole_values")
_STEMS = languages.words("employment.stems")

_CONTRACT_TRADES = word_set("employment.contract_trades")
_JOB_NOUNS = word_set("employment.job_nouns")
_CAPTION_WORDS = word_set("employment.captions")
_CONTRACT_WORDS = word_set("employment.contract_words")
_TERM_LENGTHS = word_set("employment.term_lengths")
_LOOSE_WORDS = word_set("employment.loose_words")
_OPENERS = word_set("employment.openers")
_POLICY_WORDS = word_set("employment.policy_words")
_NOT_IF_PRECEDED_BY = word_set("employment.not_if_preceded_by")
_NOT_IF_FOLLOWED_BY = word_set("employment.not_if_followed_by")

_LONGEST_SENTENCE = 600  # characters
_LONGEST_CAPTION, _LONGEST_FACT = 5, 12  # words
_REACH_BEFORE, _REACH_AFTER, _OPENER_REACH = 6, 2, 3  # words


def employment_types(stated: Sequence[str], prose: Sequence[str]) -> tuple[EmploymentType, ...]:
    """The types that short `stated` values (title, facts) give, else clear statements in `prose`."""
    found = {kind for text in stated for kind in _stated_types(plain_words(text[:_LONGEST_SENTENCE]))}
    if not found:
        for sentence in sentences_with(_STEMS, prose):
            found.update(_prose_types(plain_words(sentence[:_LONGEST_SENTENCE])))
    return tuple(kind for kind in get_args(EmploymentType) if kind in found)


def _stated_types(words: list[str]) -> Iterator[str]:
    value = words[words.index(":") + 1 :] if ":" in words else words
    if len(value) == 1 and value[0] in _WHOLE_VALUES:
        yield _WHOLE_VALUES[value[0]]
    if any(_PAIRS.find(words)):
        yield from ("full_time", "part_time")
    for kind, start, end in _TYPES.find(words):
        if words[start:end] != ["contract"] or _is_contract_work(words[:start], words[end:]):
            yield kind


def _is_contract_work(before: list[str], after: list[str]) -> bool:
    """Whether "contract" is a type, not a caption ("Contract: permanent"), a trade or just the paper."""
    if after[:1] == [":"]:
        return any(word.isdecimal() for word in after[:2])  # "Contract: 6 months"
    return _CONTRACT_TRADES.isdisjoint(after[:1]) and not (
        "permanent" in before and before[-1] in ("time", "permanent")
    )


def _prose_types(words: list[str]) -> Iterator[str]:
    caption = words[: words.index(":")] if ":" in words[:_LONGEST_CAPTION] else []
    if not _CAPTION_WORDS.isdisjoint(caption):
        yield from _stated_types(words[: len(caption) + _LONGEST_FACT])
        return
    if not _POLICY_WORDS.isdisjoint(words):
        return
    for kind, start, end in _TYPES.find(words):
        before, after = words[max(start - _REACH_BEFORE, 0) : start], words[end : end + _REACH_AFTER]
        is_this_job = _NOT_IF_PRECEDED_BY.isdisjoint(before) and _NOT_IF_FOLLOWED_BY.isdisjoint(after)
        if before == ["for"] or not is_this_job:
            continue
        # "Contract", and words with other senses, are a type only beside words that make them one.
        if words[start] in _CONTRACT_WORDS and end == start + 1:
            is_clear = not _JOB_NOUNS.isdisjoint(after) or not _TERM_LENGTHS.isdisjoint(before[-1:])
            is_clear = is_clear and _CONTRACT_TRADES.isdisjoint(after[:1])
        elif words[start] in _LOOSE_WORDS:
            is_clear = not _JOB_NOUNS.isdisjoint(after) or not _OPENERS.isdisjoint(before[-_OPENER_REACH:])
        else:
            is_clear = True
        if is_clear or len(words) == end - start:
            yield kind
            if any(_PAIRS.find(words[max(start - 2, 0) : end])):
                yield from ("full_time", "part_time")
