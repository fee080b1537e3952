"""How `check` shows a fault: the place, the source with a caret, and for a failed test the words and the tree."""

import difflib
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text

from masc_dsl.errors import Diagnostic, InputError
from masc_dsl.phrasing import counted, listed
from masc_dsl.trees.spelling import printable
from masc_dsl.trees.tree import On
from masc_engine.authoring.checking import Verdict
from masc_engine.cli.options import Output
from masc_engine.cli.output import Row

if TYPE_CHECKING:
    from masc_engine.authoring.testing import Attempt, Case

_COLOURS = {"error": "bold red", "warning": "bold yellow", "note": "bold cyan"}
_TREES: tuple[On, ...] = ("tree", "deps")
_MARGIN = " " * 7


def verdict_rows(verdicts: Sequence[Verdict | InputError], output: Output) -> Iterator[Row | InputError]:
    """A fault in a file that several others use is shown once."""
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
                yield Row(fields, _drawn(diagnostic, verdict, output) if output.format == "text" else "")
    if output.format == "text" and (read := [verdict for verdict in verdicts if isinstance(verdict, Verdict)]):
        yield Row({}, _tally(read, list(shown)))


def _drawn(diagnostic: Diagnostic, verdict: Verdict, output: Output) -> str:
    """In a terminal the message is wrapped between words; in a pipe it is one line, which editors can read."""
    from masc_engine.cli.drawing import draw_excerpt
    from masc_engine.cli.screen import Screen

    place, colour = diagnostic.place, _COLOURS[diagnostic.severity]
    label, message = f"{diagnostic.severity}[{diagnostic.code}]", printable(diagnostic.message)
    screen = Screen.of(output.output)
    if screen.terminal and len(f"{place}: {label}: {message}") > screen.terminal.width:
        message = f"\n  {screen.wrapped(message, 2)}"
    lines = [Text.assemble((printable(f"{place}: "), "bold"), (label, colour), ": ", message)]
    lines.append(draw_excerpt(diagnostic.source_line, place, colour))
    if diagnostic in verdict.failures:
        lines += _evidence(*verdict.failures[diagnostic])
    return screen.rendered(Text("\n").join([*lines, Text()]))


def _evidence(case: "Case", done: "Attempt") -> Iterator[Text]:
    from masc_engine.authoring.testing import comparable, untouched_output
    from masc_engine.cli.drawing import draw_tree

    if done.fault:
        return
    if case.test.relation in ("->", "finds"):
        for expected, actual in _contrasts(case.test.expected, comparable(case, done), untouched_output(case, done)):
            yield Text.assemble((" diff: ", "dim"), _word_diff(expected, actual))
    for tree in done.trees:
        # The trees that the rule's own clauses read; those of its named patterns would be mostly noise.
        read = {pattern.on for pattern in (*case.rule.query.clauses, *case.rule.query.unless)}
        has = [on for on in _TREES if (tree.labels if on == "tree" else tree.scheme)]
        for on in [on for on in has if on in read] or has:
            for number, line in enumerate(draw_tree(tree, on).split()):
                yield Text.assemble((_MARGIN if number else f" {on}: ", "dim"), line)


def _contrasts(expected: Sequence[str], outputs: Sequence[str], nothing: str) -> Iterator[tuple[str, str]]:
    """Each output that is missing or unwanted, beside the text that it is nearest to."""
    unwanted = [text for text in outputs if text not in expected]
    for missing in (text for text in expected if text not in (*outputs, nothing)):
        nearest = difflib.get_close_matches(missing, unwanted, n=1, cutoff=0)
        unwanted = [text for text in unwanted if text not in nearest]
        yield missing, nearest[0] if nearest else nothing
    yield from ((nothing, text) for text in unwanted)


def _word_diff(expected: str, actual: str) -> Text:
    """As git writes it: [-expected, but not there-] and {+there, but not expected+}."""
    old, new = printable(expected).split(), printable(actual).split()
    pieces: list[Text] = []
    for change, old_start, old_end, new_start, new_end in difflib.SequenceMatcher(a=old, b=new).get_opcodes():
        lost, gained = " ".join(old[old_start:old_end]), " ".join(new[new_start:new_end])
        if change == "equal":
            pieces.append(Text(lost))
        else:
            pieces.append(Text.assemble((lost and f"[-{lost}-]", "red"), (gained and f"{{+{gained}+}}", "green")))
    return Text(" ").join(pieces)


def _tally(verdicts: Sequence[Verdict], diagnostics: Sequence[Diagnostic]) -> str:
    rules = sum(rule.place.file == verdict.file for verdict in verdicts for rule in verdict.reading.rules.rules)
    tests, failed = sum(verdict.tests for verdict in verdicts), sum(len(verdict.failures) for verdict in verdicts)
    counts = Counter(dict.fromkeys(_COLOURS, 0) | {"error": -failed})  # failed tests are told apart
    counts.update(diagnostic.severity for diagnostic in diagnostics)
    faults = listed([counted(number, noun) for noun, number in counts.items() if number > 0], "and")
    subject = Path(verdicts[0].file).name if len(verdicts) == 1 else counted(len(verdicts), "file")
    outcome = f"{failed} of {counted(tests, 'test')} failed" if failed else f"{counted(tests, 'test')} passed"
    sound = "" if failed else f"{counted(rules, 'rule')}, no faults"
    parts = [faults or sound, outcome if tests else ""]
    return f"{printable(subject)}: {'; '.join(filter(None, parts))}."
