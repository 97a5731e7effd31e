"""The optional packages, and how to get one that is missing."""

import shlex
import sys
from importlib.util import find_spec

from jobextract.errors import JobExtractError

# For each extra: what it is for, the module to look for, and the package that provides it.
EXTRAS = {
    "cluster": ("Running on a cluster", "distributed", "dask[distributed]"),
    "parquet": ("Writing Parquet", "pyarrow", "pyarrow"),
    "warc": ("Reading WARC", "warcio", "warcio"),
    "xlsx": ("Writing XLSX", "xlsxwriter", "xlsxwriter"),
}


def require_extra(name: str) -> None:
    """Raise an error that gives the install command, unless the extra is installed."""
    purpose, module, package = EXTRAS[name]
    if find_spec(module) is not None:
        return
    if find_spec("pip") is not None:
        command = [sys.executable, "-m", "pip", "install", package]
    else:  # uv makes its environments without pip
        command = ["uv", "pip", "install", "--python", sys.executable, package]
    raise JobExtractError(f"{purpose} needs the '{name}' extra. Install it with: {shlex.join(command)}")
