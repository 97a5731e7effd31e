"""Run every experiment on the papers' data sets and our job ads. Fails if a figure is outside its limits."""

from benchmarks.papers import (
    dong_table_3,
    dong_table_4,
    job_ads,
    job_tuning,
    reuters,
    sensitivity,
    stein,
    table_3_4,
    table_5_1,
    table_5_2,
    tuning,
)
from benchmarks.papers.report import exit_on_failures, options_with_plot, show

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
    job_tuning,
    job_ads,
)


def main() -> None:
    options = options_with_plot(__doc__)
    results = {module: show(module.run, options.quick) for module in EXPERIMENTS}
    if options.plot:
        from benchmarks.papers.plot import draw

        draw(results[table_3_4][0], results[table_5_2][0], results[dong_table_3][0], options.plot)
    exit_on_failures(table for tables in results.values() for table in tables)


if __name__ == "__main__":
    main()
