"""What `stats` and `diff` share: they read a whole corpus before they have anything to say."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter, validators

from masc_dsl.errors import InputError
from masc_engine.authoring.drafts import BATCH
from masc_engine.cli.options import Destination, Running
from masc_engine.cli.output import Row, run, write_rows
from masc_engine.jobs.batches import Item, Job, Result
from masc_engine.jobs.destination import write_whole

if TYPE_CHECKING:
    from masc_engine.authoring.revisions import RuleDiff
    from masc_engine.authoring.tallies import Statistics

Jobs = Annotated[int, Parameter(validator=validators.Number(gte=1), help="How many processes share the work.")]
_NOTHING_READ = 2  # the exit status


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
    findings: "Statistics | RuleDiff",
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
