"""Speed and memory of `jobextract extract`, beside a peer and beside bare parsing.

    python -m benchmarks.speed            extracts about 67,000 pages; use a quiet machine
    python -m benchmarks.speed --quick    a small slice, to check that it runs

Every figure but the last is of a whole process, from its start to its exit. Rivals take turns, and each
is given its best round. The big batches repeat the same pages. Needs Linux or macOS, and the
`benchmarks` extra for the peer. Exits with 1 if a figure misses its target.
"""

import argparse
import itertools
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
JOBEXTRACT = Path(sys.executable).with_name("jobextract")
IMPORTS = "import numpy, scipy.sparse, lxml.html, typer"
BARE_LXML = """
import sys, lxml.etree
from jobextract.sources import read_pages
parser = lxml.etree.HTMLParser(encoding="utf-8", huge_tree=True)
for page in read_pages(sys.argv[1]):
    lxml.etree.fromstring(page.html.encode(), parser)
"""
BODY = re.compile(r"(.*?<body[^>]*>)(.*)(</body>.*)", re.DOTALL | re.IGNORECASE)
RSS_BYTES = 1 if sys.platform == "darwin" else 1024

Command = list[str | Path]


@dataclass(frozen=True, order=True)
class Run:
    seconds: float
    megabytes: float  # the peak of the largest process, workers included


@dataclass(frozen=True)
class Figure:
    name: str
    measured: str
    value: float
    at_least: float | None = None
    at_most: float | None = None

    @property
    def is_met(self) -> bool:
        return (self.at_least or 0) <= self.value <= (self.at_most or self.value)

    def __str__(self) -> str:
        target = f"≥ {self.at_least}" if self.at_least else f"≤ {self.at_most}" if self.at_most else ""
        verdict = "" if self.is_met else " (missed)"
        return f"| {self.name} | {self.measured} | {self.value:.2f} | {target}{verdict} |"


def run(command: Command) -> Run:
    with tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            messages.seek(0)
            sys.exit(f"{command} failed:\n{messages.read().decode(errors='replace')}")
    return Run(seconds, usage.ru_maxrss * RSS_BYTES / 1e6)


def best_of(rounds: int, *commands: Command) -> list[Run]:
    results = [[run(command) for command in commands] for _ in range(rounds)]
    return [min(runs) for runs in zip(*results, strict=True)]


def extract(path: Path, scratch: Path, *options: str) -> Command:
    return [JOBEXTRACT, "extract", path, "-o", scratch / "jobs.csv", *options]


def linked(pages: list[Path], count: int, scratch: Path) -> Path:
    """A folder of `count` links that go round the pages."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    for number, page in zip(range(count), itertools.cycle(pages)):
        (folder / f"{number:06}{page.suffix}").symlink_to(page)
    return folder


def against_rivals(pages: list[Path], peer: Path, rounds: int, scratch: Path) -> Iterator[Figure]:
    folder = linked(pages, len(pages), scratch)
    ours, theirs, floor = best_of(
        rounds,
        extract(folder, scratch, "--jobs", "1"),
        [sys.executable, peer, folder],
        [sys.executable, "-c", BARE_LXML, folder],
    )
    yield ratio(f"extruct + trafilatura against ours, {len(pages)} pages", theirs, ours, at_least=4)
    yield ratio("Ours against bare lxml parsing", ours, floor)


def cold_start(pages: list[Path], rounds: int, scratch: Path) -> Iterator[Figure]:
    typical = sorted(pages, key=lambda page: page.stat().st_size)[len(pages) // 2]
    ours, imports = best_of(rounds, extract(typical, scratch), [sys.executable, "-c", IMPORTS])
    yield ratio(f"One page from a cold start against `{IMPORTS}`", ours, imports, at_most=1.5)


def scale(pages: list[Path], count: int, scratch: Path) -> Iterator[Figure]:
    small, large = linked(pages, count, scratch), linked(pages, 10 * count, scratch)
    before = {jobs: run(extract(small, scratch, "--jobs", jobs)) for jobs in "12"}
    yield ratio(f"One core against two, {count:,} pages", before["1"], before["2"], at_least=1.6)
    for jobs, fewer in before.items():
        more = run(extract(large, scratch, "--jobs", jobs))
        name = f"Peak memory with `--jobs {jobs}`, {10 * count:,} pages"
        yield Figure(f"{name}, MB", f"in {more.seconds:.0f} s", more.megabytes, at_most=300)
        measured = f"{more.megabytes:.0f} MB, {fewer.megabytes:.0f} MB"
        yield Figure(f"{name} against {count:,}", measured, more.megabytes / fewer.megabytes, at_most=1.15)


def longer_pages(pages: list[Path], rounds: int) -> Iterator[Figure]:
    """Runs last, and imports late: a child's peak memory counts what its parent held when it started."""
    from jobextract.batch.extractor import Extractor
    from jobextract.sources import Page, read_pages

    extractor = Extractor()

    def seconds(markups: list[str]) -> float:
        start = time.perf_counter()
        errors = [job.error for job in (extractor(Page(html=html)) for html in markups) if job.error]
        if errors:
            sys.exit(f"a lengthened page failed: {errors[0]}")
        return time.perf_counter() - start

    parts = [BODY.fullmatch(page.html) for page in read_pages(pages) if len(page.html) < 200_000]
    bodies = [part[2] for part in parts if part][:40]
    short, long = ([f"<html><body>{body * times}</body></html>" for body in bodies] for times in (1, 10))
    once, tenfold = (min(seconds(markups) for _ in range(rounds + 1)) for markups in (short, long))
    name = "A page ten times as long against the page"
    yield ratio(name, Run(tenfold, 0), Run(once, 0), at_most=12)


def ratio(name: str, first: Run, second: Run, **target: float) -> Figure:
    measured = f"{first.seconds:.2f} s, {second.seconds:.2f} s"
    return Figure(name, measured, first.seconds / second.seconds, **target)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--pages", type=Path, default=SHARED / "data" / "pages", help="a folder of saved pages"
    )
    parser.add_argument("--peer", type=Path, default=SHARED / "tools" / "peer.py", help="the peer's script")
    parser.add_argument("--quick", action="store_true", help="too few pages for the targets to apply")
    options = parser.parse_args()
    pages = sorted(options.pages.resolve().glob("*.*html"))
    if not pages or not options.peer.is_file():
        parser.error(f"needs saved pages in {options.pages} and the script {options.peer}")
    pages, count, rounds = (pages[::16], 40, 2) if options.quick else (pages, 3000, 3)

    print(f"{os.cpu_count()} cores, Python {sys.version.split()[0]}\n")
    print("| figure | measured | value | target |\n|---|---|---|---|")
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        # An installed package has its bytecode compiled, so a checkout gets to keep its own too.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder, "bytecode"))
        for figure in itertools.chain(
            against_rivals(pages, options.peer, rounds, Path(folder)),
            cold_start(pages, 5 * rounds, Path(folder)),
            scale(pages, count, Path(folder)),
            longer_pages(pages, rounds),
        ):
            print(figure, flush=True)
            all_met &= figure.is_met
    return 0 if all_met or options.quick else 1


if __name__ == "__main__":
    sys.exit(main())
