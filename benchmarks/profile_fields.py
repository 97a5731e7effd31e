"""Occupation, skill, seniority and preferred on unseen ads: python -m benchmarks.profile_fields

Every stage that learns from labels is trained again without each fold of sites, and the profile's stages
also without each of three industries. The public test sets and the time are of the shipped model.
Exits with 1 if a figure misses its target.
"""

import argparse
import gc
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from statistics import fmean

from threadpoolctl import threadpool_limits

from benchmarks.accuracy import FOLDS, model_without
from benchmarks.industries import INDUSTRIES, corpus
from benchmarks.shared import DATA, score, scorer
from jobextract import Job, Model, load_model
from jobextract.labeler.profile.ad import Ads, AdText, Sentence
from jobextract.labeler.profile.of_spans import Spans
from jobextract.labeler.profile.scores import ProfileScores
from jobextract.labeler.profile.stages import PROFILE_FIELDS
from jobextract.learning.examples import Example
from jobextract.learning.profile.cases import Case
from jobextract.learning.profile.knowledge import Knowledge
from jobextract.learning.profile.public_data import SPAN_SETS, PublicData
from jobextract.options import Options
from jobextract.pipeline import extraction_of
from jobextract.record import RECORD_KEYS
from jobextract.sources import read_pages
from jobextract.values.occupations import unit_groups

TARGETS = {"skill": 0.72, "preferred": 0.80, "seniority": 0.82, "occupation_2": 0.78, "occupation": 0.63}
TITLE_TARGETS = {2: 0.56, 4: 0.46}  # by digits
MOST_ADDED_TIME = 0.2
ESCO_LANGUAGES = ("de", "es", "fr", "it", "nl", "pt")
CONFIDENCE_STEPS = (0.0, 0.3, 0.5, 0.7, 0.9, 1.01)
TIMED_ROUNDS = 2

Pairs = list[tuple[dict, Job]]


def extracted(examples: Sequence[Example], base: Model, profile: Model) -> Pairs:
    model, options = base.with_stages(profile.stages, profile.design.stages), Options(explain=True)
    return [
        (e.labelled.label, extraction_of(e.labelled.page, model, options, features=e.features).job)
        for e in examples
    ]


def report(name: str, pairs: Pairs) -> dict[str, float]:
    further = score(*zip(*pairs, strict=True))["further"]
    f1 = {field: further[field]["f1"] for field in TARGETS if field in further}
    ads = sum(label["kind"] == "ad" for label, _ in pairs)
    print(
        f"{f'{name}, {ads} ads':40}",
        *(f"{f1.get(field, float('nan')):12.3f}" for field in TARGETS),
        flush=True,
    )
    return f1


def report_confidence(pairs: Pairs) -> None:
    judged = defaultdict(list)
    for label, job in pairs:
        for item in job.evidence:
            if item.field in PROFILE_FIELDS and item.field in label.get("fields", PROFILE_FIELDS):
                value = [item.value] if item.field in ("skill", "preferred") else item.value
                right, given, _, _ = scorer().compare(item.field, {item.field: value}, label)
                judged[item.field].append((item.confidence, right > given / 2))
    print("\nShare right, by confidence")
    for field, own in judged.items():
        bins = {low: [r for odds, r in own if low <= odds < high] for low, high in pairwise(CONFIDENCE_STEPS)}
        print(f"{field:11}", *(f"{low:.1f}+: {fmean(r):.2f} of {len(r):<5}" for low, r in bins.items() if r))


def report_titles(public: PublicData) -> dict[int, float]:
    seen = {title.casefold() for title, _ in public.board_titles("dev")}
    rows = []
    for title, [code] in public.board_titles("test"):
        cells = ProfileScores(AdText(title), load_model()).occupation.cells()
        rows.append((title.casefold() in seen, code, unit_groups()[cells[0][1]] if cells else ""))
    print("\nJobBERT's test titles, right at two digits and at four")
    for name, part in (("not among its training titles", [row for row in rows if not row[0]]), ("all", rows)):
        right = {n: fmean(code[:n] == found[:n] for _, code, found in part) for n in TITLE_TARGETS}
        print(f"{name}, {len(part):,}:", *(f"{share:.3f}" for share in right.values()))
    return right


