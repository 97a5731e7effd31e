"""The time and memory of the whole `jobextract adapt` process."""

import gzip
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.industries import print_header, print_row
from benchmarks.shared import DATA

AMOUNTS = (700, 4000)


def cost() -> None:
    """adapting the shipped model to ads of ten industries"""
    tables = sorted((DATA / "unlabelled").glob("*.jsonl.gz"))
    ads = [line for table in tables for line in gzip.decompress(table.read_bytes()).splitlines()]
    random.Random(0).shuffle(ads)
    print_header("Ads", "Seconds", "CPU seconds", "Peak MB")
    for amount in AMOUNTS:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "ads.jsonl").write_bytes(b"\n".join(ads[:amount]))
            print_row(amount, *map(round, _run("adapt", f"{folder}/ads.jsonl", "-o", f"{folder}/model.npz")))


def _run(*arguments: str) -> tuple[float, float, float]:
    start = time.perf_counter()
    command = [sys.executable, "-c", "from jobextract.cli import main; main()", *arguments]
    _, status, usage = os.wait4(subprocess.Popen(command, stderr=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"jobextract {' '.join(arguments)} failed")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
