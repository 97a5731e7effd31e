"""Tables of results, the limits that they must keep, and the command line that every experiment shares."""

import argparse
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

import numpy as np


@dataclass
class Table:
    """Cells that collect one value a seed, and print as Markdown with the published figure in brackets."""

    title: str
    published: dict[str, dict[str, float]] = field(default_factory=dict)
    spread: bool = False  # whether to print the standard deviation over seeds
    cells: dict[str, dict[str, list[float]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(list))
    )
    failures: list[str] = field(default_factory=list)

    def add(self, row: str, column: str, value: float) -> None:
        self.cells[row][column].append(value)

    def mean(self, row: str, column: str) -> float:
        return float(np.mean(self.cells[row][column]))

    def add_mean_row(self, name: str, rows: Iterable[str]) -> None:
        """The mean of ``rows``, seed by seed."""
        parts = [self.cells[row] for row in rows]
        for column in parts[0]:
            self.cells[name][column] = list(np.mean([part[column] for part in parts], axis=0))

    def require(self, row: str, column: str, at_least: float = -np.inf, at_most: float = np.inf) -> None:
        value = self.mean(row, column)
        if not at_least <= value <= at_most:
            self.failures.append(
                f"{self.title}: {row}, {column} is {value:.3f}, outside [{at_least:.3f}, {at_most:.3f}]"
            )

    def __str__(self) -> str:
        ours = dict.fromkeys(column for cells in self.cells.values() for column in cells)
        columns = list(ours | dict.fromkeys(c for row in self.cells for c in self.published.get(row, ())))
        lines = [["", *columns], ["---"] * (len(columns) + 1)]
        lines += [[row, *(self._cell(row, column) for column in columns)] for row in self.cells]
        return f"{self.title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)

    def _cell(self, row: str, column: str) -> str:
        parts = []
        if values := self.cells[row].get(column):
            parts.append(f"{np.mean(values):.3f}")
            if len(values) > 1 and (self.spread or row.endswith("mean")):
                parts.append(f"±{np.std(values, ddof=1):.3f}")
        if column in self.published.get(row, ()):
            parts.append(f"({self.published[row][column]:.3f})")
        return " ".join(parts)


Experiment = Callable[[bool], list[Table]]


def seeds(quick: bool) -> range:
    return range(1 if quick else 3)


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--quick", action="store_true", help="run a small slice, as CI does")
    return parser


def options_with_plot(description: str | None) -> argparse.Namespace:
    parser = arguments(description)
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw the main tables (needs matplotlib)")
    options = parser.parse_args()
    if options.plot:
        if options.quick:
            parser.error("--plot needs the full run, without --quick")
        import_module("matplotlib")  # before the long run, so that a missing extra fails at once
    return options


def show(experiment: Experiment, quick: bool) -> list[Table]:
    started = time.process_time()
    tables = experiment(quick)
    print(*tables, sep="\n", flush=True)
    print(f"[{time.process_time() - started:.0f} s of CPU]\n", file=sys.stderr)
    return tables


def exit_on_failures(tables: Iterable[Table]) -> None:
    if failures := [failure for table in tables for failure in table.failures]:
        sys.exit("\n".join(failures))


def main(experiment: Experiment, description: str | None) -> None:
    exit_on_failures(show(experiment, arguments(description).parse_args().quick))
