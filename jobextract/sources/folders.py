"""Which files of a folder or an archive are inputs, and in what order."""

# ruff: noqa: PTH110, PTH112, PTH113, PTH118, PTH208
# Paths stay strings, because a record names its source as the user spelled it and pathlib would tidy it.

import os
import re
from collections.abc import Callable, Iterator

from jobextract import languages
from jobextract.patterns import on_first_use
from jobextract.sources.kinds import unpacked_name

RESOURCE_FOLDER_ENDINGS = languages.words("files.resource_folders")
PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".html.gz", ".htm.gz")
# A page saved under its title, such as ".NET Developer.html" or ".6 FTE Nurse.html", is no hidden file.
DOTTED_TITLE = on_first_use(r"\.(?:NET|[Nn]et(?![a-z])|(?:[A-Z\d]|[a-z]++ ).*\.(?i:m?html?|pdf|docx)$)")
LABELS_NAME = re.compile(r"\.labels(?: ?\(\d+\))?\.jsonl$")  # browsers number a second download


def is_clutter(name: str) -> bool:
    """Whether a file or folder is hidden, left by a tool, or a file of labels."""
    hidden = name.startswith((".", "~$")) and name not in (".", "..") and not DOTTED_TITLE.match(name)
    return hidden or name == "__MACOSX" or bool(LABELS_NAME.search(unpacked_name(name).lower()))


def is_resource_folder(path: str, exists: Callable[[str], bool]) -> bool:
    """Whether a folder holds the images and frames of a page that lies beside it.

    The page must be there: people give names like `html_files` to folders of their own.
    `exists` is asked about paths in lower case.
    """
    path = path.lower()
    stems = (path.removesuffix(ending) for ending in RESOURCE_FOLDER_ENDINGS if path.endswith(ending))
    return any(exists(stem + suffix) for stem in stems for suffix in PAGE_SUFFIXES)


def is_wanted_member(path: str, exists: Callable[[str], bool]) -> bool:
    """Whether a member of an archive would be read if the archive were a folder."""
    parts = path.split("/")
    folders = ("/".join(parts[:depth]) for depth in range(1, len(parts)))
    return not any(map(is_clutter, parts)) and not any(is_resource_folder(f, exists) for f in folders)


def walk(folder: str, _ancestors: frozenset[str] = frozenset()) -> Iterator[str]:
    """The files under a folder, in sorted order.

    A folder that cannot be listed is given like a file, so that reading it reports the cause.
    """
    real_path = os.path.realpath(folder)
    if real_path in _ancestors:  # a symbolic link that leads back up
        return
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        yield folder
        return
    has_resources = any(name.lower().endswith(RESOURCE_FOLDER_ENDINGS) for name in names)
    beside = {name.lower() for name in names} if has_resources else set()
    for name in names:
        path = os.path.join(folder, name)
        if is_clutter(name):
            continue
        if os.path.isdir(path):
            if not is_resource_folder(name, beside.__contains__):
                yield from walk(path, _ancestors | {real_path})
        elif os.path.isfile(path) or not os.path.exists(path):  # a broken link is reported; a socket is not
            yield path
