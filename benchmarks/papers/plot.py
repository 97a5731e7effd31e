"""Pictures of our figures beside the published ones."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.papers.report import Table
from jobextract.record import LIST_FIELDS

OURS, PUBLISHED = "#1f6fb2", "#d9822b"


def draw(table_3_4: Table, table_5_2: Table, dong_table_3: Table, path: Path) -> None:
    figure = Figure(figsize=(10, 6.4), layout="constrained")
    top, bottom = figure.subplots(2, 2)
    bars = [(table_3_4, method, method) for method in table_3_4.cells["NG mean"]] + [
        (table_5_2, "LSM F", "LSM")
    ]
    for axes, row in zip(top, ("NG mean", "Reuters mean"), strict=True):
        _draw_methods(axes, row, bars)
        axes.set(title=f"Thesis Tables 3.4 and 5.2, {row}", xlim=(0.6, 0.92))
    for axes, setting in zip(bottom, ("rec/sci", "rec/talk"), strict=True):
        _draw_label_curves(axes, setting, dong_table_3)
    top[1].legend(loc="lower right")
    bottom[1].legend(loc="lower right")
    _save(figure, path)


def draw_job_ads(by_direction: Table, by_field: Table, path: Path) -> None:
    figure = Figure(figsize=(12, 4.2), layout="constrained")
    left, right = figure.subplots(1, 2, width_ratios=(1, 2))
    methods = list(by_direction.cells["mean"])
    _draw_methods(left, "mean", [(by_direction, method, method) for method in methods])
    left.set(title="Thesis Tables 3.6 and 5.3, mean", xlim=(0.65, 0.85))
    left.legend(loc="center left")
    places = np.arange(len(LIST_FIELDS))
    for shift, method in zip(np.linspace(-0.32, 0.32, len(methods)), methods, strict=True):
        right.plot(places + shift, [by_field.mean(field, method) for field in LIST_FIELDS], "o", label=method)
    right.set_xticks(places, LIST_FIELDS)
    right.set(title="Ours by field, as in Figure 3.7", ylabel="F")
    right.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    _save(figure, path)


def _save(figure, path):
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=100)


def _draw_methods(axes, row, bars):
    labels = [label for _, _, label in bars]
    axes.plot([table.mean(row, column) for table, column, _ in bars], labels, "o", color=OURS, label="ours")
    published = [table.published[row].get(column, float("nan")) for table, column, _ in bars]
    axes.plot(published, labels, "D", color=PUBLISHED, label="published")
    axes.set(xlabel="macro F")
    axes.invert_yaxis()


def _draw_label_curves(axes, setting, table):
    rows = [row for row in table.cells if row.startswith(setting)]
    counts = [int(row.rpartition(" ")[2]) for row in rows]
    for method, line in (("OKCDA", "-"), ("feature replication", ":")):
        ours = [table.mean(row, method) for row in rows]
        axes.plot(counts, ours, f"o{line}", color=OURS, label=f"{method}, ours")
        published = [table.published[row][method] for row in rows]
        axes.plot(counts, published, f"D{line}", color=PUBLISHED, label=f"{method}, published")
    axes.set(
        title=f"Dong et al. Table 3, {setting}",
        xlabel="target labels a class",
        ylabel="accuracy",
        ylim=(0.25, 1),
    )
