"""The data and the scorer that the benchmarks share. They lie outside the project, in ../shared."""

import importlib.util
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from types import ModuleType

from jobextract import Job

SHARED = Path(__file__).resolve().parents[2] / "shared"
DATA = SHARED / "data"
# The invented ads that the shipped model also trains on.
WRITTEN_ADS = sorted(Path(__file__).resolve().parents[1].glob("corpora/training/*.labels.jsonl"))


def require_data() -> None:
    if not DATA.is_dir():
        sys.exit("This needs the real pages and their labels in ../shared/data, which is not there.")


@cache
def scorer() -> ModuleType:
    """../shared/tools/score.py, which defines core F1 and list F1."""
    require_data()
    spec = importlib.util.spec_from_file_location("score", SHARED / "tools" / "score.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def score(labels: Iterable[dict], jobs: Iterable[Job]) -> dict:
    """The scorer's result for jobs whose `source` ends in their label's `file`."""
    return scorer().score(list(labels), [job.to_dict() for job in jobs])
