"""Refusing, before any work is done, an output that would destroy what the user wrote."""

import os
import sys
from collections.abc import Sequence
from importlib import resources
from itertools import takewhile
from pathlib import Path

from masc_dsl.errors import MascError
from masc_engine.cli.invocation import Invocation
from masc_engine.corpus.formats.report import is_report
from masc_engine.jobs.destination import UnfinishedFile, is_replaceable


def refuse_to_overwrite(invocation: Invocation, words: Sequence[str] = ()) -> None:
    """`words` is the command line as the shell gave it."""
    outputs = invocation.outputs()
    if len({path.resolve() for path in outputs.values()}) < len(outputs):
        raise MascError(f"--{' and --'.join(outputs)} name the same file; choose two")
    for flag, path in outputs.items():
        if path.is_dir():
            raise MascError(f"{path}: is a folder; give --{flag} the name of a file")
        if not path.parent.is_dir():
            raise MascError(f"{path}: cannot be written: there is no folder {path.parent}")
        if is_replaceable(path):
            _check_file(invocation, flag, path, words)


def _check_file(invocation: Invocation, flag: str, path: Path, words: Sequence[str]) -> None:
    remedy = f"give --{flag} another file"
    has_content = path.is_file() and path.stat().st_size > 0
    is_earlier_report = has_content and is_report(path)
    for file in [*([] if is_earlier_report else [path]), *UnfinishedFile(path).working_files]:
        if file.is_file() and _may_read(invocation, file):
            raise MascError(f"{file}: is an input as well, and would be destroyed; {remedy}")
    if not has_content or is_earlier_report:
        return
    if flag == "report":
        raise MascError(f"{path}: is not an earlier report, and would be destroyed; {remedy}")
    if _is_first_of_wildcard(path, words):
        raise MascError(
            f"{path}: seems to be the first file of a wildcard, and would be destroyed; "
            f"{remedy}, or put --{flag} after the inputs"
        )


def _may_read(invocation: Invocation, file: Path) -> bool:
    """The shipped rules and their tables are read without being named, and standard input may come from a file."""
    real = file.resolve()
    is_rule_file = ".trim" in (file.suffix.lower(), real.suffix.lower())
    is_shipped = real.parent == Path(str(resources.files("masc_rules"))).resolve()
    is_redirected = os.path.samestat(file.stat(), os.fstat(sys.__stdin__.fileno())) if sys.__stdin__ else False
    return is_rule_file or is_shipped or is_redirected or any(map(file.samefile, invocation.files_read()))


def _is_first_of_wildcard(path: Path, words: Sequence[str]) -> bool:
    """In `-o *.txt` the name was forgotten, and the shell makes it `-o a.txt b.txt c.txt`."""
    given = list(map(Path, words))
    if path not in given:
        return False

    def is_alike(other: Path) -> bool:
        return (other.parent, other.suffix) == (path.parent, path.suffix) and other.is_file()

    others = list(takewhile(is_alike, given[given.index(path) + 1 :]))
    if not others or any(other.name < path.name and other.name.lower() < path.name.lower() for other in others):
        return False
    if len(others) == 1 and path.stat().st_mtime_ns > others[0].stat().st_mtime_ns:
        return False  # `-o out.txt story.txt`, run a second time
    prefix = os.path.commonprefix([file.name for file in (path, *others)])  # noqa: RUF071
    matches = (file for file in path.parent.iterdir() if file.name.startswith(prefix) and file.name[0] != ".")
    return set(filter(is_alike, matches)) == {path, *others}
