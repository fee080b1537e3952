import json
import subprocess
import sys
import time
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """Enough small clusters for a run to be caught in the middle. The third line is broken."""
    lines = [
        json.dumps({"id": number, "documents": [{"text": f"The flood, which came at night, closed {number} roads."}]})
        for number in range(400)
    ]
    lines[2] = "{broken"
    file = tmp_path_factory.mktemp("corpus") / "corpus.jsonl"
    file.write_text("\n".join(lines))
    return file


@pytest.fixture(scope="session")
def job(corpus):
    """A command line that needs no parser, and so starts quickly."""
    return ["summarize", corpus, "--method", "lead", "--format", "jsonl"]


@pytest.fixture(scope="session")
def unbroken(cli, job):
    return cli(*job)


@pytest.fixture
def start():
    """Start an installed command, which ends with the test."""
    processes = []

    def run(program, *arguments, **options):
        options = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE, "encoding": "utf-8"} | options
        processes.append(subprocess.Popen([Path(sys.executable).with_name(program), *map(str, arguments)], **options))
        return processes[-1]

    yield run
    for process in processes:
        with process:
            process.kill()


@pytest.fixture(scope="session")
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 180
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.002)

    return wait


@pytest.fixture(scope="session")
def rows_in():
    """How many rows an unfinished output holds."""

    def count(output):
        partial = output.with_name(output.name + ".partial")
        return partial.read_bytes().count(b"\n") if partial.exists() else 0

    return count
