"""Every phrase on a page that may tell its work mode or its employment type, for the model to judge."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from jobextract.segment import Document, Fragment, Zone
from jobextract.values.terms import employment, work_modes
from jobextract.values.terms.cues import Cue, is_answer, read_words

MOST_LINES = 80  # of those that may hold a phrase; those nearest the ad's headline are read
FACTS_AFTER_AD = 25  # fragments
_LONGEST_FACT, _LONGEST_ANSWER = 7, 4  # words
_FEWEST_IN_ROW = 3  # facts
_BETWEEN_FACTS = re.compile(" [·•|/] ")
_SITE = Zone.MENU | Zone.FOOTER | Zone.DIALOG | Zone.RELATED | Zone.CONTROL


class Setting(NamedTuple):
    """A page, and what is already known of its ad."""

    document: Document
    title: str
    locations: Sequence[str]
    ad: Sequence[int]  # fragments, from the headline on
    lists: dict[int, str]  # the list field of each fragment that has one
    company: str = ""


class Term(NamedTuple):
    """A cue in its words, and where they stand: "title", "location", "posting", or a place on the page."""

    cue: Cue
    words: list[str]
    where: str
    fragment: int = -1


Reader = Callable[[list[str], bool], list[Cue]]


def mode_terms(setting: Setting, lines: list[int]) -> list[Term]:
    def read(words: list[str], is_fact: bool) -> list[Cue]:
        return work_modes.mode_cues(words, is_fact=is_fact)

    terms = []
    if posting := setting.document.posting:
        for text in posting.texts("jobLocationType")[:MOST_LINES]:
            terms += [Term(cue, read_words(text), "posting") for cue in work_modes.stated_cues(text)]
        if not terms and posting.all("isRemote") == [True]:  # trackers set this for hybrid jobs too
            terms.append(Term(Cue("remote", "stated", 0, 1), ["remote"], "posting"))
    shown = list(_terms(setting, lines, read))
    remote = [term for term in shown if term.where == "ad" and term.cue.value == "remote"]
    if remote and all(work_modes.is_option(term.words, term.cue) for term in remote):
        # The markup has no value for hybrid, so there the ad's own words tell how much is meant.
        terms = [
            term._replace(cue=term.cue._replace(value="hybrid")) if term.cue.reading == "embedded" else term
            for term in terms
        ]
    return terms + shown


def type_terms(setting: Setting, lines: list[int]) -> list[Term]:
    def read(words: list[str], is_fact: bool) -> list[Cue]:
        return employment.type_cues(words, is_fact=is_fact)

    posting = setting.document.posting
    stated = map(read_words, posting.texts("employmentType")[:MOST_LINES] if posting else ())
    terms = [Term(cue, words, "posting") for words in stated for cue in read(words, True)]
    return terms + list(_terms(setting, lines, read))


def _terms(setting: Setting, lines: list[int], read: Reader) -> Iterator[Term]:
    fragments, ad = setting.document.fragments, setting.ad
    for where, text in (("title", setting.title), *(("location", place) for place in setting.locations)):
        words = read_words(text)
        yield from (Term(cue, words, where) for cue in read(words, True))
    if len(lines) > MOST_LINES:
        lines = sorted(sorted(lines, key=lambda line: abs(line - ad[0]))[:MOST_LINES])
    seen, in_ad = {(setting.title, "ad")}, set(ad)
    name = read_words(setting.company)
    is_name_a_cue = any(cue.end - cue.start < len(name) for cue in read(name, True))  # "Hybrid Motors"
    for index in lines:
        fragment = fragments[index]
        if index in in_ad:
            where = "ad"
        elif fragment.zones & Zone.RELATED or (fragment.zones & _SITE and fragment.zones & Zone.LINK):
            continue
        else:
            where = "above" if index < ad[0] else "under" if index <= ad[-1] + FACTS_AFTER_AD else "far"
        is_fact = index not in setting.lists and _holds_facts(fragment)
        text = _with_answer(fragment, fragments[index + 1 : index + 2]) if is_fact else fragment.text
        if (text, where) not in seen and (is_fact or where != "far"):
            seen.add((text, where))
            words = read_words(text.replace(setting.company, " ") if is_name_a_cue else text)
            yield from (Term(cue, words, where, index) for cue in read(words, is_fact))


def _holds_facts(fragment: Fragment) -> bool:
    """Whether it is a few words, or a row of such that dots or the markup keep apart."""
    if fragment.value.count(" ") < _LONGEST_FACT:
        return True
    parts = _BETWEEN_FACTS.split(fragment.value)
    if len(parts) < _FEWEST_IN_ROW and fragment.text[-1] not in ".!?":
        parts = [text.strip() for text, _ in fragment.runs]
    return len(parts) >= _FEWEST_IN_ROW and all(part.count(" ") < _LONGEST_FACT for part in parts)


def _with_answer(fragment: Fragment, following: list[Fragment]) -> str:
    """A row of two cells, such as "Remote" and "No", as one text."""
    for answer in following:
        is_label = fragment.zones & Zone.LABEL or (fragment.text[-1] in ":?" and not fragment.value_start)
        if answer.word_count <= _LONGEST_ANSWER and (is_label or is_answer(answer.text)):
            return f"{fragment.text}{'' if fragment.text[-1] in ':?' else ':'} {answer.text}"
    return fragment.text
