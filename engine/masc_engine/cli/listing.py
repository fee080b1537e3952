"""What `stats` and `diff` share: they read a whole corpus before they have anything to say."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from masc_dsl.errors import InputError
from masc_dsl.phrasing import counted
from masc_engine.authoring.drafts import BATCH
from masc_engine.cli.options import Destination, Running
from masc_engine.cli.output import Row, run, write_rows
from masc_engine.jobs.batches import Item, Job, Result
from masc_engine.jobs.destination import write_whole

if TYPE_CHECKING:
    from masc_engine.authoring.gold import GoldScores
    from masc_engine.authoring.revisions import RuleDiff
    from masc_engine.authoring.tallies import Statistics

Ratio = Annotated[
    float | None,
    Parameter(help="On rows with `compressions`, the share of words to keep when the rules are scored against them."),
]
_NOTHING_READ = 2  # the exit status


def gather(
    job: Job[Item, Result], items: Iterable[Item | InputError], keep: Callable[[Result], None], jobs: int | None
) -> int:
    """Do the job for each item, hand each result to `keep`, and return the exit status."""

    def render(_: Item, result: Result) -> list[Row]:
        keep(result)
        return []

    return run(job, items, render, Destination(), Running(jobs), batch=BATCH)


def scores_line(gold: "GoldScores") -> str:
    means = gold.means
    return f"token F1 {means['f1']:.3f}, keeping {means['ratio']:.2f} of the words"


def gold_line(gold: "GoldScores") -> str:
    """What to compare the scores with."""
    means = gold.means
    skipped = f"; skipped {counted(gold.skipped, 'compression')}: not the sentence with words left out"
    return (
        f"The gold of {counted(gold.sentences, 'sentence')} keeps {means['gold_ratio']:.2f} of the words, "
        f"and untouched they score {means['untouched_f1']:.3f}{skipped if gold.skipped else ''}"
    )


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
