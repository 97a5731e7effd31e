"""Rebuild the shipped model from ../shared/data: python scripts/build_model.py"""

import sys
from pathlib import Path

import jobextract
from jobextract.labeler.model import SHIPPED

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

if __name__ == "__main__":
    if not DATA.is_dir():
        sys.exit("The training data is not in ../shared/data.")
    labels = [DATA / "pages.labels.jsonl", DATA / "ads.labels.jsonl"]
    jobextract.train(labels, unlabelled=[DATA / "unlabelled"]).save(SHIPPED)
    print(f"Wrote {SHIPPED.name}: {SHIPPED.stat().st_size / 1e6:.1f} MB")
