"""List F1 of ads whose line breaks were lost, beside the same ads intact.

    python -m benchmarks.lost_breaks [ADS]

Each labelled ad becomes a table's row, with its text joined as scrapers join it. The ads are those of
accounting, logistics and health, which neither the table of line words nor the list stage is learned from.
"""

import sys
from collections.abc import Callable
from dataclasses import replace

from benchmarks.industries import INDUSTRIES, corpus, trained
from benchmarks.shared import DATA, score
from jobextract import Model, extract_many
from jobextract.labels.files import read_labels
from jobextract.segment.dom import parse, read_lines
from jobextract.segment.sentences import split_bullets

Lines = list[tuple[str, bool]]  # each with whether it is an item of a list
WIDEST_GAP = 0.06  # from the intact ads

JOINS: dict[str, Callable[[Lines], str]] = {
    "plain text, intact": lambda lines: "\n".join("- " * is_item + text for text, is_item in lines),
    "breaks dropped": lambda lines: "".join(text for text, _ in lines),
    "bullets on one line": lambda lines: " ".join("· " * is_item + text for text, is_item in lines),
    "breaks became spaces": lambda lines: " ".join(text for text, _ in lines),
}


def title_and_lines(html: str) -> tuple[str, Lines]:
    lines = [(line.text, line.scope.block.tag) for line in read_lines(parse(html))]
    title = next((text for text, tag in lines if tag == "h1"), "")
    items = (
        (item, tag == "li" or has_mark)
        for text, tag in lines
        if text != title
        for item, has_mark in split_bullets(text)
    )
    return title, list(items)


def without_the_industries() -> Model:
    return trained(ad for ad in corpus("ads") if not ad.labelled.label["file"].startswith(INDUSTRIES))


def main(count: int, model: Model) -> None:
    ads = [ad for ad in read_labels(DATA / "ads.labels.jsonl") if ad.label["file"].startswith(INDUSTRIES)]
    ads = ads[:: max(len(ads) // count, 1)]
    texts = [title_and_lines(ad.page.html) for ad in ads]

    def list_f1(rows: list[dict]) -> float:
        jobs = (
            replace(job, source=ad.label["file"])
            for ad, job in zip(ads, extract_many(rows, model=model), strict=True)
        )
        return score([ad.label for ad in ads], jobs)["list_f1"]

    intact = list_f1([{"description": ad.page.html} for ad in ads])
    print(f"{len(ads)} ads\n{'HTML, intact':<24}{intact:.3f}")
    gaps = {}
    for name, join in JOINS.items():
        gaps[name] = (
            list_f1([{"title": title, "description": join(lines)} for title, lines in texts]) - intact
        )
        print(f"{name:<24}{intact + gaps[name]:.3f}  {gaps[name]:+.3f}")
    if -min(gaps.values()) > WIDEST_GAP:
        sys.exit(f"More than {WIDEST_GAP} below the intact ads.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 600, without_the_industries())
