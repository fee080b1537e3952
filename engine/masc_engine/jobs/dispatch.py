"""Sharing batches among workers. Local processes and Dask's go through the same code."""

import logging
import os
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache
from itertools import chain, islice
from typing import Any, TypeVar

from masc_dsl.errors import InputError
from masc_engine.jobs.batches import Item, Job, Result, attempt

Batch = TypeVar("Batch")
Notices = list[tuple[int, str]]

log = logging.getLogger("masc")
_BATCHES_AHEAD = 4  # for each worker: enough to keep it busy behind a slow batch, and a bound on memory


def dispatch(
    job: Job[Item, Result],
    batches: Iterable[Batch],
    items_of: Callable[[Batch], Sequence[Item | InputError]],
    jobs: int = 1,
    scheduler: str | None = None,
) -> Generator[tuple[Batch, list[Result | InputError]], None, None]:
    """Each batch with its results, in input order."""
    batches = iter(batches)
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
