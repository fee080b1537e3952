"""A job, and how one bad item in a batch is kept from spoiling the others."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from masc_dsl.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

Job = Callable[[Sequence[Item]], Sequence[Result]]
"""Gives one result for each item, or raises `InputError`. It is pickled for other processes."""


def in_batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def attempt(job: Job[Item, Result], batch: Sequence[Item | InputError]) -> list[Result | InputError]:
    """For each item its result or its fault. An item that could not be read is its own fault."""
    results = iter(_isolate_faults(job, [item for item in batch if not isinstance(item, InputError)]))
    return [item if isinstance(item, InputError) else next(results) for item in batch]


def _isolate_faults(job: Job[Item, Result], items: Sequence[Item]) -> Sequence[Result | InputError]:
    try:
        return job(items) if items else []
    except InputError as fault:
        if len(items) == 1:
            return [fault]
    middle = len(items) // 2
    return [*_isolate_faults(job, items[:middle]), *_isolate_faults(job, items[middle:])]
