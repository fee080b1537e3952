"""`masc-dsl fmt`."""

import logging
import re
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from masc_dsl.errors import InputError, MascError
from masc_dsl.rules.sources import read_source
from masc_dsl.rules.syntax.formatting import formatted
from masc_engine.authoring.checking import rule_files
from masc_engine.cli.options import Output
from masc_engine.cli.output import Row, write_rows
from masc_engine.jobs.destination import write_whole

log = logging.getLogger("masc")


def fmt(*files: Annotated[str, Parameter(name="FILE")], check: bool = False) -> int:
    """Give rule files one layout, in place. Comments stay, and no rule changes its meaning.

    Example:

        masc-dsl fmt mine.trim

    Parameters
    ----------
    files
        Rule files, or folders of them.
    check
        Change nothing: name the files that would change, and exit with 1 if there are any.
    """
    if not files:
        raise MascError("name the rule files to format, or a folder of them")
    changed, failed = [], 0
    for path in rule_files(files):
        try:
            if isinstance(path, InputError):
                raise path
            if _reformat(path, check):
                changed.append(path)
        except MascError as error:
            log.error("%s", error)
            failed += 1
    verb = "would be reformatted" if check else "reformatted"
    if changed:
        write_rows((Row({"file": str(path)}, f"{path}: {verb}") for path in changed), Output())
    return int(bool(failed or (check and changed)))


def _reformat(path: Path, check: bool) -> bool:
    """Whether the file lacked the layout. Its line ends stay as they were."""
    text = read_source(path)
    line_end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
    wanted = formatted(text, str(path)).replace("\n", line_end)
    if wanted != text and not check:
        write_whole(path.resolve(), wanted)
    return wanted != text
