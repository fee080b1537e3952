"""A job, and how one bad item in a batch is kept from spoiling the others."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, repeat
from typing import TypeVar

from masc_dsl.errors import InputError, MascError

Item = TypeVar("Item")
Result = TypeVar("Result")

Job = Callable[[Sequence[Item]], Sequence[Result]]
"""Gives one result for each item, or raises `InputError`. It is pickled for other processes."""


def in_batches(items: Iterable[Item], size: int | Iterator[int]) -> Iterator[list[Item]]:
    """`size` is that of every batch, or of each in turn."""
    remaining, sizes = iter(items), repeat(size) if isinstance(size, int) else size
    while batch := list(islice(remaining, next(sizes))):
        yield batch


def growing_sizes(largest: int, workers: int) -> Iterator[int]:
    """Large batches cost less, but small ones give the first results at once, and spread a short input widely."""
    size = 1
    while True:
        yield from repeat(size, workers)
        size = min(2 * size, largest)


def attempt(job: Job[Item, Result], batch: Sequence[Item | InputError]) -> list[Result | InputError]:
    """For each item its result or its fault. An item that could not be read is its own fault."""
    results = iter(_isolate_faults(job, [item for item in batch if not isinstance(item, InputError)]))
    return [item if isinstance(item, InputError) else next(results) for item in batch]


def _isolate_faults(job: Job[Item, Result], items: Sequence[Item]) -> Sequence[Result | InputError]:
    try:
        return job(items) if items else []
    except InputError as fault:
        cause = str(fault)
    except MascError:  # a faulty rule or a missing model would fail every item alike
        raise
    except Exception as bug:  # a bug that one item sets off must not end a long run
        if os.environ.get("MASC_DEBUG"):
            raise
        cause = f"internal error ({bug!r:.200}); set MASC_DEBUG=1 to see where"
    if len(items) == 1:
        name = getattr(items[0], "id", "")
        return [InputError(cause if not name or cause.startswith(f"{name}:") else f"{name}: {cause}")]
    middle = len(items) // 2
    return [*_isolate_faults(job, items[:middle]), *_isolate_faults(job, items[middle:])]
