"""`masc-dsl check`."""

import logging
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from cyclopts import Parameter

from masc_dsl.errors import InputError, MascError
from masc_engine.authoring.checking import Checker, Verdict
from masc_engine.cli.diagnostics import verdict_rows
from masc_engine.cli.options import Output, Parsing
from masc_engine.cli.output import write_rows

log = logging.getLogger("masc")
_CLEAR_SCREEN = "\x1b[H\x1b[2J"


def check(
    *files: Annotated[str, Parameter(name="FILE")],
    static: bool = False,
    strict: bool = False,
    watch: bool = False,
    update: bool = False,
    parsing: Parsing = Parsing(),
    output: Output = Output(),
) -> int:
    """Report every fault in rule files, and then run their tests.

    The exit status is 1 if there is an error or a failed test, and 0 if there are only warnings.

    Example:

        masc-dsl check mine.trim --watch

    Parameters
    ----------
    files
        Rule files, folders of them, or the names of shipped sets. All the shipped rules, if none is given.
    static
        Run no tests, and so load no parser.
    strict
        Let warnings fail the check too.
    watch
        Check again whenever a file is saved, until Ctrl-C.
    update
        Write the actual outputs into the tests that fail, for you to review.
    """
    if update and (static or watch):
        raise MascError("--update runs the tests once; leave out --static and --watch")
    checker = Checker(None) if static else _with_parser(parsing)
    if not watch:
        return _report(_updated(checker, files) if update else list(checker.check_all(files)), output, strict)

    from masc_engine.authoring.watching import verdicts_on_save

    with suppress(KeyboardInterrupt):
        for verdicts in verdicts_on_save(checker, files):
            if sys.stdout.isatty():
                sys.stdout.write(_CLEAR_SCREEN)
                sys.stdout.flush()
            _report(verdicts, output, strict)
            log.warning("Watching for changes; Ctrl-C stops.")
    return 0


def _with_parser(parsing: Parsing) -> Checker:
    return Checker(parsing.chosen(notices=False))


def _report(verdicts: Sequence[Verdict | InputError], output: Output, strict: bool) -> int:
    unread = write_rows(verdict_rows(verdicts, output), output)
    sys.stdout.flush()
    failing = ("error", "warning") if strict else ("error",)
    faults = (fault for verdict in verdicts if isinstance(verdict, Verdict) for fault in verdict.reading.diagnostics)
    return 2 if unread else int(any(fault.severity in failing for fault in faults))


def _updated(checker: Checker, files: Sequence[str]) -> list[Verdict | InputError]:
    from masc_engine.authoring.updating import write_outputs

    if not files:
        raise MascError("--update changes files; name the ones that it may change")
    for verdict in checker.check_all(files):
        if isinstance(verdict, Verdict) and (count := write_outputs(verdict)):
            log.warning("%s: wrote the actual outputs into %d of its tests; review them", verdict.file, count)
    return list(checker.check_all(files))
