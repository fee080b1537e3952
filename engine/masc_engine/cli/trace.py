"""Traces: what was cut from a sentence, by which rule, and why a sentence was chosen."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from masc_engine.reports.documents import sentence_name
from masc_engine.reports.stretches import marked, stretches
from masc_engine.runtime.candidates import Candidate, Risk

if TYPE_CHECKING:
    from masc_engine.selection.choices import Choice
    from masc_engine.summary import Summary

_SHARES = 6


def draw_cuts(candidate: Candidate) -> Text:
    """The source sentence, with each cut struck through and its rule beside it."""
    drawn = Text()
    for stretch in stretches(candidate):
        text, style = marked(stretch)
        drawn.append(text, f"{style} strike" if style == "red" else style)
        drawn.append(f"‹{stretch.rule}›" if stretch.rule else "", "cyan")
    return drawn


def draw_compression(ranked: Sequence[Candidate]) -> RenderableType:
    """The candidates of one sentence, each with the risk of its cuts."""
    table = labelled_table()
    for candidate in ranked:
        table.add_row(f"{candidate.risk.total:.0%}", draw_cuts(candidate))
        if candidate.risk.total:
            table.add_row("", Text(f"risk: {_faults(candidate.risk)}", "dim"))
    return Group(table, "")


def draw_summary(summary: "Summary") -> RenderableType:
    length = len(summary.text.split())
    parts: list[RenderableType] = [Text(f"{summary.cluster.id}: {length} of {summary.words} words", "bold")]
    if summary.sentences and summary.sentences[0].step:
        from masc_engine.cli.steps import draw_steps

        parts += draw_steps(summary.sentences)
    else:
        parts += _draw_choices(summary.sentences)
    return Group(*parts, "", Text(summary.signature, "dim"), "")


def _draw_choices(choices: Sequence["Choice"]) -> Iterator[RenderableType]:
    for number, choice in enumerate(choices, 1):
        table = labelled_table()
        table.add_row(f"{number}.", Text(choice.text, "bold"))
        for label, cell in _details(choice):
            table.add_row(label, cell)
        yield from ("", table)


def labelled_table() -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(style="dim", justify="right", width=6)
    table.add_column(overflow="fold")
    return table


def _details(choice: "Choice") -> Iterator[tuple[str, Text]]:
    sentence = choice.candidate.sentence
    others = [document for document in choice.sources if document != sentence.document.id]
    yield "from", Text(", ".join([sentence_name(sentence), *others]))
    if choice.date:
        yield "date", Text(str(choice.date))
    if choice.support:
        yield "backed", Text(f"by {', '.join(choice.support)}")
    if choice.text != sentence.text:
        yield "source", draw_cuts(choice.candidate)
    if choice.candidate.risk.total:
        yield "risk", Text(_faults(choice.candidate.risk))
    if hasattr(choice, "fusions"):
        from masc_engine.cli.fusion_trace import choice_details

        yield from choice_details(choice)
    if choice.why:
        yield "why", Text(choice.why)
    if choice.shares:
        yield "score", Text(_score(choice.score, choice.shares))
    for rival in choice.rivals:
        yield "rival", Text(rival.candidate.text, "italic")
        yield "", Text(f"not chosen: {rival.why_not}; {_score(rival.score, rival.shares)}", "dim")


def _faults(risk: Risk) -> str:
    return ", ".join(f"{fault} {chance:.0%}" for fault, chance in risk._asdict().items())


def _score(score: float, shares: Mapping[str, float]) -> str:
    ranked = sorted(shares.items(), key=lambda share: -abs(share[1]))
    shown = ranked[:_SHARES]
    if others := ranked[_SHARES:]:
        shown.append(("others", sum(value for _, value in others)))
    return f"{score:.2f}" + (" = " + ", ".join(f"{name} {value:+.2f}" for name, value in shown) if shown else "")
