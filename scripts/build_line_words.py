"""Learn the words by which lost line breaks are put back, from the intact ads in ../shared/data/unlabelled:

    python scripts/build_line_words.py

A word counts once for each employer, so that no one's boilerplate gets in.
"""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from jobextract.segment.dom import parse, read_lines
from jobextract.segment.sentences import split_bullets
from jobextract.sources import read_pages
from jobextract.sources.breaks import LEARNED_WORDS, LONGEST_HEADING

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
FEWEST_EMPLOYERS = 3
FEWEST_FOR_A_HEADING = 8
OPENER_SHARE, SURE_SHARE = 0.15, 0.75  # of a capitalised word's uses, those that start a line or a sentence
HEADING_SHARE = 0.3  # of the short lines that end in a word, those that head a list or end in a colon

HEADER = "# Written by scripts/build_line_words.py; add other names to a file in languages/.\n"
_CAPITALISED = re.compile(r"(?<![\w/(-])[A-Z][a-z]*+(?!\w)")
_NAME = re.compile(r"\b[A-Za-z]+[a-z][A-Z][A-Za-z]*+")


def uses() -> Iterator[tuple[str, str, str]]:
    """Each use of a word: its kind, the word, and the employer."""
    for page in read_pages([DATA / "unlabelled"]):
        employer = str(page.columns.get("company") or page.source)
        if "<li" not in page.html or (root := parse(page.html)) is None:
            continue
        lines = [line for line in read_lines(root) if line.scope.block.tag not in ("h1", "title")]
        items = [(text, line.scope.block.tag) for line in lines for text, _ in split_bullets(line.text)]
        for (text, tag), (_, next_tag) in zip(items, [*items[1:], ("", "")], strict=False):
            for word in _CAPITALISED.finditer(text):
                opens = text[max(word.start() - 2, 0) : word.start()] in ("", ". ", ": ", "! ")
                yield "opens" if opens else "within", word[0], employer
            yield from (("name", name.lower(), employer) for name in _NAME.findall(text))
            if text.count(" ") < LONGEST_HEADING:
                heads = tag != "li" and (next_tag == "li" or text.endswith(":") or tag.startswith("h"))
                yield "heads" if heads else "ends", text.rstrip(": ").rpartition(" ")[2].lower(), employer


def main() -> None:
    employers: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for kind, word, employer in uses():
        employers[kind][word].add(employer)

    def common(kind: str, rival: str, share: float, fewest: int = FEWEST_EMPLOYERS) -> set[str]:
        counts = ((word, len(own), len(employers[rival][word])) for word, own in employers[kind].items())
        return {
            word for word, n, others in counts if word.isalpha() and n >= max(fewest, share * (n + others))
        }

    sure = common("opens", "within", SURE_SHARE)
    tables = {
        "openers": common("opens", "within", OPENER_SHARE) - sure,
        "sure_openers": sure,
        "headings": common("heads", "ends", HEADING_SHARE, FEWEST_FOR_A_HEADING),
        "names": common("name", "", 0),
    }
    lines = [
        f"{kind} {line}\n"
        for kind, words in tables.items()
        for line in textwrap.wrap(" ".join(sorted(words)), 95)
    ]
    LEARNED_WORDS.write_text(HEADER + "".join(lines), "utf-8")
    print({kind: len(words) for kind, words in tables.items()})


if __name__ == "__main__":
    main()
