"""Accuracy on sites that the model did not train on: python -m benchmarks.accuracy

For each fold of sites, trains on the other four, the labelled ads and the unlabelled ones, and extracts
that fold. All the records are then scored together. `benchmarks.profile_fields` has the remaining fields.
"""

import argparse
import gc
import json
import subprocess
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from joblib import Parallel, delayed

from benchmarks.shared import DATA, SHARED, WRITTEN_ADS, require_data, score, scorer
from jobextract import Job, Model, extract_many
from jobextract.labels.files import read_labels
from jobextract.learning.alignment import words
from jobextract.learning.evaluate import covered_shares, tally
from jobextract.learning.examples import Example
from jobextract.learning.train import Unlabelled, train_on
from jobextract.options import Options
from jobextract.pipeline import extraction_of
from jobextract.record import FIELDS, LIST_FIELDS, RECORD_KEYS, SINGLE_FIELDS
from jobextract.sources import read_pages

# What `--gate` demands: the figures reached on its folds, less the noise between machines and libraries.
PINNED = {
    "core F1": 0.882,
    "list F1": 0.872,
    "core F1, other languages": 0.775,
    "weakest field": 0.81,
    "ads kept": 0.98,
    "other pages set aside": 0.69,
    "right at confidence 0.9": 0.935,
}
# The profile's stages are the shipped ones here, which trained on these pages, so their keys are left out.
KEYS = tuple(key for key in RECORD_KEYS if not (FIELDS[key].made_by or "").startswith("profile."))
CONFIDENCE_STEPS = (0.0, 0.5, 0.7, 0.9, 1.01)
FOLDS = range(5)
GATE_FOLDS = (0, 1)  # one for each core, to keep CI short


@cache  # once in each worker
def corpus() -> tuple[list[Example], list[Example], Unlabelled]:
    gc.set_threshold(100_000)
    pages = read_labels(DATA / "pages.labels.jsonl")
    ads = read_labels([DATA / "ads.labels.jsonl", *WRITTEN_ADS])
    return (
        [*map(Example.of, pages)],
        [*map(Example.of, ads)],
        Unlabelled.of(read_pages([DATA / "unlabelled"])),
    )


def model_without(fold: int) -> Model:
    pages, ads, unlabelled = corpus()
    return train_on([page for page in pages if page.labelled.label["fold"] != fold] + ads, unlabelled)


def extract_fold(fold: int, folder: Path | None) -> list[tuple[dict, Job]]:
    model, pages = model_without(fold), corpus()[0]
    if folder:
        model.save(folder / f"{fold}.npz")
    options = Options(explain=True, keys=KEYS)
    held_out = [page.labelled for page in pages if page.labelled.label["fold"] == fold]
    return [(item.label, extraction_of(item.page, model, options).job) for item in held_out]


def judged_values(pairs: list[tuple[dict, Job]]) -> list[tuple[str, float, bool]]:
    """Each value given in a labelled field: its kind, its confidence, and whether it is right."""
    judged = []
    for label, job in pairs:
        for item in job.evidence:
            field = item.field.removesuffix("_text")
            if field not in label.get("fields", [field]):
                continue
            if field in LIST_FIELDS:
                [share] = covered_shares([words(item.value)], [words(text) for text in label.get(field, [])])
                judged.append(("list items", item.confidence, share > 0.5))
            elif field in SINGLE_FIELDS:
                judged.append(("single values", item.confidence, bool(tally(field, label, job)[0])))
            elif FIELDS[field].label and field != "closed" and (field != "job_id" or field in label):
                judged.append(("other values", item.confidence, bool(tally(field, label, job)[0])))
    return judged


def share_right(
    judged: list[tuple[str, float, bool]], kind: str, low: float, high: float
) -> tuple[float, int]:
    verdicts = [right for name, confidence, right in judged if name == kind and low <= confidence < high]
    return sum(verdicts) / max(len(verdicts), 1), len(verdicts)