def tagged_spans(rows: list[dict]) -> Iterator[tuple[set[range], set[range]]]:
    """For each sentence, the spans found and those labelled, as ranges of the set's own tokens."""
    for _, group in groupby(enumerate(rows), lambda row: row[1].get("ad", row[0])):
        own = [row for _, row in group]
        scores = ProfileScores(
            AdText("", [Sentence(" ".join(r["tokens"]), "requirement") for r in own]), load_model()
        )
        spans = Spans.of(Ads([scores.ad]))
        tokens, found = spans.tokens, defaultdict(set)
        for span, _, _ in scores.skill.cells():
            number = tokens.sentence[spans.first[span]]
            before = "".join(tokens.pieces[tokens.breaks[number] + 1 : spans.last[span] + 1])
            found[number].add(range(before.count(" ") - spans.text(span).count(" "), before.count(" ") + 1))
        for number, row in enumerate(own):
            yield found[number], {range(*span) for span in (*row["skill"], *row.get("knowledge", ()))}


def report_spans(public: PublicData) -> None:
    def touched(spans: set[range], others: set[range]) -> Iterator[bool]:
        return (any(a.start < b.stop and b.start < a.stop for b in others) for a in spans)

    print("\nSpan F1 on the test sentences")
    for name in SPAN_SETS:
        pairs = list(tagged_spans(public.span_sentences(name, "test")))
        strict = 2 * sum(len(found & gold) for found, gold in pairs) / sum(len(f) + len(g) for f, g in pairs)
        precision = fmean(hit for found, gold in pairs for hit in touched(found, gold))
        recall = fmean(hit for found, gold in pairs for hit in touched(gold, found))
        overlapping = 2 * precision * recall / (precision + recall)
        print(
            f"{name}: strict {strict:.3f}, overlapping {overlapping:.3f} (P {precision:.3f}, R {recall:.3f})"
        )


def report_time() -> float:
    """The share of CPU time that the five keys add. The two ways take turns to meet a page first."""
    pages, model = [example.labelled.page for example in corpus("pages")], load_model()
    others = tuple(key for key in RECORD_KEYS if key not in (*PROFILE_FIELDS, "occupation_name"))
    # These two also read the stage for `preferred`, which must count as added.
    others = tuple(key for key in others if key not in ("education_level", "experience_years"))
    ways = [Options(keys=others), Options(keys=(*others, *PROFILE_FIELDS))]
    seconds = [0.0, 0.0]
    gc.freeze()  # or collections would walk the corpus
    for turn in range(TIMED_ROUNDS):
        for number, page in enumerate(pages):
            for way in (0, 1) if (turn + number) % 2 else (1, 0):
                start = time.process_time()
                extraction_of(page, model, ways[way])
                seconds[way] += time.process_time() - start
    without, with_them = (1000 * total / (TIMED_ROUNDS * len(pages)) for total in seconds)
    added = with_them / without - 1
    print(f"\nA page takes {without:.1f} ms without these fields, and {added:.1%} more with them")
    return added


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--folds", type=Path, help="a folder of 0.npz to 4.npz, each trained without that fold"
    )
    folder = parser.parse_args().folds
    pages, public = corpus("pages"), PublicData(DATA)
    ads = [example for example in pages + corpus("ads") if example.labelled.is_ad]
    knowledge = Knowledge.of(public, read_pages([DATA / "unlabelled"]))
    cases = [Case.as_labelled(ad, load_model()) for ad in ads]

    def profile_without(key: str, value: object) -> Model:
        return knowledge.with_labels([case for case in cases if case.labelled.label.get(key) != value])

    pairs = []
    for fold in FOLDS:
        base = load_model(folder / f"{fold}.npz") if folder else model_without(fold)
        held_out = [page for page in pages if page.labelled.label["fold"] == fold]
        pairs += extracted(held_out, base, profile_without("fold", fold))
    english = [pair for pair in pairs if "lang" not in pair[0]]
    print(f"{'F1 on sites not trained on':40}", *(f"{field:>12}" for field in TARGETS))
    reached = report("English", english)
    report("ESCO's other languages", [pair for pair in pairs if pair[0].get("lang") in ESCO_LANGUAGES])
    report("further languages", [pair for pair in pairs if pair[0].get("lang", "de") not in ESCO_LANGUAGES])
    print("With the industry's labels left out of these fields' stages")
    for industry in INDUSTRIES:
        held_out = [ad for ad in ads if ad.labelled.label["industry"] == industry]
        report(industry, extracted(held_out, load_model(), profile_without("industry", industry)))
    report_confidence(english)

    titles = report_titles(public)
    report_spans(public)
    added = report_time()
    missed = [field for field, target in TARGETS.items() if reached[field] < target]
    missed += [f"JobBERT at {n} digits" for n, target in TITLE_TARGETS.items() if titles[n] <= target]
    if missed := missed + ["time"] * (added > MOST_ADDED_TIME):
        sys.exit(f"Short of the target: {', '.join(missed)}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
