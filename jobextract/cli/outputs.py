"""Checks on a model's destination, made before the work rather than after it."""

from pathlib import Path

from jobextract.errors import JobExtractError


def check_model_output(output: Path) -> None:
    """A slip of the keyboard must not put a model in the place of labels or pages."""
    if output.is_dir() or not output.parent.is_dir():
        raise JobExtractError(f"cannot write {output}: it must name a file in a folder that exists")
    if output.is_file() and output.stat().st_size and output.suffix.lower() != ".npz":
        raise JobExtractError(
            f"{output} exists, and only an .npz file is replaced by a model; choose another -o"
        )
