"""`masc-dsl explain`."""

from collections.abc import Iterator
from typing import Annotated

from cyclopts import Parameter
from rich.text import Text

from masc_dsl.errors import MascError
from masc_dsl.trees.spelling import printable
from masc_dsl.trees.tree import On
from masc_engine.authoring import explaining
from masc_engine.authoring.explaining import MatchReport, RuleExplanation
from masc_engine.cli.drawing import draw_excerpt, draw_tree
from masc_engine.cli.options import Output, Parsing
from masc_engine.cli.output import Row, write_rows
from masc_engine.cli.screen import Screen

_STYLES = {"matched": "bold green", "guarded": "bold yellow", "unless": "bold yellow", "missed": "bold red"}
_TITLES: dict[On, str] = {"tree": "Phrases", "deps": "Dependencies"}
_LABEL_WIDTH = 10


def explain(
    rules: str,
    /,
    *,
    rule: str | None = None,
    sentence: Annotated[list[str], Parameter(alias="-s", allow_leading_hyphen=True, negative="")],
    parsing: Parsing = Parsing(),
    output: Output = Output(),
) -> int:
    """Show why a rule matched a sentence, how near it came, or what stopped it; or why two sentences align.

    Example:

        masc-dsl explain prose --rule relative-clause -s "The bridge that opened in 1937 carries six lanes."

        masc-dsl explain paraphrase -s "Students occupied the library." -s "The library was occupied by students."

    Parameters
    ----------
    rules
        A .trim file, or the name of a shipped rule set.
    rule
        The name of a rule, or of a named pattern. A file's only rule needs no name.
    sentence
        One sentence, or one bracketed tree. Give two to see how they align.
    """
    texts, screen = [" ".join(each.split()) for each in sentence], Screen.of(output.output)
    if not all(texts):
        raise MascError('the sentence is empty; give one with -s "A sentence."')
    if len(texts) > 2:
        raise MascError(f"{len(texts)} sentences are too many; give one to explain a rule, or two to align them")
    if len(texts) == 2:
        from masc_engine.authoring.explaining_pairs import explain_pair
        from masc_engine.cli.explain_pair import pair_fields, pair_lines

        pair = explain_pair(rules, rule, texts, parsing.chosen())
        return write_rows([Row(pair_fields(pair), screen.rendered(Text("\n").join(pair_lines(pair, screen))))], output)
    found = explaining.explain(rules, rule, texts[0], parsing.chosen())
    rows = (Row(_fields(each), screen.rendered(Text("\n").join(_lines(each, screen)))) for each in found)
    return write_rows(rows, output)


def _fields(explanation: RuleExplanation) -> dict[str, object]:
    findings = [
        {"outcome": each.outcome, "message": each.heading, "facts": [fact._asdict() for fact in each.facts]}
        | ({"file": each.place.file, "line": each.place.line, "column": each.place.column} if each.place else {})
        for each in explanation.findings
    ]
    rule = explanation.rule
    return {"rule": rule.name, "kind": rule.kind, "sentence": explanation.tree.text, "findings": findings}


def _lines(explanation: RuleExplanation, screen: Screen) -> Iterator[Text]:
    rule, findings = explanation.rule, explanation.findings
    yield Text.assemble((printable(f"{rule.kind} {rule.name}"), "bold"), (printable(f"  {rule.place.brief}"), "dim"))
    yield Text(screen.wrapped(explanation.tree.text, 0))
    if rule.kind == "repair":
        yield Text("In a run, a repair matches what trimming left. Here it is given the whole sentence.", "dim")
    for number, finding in enumerate(findings, 1):
        yield Text()
        yield Text(f"{number}. " * (len(findings) > 1) + finding.heading, _STYLES[finding.outcome])
        yield from _details(finding, rule.place.file, screen)
    for on, title in _TITLES.items():
        if (marks := _marks(findings, on)) or on == rule.query.on:
            yield Text(f"\n{title}", "bold")
            yield draw_tree(explanation.tree, on, marks)


def _details(finding: MatchReport, own_file: str, screen: Screen) -> Iterator[Text]:
    if finding.place:
        if finding.place.file != own_file:
            yield Text(printable(f"     {finding.place.brief}"), "dim")
        yield draw_excerpt(finding.source_line, finding.place)
    width = max([_LABEL_WIDTH, *(len(fact.label) for fact in finding.facts)])
    previous = None
    for label, text in finding.facts:
        shown = "" if label == previous and label != "gives" else label
        yield Text.assemble((f"  {shown:{width}}  ", "cyan"), screen.wrapped(text, width + 4))
        previous = label


def _marks(findings: tuple[MatchReport, ...], on: On) -> dict[int, str]:
    """Where there are several findings, each mark bears the number of its own."""
    marks: dict[int, str] = {}
    for number, finding in enumerate(findings, 1):
        for spot, note in finding.marks.items():
            if spot.on == on:
                marks[spot.node] = marks.get(spot.node, "") + note + f" ({number})" * (len(findings) > 1)
    return marks
