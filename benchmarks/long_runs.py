"""Runs of any size, through the command line and without the parse cache. Needs MASC_CORPORA.

Name the measurements to make, or none for all: saving raw jobs documents clusters kills dask
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import textwrap
import time
from contextlib import ExitStack, chdir
from functools import cache
from pathlib import Path
from typing import NamedTuple

BIN = Path(sys.executable).parent
SUMMARIZE = [BIN / "masc-dsl", "summarize", "--no-cache", "--format", "jsonl"]
KILLS = 20


class Run(NamedTuple):
    rows: str
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.1f} s ({self.cpu:.1f} s of CPU), {self.megabytes:.0f} MB"


def summarize(*arguments):
    began = time.perf_counter()
    jobs = () if "--jobs" in arguments else ("--jobs", "1")
    with subprocess.Popen([*SUMMARIZE, *arguments, *jobs], stdout=subprocess.PIPE, encoding="utf-8") as process:
        rows = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return Run(rows, time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def corpus(name="duc2006.jsonl"):
    return Path(os.environ["MASC_CORPORA"], name)


@cache
def plain_run():
    return summarize(corpus())


def read(name="duc2006.jsonl"):
    return [json.loads(row) for row in corpus(name).read_text("utf-8").splitlines()]


def write(clusters):
    Path("corpus.jsonl").write_text("".join(json.dumps(cluster) + "\n" for cluster in clusters))
    return "corpus.jsonl"


def stories():
    every = [document for cluster in read() + read("duc2003.jsonl") for document in cluster["documents"]]
    return list({document["id"]: document for document in every}.values())


def saving():
    """Ten clusters, as folders of text files that were saved in different ways."""
    from masc_engine import Settings, Summarizer, read_clusters

    savings = {
        "UTF-8": str.encode,
        "byte-order mark and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        "Windows-1252": lambda text: text.encode("cp1252"),
        "UTF-16": lambda text: text.encode("utf-16"),
        "hard-wrapped": lambda text: "\n".join(textwrap.fill(line, 72) for line in text.split("\n")).encode(),
        "stray white space": lambda text: ("\n" + text.replace(". ", ".  ").replace("\n", " \n\n ")).encode(),
    }
    summarizer, clusters = Summarizer(Settings()), read()[::5]

    def summary(cluster, save):
        with tempfile.TemporaryDirectory() as folder:
            for document in cluster["documents"]:
                text = document["text"].replace("``", "“").replace("''", "”").replace("'", "’")
                Path(folder, document["id"]).write_bytes(save(text))
            return summarizer.summarize(*read_clusters([folder]).strict()).text

    clean = [summary(cluster, savings["UTF-8"]) for cluster in clusters]
    for name, save in list(savings.items())[1:]:
        same = sum(summary(cluster, save) == text for cluster, text in zip(clusters, clean, strict=True))
        print(f"{name}: the same summary for {same} of {len(clusters)} clusters")


def raw():
    tree, lines = summarize(corpus("duc2006-raw")), plain_run()
    print(f"NIST's tree: {tree}; JSON Lines: {lines}; identical rows: {tree.rows == lines.rows}")


def jobs():
    one, two = plain_run(), summarize(corpus(), "--jobs", "2")
    print(f"--jobs 1: {one}; --jobs 2: {two}; {one.seconds / two.seconds:.2f} times as fast")
    print(f"identical rows: {one.rows == two.rows}")


def documents():
    small, large = (summarize(write([{"documents": stories()[:count]}])) for count in (100, 1000))
    print(f"100 documents: {small}; 1,000: {large}; {large.seconds / small.seconds:.1f} times the time")


def clusters():
    """No story comes twice, since new words are what could make memory grow."""
    every = stories()
    threes = [{"documents": every[at : at + 3], "words": 100} for at in range(0, len(every), 3)]
    small, large = (summarize(write(threes[:count])) for count in (50, 500))
    print(f"50 clusters: {small}; 500: {large}; {large.megabytes / small.megabytes - 1:+.0%} memory")


def kills():
    """Each moment is drawn from the start-up and the first few clusters, so that every kill finds work undone."""
    file, chance, output = corpus(), random.Random(0), Path("out.jsonl")
    unbroken, first = plain_run(), summarize(write(read()[:4]))
    reached = []
    while len(reached) < KILLS:
        with subprocess.Popen(
            [*SUMMARIZE, file, "-o", output, "--resume", "--jobs", chance.choice("12")], stderr=subprocess.DEVNULL
        ) as process:
            time.sleep(chance.uniform(0.2, 1.3) * first.seconds)
            process.kill()
        if output.exists():
            assert output.read_text("utf-8") == unbroken.rows
            output.unlink()
        else:
            reached.append(rows_in(output))
    summarize(file, "-o", output, "--resume")
    print(f"killed with this many rows written: {reached}")
    print(f"identical to an unbroken run: {output.read_text('utf-8') == unbroken.rows}")


def rows_in(output):
    partial = Path(f"{output}.partial")
    return partial.read_bytes().count(b"\n") if partial.exists() else 0


def dask():
    """A scheduler and two workers on loopback: a run to warm them, a timed one, and one that loses a worker."""
    import psutil
    from distributed import Client

    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", "at"]
    with ExitStack() as stack:

        def start(*command):
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        scheduler = start(BIN / "dask", "scheduler", *local, "--port", "0")
        workers = [start(BIN / "dask", "worker", *local, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(scheduler_file="at") as client:
            client.wait_for_workers(2)
            there = ["--scheduler", client.scheduler.address]

        def cpu(*processes):
            return sum(sum(psutil.Process(process.pid).cpu_times()[:2]) for process in processes)

        idle = summarize(write(read("duc2003.jsonl")[:4]), *there)
        before = cpu(*workers), cpu(scheduler)
        whole = summarize(corpus(), *there)
        spent = cpu(*workers) - before[0], cpu(scheduler) - before[1], (whole.cpu - idle.cpu) * 50 / 46
        print(f"two workers: {whole}; a worker holds {psutil.Process(workers[0].pid).memory_info().rss >> 20} MB")
        print("ms of CPU a cluster: workers {:.0f}, scheduler {:.0f}, client {:.0f}".format(*(s * 20 for s in spent)))
        print(f"kB a cluster: {corpus().stat().st_size / 50e3:.0f} in, {len(whole.rows) / 50e3:.1f} out")
        run = start(*SUMMARIZE, corpus(), *there, "-o", "out.jsonl")
        while run.poll() is None and rows_in("out.jsonl") < 20:
            time.sleep(0.01)
        workers[0].kill()
        run.wait()
        print(f"identical after a worker was killed: {Path('out.jsonl').read_text('utf-8') == whole.rows}")
    print(f"identical to a run in one process: {whole.rows == plain_run().rows}")


if __name__ == "__main__":
    if "MASC_CORPORA" not in os.environ:
        sys.exit("Skipped: MASC_CORPORA does not name the folder of the DUC corpora.")
    os.environ["MASC_CORPORA"] = str(corpus("").resolve())
    for measure in (saving, raw, jobs, documents, clusters, kills, dask):
        if measure.__name__ in sys.argv or len(sys.argv) == 1:
            with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
                measure()
