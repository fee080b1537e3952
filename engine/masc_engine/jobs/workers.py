"""Starting and stopping workers: processes on this machine, or those of a Dask scheduler."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, NamedTuple

from masc_dsl.errors import MascError
from masc_engine.parsing.startup import own_process

log = logging.getLogger("masc")
_CONNECT_SECONDS = 3


class WorkerError(MascError):
    """The workers cannot be reached, or were lost."""


class Workers(NamedTuple):
    submit: Callable[..., Any]  # gives a future, of either library
    how_many: Callable[[], int]  # asked anew each time, since Dask's workers join and leave


def open_workers(jobs: int, scheduler: str | None) -> AbstractContextManager[Workers]:
    return _processes(jobs) if scheduler is None else _dask(scheduler)


@contextmanager
def _processes(jobs: int) -> Iterator[Workers]:
    executor = ProcessPoolExecutor(jobs, initializer=_serve_parent)
    try:
        yield Workers(executor.submit, lambda: jobs)
    except BrokenExecutor as error:
        raise WorkerError("a worker was killed, perhaps for lack of memory; try fewer --jobs, with --resume") from error
    finally:
        # Their results are no longer needed, and a worker that exits by itself takes a second to unload its parser.
        for worker in multiprocessing.active_children():
            worker.kill()
        executor.shutdown()


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, use one core, and end when the parent does, even by `kill -9`."""
    own_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _dask(address: str) -> Iterator[Workers]:
    try:
        import dask
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
    except ImportError as error:
        raise WorkerError("--scheduler needs Dask; install it with: pip install distributed") from error

    for name in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with dask.config.set({"distributed.comm.timeouts.connect": f"{_CONNECT_SECONDS}s"}):
        try:
            client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise WorkerError(f"{address}: no Dask scheduler answers; start one with `dask scheduler`") from error
    with client:
        try:
            if not client.nthreads():
                log.warning("%s has no workers yet; waiting for `dask worker %s`", address, address)
            # Not `get_executor`, whose futures wait for ever once the scheduler is lost.
            yield Workers(partial(client.submit, pure=False), lambda: max(client.scheduler_info(0)["n_workers"], 1))
        except KilledWorker as error:
            raise WorkerError("one batch killed several Dask workers; give them more memory, then --resume") from error
        except (CancelledError, ClosedClientError, OSError) as error:
            raise WorkerError(f"{address}: the Dask scheduler was lost; start it again, then --resume") from error
        except ModuleNotFoundError as error:
            raise WorkerError(f"a Dask worker lacks {error.name}; install this version of masc-dsl on each") from error
