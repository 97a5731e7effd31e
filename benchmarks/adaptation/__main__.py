"""Print the tables of docs/adapting.md, or only the named ones."""

import sys

from benchmarks.adaptation import cost, gains
from benchmarks.shared import require_data

TABLES = {
    "cost": cost.cost,  # first, since a child process inherits its parent's peak memory
    "directions": gains.directions,
    "parts": gains.parts,
    "left-out": gains.left_out,
    "amounts": gains.amounts,
    "pages": gains.whole_pages,
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(TABLES):
        sys.exit(f"usage: python -m benchmarks.adaptation [{'|'.join(TABLES)}]...")
    require_data()
    for name in sys.argv[1:] or TABLES:
        print(f"\n{name}: {TABLES[name].__doc__}\n")
        TABLES[name]()
