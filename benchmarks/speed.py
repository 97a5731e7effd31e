"""Speed and memory of `jobextract extract`, beside a peer and beside the first release.

    python -m benchmarks.speed                     peer, rows, start and memory: about ten minutes
    python -m benchmarks.speed peer start          only these parts; cores and length run only when named
    python -m benchmarks.speed --quick             a small slice, to check that it runs

Every figure but that of `length` is of a whole process, from its start to its exit. Rivals take turns,
and each is given its best round. All parts but `memory` need a quiet machine. Needs Linux or macOS, git
for the first release, and the `benchmarks` extra for the peer. Exits with 1 if a figure misses its target.
"""

import argparse
import gzip
import io
import itertools
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
JOBEXTRACT = Path(sys.executable).with_name("jobextract")
IMPORTS = "import numpy, scipy.sparse, lxml.html, typer"
FIRST_RELEASE = "e2c8dd2"
RUN_FROM_FOLDER = """
import sys
sys.path.insert(0, folder := sys.argv.pop(1))
import jobextract.cli
assert jobextract.cli.__file__.startswith(folder), "the installed package was imported instead"
jobextract.cli.main()
"""
FEW_FIELDS = ("--fields", "title,salary")
# In the batches for `memory`, one page in so many goes round all the pages, and the rest round the
# smallest quarter. Every page, the largest too, is then in both batches, at half the cost.
ANY_PAGE_EVERY = 6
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


