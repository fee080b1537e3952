"""What `stats` and `diff` share: they read a whole corpus before they have anything to say."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter, validators

from masc_dsl.errors import InputError
from masc_dsl.trees.spelling import printable
from masc_engine.authoring.offers import BATCH
from masc_engine.cli.options import Destination, Running
from masc_engine.cli.output import Row, run, write_rows
from masc_engine.running.batches import Item, Job, Result
from masc_engine.running.destination import write_whole

if TYPE_CHECKING:
    from rich.console import Console

    from masc_engine.authoring.revisions import Comparison
    from masc_engine.authoring.tallies import Statistics

Jobs = Annotated[int, Parameter(validator=validators.Number(gte=1), help="How many processes share the work.")]
_NOTHING_READ = 2


def gather(
    job: Job[Item, Result], items: Iterable[Item | InputError], keep: Callable[[Result], None], jobs: int
) -> int:
    """Do the job for each item, hand each result to `keep`, and return the exit status."""

    def render(_: Item, result: Result) -> list[Row]:
        keep(result)
        return []

    return run(job, items, render, Destination(), Running(jobs), batch=BATCH)


def conclude(
    status: int,
    findings: "Statistics | Comparison",
    rows: Iterable[Row],
    lines: Iterable[str],
    output: Destination,
    report: Path | None,
) -> int:
    if status != _NOTHING_READ:
        if report:
            from masc_engine.reports.pages import report_html

            write_whole(report, report_html(findings))
        write_rows(rows if output.format == "jsonl" else (Row({}, line) for line in lines), output)
    return status


@dataclass(frozen=True, slots=True)
class Listing:
    """Coloured and wrapped for a terminal. Elsewhere a sentence is one plain line, which `grep` can find."""

    terminal: "Console | None"

    @classmethod
    def to(cls, output: Destination) -> "Listing":
        if output.output or not sys.stdout.isatty():
            return cls(None)
        from rich.console import Console

        return cls(Console())

    def line(self, *parts: str | tuple[str, str], lead: str = "", wrap: bool = True) -> str:
        """A part is a text, or a text and its style. Wrapped lines stand under the end of `lead`."""
        styled = [(printable(part), "") if isinstance(part, str) else (printable(part[0]), part[1]) for part in parts]
        if not self.terminal:
            return lead + "".join(text for text, _ in styled)
        from rich.text import Text

        text, margin = Text.assemble(*styled), " " * max(len(lead), 4)
        lines = text.wrap(self.terminal, max(self.terminal.width - len(margin), 20)) if wrap else [text]
        with self.terminal.capture() as drawn:
            self.terminal.print(Text(lead) + Text(f"\n{margin}").join(lines), end="", soft_wrap=True)
        return drawn.get()
