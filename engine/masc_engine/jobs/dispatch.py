"""Sharing batches among workers. Local processes and Dask's go through the same code."""

import logging
import os
import pickle
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache
from itertools import chain, islice
from math import ceil
from typing import Any, TypeVar

from masc_dsl.errors import InputError
from masc_engine.jobs.batches import Item, Job, Result, attempt
from masc_engine.jobs.capacity import free_workers

Batch = TypeVar("Batch")
Notices = list[tuple[int, str]]

log = logging.getLogger("masc")
_BATCHES_AHEAD = 4  # for each worker: enough to keep it busy behind a slow batch, and a bound on memory
# In seconds of CPU. Workers pay for their start only where this much work is left,
_WORTH_SHARING = 5.0
# and a batch that takes less than this costs about as much to send to one as to do.
_WORTH_SENDING = 0.1


def dispatch(
    job: Job[Item, Result],
    batches: Iterable[Batch],
    items_of: Callable[[Batch], Sequence[Item | InputError]],
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Generator[tuple[Batch, list[Result | InputError]], None, None]:
    """Each batch with its results, in input order.

    With None for `jobs`, the work starts in this process, and goes on in the free cores if there proves to be much.
    That reads ahead, so the batches must not wait for a person or another program.
    """
    batches = iter(batches)
    if jobs is None and scheduler is None:
        batches, is_much = yield from _until_worth_sharing(job, batches, items_of)
        jobs = free_workers() if is_much else 1
    jobs = jobs or 1
    first = list(islice(batches, jobs if jobs > 1 else 0))
    if scheduler is None and len(first) < 2:
        yield from ((batch, attempt(job, items_of(batch))) for batch in chain(first, batches))
        return
    import cloudpickle

    from masc_engine.jobs.workers import open_workers

    pickled = cloudpickle.dumps(job)
    pending: deque[tuple[Batch, Future[tuple[list[Any], Notices]]]] = deque()

    def oldest() -> tuple[Batch, list[Result | InputError]]:
        batch, future = pending.popleft()
        results, notices = future.result()
        for level, notice in notices:
            log.log(level, "%s", notice)
        return batch, results

    with open_workers(len(first), scheduler) as workers:
        for batch in chain(first, batches):
            pending.append((batch, workers.submit(_work, pickled, items_of(batch))))
            while pending and (len(pending) >= _BATCHES_AHEAD * workers.how_many() or pending[0][1].done()):
                yield oldest()
        while pending:
            yield oldest()


def _until_worth_sharing(
    job: Job[Item, Result], batches: Iterator[Batch], items_of: Callable[[Batch], Sequence[Item | InputError]]
) -> Generator[tuple[Batch, list[Result | InputError]], None, tuple[Iterator[Batch], bool]]:
    """Does batches here until much work is in sight. Returns the batches that are left, and whether there are any."""
    ahead = deque(islice(batches, 1))
    was_slow = False
    while ahead:
        batch, started = ahead.popleft(), time.process_time()
        results = attempt(job, items_of(batch))
        seconds = time.process_time() - started
        yield batch, results
        # A single slow batch may only have been loading a model.
        is_slow = seconds >= _WORTH_SENDING
        enough = max(2, ceil(_WORTH_SHARING / seconds)) if is_slow and was_slow else 0
        was_slow = is_slow
        ahead += islice(batches, max(0, max(enough, 1) - len(ahead)))
        if 0 < enough <= len(ahead):
            return chain(ahead, batches), True
    return batches, False


def _work(pickled_job: bytes, batch: Sequence[Any]) -> tuple[list[Any], Notices]:
    return _only_thread(os.getpid()).submit(_attempt_quietly, pickled_job, batch).result()


@cache
def _only_thread(process: int) -> ThreadPoolExecutor:
    """A Dask worker has many threads, and a parser and its cache belong to one."""
    return ThreadPoolExecutor(1)


_unpickle = lru_cache(maxsize=1)(pickle.loads)


def _attempt_quietly(pickled_job: bytes, batch: Sequence[Any]) -> tuple[list[Any], Notices]:
    """Notices travel back with the results, so that the user sees them, and in order."""
    from logging.handlers import BufferingHandler

    notices = BufferingHandler(capacity=2**30)
    log.handlers, log.propagate = [notices], False
    results = attempt(_unpickle(pickled_job), batch)
    return results, [(notice.levelno, notice.getMessage()) for notice in notices.buffer]
