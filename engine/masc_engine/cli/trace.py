"""Traces: what was cut from a sentence, by which rule, and why a sentence was chosen."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from masc_dsl.editing.outline import each_of
from masc_dsl.editing.wording import write
from masc_engine.candidates import Candidate

if TYPE_CHECKING:
    from masc_engine.selection.choices import Choice
    from masc_engine.summary import Summary

_SHARES = 6


def draw_cuts(candidate: Candidate) -> Text:
    """The source sentence, with each cut struck through and its rule beside it.

    Cuts also stand between [- and -], and insertions between {+ and +}, so that a trace without colour says as much.
    """
    if not candidate.tree:
        return Text(candidate.sentence.text)
    source, words = candidate.tree.text, candidate.tree.words
    drawn, done = Text(), 0
    for (rule, stays), group in groupby(range(len(words)), _fates(candidate).__getitem__):
        members = list(group)
        start, end = words[members[0]].start, words[members[-1]].end
        drawn.append(source[done:start])
        if stays:
            drawn.append(source[start:end])
        else:
            drawn.append("[-", "red").append(source[start:end], "red strike").append("-]", "red")
            for at in members:
                if at in candidate.replaced and candidate.kept >> at & 1:
                    drawn.append(f"{{+{write(candidate.replaced[at], capital=False).text}+}}", "green")
            drawn.append(f"‹{rule}›" if rule else "", "cyan")
        done = end
    return drawn


def draw_compression(ranked: Sequence[Candidate]) -> RenderableType:
    """The candidates of one sentence, each with its score."""
    table = _table()
    for candidate in ranked:
        table.add_row(f"{candidate.score:.2f}", draw_cuts(candidate))
    return Group(table, "")


def draw_summary(summary: "Summary") -> RenderableType:
    length = len(summary.text.split())
    parts: list[RenderableType] = [Text(f"{summary.cluster.id}: {length} of {summary.words} words", "bold")]
    for number, choice in enumerate(summary.sentences, 1):
        table = _table()
        table.add_row(f"{number}.", Text(choice.text, "bold"))
        for label, cell in _details(choice):
            table.add_row(label, cell)
        parts += ["", table]
    return Group(*parts, "", Text(summary.signature, "dim"), "")


def _table() -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(style="dim", justify="right", width=6)
    table.add_column(overflow="fold")
    return table


def _details(choice: "Choice") -> Iterator[tuple[str, Text]]:
    sentence = choice.candidate.sentence
    others = [document for document in choice.sources if document != sentence.document.id]
    yield "from", Text(", ".join([f"{sentence.document.id}, sentence {sentence.position + 1}", *others]))
    if choice.text != sentence.text:
        yield "source", draw_cuts(choice.candidate)
    if choice.why:
        yield "why", Text(choice.why)
    if choice.shares:
        yield "score", Text(_score(choice.score, choice.shares))
    for rival in choice.rivals:
        yield "rival", Text(rival.candidate.text, "italic")
        yield "", Text(f"not chosen: {rival.why_not}; {_score(rival.score, rival.shares)}", "dim")


def _score(score: float, shares: Mapping[str, float]) -> str:
    ranked = sorted(shares.items(), key=lambda share: -abs(share[1]))
    shown = ranked[:_SHARES] + [("others", sum(value for _, value in ranked[_SHARES:]))] * (len(ranked) > _SHARES)
    return f"{score:.2f}" + (" = " + ", ".join(f"{name} {value:+.2f}" for name, value in shown) if shown else "")


def _fates(candidate: Candidate) -> list[tuple[str, bool]]:
    """For each word, the rule that changed it and whether it stays as it was. Marks go with the cut beside them."""
    assert candidate.tree
    size = len(candidate.tree.words)
    stays = [bool(candidate.kept >> at & 1) and at not in candidate.replaced for at in range(size)]
    rules = [""] * size
    for cut in candidate.cuts:
        for at in each_of(cut.dropped):
            rules[at] = rules[at] or cut.rule
    # A rule that only replaces a word drops none; such rules stand in the order of their words.
    unexplained = (at for at in candidate.replaced if not rules[at])
    for cut, at in zip((cut for cut in candidate.cuts if not cut.dropped), unexplained, strict=False):
        rules[at] = cut.rule
    for neighbour, order in ((-1, range(1, size)), (1, range(size - 2, -1, -1))):
        for at in order:
            if not stays[at + neighbour]:
                rules[at] = rules[at] or rules[at + neighbour]
    return [("" if kept else rule, kept) for rule, kept in zip(rules, stays, strict=True)]
