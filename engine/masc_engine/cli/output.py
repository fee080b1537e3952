"""How every command writes its rows."""

import json
import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from masc_dsl.errors import InputError
from masc_engine.cli.options import Destination, Running
from masc_engine.running.batches import Item, Job, Result, attempt, in_batches

if TYPE_CHECKING:
    from rich.console import Console

log = logging.getLogger("masc")


class Row(NamedTuple):
    fields: Mapping[str, object]  # for JSON Lines
    text: str  # for every other format


@cache
def console() -> "Console":
    """Standard error, for traces. Square brackets and colons in users' text stay as they are."""
    from rich.console import Console

    return Console(stderr=True, markup=False, emoji=False, highlight=False)


def run(
    job: Job[Item, Result],
    items: Iterable[Item | InputError],
    render: Callable[[Item, Result], Row | Iterable[Row]],
    output: Destination,
    running: Running = Running(),
    *,
    batch: int = 64,
) -> int:
    """Do the job for each item, write the rows in input order, and return the exit status."""

    def rows() -> Iterator[Row | InputError]:
        for some in in_batches(items, batch):
            for item, result in zip(some, attempt(job, some), strict=True):
                if isinstance(result, InputError):
                    yield result
                elif not isinstance(item, InputError):
                    rendered = render(item, result)
                    yield from [rendered] if isinstance(rendered, Row) else rendered

    return write_rows(rows(), output)


def write_rows(rows: Iterable[Row | InputError], output: Destination) -> int:
    """Write rows that need no job, and return the exit status."""
    done = failed = 0
    with output.output.open("w", encoding="utf-8") if output.output else nullcontext(sys.stdout) as stream:
        for row in rows:
            if isinstance(row, InputError):
                log.error("%s", row)
                failed += 1
            else:
                print(json.dumps(row.fields, ensure_ascii=False) if output.format == "jsonl" else row.text, file=stream)
                done += 1
    return 0 if not failed else 1 if done else 2
