"""From the paths that a user names to files: wildcards, folders, and the files in them that are no documents."""

import glob
import logging
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
"""One file, folder or wildcard, or several."""

UNFINISHED_SUFFIX = ".partial"  # marks an output that is still being written

log = logging.getLogger("masc")

_BY_PRODUCT = re.compile(
    rf"""
      \#.*\# | ~\$.* | .*~ | .*\.(?:autosave|asd|bak|orig|save(?:\.\d+)?|sw[op]|wbk)  # an editor's copy
    | .*(?:\.crdownload|\.tmp|{re.escape(UNFINISHED_SUFFIX)})                         # still being written
    | .*\.(?:css|m?js)(?:\.download|\.map)?                                           # a page's styles and scripts
    | thumbs\.db | desktop\.ini
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
# A browser saves the parts of `story.html` in `story_files`, which it names in the user's language.
_PAGE_PARTS = re.compile(r"(.+)[_.-](?:files|dateien|fichiers|archivos|arquivos|bestanden|file|filer|pliki)", re.I)


def as_paths(given: Paths) -> list[Path]:
    """Checks what a caller from Python gave, and expands its wildcards."""
    if isinstance(given, str | os.PathLike):
        return expand_wildcards(Path(given))
    # A mapping or a data frame would give its keys, and an open file its lines, each to be taken for a path.
    is_misleading = isinstance(given, Mapping | bytes) or hasattr(given, "columns") or hasattr(given, "read")
    members = [given] if is_misleading or not isinstance(given, Iterable) else list(given)
    paths: list[Path] = []
    for member in members:
        if not isinstance(member, str | os.PathLike):
            raise TypeError(
                f"pass a path or a list of paths, not {type(member).__name__}; "
                "for text that is in memory, make a Document(id, text)"
            )
        paths += expand_wildcards(Path(member))
    return paths


def expand_wildcards(path: Path) -> list[Path]:
    """What a Unix shell would make of the path; those of Windows leave this to the program."""
    pattern = str(path)
    if not re.search(r"[*?\[]", pattern) or os.path.lexists(path):
        return [path]
    for reading in (pattern.replace("[", "[[]"), pattern):  # in `news [2024]/*.txt` the brackets are part of a name
        if matches := glob.glob(reading, recursive=True):  # noqa: PTH207  # Path.glob takes no absolute pattern
            return sorted(map(Path, matches))
    return [path]


def without_by_products(paths: list[Path]) -> list[Path]:
    """`*` names backups too. Those are skipped with a notice, unless they are all that was named."""
    unwanted = [path for path in paths if _is_by_product(path) and os.path.lexists(path)]
    if len(unwanted) == len(paths):
        return paths
    for path in unwanted:
        log.warning("%s: is a backup or a part of a saved page, and is skipped; to read it, name it alone", path)
    return [path for path in paths if path not in unwanted]


def documents_under(folder: Path) -> list[Path]:
    def is_wanted(path: Path) -> bool:
        return not path.name.startswith(".") and not _is_by_product(path)

    files: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if is_wanted(Path(parent, name))]
        files += [file for name in names if is_wanted(file := Path(parent, name)) and file.is_file()]
    return sorted(files)


def _is_by_product(path: Path) -> bool:
    if not os.path.isdir(path):  # noqa: PTH112
        return _BY_PRODUCT.fullmatch(path.name) is not None
    page = _PAGE_PARTS.fullmatch(path.name)
    pages = [path.with_name(page[1] + suffix) for suffix in (".html", ".htm")] if page else []
    return path.name == "__MACOSX" or any(file.is_file() for file in pages)
