"""Run every experiment on the papers' data sets. Fails if a figure is outside its limits."""

from pathlib import Path

from benchmarks.papers import (
    dong_table_3,
    dong_table_4,
    reuters,
    sensitivity,
    stein,
    table_3_4,
    table_5_1,
    table_5_2,
    tuning,
)
from benchmarks.papers.report import arguments, exit_on_failures, show

EXPERIMENTS = (
    tuning,
    table_3_4,
    table_5_2,
    reuters,
    table_5_1,
    stein,
    dong_table_3,
    dong_table_4,
    sensitivity,
)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw the main tables (needs matplotlib)")
    options = parser.parse_args()
    if options.plot:
        if options.quick:
            parser.error("--plot needs the full run, without --quick")
        from benchmarks.papers.plot import draw  # before the long run, so that a missing extra fails at once

    results = {module: show(module.run, options.quick) for module in EXPERIMENTS}
    if options.plot:
        draw(results[table_3_4][0], results[table_5_2][0], results[dong_table_3][0], options.plot)
    exit_on_failures(table for tables in results.values() for table in tables)


if __name__ == "__main__":
    main()
