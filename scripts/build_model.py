"""Rebuild the shipped model from ../shared/data: python scripts/build_model.py"""

import sys
from pathlib import Path

from build_profile import build_profile

from jobextract.labeler.model import SHIPPED
from jobextract.labels.files import read_labels
from jobextract.learning.examples import Example
from jobextract.learning.train import Unlabelled, train_on
from jobextract.sources import read_pages

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT.parent / "shared" / "data"

if __name__ == "__main__":
    if not DATA.is_dir():
        sys.exit("The training data is not in ../shared/data.")
    written = sorted((ROOT / "corpora" / "training").glob("*.labels.jsonl"))
    labels = [DATA / "pages.labels.jsonl", DATA / "ads.labels.jsonl", *written]
    examples = [Example.of(labelled) for labelled in read_labels(labels)]
    train_on(examples, Unlabelled.of(read_pages([DATA / "unlabelled"]))).save(SHIPPED)
    print(f"Wrote {SHIPPED.name}: {SHIPPED.stat().st_size / 1e6:.1f} MB")
    build_profile()
