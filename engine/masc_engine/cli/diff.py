"""`masc-dsl diff`."""

from collections.abc import Iterator
from typing import Annotated

from cyclopts import Parameter, validators

from masc_dsl.phrasing import counted
from masc_engine.authoring.comparing import DiffJob
from masc_engine.authoring.revisions import Revision, RuleDiff
from masc_engine.cli.listing import Ratio, conclude, gather, gold_line, scores_line
from masc_engine.cli.options import Column, Input, Jobs, Output, Parsing, Report
from masc_engine.cli.output import Row
from masc_engine.cli.screen import Screen
from masc_engine.reports.stretches import divided
from masc_engine.runtime.sources import read_sources


def diff(
    old: str,
    new: str,
    /,
    *inputs: Input,
    examples: Annotated[int | None, Parameter(validator=validators.Number(gte=0))] = None,
    ratio: Ratio = None,
    column: Column = None,
    parsing: Parsing = Parsing(),
    jobs: Jobs = None,
    output: Output = Output(),
    report: Report = None,
) -> int:
    """Show the sentences whose outputs differ between two rule files, grouped by the rule that is responsible.

    Example:

        masc-dsl diff prose brief examples/articles --examples 2

    Parameters
    ----------
    old
        A .trim file, or the name of a shipped rule set.
    new
        The one to compare it with.
    examples
        How many sentences to show for each rule; all, by default.
    """
    job = DiffJob.load(old, new, parsing.chosen(), ratio)
    comparison = job.empty_result()
    status = gather(job, read_sources(inputs, column, parsing.cache), comparison.add, jobs)
    rows = [Row(group.fields(change), "") for group in comparison.groups for change in group.changes[:examples]]
    if comparison.old_gold and comparison.new_gold:
        scores = {"old": comparison.old_gold.means, "new": comparison.new_gold.means}
        rows.append(Row({"kind": "gold", **scores, "precision": comparison.precisions}, ""))
    return conclude(status, comparison, rows, _text(comparison, examples, Screen.of(output.output)), output, report)


def _text(comparison: RuleDiff, examples: int | None, screen: Screen) -> Iterator[str]:
    groups = comparison.groups
    for group in groups if examples != 0 else ():
        yield screen.line((_heading(group), "bold"))
        for change in group.changes[:examples]:
            source = ((text, "underline" * inside) for text, inside in divided(change.sentence, change.spans))
            yield screen.line((f"{change.id} ", "dim"), *source, lead="  ")
            yield from (screen.line((text, "red"), lead="  - ") for text in change.old)
            yield from (screen.line((text, "green"), lead="  + ") for text in change.new)
            yield ""
    if len(groups) > 1 or examples == 0:
        yield from (screen.line(_heading(group)) for group in groups)
    yield from (screen.line((_heading(each), "dim")) for each in comparison.without_effect)
    yield screen.line((f"{comparison.changed:,} of {counted(comparison.sentences, 'sentence')} changed", "bold"))
    if comparison.old_gold and comparison.new_gold:
        for name, both in comparison.precisions.items():
            old, new = ("-" if each is None else f"{each:.2f}" for each in both)
            yield screen.line(f"precision of {name}: {old} → {new}")
        yield screen.line(f"Old rules: {scores_line(comparison.old_gold)}")
        yield screen.line(f"New rules: {scores_line(comparison.new_gold)}")
        yield screen.line(gold_line(comparison.new_gold))


def _heading(revision: Revision) -> str:
    effect = counted(len(revision.changes), "sentence") if revision.changes else "no effect"
    return f"{revision.kind} {revision.name} ({revision.status}): {effect}"
