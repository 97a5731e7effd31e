"""The optional packages, and how to get one that is missing."""

import shlex
import sys
from importlib.util import find_spec

from jobextract.errors import JobExtractError

# For each need: what it is for, the module to look for, and the package that provides it.
# Its first word is the name of the extra.
EXTRAS = {
    "cluster": ("Running on a cluster", "distributed", "dask[distributed]"),
    "docx": ("Reading DOCX", "mammoth", "mammoth"),
    "parquet": ("Parquet", "pyarrow", "pyarrow"),
    "pdf": ("Reading PDF", "pypdfium2", "pypdfium2"),
    "warc": ("Reading WARC", "warcio", "warcio"),
    "warc br": ("A response packed with Brotli", "brotli", "brotli"),
    "warc zstd": ("A response packed with Zstandard", "zstandard", "zstandard"),
    "xlsx": ("Writing XLSX", "xlsxwriter", "xlsxwriter"),
    "xlsx input": ("Reading XLSX", "openpyxl", "openpyxl"),
}


def require_extra(need: str) -> None:
    """Raise an error that gives the install command, unless the extra is installed."""
    purpose, module, package = EXTRAS[need]
    name = need.partition(" ")[0]
    if find_spec(module) is not None:
        return
    if find_spec("pip") is not None:
        command = [sys.executable, "-m", "pip", "install", package]
    else:  # uv makes its environments without pip
        command = ["uv", "pip", "install", "--python", sys.executable, package]
    raise JobExtractError(f"{purpose} needs the '{name}' extra. Install it with: {shlex.join(command)}")
