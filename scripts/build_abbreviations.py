"""Learn the package's table of abbreviations from the ads in ../shared/data:

    python scripts/build_abbreviations.py

Punkt, trained on all the ads at once, finds almost none: it wants a word to carry its stop nearly always,
and for each employer who writes "Sr." another writes "Sr". So it reads one employer at a time, and proposes
generously. What follows the proposed word, across employers, then decides.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from pathlib import Path

from nltk.tokenize.punkt import PunktTrainer

from jobextract.labels.files import read_labels
from jobextract.segment.dom import parse, read_lines
from jobextract.segment.sentences import LEARNED_TABLE, SENTENCE_OPENERS, split_bullets
from jobextract.sources import read_pages

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
PUNKT_THRESHOLD = 0.005  # its own 0.3 is for a large corpus; this admits a word of six letters, met once
FEWEST_EMPLOYERS = 3
# "Dr." only ever stands before a capital, as the last word of a sentence does. Such a word must be short,
# and almost never be seen to end a line.
LONGEST_PREFIX = 3
CAPITALS_AN_END = 4
FEWEST_CLOSINGS = 2  # employers who end a sentence on an abbreviation, before the next word may decide

HEADER = """\
# Written by scripts/build_abbreviations.py; add other words to a file in languages/.
# A word marked "closing" may also end a sentence.
"""
_STOPPED_WORD = re.compile(r"(?<![^\s(/])([^\W\d_]{2,})\.(?=$|[ ,;:)])")


class Sequel(Enum):
    """What follows a word's full stop."""

    END = auto()  # of the line or a bracket, or a word that opens sentences
    CAPITAL = auto()
    MORE = auto()  # a small letter, a number or a comma: the sentence goes on


def employers_lines() -> dict[str, set[str]]:
    """Each employer's lines that hold a full stop. Ads that name no employer count as one."""
    labelled = read_labels([DATA / "ads.labels.jsonl", DATA / "pages.labels.jsonl"])
    ads = [((ad.label.get("company") or [""])[0], ad.page) for ad in labelled if ad.is_ad]
    ads += [(page.columns.get("company") or "", page) for page in read_pages([DATA / "unlabelled"])]
    lines = defaultdict(set)
    for employer, page in ads:
        if (root := parse(page.html)) is not None:
            items = (item for line in read_lines(root) for item, _ in split_bullets(line.text))
            lines[employer.casefold()].update(item for item in items if "." in item)
    return lines


def proposed_by_punkt(lines: Iterable[str]) -> set[str]:
    trainer = PunktTrainer()
    trainer.ABBREV, trainer.IGNORE_ABBREV_PENALTY = PUNKT_THRESHOLD, True
    trainer.train("\n".join(lines))
    return trainer.get_params().abbrev_types


def stopped_words(line: str) -> Iterator[tuple[str, Sequel, str]]:
    """Each word before a full stop, with what follows it and the text around it."""
    for match in _STOPPED_WORD.finditer(line):
        following = line[match.end() :].lstrip().partition(" ")[0]
        if following in ("", ")") or following in SENTENCE_OPENERS:
            sequel = Sequel.END
        else:
            sequel = Sequel.CAPITAL if following.lstrip('("“')[:1].isupper() else Sequel.MORE
        yield match[1].lower(), sequel, line[max(0, match.start() - 15) : match.end() + 15]


def learn(lines_by_employer: Mapping[str, Iterable[str]]) -> dict[str, bool]:
    """The abbreviations, each with whether it may also end a sentence."""
    proposals: Counter[str] = Counter()
    employers: dict[str, Counter[Sequel]] = defaultdict(Counter)
    seen: set[str] = set()  # a board's own text stands in the ads of many employers, and counts once
    for _, unordered in sorted(lines_by_employer.items()):
        lines = sorted(unordered)
        proposals.update(proposed_by_punkt(lines))
        uses = [use for line in lines for use in stopped_words(line) if use[2] not in seen]
        seen.update(context for _, _, context in uses)
        for word, sequel in {(word, sequel) for word, sequel, _ in uses}:
            employers[word][sequel] += 1
    return {
        word: sequels[Sequel.END] >= FEWEST_CLOSINGS
        for word, sequels in sorted(employers.items())
        if proposals[word] >= FEWEST_EMPLOYERS and is_abbreviation(word, sequels)
    }


def is_abbreviation(word: str, sequels: Counter[Sequel]) -> bool:
    """Not so "etc.", for our purpose: it mostly ends its sentence, so a capital after it starts another."""
    ends, capitals, more = (sequels[sequel] for sequel in Sequel)
    is_prefix = len(word) <= LONGEST_PREFIX and capitals >= CAPITALS_AN_END * max(ends, 1)
    return is_prefix or more >= max(FEWEST_EMPLOYERS, ends)


def main() -> None:
    if not DATA.is_dir():
        sys.exit("This needs the ads in ../shared/data, which is not there.")
    table = learn(employers_lines())
    rows = (f"{word} closing\n" if closing else f"{word}\n" for word, closing in table.items())
    LEARNED_TABLE.write_text(HEADER + "".join(rows), encoding="utf-8")
    print(f"Wrote {len(table)} abbreviations to {LEARNED_TABLE}")


if __name__ == "__main__":
    main()
