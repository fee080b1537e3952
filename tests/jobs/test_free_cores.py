"""Without --jobs, a command starts workers only for much work, and only where cores are free."""

import json
import os
import subprocess
from itertools import count
from types import SimpleNamespace

import psutil
import pytest

from masc_engine.jobs import capacity
from masc_engine.jobs import dispatch as dispatching


def with_process(numbers):
    return [(number, os.getpid()) for number in numbers]


@pytest.mark.parametrize(
    ("seconds_a_batch", "batches", "free", "done_here"),
    [(1, 30, 2, 2), (1, 6, 2, 6), (0.01, 1000, 2, 1000), (1, 30, 1, 30)],
    ids=["much work", "little work", "batches too light to send", "a busy machine"],
)
def test_workers_start_only_where_they_pay(monkeypatch, seconds_a_batch, batches, free, done_here):
    monkeypatch.setattr(dispatching, "time", SimpleNamespace(process_time=count(0, seconds_a_batch).__next__))
    monkeypatch.setattr(dispatching, "free_workers", lambda: free)
    done = [results[0] for _, results in dispatching.dispatch(with_process, ([n] for n in range(batches)), list, None)]
    assert [number for number, _ in done] == list(range(batches))
    assert [number for number, process in done if process == os.getpid()] == list(range(done_here))


@pytest.mark.parametrize(
    ("busy", "allowed", "copies_that_fit", "workers"),
    [([0, 5, 100, 10], 4, 50, 3), ([0] * 64, 2, 50, 2), ([0] * 64, 64, 5.5, 5), ([100, 100], 2, 50, 1)],
)
def test_workers_are_bounded_by_idle_cores_allowed_cores_and_memory(
    monkeypatch, busy, allowed, copies_that_fit, workers
):
    monkeypatch.setattr(capacity, "sys", SimpleNamespace(modules={}))
    monkeypatch.setattr("joblib.cpu_count", lambda: allowed)
    monkeypatch.setattr(psutil, "cpu_percent", lambda *_, **__: busy)
    available = copies_that_fit * psutil.Process().memory_info().rss
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=available))
    assert capacity.free_workers() == workers


def test_a_pipe_gets_each_result_before_it_gives_the_next_item(start):
    run = start("masc-dsl", "summarize", "--format", "jsonl", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    for number in range(3):
        cluster = {"id": number, "documents": [{"text": f"The flood, which came at night, closed {number} roads."}]}
        print(json.dumps(cluster), file=run.stdin, flush=True)
        assert json.loads(run.stdout.readline())["id"] == number
