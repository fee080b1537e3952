"""How every command runs its job and writes its rows."""

import json
import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, TextIO

from masc_dsl.errors import InputError, MascError
from masc_engine.cli.escapes import escaped
from masc_engine.cli.options import Destination, Running
from masc_engine.cli.terminal import progress_bar
from masc_engine.corpus.items import Items
from masc_engine.corpus.records import NumericId
from masc_engine.jobs.batches import Item, Job, Result, in_batches
from masc_engine.jobs.destination import Checkpoint, UnfinishedFile, is_replaceable, open_to_append
from masc_engine.jobs.dispatch import dispatch

if TYPE_CHECKING:
    from rich.console import Console

log = logging.getLogger("masc")
_TREEBANK_FORMATS = ("conllu", "ptb")  # in a file or a pipe, these keep every byte of their source


class Row(NamedTuple):
    fields: Mapping[str, object]  # for JSON Lines
    text: str  # for every other format
    data: bytes | None = None  # what a file or a pipe gets in place of the text and its line end


@dataclass(slots=True)
class _RowWriter:
    """Where rows go, and the tally of the items behind them."""

    stream: TextIO | None  # standard output is looked up late, since the progress bar stands in for it
    format: str
    items: int = 0
    failed: int = 0
    file: UnfinishedFile | None = None
    run: str = ""

    @property
    def status(self) -> int:
        return 0 if not self.failed else 1 if self.failed < self.items else 2

    def add(self, outcome: Row | Iterable[Row] | InputError) -> None:
        self.items += 1
        if isinstance(outcome, InputError):
            log.error("%s", outcome)
            self.failed += 1
            return
        stream = self.stream or sys.stdout
        is_verbatim = self.format in _TREEBANK_FORMATS and not stream.isatty()
        for row in [outcome] if isinstance(outcome, Row) else outcome:
            if row.data is not None and self.format != "jsonl" and not stream.isatty():
                stream.flush()
                stream.buffer.write(row.data)
                continue
            line = _json_line(row.fields) if self.format == "jsonl" else row.text
            stream.write((line if is_verbatim else escaped(line)) + "\n")

    def save(self) -> None:
        (self.stream or sys.stdout).flush()
        if self.file:
            self.file.record(Checkpoint(self.run, self.items, self.failed, self.file.partial.stat().st_size))


@cache
def console() -> "Console":
    """Standard error, for traces. Square brackets and colons in users' text stay as they are."""
    from masc_engine.cli.consoles import plain_console

    return plain_console(stderr=True)


def run(
    job: Job[Item, Result],
    items: Iterable[Item | InputError],
    render: Callable[[Item, Result], Row | Iterable[Row]],
    output: Destination,
    running: Running = Running(),
    *,
    batch: int | Iterator[int] = 64,
) -> int:
    """Do the job for each item, write the rows in input order, and return the exit status."""
    measured = items.with_progress() if isinstance(items, Items) else ((item, 0.0) for item in items)
    with progress_bar(console) as advance, _row_writer(output, running.resume) as writer:
        batches = in_batches(islice(measured, writer.items, None), batch)
        done = dispatch(job, batches, lambda some: [item for item, _ in some], running.jobs, running.scheduler)
        with closing(done):
            for some, results in done:
                for (item, _), result in zip(some, results, strict=True):
                    if isinstance(item, InputError):
                        writer.add(item)
                    else:
                        writer.add(result if isinstance(result, InputError) else render(item, result))
                writer.save()
                advance(writer.items, some[-1][1])
    return writer.status


def write_rows(rows: Iterable[Row | Iterable[Row] | InputError], output: Destination) -> int:
    """Write rows that need no job, and return the exit status."""
    with _row_writer(output, resume=False) as writer:
        for row in rows:
            writer.add(row)
    return writer.status


@contextmanager
def _row_writer(output: Destination, resume: bool) -> Iterator[_RowWriter]:
    if output.output and is_replaceable(output.output):
        with UnfinishedFile(output.output).claimed() as file:
            start = _starting_point(file, output, resume)
            with file.writing(after=start.size) as stream:
                yield (writer := _RowWriter(stream, output.format, start.items, start.failed, file, start.run))
            if writer.status == 2:
                file.discard()
            else:
                file.finish()
    elif resume:
        raise MascError("--resume goes on with a file; name it with -o FILE")
    else:
        with open_to_append(output.output) if output.output else nullcontext() as device:
            yield _RowWriter(device, output.format)


def _starting_point(file: UnfinishedFile, output: Destination, resume: bool) -> Checkpoint:
    if not resume:
        return Checkpoint(output.invocation.digest())
    if not output.invocation.reads_only_files():
        raise MascError("--resume cannot tell whether a pipe gives the same input again; give a file")
    start = file.checkpoint(output.invocation.digest())
    if start.items:
        log.warning("%s: going on after %d items, of which %d failed", output.output, start.items, start.failed)
    return start


def _json_line(fields: Mapping[str, object]) -> str:
    if isinstance(given := fields.get("id"), NumericId):
        fields = {**fields, "id": int(given)}
    # Some readers of lines would break the row at a line or paragraph separator.
    return json.dumps(fields, ensure_ascii=False).replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")
