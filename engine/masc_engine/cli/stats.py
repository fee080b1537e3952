"""`masc-dsl stats`."""

from collections.abc import Iterator
from typing import Annotated

from cyclopts import Parameter, validators

from masc_dsl.phrasing import counted
from masc_engine.authoring.statistics import StatsJob
from masc_engine.authoring.tallies import RuleExample, RuleTally, Statistics
from masc_engine.cli.listing import Jobs, conclude, gather
from masc_engine.cli.options import Column, Input, Output, Parsing, Report
from masc_engine.cli.output import Row
from masc_engine.cli.screen import Screen
from masc_engine.reports.stretches import stretches
from masc_engine.runtime.sources import read_sources

_COLUMNS = ("matches", "cuts", "words saved", "vetoes", "ms")


def stats(
    rules: str,
    /,
    *inputs: Input,
    examples: Annotated[int, Parameter(validator=validators.Number(gte=0))] = 2,
    column: Column = None,
    parsing: Parsing = Parsing(),
    jobs: Jobs = 1,
    output: Output = Output(),
    report: Report = None,
) -> int:
    """Show what each rule does to a corpus, and which rules never fire or only repeat another's cuts.

    Example:

        masc-dsl stats prose examples/articles --report stats.html

    Parameters
    ----------
    rules
        A .trim file, or the name of a shipped rule set.
    examples
        How many cuts, and how many vetoes, to show for each rule.
    """
    job = StatsJob.load(rules, parsing.chosen(), examples)
    total = job.empty_result()
    status = gather(job, read_sources(inputs, column), lambda part: total.add(part) if part else None, jobs)
    rows = (Row(rule.fields(), "") for rule in total.rules)
    return conclude(status, total, rows, _text(total, Screen.of(output.output)), output, report)


def _text(total: Statistics, screen: Screen) -> Iterator[str]:
    """The table comes last, where it stays in view."""
    for rule in total.rules:
        if rule.examples or (rule.vetoed and (rule.kind != "guard" or (rule.kind, rule.name) in total.own)):
            yield screen.line((f"{rule.kind} {rule.name}", "bold"))
            yield from (_example(each, screen) for each in (*rule.examples, *rule.vetoed))
            yield ""
    yield from _table(total.rules, screen)
    for title, rules, remark in (
        ("Never fire", total.idle, lambda rule: rule.idleness),
        ("Only repeat other rules", total.redundant, lambda rule: f"repeats {', '.join(rule.repeats)}"),
    ):
        if rules:
            yield from ("", screen.line((f"{title}:", "bold yellow")))
            yield from (screen.line((rule.name, "bold"), f" {remark(rule)}", lead="  ") for rule in rules)
    yield ""
    yield screen.line(f"{total.name}: {counted(total.sentences, 'sentence')}, {counted(total.words, 'word')}")


def _example(example: RuleExample, screen: Screen) -> str:
    parts: list[str | tuple[str, str]] = [(f"{example.id} ", "dim")]
    for stretch in stretches(example.candidate):
        parts.append(stretch.text if stretch.stays else (f"[-{stretch.text}-]", "yellow" if example.guard else "red"))
        parts += [(f"{{+{inserted}+}}", "green") for inserted in stretch.inserted]
    if example.guard:
        parts.append((f" ‹{example.candidate.rules[0]} vetoed by {example.guard}›", "cyan"))
    return screen.line(*parts, lead="  ✗ " if example.guard else "  ✓ ")


def _table(rules: list[RuleTally], screen: Screen) -> Iterator[str]:
    rows = [(f"{rule.kind} {rule.name}", *_figures(rule)) for rule in rules]
    widths = [max(map(len, column)) for column in zip(("rule", *_COLUMNS), *rows, strict=True)]
    styles = ["bold", *("dim" if rule.idleness else "" for rule in rules)]
    for (name, *figures), style in zip([("rule", *_COLUMNS), *rows], styles, strict=True):
        cells = [name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]
        yield screen.line(("  ".join(cells), style), wrap=False)


def _figures(rule: RuleTally) -> list[str]:
    cutting, guarded = rule.is_trimming or rule.kind == "repair", rule.is_trimming or rule.kind == "guard"
    figures = [(rule.matches, True), (rule.cuts, cutting), (rule.words_saved, cutting), (rule.vetoes.total(), guarded)]
    return [*(f"{figure:,}" if applies else "-" for figure, applies in figures), f"{1000 * rule.seconds:,.0f}"]