def peer_scores(labels: list[dict]) -> dict:
    command = [sys.executable, SHARED / "tools" / "peer.py", DATA / "pages"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return scorer().score(labels, [json.loads(line) for line in lines])


def report(labels: list[dict], jobs: list[Job]) -> dict[str, float]:
    """Print the scores, and return those that `--gate` pins."""
    result = score(labels, jobs)
    result["further"] = {name: s for name, s in result["further"].items() if name in KEYS}
    print(scorer().table(result))
    reached = {"core F1": result["core_f1"], "list F1": result["list_f1"]}
    reached["weakest field"] = min(s["f1"] for s in (result["fields"] | result["further"]).values())
    pairs = list(zip(labels, jobs, strict=True))
    for name, is_foreign in (("English", False), ("other languages", True)):
        part = [(label, job) for label, job in pairs if ("lang" in label) == is_foreign]
        core, lists = map(score(*zip(*part, strict=True)).get, ("core_f1", "list_f1"))
        print(f"{name}, {len(part)} pages: core F1 {core:.3f}, list F1 {lists:.3f}")
        reached[f"core F1, {name}"] = core
    for name, is_ad in (("ads kept", True), ("other pages set aside", False)):
        right = [bool(job.is_job) == is_ad for label, job in pairs if (label["kind"] == "ad") == is_ad]
        print(f"{name}: {sum(right)} of {len(right)}")
        reached[name] = fmean(right)

    judged = judged_values(pairs)
    kinds = sorted({kind for kind, _, _ in judged})
    print("\nShare right, by confidence")
    for kind in kinds:
        cells = [(low, *share_right(judged, kind, low, high)) for low, high in pairwise(CONFIDENCE_STEPS)]
        print(f"{kind:17}", *(f"{low:.1f}+: {share:.3f} of {count:<5}" for low, share, count in cells))
    reached["right at confidence 0.9"] = min(share_right(judged, kind, 0.9, 1.01)[0] for kind in kinds)
    return reached


def report_peer(labels: list[dict], jobs: list[Job]) -> None:
    theirs = peer_scores(labels)
    print(f"\nextruct + trafilatura\n{scorer().table(theirs)}")
    ours, peer = (
        fmean(r["fields"][name]["f1"] for name in SINGLE_FIELDS) for r in (score(labels, jobs), theirs)
    )
    print(f"On the five fields that it gives: {peer:.3f}, against our {ours:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peer", action="store_true", help="also score extruct + trafilatura")
    parser.add_argument("--gate", action="store_true", help="score two folds, and fail below their pins")
    parser.add_argument("--records", type=Path, help="write the records here, for score.py --misses")
    parser.add_argument("--save-folds", type=Path, metavar="FOLDER", help="write each fold's model here")
    parser.add_argument(
        "--test", action="store_true", help="only score the shipped model on the sealed pages"
    )
    args = parser.parse_args()
    require_data()
    if args.test:  # totals alone: whoever reads the misses ends up tuning on them
        jobs = {Path(job.source).name: job for job in extract_many(DATA / "test", explain=True)}
        labels = scorer().read_lines(DATA / "test.labels.jsonl")
        report(labels, [jobs[Path(label["file"]).name] for label in labels])
        return
    # By name, so that each worker imports this module and keeps its cache.
    from benchmarks.accuracy import extract_fold as in_worker

    numbers = GATE_FOLDS if args.gate else FOLDS
    folds = Parallel(n_jobs=2)(delayed(in_worker)(fold, args.save_folds) for fold in numbers)
    labels, jobs = map(list, zip(*(pair for fold in folds for pair in fold), strict=True))
    if args.records:
        args.records.write_text("".join(json.dumps(job.to_dict()) + "\n" for job in jobs), encoding="utf-8")
    reached = report(labels, jobs)
    if args.peer:
        report_peer(labels, jobs)
    short = [
        f"{name} is {reached[name]:.3f}, under {pin}" for name, pin in PINNED.items() if reached[name] < pin
    ]
    if args.gate and short:
        sys.exit("\n".join(short))


if __name__ == "__main__":
    main()
