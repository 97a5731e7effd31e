"""One picture of our figures beside the published ones."""

from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.papers.report import Table

OURS, PUBLISHED = "#1f6fb2", "#d9822b"


def draw(table_3_4: Table, table_5_2: Table, dong_table_3: Table, path: Path) -> None:
    figure = Figure(figsize=(10, 6.4), layout="constrained")
    top, bottom = figure.subplots(2, 2)
    bars = [(table_3_4, method, method) for method in table_3_4.cells["NG mean"]] + [
        (table_5_2, "LSM F", "LSM")
    ]
    for axes, row in zip(top, ("NG mean", "Reuters mean"), strict=True):
        _draw_methods(axes, row, bars)
    for axes, setting in zip(bottom, ("rec/sci", "rec/talk"), strict=True):
        _draw_label_curves(axes, setting, dong_table_3)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    top[1].legend(loc="lower right")
    bottom[1].legend(loc="lower right")
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=100)


def _draw_methods(axes, row, bars):
    labels = [label for _, _, label in bars]
    axes.plot([table.mean(row, column) for table, column, _ in bars], labels, "o", color=OURS, label="ours")
    published = [table.published[row].get(column, float("nan")) for table, column, _ in bars]
    axes.plot(published, labels, "D", color=PUBLISHED, label="published")
    axes.set(title=f"Thesis Tables 3.4 and 5.2, {row}", xlabel="macro F", xlim=(0.6, 0.92))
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
