"""How `check` shows a fault: the place, the source with a caret, and for a failed test the words and the tree."""

import difflib
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from masc_dsl.checks.catalogue import listed
from masc_dsl.errors import Diagnostic, InputError
from masc_engine.authoring.checking import Verdict
from masc_engine.cli.options import Output
from masc_engine.cli.output import Row

if TYPE_CHECKING:
    from masc_engine.authoring.testing import Attempt, Case

_COLOURS = {"error": "bold red", "warning": "bold yellow", "note": "bold cyan"}
_MARGIN = " " * 7


def verdict_rows(verdicts: Sequence[Verdict | InputError], output: Output) -> Iterator[Row | InputError]:
    """A fault in a file that several others use is shown once."""
    screen = Console(force_terminal=sys.stdout.isatty() and not output.output, soft_wrap=True, highlight=False)
    shown: dict[Diagnostic, None] = {}
    for verdict in verdicts:
        if isinstance(verdict, InputError):
            yield verdict
            continue
        for diagnostic in verdict.reading.diagnostics:
            place = diagnostic.place
            key = replace(diagnostic, place=replace(place, file=os.path.realpath(place.file)))
            if key not in shown:
                shown[key] = None
                fields = {"file": place.file, "line": place.line, "column": place.column, "code": diagnostic.code}
                fields |= {"severity": diagnostic.severity, "message": diagnostic.message}
                with screen.capture() as capture:
                    if output.format == "text":
                        screen.print(*_lines(diagnostic, verdict, screen.width), sep="\n")
                yield Row(fields, capture.get())
    if output.format == "text" and (read := [verdict for verdict in verdicts if isinstance(verdict, Verdict)]):
        yield Row({}, _tally(read, list(shown)))


def _lines(diagnostic: Diagnostic, verdict: Verdict, width: int) -> Iterator[Text]:
    place, colour = diagnostic.place, _COLOURS[diagnostic.severity]
    label = f"{diagnostic.severity}[{diagnostic.code}]"
    yield Text.assemble((_printable(f"{place}: "), "bold"), (label, colour), f": {_printable(diagnostic.message)}")
    source, room = diagnostic.source_line, max(width - len(_MARGIN), 40)
    start = max(place.column - room // 2, 0) if place.column + min(place.length, 20) > room else 0
    before = _printable(f"{'...' if start else ''}{source[start : place.column - 1]}")
    line = Text(before + _printable(source[place.column - 1 :]))
    line.truncate(room, overflow="ellipsis")
    carets = "^" * max(min(place.length, cell_len(line.plain) - cell_len(before)), 1)
    yield Text.assemble((f"{place.line:4} | ", "dim"), line)
    yield Text.assemble(("     | ", "dim"), " " * cell_len(before), (carets, colour))
    if diagnostic in verdict.failures:
        yield from _evidence(*verdict.failures[diagnostic], room)


def _evidence(case: "Case", done: "Attempt", room: int) -> Iterator[Text]:
    from masc_engine.authoring.testing import comparable
    from masc_engine.cli.drawing import draw_tree

    if done.fault:
        return
    for expected, actual in _contrasts(case, comparable(case, done)):
        yield Text.assemble((" diff: ", "dim"), _word_diff(expected, actual))
    for on in ("tree", "deps"):
        if done.tree and on in case.rule.query.needs:
            for number, line in enumerate(draw_tree(done.tree, on).split()):
                yield Text.assemble((_MARGIN if number else f" {on}: ", "dim"), line)


def _contrasts(case: "Case", outputs: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each output that is missing or unwanted, beside the text that it is nearest to."""
    test = case.test
    if test.relation not in ("->", "finds"):
        return
    nothing = test.given if test.relation == "->" else ""
    unwanted = [text for text in outputs if text not in test.expected]
    for missing in (text for text in test.expected if text not in outputs):
        nearest = difflib.get_close_matches(missing, unwanted, n=1, cutoff=0)
        unwanted = [text for text in unwanted if text not in nearest]
        yield missing, nearest[0] if nearest else nothing
    yield from ((nothing, text) for text in unwanted)


def _word_diff(expected: str, actual: str) -> Text:
    """As git writes it: [-expected, but not there-] and {+there, but not expected+}."""
    old, new = _printable(expected).split(), _printable(actual).split()
    pieces: list[Text] = []
    for change, old_start, old_end, new_start, new_end in difflib.SequenceMatcher(a=old, b=new).get_opcodes():
        lost, gained = " ".join(old[old_start:old_end]), " ".join(new[new_start:new_end])
        if change == "equal":
            pieces.append(Text(lost))
        else:
            pieces.append(Text.assemble((lost and f"[-{lost}-]", "red"), (gained and f"{{+{gained}+}}", "green")))
    return Text(" ").join(pieces)


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else "  " if c == "\t" else " " if c.isspace() else "\ufffd" for c in text)


def _tally(verdicts: Sequence[Verdict], diagnostics: Sequence[Diagnostic]) -> str:
    rules = sum(rule.place.file == verdict.file for verdict in verdicts for rule in verdict.reading.rules.rules)
    tests, failed = sum(verdict.tests for verdict in verdicts), sum(len(verdict.failures) for verdict in verdicts)
    errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics) - failed
    counts = {"error": errors, "warning": len(diagnostics) - errors - failed}
    faults = listed([_count(number, noun) for noun, number in counts.items() if number > 0], "and")
    subject = Path(verdicts[0].file).name if len(verdicts) == 1 else _count(len(verdicts), "file")
    outcome = f"{failed} of {_count(tests, 'test')} failed" if failed else f"{_count(tests, 'test')} passed"
    parts = [faults or f"{_count(rules, 'rule')} sound", outcome if tests else ""]
    return f"{_printable(subject)}: {'; '.join(filter(None, parts))}."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
