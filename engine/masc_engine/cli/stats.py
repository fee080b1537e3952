"""`masc-dsl stats`."""

from collections.abc import Iterator
from typing import Annotated

from cyclopts import Parameter, validators

from masc_dsl.phrasing import counted
from masc_engine.authoring.gold import GoldScores, MarkedSentence
from masc_engine.authoring.statistics import StatsJob
from masc_engine.authoring.tallies import RuleExample, RuleTally, Statistics
from masc_engine.cli.listing import Ratio, conclude, gather, gold_line, scores_line
from masc_engine.cli.options import Column, Input, Jobs, Output, Parsing, Report
from masc_engine.cli.output import Row
from masc_engine.cli.screen import Screen
from masc_engine.reports.stretches import divided, marked, stretches
from masc_engine.runtime.sources import read_sources

_COLUMNS = ("matches", "cuts", "words saved", "vetoes", "ms")


def stats(
    rules: str,
    /,
    *inputs: Input,
    examples: Annotated[int, Parameter(validator=validators.Number(gte=0))] = 2,
    ratio: Ratio = None,
    column: Column = None,
    parsing: Parsing = Parsing(),
    jobs: Jobs = None,
    output: Output = Output(),
    report: Report = None,
) -> int:
    """Show what each rule does to a corpus, and which rules never fire or only repeat another's cuts.

    On rows with `compressions`, also each rule's precision, and the commonest deletions that no rule makes.

    Example:

        masc-dsl stats prose examples/articles --report stats.html

    Parameters
    ----------
    rules
        A .trim file, or the name of a shipped rule set.
    examples
        How many cuts, and how many vetoes, to show for each rule.
    """
    job = StatsJob.load(rules, parsing.chosen(), examples, ratio)
    total = job.tested_result()
    status = gather(
        job, read_sources(inputs, column, parsing.cache), lambda part: total.add(part) if part else None, jobs
    )
    rows = (Row(fields, "") for fields in total.rows())
    return conclude(status, total, rows, _text(total, Screen.of(output.output)), output, report)


def _text(total: Statistics, screen: Screen) -> Iterator[str]:
    """The table comes last, where it stays in view."""
    for rule in total.rules:
        if rule.examples or (rule.vetoed and (rule.kind != "guard" or (rule.kind, rule.name) in total.own)):
            yield screen.line((f"{rule.kind} {rule.name}", "bold"))
            yield from (_example(each, screen) for each in (*rule.examples, *rule.vetoed))
            for each in total.gold.disagreements.get(rule.name, ()) if total.gold and rule.is_trimming else ():
                yield _marked(each, screen, "the gold keeps this")
            yield ""
    yield from _missed(total.gold, screen) if total.gold else ()
    yield from _table(total.rules, total.gold, screen)
    for title, rules, remark in (
        ("Never fire", total.idle, lambda rule: rule.idleness),
        ("Only repeat other rules", total.redundant, lambda rule: f"repeats {', '.join(rule.repeats)}"),
    ):
        if rules:
            yield from ("", screen.line((f"{title}:", "bold yellow")))
            yield from (screen.line((rule.name, "bold"), f" {remark(rule)}", lead="  ") for rule in rules)
    if stopped := [(rule.name, test) for rule in total.rules for test in rule.vetoed_tests]:
        yield from ("", screen.line(("A guard vetoes their own test:", "bold yellow")))
        for name, test in stopped:
            advice = f' "{test.sentence}": if its edit is always safe, add `{test.clause}`'
            yield screen.line((name, "bold"), advice, lead="  ")
    yield ""
    yield screen.line(f"{total.name}: {counted(total.sentences, 'sentence')}, {counted(total.words, 'word')}")
    if total.gold:
        yield from (
            screen.line((f"Against the gold: {scores_line(total.gold)}", "bold")),
            screen.line(gold_line(total.gold)),
        )


def _missed(gold: GoldScores, screen: Screen) -> Iterator[str]:
    if gold.missed:
        yield screen.line(("The commonest deletions of the gold that no rule makes", "bold"))
        for construction, count in gold.commonest_missed:
            yield screen.line(f"{count:,} ", (construction, "bold"), lead="  ")
            yield from (_marked(each, screen) for each in gold.missed_examples[construction])
        yield ""


def _marked(example: MarkedSentence, screen: Screen, remark: str = "") -> str:
    parts = ((f"[-{text}-]", "yellow") if inside else text for text, inside in divided(example.sentence, example.spans))
    ending = [(f" ‹{remark}›", "cyan")] if remark else []
    return screen.line((f"{example.id} ", "dim"), *parts, *ending, lead="  ≠ " if remark else "    ")


def _example(example: RuleExample, screen: Screen) -> str:
    parts: list[str | tuple[str, str]] = [(f"{example.id} ", "dim")]
    for text, colour in map(marked, stretches(example.candidate)):
        parts.append((text, "yellow" if colour and example.guard else colour))
    if example.guard:
        parts.append((f" ‹{example.candidate.rules[0]} vetoed by {example.guard}›", "cyan"))
    return screen.line(*parts, lead="  ✗ " if example.guard else "  ✓ ")


def _table(rules: list[RuleTally], gold: GoldScores | None, screen: Screen) -> Iterator[str]:
    heading = ("rule", *_COLUMNS, *["precision"] * bool(gold))
    rows = [
        (f"{rule.kind} {rule.name}", *_figures(rule), *([_precision(rule, gold)] if gold else [])) for rule in rules
    ]
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    styles = ["bold", *("dim" if rule.idleness else "" for rule in rules)]
    for (name, *figures), style in zip([heading, *rows], styles, strict=True):
        cells = [name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]
        yield screen.line(("  ".join(cells), style), wrap=False)


def _precision(rule: RuleTally, gold: GoldScores) -> str:
    precision = gold.precision(rule.name) if rule.is_trimming else None
    return "-" if precision is None else f"{precision:.2f}"


def _figures(rule: RuleTally) -> list[str]:
    cutting, guarded = rule.is_trimming or rule.kind == "repair", rule.is_trimming or rule.kind == "guard"
    figures = [(rule.matches, True), (rule.cuts, cutting), (rule.words_saved, cutting), (rule.vetoes.total(), guarded)]
    return [*(f"{figure:,}" if applies else "-" for figure, applies in figures), f"{1000 * rule.seconds:,.0f}"]