@dataclass(frozen=True, kw_only=True)
class Bench:
    pages: list[Path]  # the smallest first
    tables: Path
    peer: Path
    scratch: Path
    rounds: int
    batch: int  # pages in the smaller of the two big batches

    def extract(self, path: Path, *options: str) -> Command:
        output = Path(tempfile.mkdtemp(dir=self.scratch), "jobs.csv")
        return [JOBEXTRACT, "extract", path, "-o", output, *options]

    def linked(self, pages: Iterable[Path]) -> Path:
        """A folder of links to the pages, in their order."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        for number, page in enumerate(pages):
            (folder / f"{number:06}{page.suffix}").symlink_to(page)
        return folder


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


def against_peer(bench: Bench) -> Iterator[Figure]:
    run([sys.executable, bench.peer, bench.linked(bench.pages[:1])])  # compiles its bytecode
    folder = bench.linked(bench.pages)
    ours, few, theirs = best_of(
        bench.rounds,
        bench.extract(folder, "--jobs", "1"),
        bench.extract(folder, "--jobs", "1", *FEW_FIELDS),
        [sys.executable, bench.peer, folder],
    )
    yield ratio(f"extruct + trafilatura against ours, {len(bench.pages)} pages", theirs, ours, at_least=4)
    yield ratio(f"Every field against `{' '.join(FEW_FIELDS)}`, pages", ours, few)


def table_rows(bench: Bench) -> Iterator[Figure]:
    archive = subprocess.check_output(["git", "archive", "--format=zip", FIRST_RELEASE, "src"], cwd=ROOT)
    ZipFile(io.BytesIO(archive)).extractall(bench.scratch / "release")
    release: Command = [sys.executable, "-c", RUN_FROM_FOLDER, bench.scratch / "release" / "src"]
    run(release + bench.extract(bench.pages[0])[1:])  # compiles its bytecode
    full = bench.extract(bench.tables, "--jobs", "1")
    ours, few, first = best_of(bench.rounds, full, [*full, *FEW_FIELDS], release + full[1:])
    yield ratio("The first release against this one, table rows", first, ours, at_least=1.5)
    yield ratio(f"Every field against `{' '.join(FEW_FIELDS)}`, table rows", ours, few, at_least=2)


def cold_start(bench: Bench) -> Iterator[Figure]:
    typical = bench.pages[len(bench.pages) // 2]
    ours, imports = best_of(5 * bench.rounds, bench.extract(typical), [sys.executable, "-c", IMPORTS])
    yield ratio(f"One page from a cold start against `{IMPORTS}`", ours, imports, at_most=1.3)


def memory(bench: Bench) -> Iterator[Figure]:
    """The runs go side by side, as only their time depends on one another."""

    def batch(count: int) -> Path:
        every, small = itertools.cycle(bench.pages), itertools.cycle(bench.pages[: len(bench.pages) // 4 + 1])
        return bench.linked(next(small if number % ANY_PAGE_EVERY else every) for number in range(count))

    folders = batch(bench.batch), batch(10 * bench.batch)
    commands = [bench.extract(folder, "--jobs", jobs) for jobs in "12" for folder in folders]
    with ThreadPoolExecutor(len(commands)) as pool:
        peaks = [result.megabytes for result in pool.map(run, commands)]
    for jobs, fewer, more in zip("12", peaks[::2], peaks[1::2], strict=True):
        name = f"Peak memory of the largest process, `--jobs {jobs}`, {10 * bench.batch:,} pages"
        yield Figure(name, "MB", more, at_most=300)
        measured = f"{more:.0f} MB, {fewer:.0f} MB"
        yield Figure(f"The same against {bench.batch:,} pages", measured, more / fewer, at_most=1.15)


def two_cores(bench: Bench) -> Iterator[Figure]:
    folder = bench.linked(itertools.islice(itertools.cycle(bench.pages), bench.batch))
    one, two = (run(bench.extract(folder, "--jobs", jobs)) for jobs in "12")
    yield ratio(f"One core against two, {bench.batch:,} pages", one, two, at_least=1.6)


def longer_pages(bench: Bench) -> Iterator[Figure]:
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

    parts = [
        BODY.fullmatch(page.html) for page in read_pages(sorted(bench.pages)) if len(page.html) < 200_000
    ]
    bodies = [part[2] for part in parts if part][:40]
    short, long = ([f"<html><body>{body * times}</body></html>" for body in bodies] for times in (1, 10))
    once, tenfold = (min(seconds(markups) for _ in range(bench.rounds + 1)) for markups in (short, long))
    name = "A page ten times as long against the page"
    yield ratio(name, Run(tenfold, 0), Run(once, 0), at_most=12)


def ratio(name: str, first: Run, second: Run, **target: float) -> Figure:
    measured = f"{first.seconds:.2f} s, {second.seconds:.2f} s"
    return Figure(name, measured, first.seconds / second.seconds, **target)


USUAL_PARTS = {"peer": against_peer, "rows": table_rows, "start": cold_start, "memory": memory}
PARTS = USUAL_PARTS | {"cores": two_cores, "length": longer_pages}


def first_rows(tables: Path, count: int, scratch: Path) -> Path:
    """A table of the first rows of each gzipped JSON Lines file in a folder."""
    with (scratch / "rows.jsonl").open("wb") as rows:
        for table in sorted(tables.glob("*.jsonl.gz")):
            with gzip.open(table) as lines:
                rows.writelines(itertools.islice(lines, count))
    return Path(rows.name)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--pages", type=Path, default=SHARED / "data" / "pages", help="a folder of pages")
    parser.add_argument(
        "--tables", type=Path, default=SHARED / "data" / "unlabelled", help="one of .jsonl.gz"
    )
    parser.add_argument("--peer", type=Path, default=SHARED / "tools" / "peer.py", help="the peer's script")
    parser.add_argument("--rounds", type=int, default=2, help="of the timed runs")
    parser.add_argument("--quick", action="store_true", help="too few pages for the targets to apply")
    options = parser.parse_args()
    asked = options.parts or USUAL_PARTS
    if unknown := set(asked) - set(PARTS):
        parser.error(f"there is no part '{unknown.pop()}'; choose from {', '.join(PARTS)}")
    pages = sorted(options.pages.resolve().glob("*.*html"), key=lambda page: page.stat().st_size)
    if not pages:
        parser.error(f"needs saved pages in {options.pages}")
    for part, path in {"peer": options.peer, "rows": options.tables}.items():
        if part in asked and not path.exists():
            parser.error(f"the part '{part}' needs {path}")

    print(f"{os.cpu_count()} cores, Python {sys.version.split()[0]}\n")
    print("| figure | measured | value | target |\n|---|---|---|---|")
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        scratch, is_quick = Path(folder), options.quick
        bench = Bench(
            pages=pages[::16] if is_quick else pages,
            tables=first_rows(options.tables, 10, scratch) if is_quick else options.tables,
            peer=options.peer,
            scratch=scratch,
            rounds=1 if is_quick else options.rounds,
            batch=20 if is_quick else 3000,
        )
        # An installed package has its bytecode compiled, so a checkout gets to keep its own too.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(scratch / "bytecode")
        run(bench.extract(bench.linked(bench.pages[::16]), "--jobs", "2"))
        for figure in (figure for name, part in PARTS.items() if name in asked for figure in part(bench)):
            print(figure, flush=True)
            all_met &= figure.is_met
    return 0 if all_met or options.quick else 1


if __name__ == "__main__":
    sys.exit(main())
