"""A real scheduler and two workers, on loopback."""

import json
import socket
import subprocess
from importlib.resources import files

import pytest

RULES = """trim aside required
  "A relative clause between commas can go."
  match  @NP < (/^,$/ $+ @SBAR=aside)
  delete aside
"""


@pytest.fixture
def cluster(start, wait_until, tmp_path):
    """The scheduler's address, its process, and the workers', which see none of the user's files."""
    from distributed import Client

    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    quietly = {"cwd": elsewhere, "stderr": subprocess.DEVNULL}
    file = elsewhere / "scheduler.json"
    scheduler = start("dask", "scheduler", *local, "--port", 0, "--scheduler-file", file, **quietly)
    one_thread = ["--scheduler-file", file, "--nthreads", 1, "--no-nanny", "--local-directory", elsewhere]
    workers = [start("dask", "worker", *local, *one_thread, **quietly) for _ in range(2)]
    wait_until(lambda: file.exists() and file.read_text().endswith("}"))
    address = json.loads(file.read_text())["address"]
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=180)
    return address, scheduler, workers


def test_a_cluster_of_machines(cli, cluster, corpus, job, unbroken, start, wait_until, rows_in, tmp_path):
    """One story, since a cluster takes seconds to start: own rules and weights, a lost worker, a lost scheduler."""
    address, scheduler, workers = cluster
    (tmp_path / "mine.trim").write_text(RULES)
    (tmp_path / "mine.json").write_bytes((files("masc_engine.selection.coverage") / "data/weights.json").read_bytes())
    (tmp_path / "two.jsonl").write_text("\n".join(corpus.read_text().splitlines()[3:5]))
    own = ["summarize", "two.jsonl", "--rules", "mine.trim", "--weights", "mine.json", "--format", "jsonl"]
    here = cli(*own, cwd=tmp_path)
    assert json.loads(here.stdout.splitlines()[0])["summary"] == "The flood closed 3 roads."
    assert cli(*own, "--scheduler", address, cwd=tmp_path).stdout == here.stdout

    output = tmp_path / "out.jsonl"
    run = start("masc-dsl", *job, "--scheduler", address, "-o", output)
    wait_until(lambda: rows_in(output) >= 20)
    workers[0].kill()
    killed_at = rows_in(output)
    wait_until(lambda: rows_in(output) >= killed_at + 30)
    scheduler.kill()
    assert run.wait(timeout=180) == 2
    assert run.stderr.readlines()[1:] == [f"{address}: the Dask scheduler was lost; start it again, then --resume\n"]
    assert cli(*job, "-o", output, "--resume").returncode == 1
    assert output.read_text() == unbroken.stdout


def test_an_unreachable_scheduler_is_one_line(cli, job):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        done = cli(*job, "--scheduler", address)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == f"{address}: no Dask scheduler answers; start one with `dask scheduler`\n"
