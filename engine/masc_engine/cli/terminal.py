"""Standard error: notices and the progress bar."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from masc_engine.cli.escapes import escaped_line

if TYPE_CHECKING:
    from rich.console import Console


class NoticeHandler(logging.Handler):
    """One plain line for each notice, above the progress bar if there is one."""

    def emit(self, record: logging.LogRecord) -> None:
        print(escaped_line(record.getMessage()), file=sys.stderr)


@contextmanager
def progress_bar(console: Callable[[], "Console"]) -> Iterator[Callable[[int, float], None]]:
    """Gives a function that takes the number of items done, and their share of the input."""
    if not sys.stderr.isatty():
        yield lambda items, share: None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    columns = (BarColumn(), TaskProgressColumn(), "{task.fields[items]:,} done,", TimeRemainingColumn(), "left")
    bar = Progress(
        *columns, console=console(), transient=True, redirect_stdout=sys.stdout.isatty(), speed_estimate_period=300
    )
    task = bar.add_task("", total=None, items=0)

    def advance(items: int, share: float) -> None:
        # A pipe has no size, and so no share; a run of one batch needs no bar.
        bar.update(task, total=1 if share else None, completed=share, items=items)
        if share < 1:
            bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
