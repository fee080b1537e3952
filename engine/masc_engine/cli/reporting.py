"""`--report`, for a command that renders a result for each item."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from masc_dsl.rules.model import RuleSet
from masc_engine.jobs.batches import Item, Result
from masc_engine.jobs.destination import write_whole

Rendered = TypeVar("Rendered")


@contextmanager
def reporting(
    path: Path | None, render: Callable[[Item, Result], Rendered], *rules: RuleSet
) -> Iterator[Callable[[Item, Result], Rendered]]:
    """Gives a `render` that also keeps each result for the report, which is written at the end of the block."""
    if path is None:
        yield render
        return
    from masc_engine.reports.pages import ReportItems, report_html

    results = ReportItems()

    def render_and_keep(item: Any, result: Any) -> Rendered:
        results.add(item.id, result)
        return render(item, result)

    yield render_and_keep
    if results.total:
        write_whole(path, report_html(results, rules))
