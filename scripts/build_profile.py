"""Rebuild the shipped stages for occupation, skills, seniority and preferred: python scripts/build_profile.py

scripts/build_model.py ends by doing this. The shipped model must be there, to find the titles of the ads.
"""

import sys
from pathlib import Path

from jobextract.labeler.model import SHIPPED_PROFILE, load_model
from jobextract.labels.files import read_labels
from jobextract.learning.examples import Example
from jobextract.learning.profile.cases import Case
from jobextract.learning.profile.knowledge import Knowledge
from jobextract.learning.profile.public_data import PublicData
from jobextract.sources import read_pages
from jobextract.values.occupations import TABLE

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
CREDIT = "# The unit groups of ISCO-08, International Labour Organization"


def build_profile() -> None:
    public = PublicData(DATA)
    names = [f"{code}\t{row['label']}" for code, row in sorted(public.unit_groups.items())]
    TABLE.write_text("\n".join([CREDIT, *names, ""]), "utf-8")
    knowledge = Knowledge.of(public, read_pages([DATA / "unlabelled"]))
    labelled = read_labels([DATA / "pages.labels.jsonl", DATA / "ads.labels.jsonl"])
    cases = [Case.as_labelled(Example.of(item), load_model()) for item in labelled if item.is_ad]
    knowledge.with_labels(cases).save(SHIPPED_PROFILE)
    print(f"Wrote {SHIPPED_PROFILE.name}: {SHIPPED_PROFILE.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    if not DATA.is_dir():
        sys.exit("The training data is not in ../shared/data.")
    build_profile()
