"""Where a model or a report will go: checks that are made before the work, and a copy of what it replaces."""

import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from jobextract.cli.messages import say
from jobextract.errors import JobExtractError
from jobextract.export.destination import Destination
from jobextract.export.guard import protect_inputs
from jobextract.sources.kinds import FileKind, kind_by_name


def check_model_output(output: Path, inputs: Iterable[str | Path]) -> None:
    """A slip of the keyboard must not put a model in the place of labels or pages."""
    if output.is_dir() or not output.parent.is_dir():
        raise JobExtractError(f"cannot write {output}: it must name a file in a folder that exists")
    destination = Destination(output)
    if destination.replaces_content() and not _is_model(output):
        raise JobExtractError(
            f"{output} exists, and only an .npz file is replaced by a model; choose another -o"
        )
    protect_inputs(destination, inputs, _is_model)


def check_report_output(destination: Destination, inputs: Iterable[str | Path | None]) -> None:
    protect_inputs(destination, filter(None, inputs), _is_report)
    if (path := _other_than_a_report(destination)) and kind_by_name(path.name) is not FileKind.HTML:
        raise JobExtractError(
            f"{path} exists, and only an HTML file is replaced by a report; choose another -o"
        )


def spare_base_model(output: Path, base: Path | None) -> None:
    """A model may be adapted in place, but no adapting can be undone."""
    if base and output.is_file() and output.samefile(base):
        _keep_a_copy(output)


def spare_saved_page(destination: Destination) -> None:
    """A report and a saved page are both HTML, so one slip of the shell could cost a page."""
    if path := _other_than_a_report(destination):
        _keep_a_copy(path)


def _keep_a_copy(path: Path) -> None:
    names = (path.with_name(f"{path.name}.bak{number or ''}") for number in count())
    copy = next(name for name in names if not (name.exists() or name.is_symlink()))
    shutil.copy2(path, copy)
    say(f"Kept the earlier {path} as {copy}.")


def _other_than_a_report(destination: Destination) -> Path | None:
    path = destination.path
    return path if path and destination.replaces_content() and not _is_report(path) else None


def _is_report(path: Path) -> bool:
    from jobextract.review.document import is_report

    return is_report(path)


def _is_model(path: Path) -> bool:
    return path.suffix.lower() == ".npz"
