"""Messages and progress, which go to standard error so that standard output holds only data."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from jobextract.export.cells import printable


def say(message: str) -> None:
    """Print one line. It may quote a user's text, so control characters are left out."""
    print(printable(message).replace("\n", " "), file=sys.stderr)


@contextmanager
def progress(description: str, total: int | None) -> Iterator[Callable[[], None]]:
    """A function to call after each step. It moves a bar if standard error is a terminal."""
    if total == 1 or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich import progress as bars
    from rich.console import Console

    clock = bars.TimeElapsedColumn() if total is None else bars.TimeRemainingColumn()
    columns = (bars.TextColumn(description, markup=False), bars.BarColumn(), bars.MofNCompleteColumn(), clock)
    console = Console(stderr=True)
    with bars.Progress(
        *columns, console=console, transient=True, redirect_stdout=False, refresh_per_second=4
    ) as bar:
        task = bar.add_task(description, total=total)
        yield lambda: bar.advance(task)
