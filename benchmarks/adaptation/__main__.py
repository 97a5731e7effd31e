"""Print the tables of docs/adapting.md, or only the named ones."""

import argparse
from pathlib import Path

from benchmarks.adaptation import cost, gains, trials
from benchmarks.shared import require_data

TABLES = {
    "cost": cost.cost,  # first, since a child process inherits its parent's peak memory
    "directions": gains.directions,
    "left-out": gains.left_out,
    "pages": gains.whole_pages,
    "parts": gains.parts,
    "verdicts": gains.verdicts,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.adaptation", description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    parser.add_argument("--models", type=Path, metavar="FOLDER", help="keep and reuse the unadapted models")
    options = parser.parse_args()
    if unknown := set(options.tables) - set(TABLES):
        parser.error(f"there is no table {', '.join(unknown)}")
    require_data()
    trials.Trial.folder = options.models
    for name in options.tables or TABLES:
        print(f"\n{name}: {TABLES[name].__doc__}\n")
        TABLES[name]()
