"""Rebuild the shipped model from ../shared/data: python scripts/build_model.py"""

import sys
from pathlib import Path

import jobextract
from jobextract.labeler.model import SHIPPED

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT.parent / "shared" / "data"

if __name__ == "__main__":
    if not DATA.is_dir():
        sys.exit("The training data is not in ../shared/data.")
    written = sorted((ROOT / "corpora" / "training").glob("*.labels.jsonl"))
    labels = [DATA / "pages.labels.jsonl", DATA / "ads.labels.jsonl", *written]
    jobextract.train(labels, unlabelled=[DATA / "unlabelled"]).save(SHIPPED)
    print(f"Wrote {SHIPPED.name}: {SHIPPED.stat().st_size / 1e6:.1f} MB")
