"""`summarize` against sumy's LexRank, and on small and large inputs.  `python benchmarks/summary_speed.py [PART ...]`

  lexrank  DUC 2006 clusters in one process, start-up included, with an empty parse cache and with a full one
  small    examples/articles, from the command line and from a warm Python process
  scale    one cluster of 100 documents, and one of 1,000

Needs MASC_CORPORA, and the `benchmark` extra.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

COMMAND = (Path(sys.executable).with_name("masc-dsl"), "summarize", "--jobs", "1")
ARTICLES = Path(__file__).parent.parent / "examples" / "articles"
LEXRANK = (sys.executable, Path(__file__).with_name("lexrank.py"))


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s ({self.cpu:.2f} s of CPU), {self.megabytes:4.0f} MB"


def cost(command: Sequence[str | Path], cache: Path) -> Cost:
    started = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | {"MASC_CACHE": str(cache)})
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def written(clusters: Iterable[dict[str, Any]], folder: Path) -> Path:
    path = folder / "clusters.jsonl"
    path.write_text("".join(f"{json.dumps(cluster)}\n" for cluster in clusters), "utf-8")
    return path


def against_lexrank(clusters: list[dict[str, Any]], folder: Path) -> None:
    path = written(clusters, folder)
    theirs = cost((*LEXRANK, path), folder)
    print(f"LexRank, {len(clusters)} clusters  {theirs}")
    for state in ("empty", "full"):
        ours = cost((*COMMAND, path), folder / "cache")
        ratios = f"{theirs.seconds / ours.seconds:.1f} times as fast ({theirs.cpu / ours.cpu:.1f} by CPU)"
        print(f"ours, {state:5} cache      {ours}: {ratios}")


def small(folder: Path) -> None:
    import masc_engine

    for state in ("empty", "full"):
        print(f"five articles, command, {state:5} cache {cost((*COMMAND, ARTICLES), folder / 'small')}")
    texts, seconds = [path.read_text("utf-8") for path in ARTICLES.iterdir()], []
    for _ in range(8):
        started = time.perf_counter()
        masc_engine.summarize(texts, cache=False)
        seconds.append(time.perf_counter() - started)
    print(f"five articles, warm Python, no cache {median(seconds[1:]):7.3f} s")


def scale(clusters: list[dict[str, Any]], folder: Path) -> None:
    documents = list({each["id"]: each for cluster in clusters for each in cluster["documents"]}.values())
    costs = []
    for size in (100, 1000):
        path = written([{"documents": documents[:: 1000 // size][:size]}], folder)
        costs.append(cost((*COMMAND, "--no-cache", path), folder))
        print(f"{size:5} documents {costs[-1]}")
    print(f"ten times the documents take {costs[1].seconds / costs[0].seconds:.1f} times as long")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["lexrank", "small", "scale"])
    parser.add_argument("--clusters", type=int, default=20)
    arguments = parser.parse_args()
    if "MASC_CORPORA" not in os.environ:
        return print("skipped: MASC_CORPORA must name the folder of duc2006.jsonl")
    with Path(os.environ["MASC_CORPORA"], "duc2006.jsonl").open(encoding="utf-8") as lines:
        clusters = list(map(json.loads, lines))
    with tempfile.TemporaryDirectory() as folder:
        if "lexrank" in arguments.parts:
            against_lexrank(clusters[: arguments.clusters], Path(folder))
        if "small" in arguments.parts:
            small(Path(folder))
        if "scale" in arguments.parts:
            scale(clusters, Path(folder))
    return None


if __name__ == "__main__":
    main()
