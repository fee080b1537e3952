"""The trace of a greedy method: at each step the top candidates, each feature's share of their scores, the winner."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from string import ascii_uppercase

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from masc_engine.cli.trace import draw_cuts
from masc_engine.reports.documents import sentence_name
from masc_engine.selection.choices import Choice, Rival


def draw_steps(choices: Sequence[Choice]) -> Iterator[RenderableType]:
    """In the order of choosing, which need not be that of reading."""
    for choice in sorted(choices, key=attrgetter("step")):
        top = dict(zip(ascii_uppercase, list[Choice | Rival]([choice, *choice.rivals]), strict=False))
        yield from ("", Text(f"{choice.why}; A wins", "bold"), _candidates(top), _shares(top))


def _candidates(top: dict[str, Choice | Rival]) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(style="bold", justify="right", width=3)
    table.add_column(overflow="fold")
    for letter, each in top.items():
        place = Text(f" ({sentence_name(each.candidate.sentence)})", "dim")
        table.add_row(letter, draw_cuts(each.candidate) + place)
    return table


def _shares(top: dict[str, Choice | Rival]) -> Table:
    table = Table(box=None, padding=(0, 0, 0, 4))
    table.add_column("feature", style="dim", overflow="fold")
    for letter in top:
        table.add_column(letter, justify="right")
    names = dict.fromkeys(name for each in top.values() for name in each.shares)
    rows = {name: [each.shares.get(name, 0.0) for each in top.values()] for name in names}
    for name in sorted(rows, key=lambda name: -max(map(abs, rows[name]))):
        table.add_row(Text(name), *(f"{share:+.3f}" if share else "" for share in rows[name]))
    table.add_row("score", *(f"{each.score:+.3f}" for each in top.values()), style="bold")
    return table
