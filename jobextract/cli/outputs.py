"""Checks on where a model or a report will go, made before the work rather than after it."""

from collections.abc import Iterable
from pathlib import Path

from jobextract.errors import JobExtractError
from jobextract.export.destination import Destination
from jobextract.export.guard import protect_inputs


def check_model_output(output: Path, inputs: Iterable[str | Path | None]) -> None:
    """A slip of the keyboard must not put a model in the place of labels, pages or its own base."""
    if output.is_dir() or not output.parent.is_dir():
        raise JobExtractError(f"cannot write {output}: it must name a file in a folder that exists")
    destination = Destination(output)
    if destination.replaces_content() and not _is_model(output):
        raise JobExtractError(
            f"{output} exists, and only an .npz file is replaced by a model; choose another -o"
        )
    protect_inputs(destination, filter(None, inputs), _is_model)


def check_report_output(destination: Destination, inputs: Iterable[str | Path | None]) -> None:
    """A report and a saved page are both HTML, so one slip of the shell could cost a page."""
    from jobextract.review.document import is_report

    protect_inputs(destination, filter(None, inputs), is_report)
    if destination.path and destination.replaces_content() and not is_report(destination.path):
        raise JobExtractError(
            f"{destination} exists, and only an earlier report is replaced by a report; choose another -o"
        )


def _is_model(path: Path) -> bool:
    return path.suffix.lower() == ".npz"
